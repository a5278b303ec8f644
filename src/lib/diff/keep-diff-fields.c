/* Which values differ between two records, or two remainders. */

#include "config.h"

#include "base/keep-secrets.h"
#include "diff/keep-diff-fields-private.h"
#include "diff/keep-diff-private.h"
#include "json/keep-splices-private.h"

typedef struct
{
  gboolean enters_lists;
  KeepFieldFunc func;
  gpointer user_data;
} Walk;

static void compare (const Walk *walk, const KeepFieldVisit *field);

static void
compare_members (const Walk *walk, const KeepFieldVisit *object, const KeepEntries sides[2])
{
  for (KeepSide side = KEEP_BEFORE; side <= KEEP_AFTER; side++)
    for (guint i = 0; i < sides[side].all->len; i++)
      {
        const KeepJsonIter *member = keep_entries_get (&sides[side], i);
        KeepJson before = keep_entries_find (&sides[KEEP_BEFORE], member->key);
        KeepJson after = keep_entries_find (&sides[KEEP_AFTER], member->key);
        g_autofree char *inner = NULL;

        if (member->value.text != (before.text != NULL ? before.text : after.text) ||
            keep_json_same_text (before, after))
          continue;
        inner = keep_json_iter_dup_pointer (member, object->pointer);
        compare (walk,
                 &(KeepFieldVisit){
                     inner, { before, after }, member->key, object->sides[KEEP_BEFORE].text });
      }
}

/* The common end of the two lists is skipped, so that an inserted or removed entry is one
 * difference. */
static void
compare_elements (const Walk *walk, const KeepFieldVisit *list, const KeepEntries sides[2])
{
  guint ends[2] = { sides[KEEP_BEFORE].all->len, sides[KEEP_AFTER].all->len };

  while (ends[0] != ends[1] && MIN (ends[0], ends[1]) > 0 &&
         keep_json_means_same (KEEP_JSON_NONE, keep_entries_get_value (&sides[0], ends[0] - 1),
                               keep_entries_get_value (&sides[1], ends[1] - 1)))
    {
      ends[0]--;
      ends[1]--;
    }
  for (guint i = 0; i < MAX (ends[0], ends[1]); i++)
    {
      g_autofree char *inner = g_strdup_printf ("%s/%u", list->pointer, i);

      compare (walk, &(KeepFieldVisit){
                         inner,
                         { i < ends[0] ? keep_entries_get_value (&sides[0], i) : KEEP_JSON_NONE,
                           i < ends[1] ? keep_entries_get_value (&sides[1], i) : KEEP_JSON_NONE },
                         .container = list->sides[KEEP_BEFORE].text,
                         .follower = keep_entries_get_value (&sides[0], ends[0]).text });
    }
}

static void
compare (const Walk *walk, const KeepFieldVisit *field)
{
  KeepJson before = field->sides[KEEP_BEFORE];
  KeepJson after = field->sides[KEEP_AFTER];
  KeepJsonType type = keep_json_get_kind (before);

  if (type == keep_json_get_kind (after) &&
      (type == KEEP_JSON_OBJECT || (type == KEEP_JSON_ARRAY && walk->enters_lists)) &&
      !keep_json_same_text (before, after))
    {
      KeepEntries sides[] = { keep_entries_read (before), keep_entries_read (after) };

      (type == KEEP_JSON_OBJECT ? compare_members : compare_elements) (walk, field, sides);
      keep_entries_clear (&sides[KEEP_BEFORE]);
      keep_entries_clear (&sides[KEEP_AFTER]);
    }
  else if (!keep_json_means_same (field->key, before, after))
    walk->func (field, walk->user_data);
}

/* Without @enters_lists, a list is one value. */
void
keep_foreach_changed_field (
    KeepJson before, KeepJson after, gboolean enters_lists, KeepFieldFunc func, gpointer user_data)
{
  compare (&(Walk){ enters_lists, func, user_data }, &(KeepFieldVisit){ "", { before, after } });
}

/* A member of our format's header as it is compared. The overlay, the layers and the records are
 * compared elsewhere, so they count as absent, unless the overlay has malformed entries. */
KeepJson
keep_header_view_member (KeepSnapshot *snapshot, KeepJson key, KeepJson value)
{
  return keep_snapshot_is_bulk_member (snapshot, key, value) &&
                 (!keep_json_is_string (key, "terrain") || keep_json_count (value) == 0)
             ? KEEP_JSON_NONE
             : value;
}

/* Whether that member of our format's header has entries, so that it must stay a list. */
gboolean
keep_header_needs_member (KeepSnapshot *snapshot, const char *name)
{
  KeepJson layers = keep_json_member (snapshot->header, "layers");
  KeepKind kind;

  if (keep_profile_find_kind (snapshot->profile, name, &kind))
    return snapshot->n_records[kind] > 0;
  if (g_str_equal (name, "layers"))
    return keep_are_our_layers (layers) && keep_json_count (layers) > 0;
  return g_str_equal (name, "terrain") && snapshot->n_edits > 0;
}

/* The remainder, less what keep_header_view_member() leaves out. */
char *
keep_snapshot_dup_compared (KeepSnapshot *self, GError **error)
{
  g_autoptr (KeepSplices) splices = NULL;
  g_auto (KeepEntries) members = keep_entries_read (self->header);

  if (self->game_text != NULL)
    return keep_snapshot_dup_remainder (self, error);
  splices = keep_splices_new (self->header);
  for (guint i = 0; i < members.all->len; i++)
    {
      const KeepJsonIter *member = keep_entries_get (&members, i);
      KeepJson last = keep_entries_find (&members, member->key);

      if (keep_header_view_member (self, member->key, last).text == NULL)
        keep_splices_remove (splices, self->header.text, member->value.text);
    }
  return keep_splices_apply (splices, self->header);
}

/* A pointer into a remainder, as its file has it. A listed cell or chunk is named by its place. */
char *
keep_dup_shown_pointer (KeepProfile *profile, const char *pointer)
{
  const char *rest;
  g_autofree char *name = NULL;

  if (!keep_profile_has_games_layout (profile) ||
      keep_profile_get_layout_origin (profile) == KEEP_LAYOUT_NONE)
    return g_strdup (pointer);
  if (!g_str_has_prefix (pointer, "/" KEEP_WITHIN "/"))
    return g_strdup (pointer + g_str_has_prefix (pointer, "//"));
  rest = pointer + strlen ("/" KEEP_WITHIN);
  name = keep_json_pointer_next (&rest);
  return g_strconcat (name, rest, NULL);
}

/* Strict JSON that is safe to show; NULL for an absent value. */
char *
keep_dup_shown_value (const char *pointer, KeepJson value)
{
  const char *name = strrchr (pointer, '/') != NULL ? strrchr (pointer, '/') + 1 : pointer;
  g_autofree char *strict = keep_json_dup_strict (value);
  g_autofree char *masked = strict != NULL ? keep_text_dup_masked (strict, -1) : NULL;

  if (strict != NULL &&
      (keep_is_secret_field (name, strlen (name), strict, strlen (strict)) ||
       (!g_str_equal (strict, masked) && !keep_json_parse (masked, -1, &value, NULL))))
    return keep_json_quote (KEEP_MASK);
  return g_steal_pointer (&masked);
}
