/* Handles, ids and the save filter. */

#include "config.h"

#include "base/keep-error-private.h"
#include "edit/keep-change-set-private.h"
#include "host/keep-host-private.h"
#include "model/keep-record-private.h"

/* With the epoch above it, a handle stays below 2^53, where JavaScript's numbers are exact. */
#define EPOCH_SHIFT 43
#define N_EPOCHS 1024

typedef struct
{
  KeepHandle handle;
  guint n_claims; /* by puts that are under way, for which it must stay even if the record goes */
  gboolean is_gone;
} Entry;

static const char *const filter_names[] = { "terrain", "placed", "all" };

/* A chunk's place is its id. */
static char *
dup_id (KeepKind kind, KeepJson record)
{
  gint64 x;
  gint64 y;

  if (kind != KEEP_KIND_CHUNKS)
    return keep_json_dup_text (keep_json_member (record, "id"));
  return keep_json_get_int (keep_json_member (record, "x"), &x) &&
                 keep_json_get_int (keep_json_member (record, "y"), &y)
             ? g_strdup_printf ("%" G_GINT64_FORMAT ",%" G_GINT64_FORMAT, x, y)
             : NULL;
}

static char *
dup_record_id (const KeepRecord *record)
{
  return record != NULL ? dup_id (keep_record_get_kind (record), keep_record_get_json (record))
                        : NULL;
}

/* Takes @id. */
static Entry *
enter (GHashTable *ids, char *id, KeepHandle handle)
{
  Entry *entry = g_hash_table_lookup (ids, id);

  if (entry == NULL)
    g_hash_table_insert (ids, id, entry = g_new0 (Entry, 1));
  else
    g_free (id);
  entry->handle = handle;
  entry->is_gone = FALSE;
  return entry;
}

/* @records may be NULL. */
GHashTable *
keep_id_table_new (GPtrArray *records)
{
  GHashTable *ids = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);

  for (guint i = 0; records != NULL && i < records->len; i++)
    {
      char *id = dup_record_id (records->pdata[i]);

      if (id != NULL)
        enter (ids, id, keep_record_get_handle (records->pdata[i]));
    }
  return ids;
}

void
keep_ledger_init (KeepLedger *self)
{
  g_mutex_init (&self->lock);
  self->foreign = keep_handle_set_new ();
  self->chunks = keep_chunk_states_new ();
  for (KeepKind kind = 0; kind < KEEP_N_KINDS; kind++)
    self->ids[kind] = keep_id_table_new (NULL);
}

void
keep_ledger_clear (KeepLedger *self)
{
  for (KeepKind kind = 0; kind < KEEP_N_KINDS; kind++)
    g_hash_table_unref (self->ids[kind]);
  g_hash_table_unref (self->chunks);
  g_hash_table_unref (self->foreign);
  g_mutex_clear (&self->lock);
}

/* The old tables go to @arrival, to be freed without the lock. */
void
keep_ledger_start (KeepLedger *self, KeepArrival *arrival, gboolean is_again)
{
  keep_ledger_set_filter (self, keep_json_member (arrival->room->snapshot->header, "persist"));
  g_mutex_lock (&self->lock);
  self->epoch = (self->epoch + is_again) % N_EPOCHS;
  self->last_serial = self->stored_serial = arrival->room->last_serial;
  g_hash_table_remove_all (self->foreign);
  g_hash_table_remove_all (self->chunks);
  for (KeepKind kind = 0; kind < KEEP_N_KINDS; kind++)
    {
      GHashTable *old = self->ids[kind];

      self->ids[kind] = arrival->ids[kind];
      arrival->ids[kind] = old;
    }
  g_mutex_unlock (&self->lock);
}

static int
read_filter (KeepJson persist)
{
  for (int i = 0; i < (int) G_N_ELEMENTS (filter_names); i++)
    if (keep_json_is_string (persist, filter_names[i]))
      return i;
  return persist.text == NULL ? KEEP_FILTER_PLACED : -1;
}

gboolean
keep_check_save_filter (KeepJson persist, GError **error)
{
  return read_filter (persist) >= 0 ||
         keep_fail (error, KEEP_ERROR_INVALID,
                    _ ("“persist” must be “terrain”, “placed” or “all”"));
}

/* A file's value that we do not know counts as the default. */
void
keep_ledger_set_filter (KeepLedger *self, KeepJson persist)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  self->filter = read_filter (persist) >= 0 ? read_filter (persist) : KEEP_FILTER_PLACED;
}

/* The game's name for a record. The epoch changes only on the room's worker, so that needs no lock.
 */
gint64
keep_ledger_export (const KeepLedger *self, KeepHandle handle)
{
  return (gint64) (handle | (KeepHandle) self->epoch << EPOCH_SHIFT);
}

/* The reverse; 0 for a handle from before the last load. */
KeepHandle
keep_ledger_import (const KeepLedger *self, KeepHandle handle)
{
  return handle >> EPOCH_SHIFT == self->epoch ? handle & (((KeepHandle) 1 << EPOCH_SHIFT) - 1) : 0;
}

/* Lets @room make @count handles that the game's thread will not. */
void
keep_ledger_reserve (KeepLedger *self, KeepRoom *room, guint64 count)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  room->last_serial = self->last_serial;
  self->last_serial += count;
}

