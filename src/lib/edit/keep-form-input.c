/* What a form does with the user's input. */

#include "config.h"

#include <math.h>

#include "base/keep-error-private.h"
#include "base/keep-text.h"
#include "base/keep-time.h"
#include "edit/keep-form-private.h"
#include "edit/keep-transaction-private.h"
#include "profile/keep-profile-private.h"
#include "query/keep-field.h"
#include "json/keep-json-private.h"

static char *
parse_number (const KeepControl *control, const char *text, GError **error)
{
  KeepJson value;
  double number;

  if (!keep_json_parse (text, -1, &value, NULL) || keep_json_get_kind (value) != KEEP_JSON_NUMBER ||
      !keep_json_get_double (value, &number))
    keep_set_error (error, KEEP_ERROR_INVALID, _ ("Write a number such as 12 or 0.5"));
  else if (number < control->least && !control->is_unbounded)
    keep_set_error (error, KEEP_ERROR_INVALID, _ ("This must be at least %g"), control->least);
  else if (number > control->most && !control->is_unbounded)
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

/* A colour keeps its form: a number stays one, and a text keeps its opacity. */
static char *
parse_color (const char *old, const char *text, GError **error)
{
  guint32 rgb;

  if (!keep_color_parse (text, &rgb))
    {
      keep_set_error (error, KEEP_ERROR_INVALID, _ ("A colour is written as “#rrggbb”"));
      return NULL;
    }
  if (g_ascii_isdigit (*old))
    return g_strdup_printf ("%u", rgb);
  if (strlen (old) == strlen ("'#rrggbbaa'") && strlen (text) < strlen ("#rrggbbaa"))
    return g_strdup_printf ("\"#%06x%s", rgb, old + strlen ("'#rrggbb"));
  return keep_json_quote (text);
}

static char *
parse_picked (const KeepControl *control, const char *old, const char *text, GError **error)
{
  if (control->value_type == KEEP_VALUE_COLOR)
    return parse_color (old, text, error);
  /* A game that numbers its tiles or items could not read a name. */
  if (control->value_type <= KEEP_VALUE_SPRITE && (g_ascii_isdigit (*old) || *old == '-'))
    return parse_number (control, text, error);
  return keep_form_parse_text (old, text);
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

static char *
parse (const KeepControl *control,
       gboolean is_games,
       const char *old,
       const char *text,
       GError **error)
{
  switch (control->type)
    {
    case KEEP_CONTROL_FIELD:
      return keep_field_parse_text (keep_json_wrap (*old != '\0' ? old : NULL), text, error);
    case KEEP_CONTROL_SWITCH:
      return g_strdup (text);
    case KEEP_CONTROL_TEXT:
      return keep_form_parse_text (old, text);
    case KEEP_CONTROL_TIME:
      return parse_time (text, error);
    case KEEP_CONTROL_PICKER:
      return parse_picked (control, old, text, error);
    case KEEP_CONTROL_APPEND:
      return make_entry (control, text);
    case KEEP_CONTROL_CREATE:
      return g_strdup (control->json);
    default:
      return is_games ? parse_games_number (control, old, text, error)
                      : parse_number (control, text, error);
    }
}

/* Also makes the objects around the value. */
static gboolean
put_typed (KeepTransaction *self,
           KeepHandle handle,
           const char *pointer,
           const KeepControl *control,
           const char *json,
           GError **error)
{
  if (handle != 0)
    return keep_transaction_put_value (self, handle, pointer, json,
                                       control->type > KEEP_CONTROL_JSON, error);
  if (!keep_transaction_set_deep (self, pointer, json, error))
    return FALSE;
  keep_transaction_announce (self);
  return TRUE;
}

static gboolean
submit_at (KeepTransaction *self,
           KeepHandle handle,
           const char *pointer,
           const KeepControl *control,
           const char *text,
           GError **error)
{
  KeepSnapshot *snapshot = keep_transaction_get_snapshot (self);
  g_autofree char *old = keep_snapshot_dup_field (snapshot, handle, pointer);
  g_autofree char *json = NULL;

  if (text == NULL || (*text == '\0' && control->is_optional))
    return *old == '\0' || keep_transaction_set_field (self, handle, pointer, NULL, error);
  if (control->field != NULL)
    {
      json = keep_control_parse_typed (control, old, text, error);
      return json != NULL && put_typed (self, handle, pointer, control, json, error);
    }
  if (control->inventory > 0)
    return keep_transaction_submit_stack (self, handle, control, text, error);
  if (control->type == KEEP_CONTROL_RESCUE)
    return keep_transaction_move_to_safety (self, handle, error);
  if (control->type == KEEP_CONTROL_REPLENISH)
    return replenish (self, handle, old, error);
  json = parse (control, keep_profile_has_games_layout (keep_snapshot_get_profile (snapshot)), old,
                text, error);
  return json != NULL && keep_transaction_set_field (self, handle, pointer, json, error);
}

typedef struct
{
  KeepTransaction *transaction;
  const KeepControl *control;
  const char *text;
} Submission;

static gboolean
submit_to_part (const KeepRecord *record, const KeepPart *part, gpointer user_data, GError **error)
{
  const Submission *self = user_data;
  g_autofree char *pointer = g_strconcat (part->pointer, self->control->pointer, NULL);

  return submit_at (self->transaction, keep_record_get_handle (record), pointer, self->control,
                    self->text, error);
}

/* Gives @text to one of @form's controls, in each of its subjects. That is what was typed or
 * picked, empty for a button, and NULL to remove the value. */
gboolean
keep_transaction_submit (KeepTransaction *self,
                         KeepForm *form,
                         const KeepControl *control,
                         const char *text,
                         GError **error)
{
  g_autoptr (KeepSnapshot) before = NULL;

  if (form->subjects == NULL)
    return submit_at (self, form->handle, control->pointer, control, text, error);
  before = keep_snapshot_ref (keep_transaction_get_snapshot (self));
  return keep_selection_foreach_part (form->subjects, before, submit_to_part,
                                      &(Submission){ self, control, text }, self->progress, error);
}
