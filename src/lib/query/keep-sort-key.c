#include "config.h"

#include "model/keep-part-box-private.h"
#include "query/keep-column-value.h"
#include "query/keep-filter-private.h"
#include "query/keep-sort-key-private.h"
#include "json/keep-json-private.h"

GHashTable *
keep_sort_texts_new (void)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
}

/* Takes @text, which may be NULL. */
KeepSortKey
keep_sort_key_for_text (GHashTable *texts, char *text)
{
  g_autofree char *owned = text;
  char *key = text != NULL ? g_hash_table_lookup (texts, text) : NULL;

  if (text != NULL && key == NULL)
    {
      g_autofree char *folded = g_utf8_casefold (text, -1);

      key = g_utf8_collate_key_for_filename (folded, -1);
      g_hash_table_insert (texts, g_steal_pointer (&owned), key);
    }
  return (KeepSortKey){ key != NULL ? KEEP_SORT_TEXT : KEEP_SORT_MISSING, 0, key };
}

/* Kinds may differ in their units, so places are compared in tiles. */
static KeepSortKey
make_place_key (const KeepRecord *record, KeepProfile *profile, const char *column)
{
  KeepPart part = keep_record_get_part (record, profile);
  KeepRect cells = keep_part_get_standing_cells (&part);

  if (!part.is_placed)
    return (KeepSortKey){ KEEP_SORT_MISSING };
  if (g_str_equal (column, KEEP_COLUMN_POSITION))
    return (KeepSortKey){ KEEP_SORT_NUMBER, (double) cells.x, NULL, cells.y };
  return (KeepSortKey){ KEEP_SORT_NUMBER, *column == 'x' ? part.x : part.y };
}

KeepSortKey
keep_sort_key_for_column (GHashTable *texts,
                          const KeepRecord *record,
                          KeepProfile *profile,
                          const char *column)
{
  KeepPart part = { keep_record_get_json (record), "", keep_record_get_kind (record),
                    .profile = profile };
  KeepSortKey key = { KEEP_SORT_NUMBER };
  g_autofree char *json = NULL;
  g_autofree char *text = NULL;
  KeepJson value;

  if (g_str_equal (column, "title"))
    return keep_sort_key_for_text (texts, keep_part_dup_title (&part));
  if (g_str_equal (column, "kind"))
    return keep_sort_key_for_text (texts,
                                   g_strdup (keep_profile_get_kind_title (profile, part.kind)));
  if (g_strv_contains ((const char *const[]){ "x", "y", KEEP_COLUMN_POSITION, NULL }, column))
    return make_place_key (record, profile, column);
  json = keep_record_dup_column_value (record, profile, column);
  value = keep_json_wrap (json);
  if (keep_json_get_double (value, &key.number))
    {
      keep_json_get_int (value, &key.whole);
      return key;
    }
  text = keep_json_get_kind (value) == KEEP_JSON_BOOLEAN ? keep_json_dup_strict (value)
                                                         : keep_json_dup_text (value);
  key.group = KEEP_SORT_TIME;
  return keep_read_instant (text, &key.whole)
             ? key
             : keep_sort_key_for_text (texts, g_steal_pointer (&text));
}

int
keep_sort_key_compare (const KeepSortKey *first, const KeepSortKey *second, gboolean descending)
{
  int order = (first->number > second->number) - (first->number < second->number);

  if (first->group != second->group)
    return (int) first->group - (int) second->group;
  if (order == 0)
    order = (first->whole > second->whole) - (first->whole < second->whole);
  if (first->text != second->text)
    order = strcmp (first->text, second->text);
  return descending ? -order : order;
}
