/* Which values differ between two records, or two headers. */

#include "config.h"

#include "base/keep-secrets.h"
#include "diff/keep-diff-private.h"

typedef struct
{
  gboolean is_header;
  KeepFieldFunc func;
  gpointer user_data;
} Walk;

/* A member of a header as it is compared. The overlay and the records are compared elsewhere, so
 * their hollow lists count as absent, unless the overlay's has malformed entries. */
KeepJson
keep_header_view_member (KeepJson key, KeepJson value)
{
  return keep_is_bulk_member (key, value) &&
                 (!keep_json_is_string (key, "terrain") || keep_json_count (value) == 0)
             ? KEEP_JSON_NONE
             : value;
}

static void
compare (const Walk *walk, const char *pointer, KeepJson key, KeepJson before, KeepJson after);

static void
compare_members (const Walk *walk, const char *pointer, const KeepEntries sides[2])
{
  gboolean is_root = walk->is_header && *pointer == '\0';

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
        inner = keep_json_iter_dup_pointer (member, pointer);
        compare (walk, inner, member->key,
                 is_root ? keep_header_view_member (member->key, before) : before,
                 is_root ? keep_header_view_member (member->key, after) : after);
      }
}

/* What both lists end with is set aside, so that one entry more or less is one difference. */
static void
compare_elements (const Walk *walk, const char *pointer, const KeepEntries sides[2])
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
      g_autofree char *inner = g_strdup_printf ("%s/%u", pointer, i);

      compare (walk, inner, KEEP_JSON_NONE,
               i < ends[0] ? keep_entries_get_value (&sides[0], i) : KEEP_JSON_NONE,
               i < ends[1] ? keep_entries_get_value (&sides[1], i) : KEEP_JSON_NONE);
    }
}

/* A header's lists stay whole: each of its differences can be taken alone, whatever the indexes. */
static void
compare (const Walk *walk, const char *pointer, KeepJson key, KeepJson before, KeepJson after)
{
  KeepJsonType type = keep_json_get_kind (before);

  if (type == keep_json_get_kind (after) &&
      (type == KEEP_JSON_OBJECT || (type == KEEP_JSON_ARRAY && !walk->is_header)) &&
      !keep_json_same_text (before, after))
    {
      KeepEntries sides[] = { keep_entries_read (before), keep_entries_read (after) };

      (type == KEEP_JSON_OBJECT ? compare_members : compare_elements) (walk, pointer, sides);
      keep_entries_clear (&sides[KEEP_BEFORE]);
      keep_entries_clear (&sides[KEEP_AFTER]);
    }
  else if (!keep_json_means_same (key, before, after))
    walk->func (pointer, before, after, walk->user_data);
}

void
keep_foreach_changed_field (
    KeepJson before, KeepJson after, gboolean is_header, KeepFieldFunc func, gpointer user_data)
{
  compare (&(Walk){ is_header, func, user_data }, "", KEEP_JSON_NONE, before, after);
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
