/* Reading a snapshot's records: those of its source, with its changes laid over them. */

#include "config.h"

#include "base/keep-error-private.h"
#include "model/keep-record-private.h"
#include "model/keep-snapshot-private.h"

static gboolean
has_changed (KeepSnapshot *self, KeepHandle handle)
{
  return g_hash_table_contains (self->records[keep_handle_get_kind (handle)], &handle);
}

/* As keep_snapshot_list_records(), but the array may be the source's own: do not change it. */
GPtrArray *
keep_snapshot_share_records (KeepSnapshot *self, KeepKind kind, GError **error)
{
  g_autoptr (GPtrArray) stored = KEEP_SOURCE_CALL (self, list_records, kind, error);
  GPtrArray *records;
  GHashTableIter iter;
  gpointer item;

  if (stored == NULL || g_hash_table_size (self->records[kind]) == 0)
    return g_steal_pointer (&stored);

  records = keep_record_list_new ();
  for (guint i = 0; i < stored->len; i++)
    if (!has_changed (self, keep_record_get_handle (stored->pdata[i])))
      g_ptr_array_add (records, keep_record_ref (stored->pdata[i]));
  for (g_hash_table_iter_init (&iter, self->records[kind]);
       g_hash_table_iter_next (&iter, &item, NULL);)
    if (((KeepRecordChange *) item)->side[KEEP_AFTER] != NULL)
      g_ptr_array_add (records, keep_record_ref (((KeepRecordChange *) item)->side[KEEP_AFTER]));
  g_ptr_array_sort (records, keep_record_compare);
  return records;
}

/* Visits the records of a kind in no order, and reads no more than it visits. @position starts at
 * 0, and is where a later call goes on. */
gboolean
keep_snapshot_visit_records (KeepSnapshot *self,
                             KeepKind kind,
                             guint64 *position,
                             KeepRecordVisitor visit,
                             gpointer data,
                             GError **error)
{
  gboolean has_batches = KEEP_SOURCE_GET_IFACE (self->source)->list_batch != NULL;
  guint64 n_passed = KEEP_SOURCE_GET_IFACE (self->source)->get_info (self->source)->n_records[kind];
  gboolean goes_on = TRUE;
  GHashTableIter iter;
  gpointer item;

  while (goes_on && *position < n_passed)
    {
      g_autoptr (GPtrArray) stored =
          has_batches ? KEEP_SOURCE_CALL (self, list_batch, kind, *position, error)
                      : KEEP_SOURCE_CALL (self, list_records, kind, error);

      if (stored == NULL)
        return FALSE;
      for (guint i = has_batches ? 0 : (guint) *position; goes_on && i < stored->len; i++)
        {
          goes_on = has_changed (self, keep_record_get_handle (stored->pdata[i])) ||
                    visit (stored->pdata[i], data);
          ++*position;
        }
    }
  for (g_hash_table_iter_init (&iter, self->records[kind]);
       goes_on && g_hash_table_iter_next (&iter, &item, NULL); n_passed++)
    if (n_passed == *position)
      {
        KeepRecord *record = ((KeepRecordChange *) item)->side[KEEP_AFTER];

        goes_on = record == NULL || visit (record, data);
        ++*position;
      }
  return TRUE;
}

/**
 * keep_snapshot_list_records:
 * @self: a snapshot
 * @kind: a kind of record
 *
 * Reads all records of a kind.
 *
 * Returns: (transfer container) (element-type KeepRecord): the records, in the room's order
 */
GPtrArray *
keep_snapshot_list_records (KeepSnapshot *self, KeepKind kind, GError **error)
{
  g_return_val_if_fail (self != NULL, NULL);
  g_return_val_if_fail (kind < self->n_kinds, NULL);

  g_autoptr (GPtrArray) shared = keep_snapshot_share_records (self, kind, error);
  GPtrArray *records = shared != NULL ? keep_record_list_new () : NULL;

  for (guint i = 0; shared != NULL && i < shared->len; i++)
    g_ptr_array_add (records,
                     keep_record_ref (keep_record_note_origin (shared->pdata[i], self->origin)));
  return records;
}

/**
 * keep_snapshot_dup_records:
 * @self: a snapshot
 * @kind: a kind of record
 *
 * As keep_snapshot_list_records(), but as a linked list.
 *
 * Returns: (transfer full) (element-type KeepRecord): the records of a kind
 */
