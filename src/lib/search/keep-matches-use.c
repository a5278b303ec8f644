/* What is done with matches: reading their columns, selecting them, and exporting them. */

#include "config.h"

#include "formats/keep-csv.h"
#include "query/keep-column-value.h"
#include "search/keep-matches-private.h"
#include "json/keep-json-private.h"

/* As keep_record_dup_column_value(), but in a folder there is also the column of the room. */
char *
keep_found_record_dup_value (const KeepFoundRecord *self, const char *column)
{
  if (self->room->name != NULL && g_str_equal (column, KEEP_COLUMN_ROOM))
    return keep_json_quote (self->room->name);
  return keep_record_dup_column_value (self->record, self->room->profile, column);
}

gboolean
keep_matches_find (KeepMatches *self, KeepHandle handle, guint *index)
{
  for (*index = 0; *index < self->rows->len; (*index)++)
    if (keep_record_get_handle (keep_matches_get (self, *index)->record) == handle)
      return TRUE;
  return FALSE;
}

static char *
dup_all_fields (KeepMatches *self, GError **error)
{
  g_autoptr (GPtrArray) records = g_ptr_array_new ();
  g_autoptr (GPtrArray) rooms = g_ptr_array_new ();

  for (guint i = 0; i < self->rows->len; i++)
    {
      g_ptr_array_add (records, keep_matches_get (self, i)->record);
      g_ptr_array_add (rooms, keep_matches_get (self, i)->room->name);
    }
  return keep_records_to_csv_with_rooms (records, self->snapshot == NULL ? rooms : NULL, error);
}

/* A table of @columns or, without them, of each match's room and all its fields. */
char *
keep_matches_to_csv (KeepMatches *self, const char *const *columns, GError **error)
{
  GString *out;

  if (columns == NULL)
    return dup_all_fields (self, error);
  out = g_string_new (NULL);
  for (gsize i = 0; columns[i] != NULL; i++)
    {
      keep_csv_append_field (out, columns[i], FALSE);
      g_string_append (out, columns[i + 1] != NULL ? "," : "\r\n");
    }
  for (guint i = 0; i < self->rows->len; i++)
    {
      g_autoptr (GPtrArray) values = g_ptr_array_new_with_free_func (g_free);
      g_autoptr (GArray) row = g_array_new (FALSE, FALSE, sizeof (KeepJson));

      for (gsize j = 0; columns[j] != NULL; j++)
        {
          char *json = keep_found_record_dup_value (keep_matches_get (self, i), columns[j]);
          KeepJson value = keep_json_wrap (json);

          g_ptr_array_add (values, json);
          g_array_append_val (row, value);
        }
      keep_csv_append_row (out, row);
    }
  return g_string_free (out, FALSE);
}

/* @old without the records in @removed, and with those in @added. Both may be in any order. */
KeepSelection *
keep_selection_new_changed (const KeepSelection *old, GPtrArray *removed, GPtrArray *added)
{
  g_autoptr (KeepSelection) gone = keep_selection_new_from_records (removed);
  g_autoptr (KeepSelection) new = keep_selection_new_from_records (added);
  KeepSelection *self;
  guint next = 0;

  if (keep_selection_count (old) == 0)
    return g_steal_pointer (&new);
  /* A selection grows quickly only at its end, so the two are merged in order. */
  self = keep_selection_new ();
  for (guint i = 0; i <= keep_selection_count (old); i++)
    {
      const KeepPartRef *ref = i < keep_selection_count (old) ? keep_selection_get (old, i) : NULL;

      while (next < keep_selection_count (new) &&
             (ref == NULL || keep_selection_get (new, next)->handle <= ref->handle))
        keep_selection_add (self, keep_selection_get (new, next++)->handle, "");
      if (ref != NULL && !keep_selection_contains (gone, ref->handle, ""))
        keep_selection_add (self, ref->handle, ref->part);
    }
  return self;
}
