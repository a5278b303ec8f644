/* What a form suggests, and what it does with the user's input. */

#include "config.h"

#include <math.h>

#include "base/keep-error-private.h"
#include "base/keep-text.h"
#include "base/keep-time.h"
#include "edit/keep-form-private.h"
#include "profile/keep-profile-private.h"
#include "query/keep-field.h"
#include "json/keep-json-private.h"

static void
suggest (GHashTable *words, KeepJson value)
{
  char *word = keep_json_dup_text (value);

  if (word != NULL)
    g_hash_table_add (words, word);
}

static void
suggest_item (const KeepStack *stack, gpointer words)
{
  g_hash_table_add (words, g_strdup (stack->item));
}

static void
suggest_from_records (GHashTable *words,
                      KeepSnapshot *snapshot,
                      KeepKind kind,
                      gboolean wants_items)
{
  KeepProfile *profile = keep_snapshot_get_profile (snapshot);
  g_autoptr (GPtrArray) records = keep_snapshot_share_records (snapshot, kind, NULL);

  for (guint i = 0; records != NULL && i < MIN (records->len, KEEP_MOST_SAMPLED); i++)
    {
      KeepJson record = keep_record_get_json (records->pdata[i]);

      if (wants_items)
        keep_profile_foreach_stack (profile, kind, record, suggest_item, words);
      else
        suggest (words, keep_profile_find_field (profile, kind, record, KEEP_ROLE_ID));
    }
}

/**
 * keep_snapshot_list_suggestions:
 *
 * Returns: (transfer full): what the profile and the room know of, sorted
 */
GStrv
keep_snapshot_list_suggestions (KeepSnapshot *self, KeepSuggestions suggestions)
{
  static const char *const sections[] = {
    [KEEP_SUGGEST_ITEMS] = "items", [KEEP_SUGGEST_PLUGINS] = "plugins"
  };
  g_autoptr (GHashTable) words = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_autoptr (GList) sorted = NULL;
  KeepJson known =
      sections[suggestions] != NULL
          ? keep_json_member (keep_snapshot_get_profile (self)->json, sections[suggestions])
          : KEEP_JSON_NONE;

  for (KeepJsonIter iter = keep_json_iter (known); keep_json_iter_next (&iter);)
    suggest (words, iter.key.text != NULL ? iter.key : iter.value);
  if (suggestions == KEEP_SUGGEST_ITEMS || suggestions == KEEP_SUGGEST_PLAYERS)
    suggest_from_records (words, self, KEEP_KIND_PLAYERS, suggestions == KEEP_SUGGEST_ITEMS);
  for (KeepKind kind = 0; suggestions == KEEP_SUGGEST_ITEMS &&
                          kind < keep_profile_count_kinds (keep_snapshot_get_profile (self));
       kind++)
    if (kind == KEEP_KIND_CONTAINERS || kind >= KEEP_N_OWN_KINDS)
      suggest_from_records (words, self, kind, TRUE);

  sorted = g_list_sort (g_hash_table_get_keys (words), (GCompareFunc) g_utf8_collate);
  for (const GList *link = sorted; link != NULL; link = link->next)
    g_strv_builder_add (builder, link->data);
  return g_strv_builder_end (builder);
}

static char *
parse_number (const KeepControl *control, const char *text, GError **error)
{
  KeepJson value;
  double number;

  if (!keep_json_parse (text, -1, &value, NULL) || keep_json_get_kind (value) != KEEP_JSON_NUMBER ||
      !keep_json_get_double (value, &number))
    keep_set_error (error, KEEP_ERROR_INVALID, _ ("Write a number such as 12 or 0.5"));
  else if (number < control->least)
    keep_set_error (error, KEEP_ERROR_INVALID, _ ("This must be at least %g"), control->least);
  else if (number > control->most)
    keep_set_error (error, KEEP_ERROR_INVALID, _ ("This must be at most %g"), control->most);
  else if (control->scale == 1 && control->offset == 0)
    return keep_json_dup_strict (value);
  else
    return keep_text_dup_number (round ((control->offset + control->scale * number) * 1e9) / 1e9);
  return NULL;
}

/* A slider moves in fractions. Where the game had a whole number, the value is rounded, so that it
 * stays one. */
static char *
parse_games_number (const KeepControl *control, const char *old, const char *text, GError **error)
{
  g_autofree char *number = parse_number (control, text, error);

  if (number == NULL)
    return NULL;
  if (control->type == KEEP_CONTROL_SLIDER && control->most - control->least > 2 &&
      strchr (old, '.') == NULL)
    return keep_text_dup_number (round (g_ascii_strtod (number, NULL)));
  return *old == '"' ? keep_json_quote (number) : g_steal_pointer (&number);
}