void
keep_ledger_set_foreign (KeepLedger *self, KeepHandle handle, gboolean is_foreign)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  if (is_foreign)
    keep_handle_set_add (self->foreign, handle);
  else
    g_hash_table_remove (self->foreign, &handle);
}

/* 0 if no record has that id. */
KeepHandle
keep_ledger_find (KeepLedger *self, KeepKind kind, const char *id)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  const Entry *entry = g_hash_table_lookup (self->ids[kind], id);

  return entry != NULL && !entry->is_gone ? entry->handle : 0;
}

/* For a put by id, whose record an earlier call has given another since it was admitted. */
gboolean
keep_check_same_id (const KeepRecord *before, const KeepRecord *after, GError **error)
{
  g_autofree char *old_id = dup_record_id (before);
  g_autofree char *id = dup_record_id (after);

  return before == NULL || g_strcmp0 (id, old_id) == 0 ||
         keep_fail (
             error, KEEP_ERROR_CHANGED,
             _ ("The record that had the id “%s” has just been given another. Put this one again"),
             id);
}

gboolean
keep_ledger_check_id (KeepLedger *self,
                      const KeepRecord *before,
                      const KeepRecord *after,
                      GError **error)
{
  g_autofree char *old_id = dup_record_id (before);
  g_autofree char *id = dup_record_id (after);
  KeepHandle owner = id != NULL && g_strcmp0 (id, old_id) != 0
                         ? keep_ledger_find (self, keep_record_get_kind (after), id)
                         : 0;

  return owner == 0 || owner == keep_record_get_handle (after) ||
         keep_fail (error, KEEP_ERROR_INVALID, _ ("Another record has the id “%s”"), id);
}

/* Gives @put its handle and its verdict. A put without a handle claims its id, until
 * keep_ledger_release(). */
void
keep_ledger_admit (KeepLedger *self, KeepPut *put, const KeepNode *record, gboolean is_placed_thing)
{
  g_autofree char *id =
      put->handle != 0 ? NULL
      : put->kind == KEEP_KIND_CHUNKS
          ? dup_id (put->kind, record->value)
          : keep_json_dup_text (keep_node_get_json (keep_node_member (record, "id")));
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  const Entry *known = id != NULL ? g_hash_table_lookup (self->ids[put->kind], id) : NULL;
  KeepHandle handle = keep_ledger_import (self, put->handle);

  if (put->handle == 0)
    {
      handle = known != NULL ? known->handle : keep_handle_new (put->kind, ++self->last_serial);
      put->handle = keep_ledger_export (self, handle);
    }
  if (id != NULL)
    enter (self->ids[put->kind], g_steal_pointer (&id), handle)->n_claims++;
  put->is_saved = put->kind != KEEP_KIND_ENTITIES || self->filter == KEEP_FILTER_EVERYTHING ||
                  (self->filter == KEEP_FILTER_PLACED && is_placed_thing) ||
                  keep_handle_get_serial (handle) <= self->stored_serial ||
                  g_hash_table_contains (self->foreign, &handle);
}

/* With @is_claim, ends a put's claim. With @is_gone, the record has that id no more. */
void
keep_ledger_release (KeepLedger *self,
                     const KeepRecord *record,
                     gboolean is_claim,
                     gboolean is_gone)
{
  g_autofree char *id = dup_record_id (record);
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker =
      id != NULL ? g_mutex_locker_new (&self->lock) : NULL;
  Entry *entry =
      id != NULL ? g_hash_table_lookup (self->ids[keep_record_get_kind (record)], id) : NULL;

  if (entry == NULL || entry->handle != keep_record_get_handle (record))
    return;
  entry->n_claims -= is_claim && entry->n_claims > 0;
  entry->is_gone |= is_gone;
  if (entry->is_gone && entry->n_claims == 0)
    g_hash_table_remove (self->ids[keep_record_get_kind (record)], id);
}

/* Either record may be NULL. */
void
keep_ledger_replace (KeepLedger *self, const KeepRecord *before, const KeepRecord *after)
{
  g_autofree char *old_id = dup_record_id (before);
  char *id = dup_record_id (after);

  if (old_id != NULL && g_strcmp0 (old_id, id) != 0)
    keep_ledger_release (self, before, FALSE, TRUE);
  if (id == NULL)
    return;
  g_mutex_lock (&self->lock);
  enter (self->ids[keep_record_get_kind (after)], id, keep_record_get_handle (after));
  g_mutex_unlock (&self->lock);
}

/* A record that has left the room for @transients keeps its id. */
void
keep_ledger_note (KeepLedger *self,
                  const KeepChangeSet *changes,
                  gboolean is_foreign,
                  GHashTable *transients)
{
  GHashTableIter iter;
  gpointer item;

  for (g_hash_table_iter_init (&iter, changes->records);
       g_hash_table_iter_next (&iter, &item, NULL);)
    {
      const KeepRecordChange *change = item;
      const KeepRecord *after = change->side[KEEP_AFTER] != NULL
                                    ? change->side[KEEP_AFTER]
                                    : g_hash_table_lookup (transients, &change->handle);

      keep_ledger_replace (self, change->side[KEEP_BEFORE], after);
      if (keep_handle_get_kind (change->handle) == KEEP_KIND_ENTITIES &&
          (after == NULL || (is_foreign && change->side[KEEP_BEFORE] == NULL)))
        keep_ledger_set_foreign (self, change->handle, after != NULL);
    }
}