GList *
keep_snapshot_dup_records (KeepSnapshot *self, KeepKind kind, GError **error)
{
  g_return_val_if_fail (self != NULL, NULL);
  g_return_val_if_fail (kind < self->n_kinds, NULL);

  g_autoptr (GPtrArray) shared = keep_snapshot_share_records (self, kind, error);
  GList *records = NULL;

  for (guint i = 0; shared != NULL && i < shared->len; i++)
    records = g_list_prepend (
        records, keep_record_ref (keep_record_note_origin (shared->pdata[i], self->origin)));
  return g_list_reverse (records);
}

/* Sets @record to NULL if there is none. */
gboolean
keep_snapshot_look_up_record (KeepSnapshot *self,
                              KeepHandle handle,
                              KeepRecord **record,
                              GError **error)
{
  const KeepRecordChange *changed;

  *record = NULL;
  if (keep_handle_get_kind (handle) >= self->n_kinds)
    return TRUE;
  changed = g_hash_table_lookup (self->records[keep_handle_get_kind (handle)], &handle);
  if (changed != NULL && changed->side[KEEP_AFTER] != NULL)
    *record = keep_record_ref (changed->side[KEEP_AFTER]);
  return changed != NULL || KEEP_SOURCE_CALL (self, read_record, handle, record, error);
}

/**
 * keep_snapshot_dup_record:
 * @self: a snapshot
 * @handle: a record
 *
 * Reads one record.
 *
 * Returns: (transfer full): the record, or %NULL with %KEEP_ERROR_NOT_FOUND if it is gone
 */
KeepRecord *
keep_snapshot_dup_record (KeepSnapshot *self, KeepHandle handle, GError **error)
{
  g_return_val_if_fail (self != NULL, NULL);

  KeepRecord *record;

  if (keep_snapshot_look_up_record (self, handle, &record, error) && record == NULL)
    keep_set_error (error, KEEP_ERROR_NOT_FOUND, _ ("The room has no such record"));
  return keep_record_note_origin (record, self->origin);
}

static void
clear_placed (gpointer data)
{
  keep_record_unref (((KeepPlaced *) data)->record);
}

/**
 * keep_snapshot_find_spots:
 *
 * Like keep_snapshot_find_records(), but reads no record that its store has summed up.
 *
 * Returns: (transfer full) (element-type KeepSpot): where those records are, in any order
 */
GArray *
keep_snapshot_find_spots (KeepSnapshot *self, KeepKinds kinds, KeepRect cells, GError **error)
{
  g_autoptr (GArray) spots = g_array_new (FALSE, FALSE, sizeof (KeepSpot));
  GHashTableIter iter;
  gpointer item;

  for (KeepKind kind = 0; kind < self->n_kinds; kind++)
    {
      guint first = spots->len;

      if ((kinds & KEEP_KIND_BIT (kind)) == 0)
        continue;
      if (!KEEP_SOURCE_CALL (self, find_spots, self->profile, kind, cells, spots, error))
        return NULL;
      for (guint i = spots->len; g_hash_table_size (self->records[kind]) > 0 && i-- > first;)
        if (has_changed (self, g_array_index (spots, KeepSpot, i).handle))
          g_array_remove_index_fast (spots, i);
      for (g_hash_table_iter_init (&iter, self->records[kind]);
           g_hash_table_iter_next (&iter, &item, NULL);)
        {
          const KeepRecordChange *change = item;

          if (keep_rect_overlaps (change->bounds, cells))
            g_array_append_vals (spots, &(KeepSpot){ change->handle, change->bounds }, 1);
        }
    }
  return g_steal_pointer (&spots);
}

/* A KeepPlaced for each KeepSpot, by handle. */
GArray *
keep_snapshot_read_spots (KeepSnapshot *self, GArray *spots, GError **error)
{
  g_autoptr (GArray) found = g_array_sized_new (FALSE, FALSE, sizeof (KeepPlaced), spots->len);

  g_array_set_clear_func (found, clear_placed);
  for (guint i = 0; i < spots->len; i++)
    {
      const KeepSpot *spot = &g_array_index (spots, KeepSpot, i);
      KeepPlaced placed = { keep_snapshot_dup_record (self, spot->handle, error), spot->bounds };

      if (placed.record == NULL)
        return NULL;
      g_array_append_val (found, placed);
    }
  g_array_sort (found, keep_record_compare);
  return g_steal_pointer (&found);
}

/**
 * keep_snapshot_find_records:
 *
 * Returns: (transfer full) (element-type KeepPlaced): the records of @kinds whose bounds
 *   meet @cells, each kind in the room's order
 */
GArray *
keep_snapshot_find_records (KeepSnapshot *self, KeepKinds kinds, KeepRect cells, GError **error)
{
  g_autoptr (GArray) spots = keep_snapshot_find_spots (self, kinds, cells, error);

  return spots != NULL ? keep_snapshot_read_spots (self, spots, error) : NULL;
}
