#include "config.h"

#include "journal/keep-record-order-private.h"
#include "model/keep-record-private.h"

struct _KeepRecordOrder
{
  KeepSnapshot *room;
  GSequence *lists[KEEP_MAX_KINDS]; /* of handles, once a record of the kind has come or gone */
  GHashTable *places;               /* the GSequenceIter of each of those */
};

KeepRecordOrder *
keep_record_order_new (KeepSnapshot *room)
{
  KeepRecordOrder *self = g_new0 (KeepRecordOrder, 1);

  self->room = keep_snapshot_ref (room);
  self->places = g_hash_table_new (g_int64_hash, g_int64_equal);
  return self;
}

void
keep_record_order_free (KeepRecordOrder *self)
{
  g_hash_table_unref (self->places);
  for (KeepKind kind = 0; kind < KEEP_MAX_KINDS; kind++)
    g_clear_pointer (&self->lists[kind], g_sequence_free);
  keep_snapshot_unref (self->room);
  g_free (self);
}

static void
insert (KeepRecordOrder *self, GSequenceIter *follower, KeepHandle handle)
{
  gpointer key = g_memdup2 (&handle, sizeof handle);

  g_hash_table_insert (self->places, key, g_sequence_insert_before (follower, key));
}

static GSequence *
get_list (KeepRecordOrder *self, KeepKind kind, GError **error)
{
  g_autoptr (GPtrArray) records =
      self->lists[kind] == NULL ? keep_snapshot_share_records (self->room, kind, error) : NULL;

  if (records != NULL)
    self->lists[kind] = g_sequence_new (g_free);
  for (guint i = 0; records != NULL && i < records->len; i++)
    insert (self, g_sequence_get_end_iter (self->lists[kind]),
            keep_record_get_handle (records->pdata[i]));
  return self->lists[kind];
}

/* @index is the place that the record had, if @change removed it. */
gboolean
keep_record_order_take_back (KeepRecordOrder *self,
                             const KeepRecordChange *change,
                             guint index,
                             GError **error)
{
  GSequence *list;
  gpointer place;

  if (change->side[KEEP_BEFORE] != NULL && change->side[KEEP_AFTER] != NULL)
    return TRUE;
  list = get_list (self, keep_handle_get_kind (change->handle), error);
  if (list != NULL && change->side[KEEP_AFTER] == NULL)
    insert (self, g_sequence_get_iter_at_pos (list, (int) MIN (index, G_MAXINT)), change->handle);
  else if (list != NULL &&
           g_hash_table_steal_extended (self->places, &change->handle, NULL, &place))
    g_sequence_remove (place);
  return list != NULL;
}

/* A list is in the order of its handles, so from the first that is out of order on, all records get
 * new ones. */
static gboolean
renumber (GSequence *list, KeepTransaction *transaction, GError **error)
{
  KeepRoom *room = transaction->room;
  KeepHandle last = 0;

  for (GSequenceIter *iter = g_sequence_get_begin_iter (list); !g_sequence_iter_is_end (iter);
       iter = g_sequence_iter_next (iter))
    {
      KeepHandle handle = *(KeepHandle *) g_sequence_get (iter);
      g_autoptr (KeepRecord) record = NULL;
      g_autoptr (KeepRecord) moved = NULL;

      if (handle > last)
        {
          last = handle;
          continue;
        }
      record = keep_snapshot_dup_record (room->snapshot, handle, error);
      if (record == NULL)
        return FALSE;
      last = keep_room_allocate_handle (room, keep_handle_get_kind (handle));
      moved = keep_record_new_take (last, g_strndup (keep_record_get_json (record).text,
                                                     keep_record_get_json (record).length));
      keep_transaction_put_record (transaction, handle, record, NULL);
      keep_transaction_put_record (transaction, last, NULL, moved);
    }
  return TRUE;
}

/* Once, when the room has been wound back. */
gboolean
keep_record_order_apply (KeepRecordOrder *self, KeepTransaction *transaction, GError **error)
{
  transaction->room->last_serial = transaction->room->snapshot->last_serial;
  for (KeepKind kind = 0; kind < KEEP_MAX_KINDS; kind++)
    if (self->lists[kind] != NULL && !renumber (self->lists[kind], transaction, error))
      return FALSE;
  return TRUE;
}