/* An id that was a number stays one. */
char *
keep_form_parse_text (const char *old, const char *text)
{
  /* A text that a line cannot hold was shown as JSON. */
  char *json = *old == '"' ? keep_field_parse_text (keep_json_wrap (old), text, NULL) : NULL;
  KeepJson value;

  if (json != NULL && *json == '"')
    return json;
  g_free (json);
  if (keep_json_get_kind (keep_json_wrap (*old != '\0' ? old : NULL)) == KEEP_JSON_NUMBER &&
      keep_json_parse (text, -1, &value, NULL) && keep_json_get_kind (value) == KEEP_JSON_NUMBER)
    return keep_json_dup_strict (value);
  return keep_json_quote (text);
}

static char *
parse_time (const char *text, GError **error)
{
  g_autoptr (GDateTime) time = keep_time_parse (text);
  g_autofree char *spelling = time != NULL ? keep_time_format (time) : NULL;

  if (time == NULL)
    keep_set_error (error, KEEP_ERROR_INVALID, _ ("Write a time such as 2026-12-01T18:30:00Z"));
  return time != NULL ? keep_json_quote (spelling) : NULL;
}

static char *
make_entry (const KeepControl *control, const char *text)
{
  g_autofree char *quoted = keep_json_quote (text);
  GString *entry = g_string_new (control->json);

  g_string_replace (entry, "$", quoted, 1);
  return g_string_free (entry, FALSE);
}

/* A save does not say how much a full resource holds. The profile's range does; without one, the
 * fullest of its type in the room stands in. */
static double
find_full_amount (KeepSnapshot *snapshot, KeepJson resource)
{
  g_autoptr (GPtrArray) all = keep_snapshot_share_records (snapshot, KEEP_KIND_RESOURCES, NULL);
  g_autofree char *type = keep_json_dup_text (keep_json_member (resource, "type"));
  double least;
  double most;

  if (type != NULL &&
      keep_profile_get_stat_range (keep_snapshot_get_profile (snapshot), "resources", type, &least,
                                   &most) &&
      isfinite (most))
    return most;
  most = 1;
  for (guint i = 0; all != NULL && i < all->len; i++)
    {
      KeepJson other = keep_record_get_json (all->pdata[i]);
      g_autofree char *other_type = keep_json_dup_text (keep_json_member (other, "type"));
      double amount;

      if (g_strcmp0 (type, other_type) == 0 &&
          keep_json_get_double (keep_json_member (other, "remaining"), &amount))
        most = fmax (most, amount);
    }
  return most;
}

static gboolean
replenish (KeepTransaction *self, KeepHandle handle, const char *record, GError **error)
{
  static const char *const times[] = { "/depletedAt", "/respawnAt" };
  g_autofree char *amount = keep_text_dup_number (
      find_full_amount (keep_transaction_get_snapshot (self), keep_json_wrap (record)));

  for (gsize i = 0; i < G_N_ELEMENTS (times); i++)
    if (keep_json_lookup (keep_json_wrap (record), times[i]).text != NULL &&
        !keep_transaction_set_field (self, handle, times[i], "null", error))
      return FALSE;
  return keep_transaction_set_field (self, handle, "/remaining", amount, error);
}

/**
 * keep_transaction_submit:
 * @handle: that of the form's subject
 * @text: what the control now shows. In our own format, an emptied one removes its field. A button
 *   needs none.
 *
 * Returns: whether it was done
 */
gboolean
keep_transaction_submit (KeepTransaction *self,
                         KeepHandle handle,
                         const KeepControl *control,
                         const char *text,
                         GError **error)
{
  g_autofree char *old =
      keep_snapshot_dup_field (keep_transaction_get_snapshot (self), handle, control->pointer);
  gboolean is_games = keep_profile_has_games_layout (
      keep_snapshot_get_profile (keep_transaction_get_snapshot (self)));
  g_autofree char *json = NULL;

  if (control->inventory > 0)
    return keep_transaction_submit_stack (self, handle, control, text, error);
  if (control->type == KEEP_CONTROL_RESCUE)
    return keep_transaction_move_to_safety (self, handle, error);
  if (control->type == KEEP_CONTROL_REPLENISH)
    return replenish (self, handle, old, error);
  if (control->type == KEEP_CONTROL_CREATE)
    return keep_transaction_set_field (self, handle, control->pointer, control->json, error);
  if (*text == '\0' && !is_games && control->scale == 1 && control->offset == 0)
    return *old == '\0' || keep_transaction_set_field (self, handle, control->pointer, NULL, error);

  if (control->type == KEEP_CONTROL_SWITCH)
    json = g_strdup (text);
  else if (control->type == KEEP_CONTROL_TEXT)
    json = keep_form_parse_text (old, text);
  else if (control->type == KEEP_CONTROL_TIME)
    json = parse_time (text, error);
  else if (control->type == KEEP_CONTROL_APPEND)
    json = make_entry (control, text);
  else if (is_games)
    json = parse_games_number (control, old, text, error);
  else
    json = parse_number (control, text, error);
  return json != NULL && keep_transaction_set_field (self, handle, control->pointer, json, error);
}
