/* A transaction's life, and the primitive changes that all edits come down to. */

#include "config.h"

#include "base/keep-error-private.h"
#include "base/keep-wording.h"
#include "edit/keep-transaction-private.h"
#include "layout/keep-address-private.h"
#include "layout/keep-layout-choice-private.h"
#include "layout/keep-own-reader-private.h"
#include "layout/keep-room-text-private.h"
#include "model/keep-record-private.h"
#include "model/keep-save-metadata-private.h"

/**
 * keep_transaction_new:
 * @room: a room
 * @label: what the change is called in an undo history
 *
 * Begins a change. A room has one transaction at a time.
 *
 * Returns: (transfer full): a transaction, unless the room is read-only or in another
 */
KeepTransaction *
keep_transaction_new (KeepRoom *room, const char *label, GError **error)
{
  g_return_val_if_fail (KEEP_IS_ROOM (room), NULL);
  g_return_val_if_fail (label != NULL, NULL);

  KeepTransaction *self;

  if (!keep_version_require_writable (room->snapshot->version, error))
    return NULL;
  if (room->in_transaction)
    {
      keep_set_error (error, KEEP_ERROR_BUSY, _ ("Another change to the room is still under way"));
      return NULL;
    }

  self = g_atomic_rc_box_new0 (KeepTransaction);
  self->room = g_object_ref (room);
  self->done = keep_change_set_new (label, room->snapshot->revision);
  self->done->room_identity = room->identity;
  room->in_transaction = TRUE;
  return self;
}

/**
 * keep_transaction_commit:
 * @self: a transaction
 *
 * Ends the transaction, which must still be freed.
 *
 * Returns: (transfer full): all that it did, as one step. If that is nothing, the room does not
 *   count as modified by it.
 */
KeepChangeSet *
keep_transaction_commit (KeepTransaction *self)
{
  KeepChangeSet *done;

  g_return_val_if_fail (keep_transaction_is_open (self), NULL);

  done = g_steal_pointer (&self->done);
  self->room->in_transaction = FALSE;
  if (keep_change_set_is_empty (done))
    keep_change_set_restore (done, self->room, KEEP_BEFORE);
  done->revision[KEEP_AFTER] = self->room->snapshot->revision;
  return done;
}

/**
 * keep_transaction_is_open:
 * @self: (nullable): a transaction
 *
 * Tells whether the transaction still takes changes.
 *
 * Returns: %FALSE once it has ended, and for %NULL
 *
 * Since: 0.2
 */
gboolean
keep_transaction_is_open (KeepTransaction *self)
{
  return self != NULL && self->done != NULL;
}

/**
 * keep_transaction_roll_back:
 * @self: a transaction
 *
 * Ends the transaction, and takes back all that it did. Freeing it does the same, but a language
 * with a garbage collector cannot say when that happens.
 *
 * Since: 0.2
 */
void
keep_transaction_roll_back (KeepTransaction *self)
{
  g_return_if_fail (keep_transaction_is_open (self));

  g_autoptr (KeepChangeSet) done = g_steal_pointer (&self->done);

  self->room->in_transaction = FALSE;
  keep_change_set_restore (done, self->room, KEEP_BEFORE);
}

static void
clear_transaction (gpointer data)
{
  KeepTransaction *self = data;

  if (keep_transaction_is_open (self))
    keep_transaction_roll_back (self);
  g_object_unref (self->room);
}

/**
 * keep_transaction_free:
 * @self: (transfer full): a transaction
 *
 * Frees the transaction. Unless it was committed, that takes back all that it did.
 */
void
keep_transaction_free (KeepTransaction *self)
{
  g_return_if_fail (self != NULL);

  g_atomic_rc_box_release_full (self, clear_transaction);
}

G_DEFINE_BOXED_TYPE (KeepTransaction,
                     keep_transaction,
                     g_atomic_rc_box_acquire,
                     (GBoxedFreeFunc) keep_transaction_free)

void
keep_transaction_announce (KeepTransaction *self)
{
  KeepDirtyRegion changes = self->unannounced;

  self->unannounced = (KeepDirtyRegion){ 0 };
  self->room->last_revision++;
  keep_room_get_writable (self->room)->revision = self->room->last_revision;
  keep_room_announce (self->room, &changes);
}

static void
swap_chunk (KeepTransaction *self, KeepChunk *before, KeepChunk *after)
{
  keep_change_set_note_chunk (self->done, before, after);
  keep_room_swap_chunk (self->room, before, after, &self->unannounced);
}

/* Refuses a `terrain` that is a grid of rows. It reads as a list of malformed edits, and the game
 * would take an edit that we add for one more row. */
static gboolean
ensure_terrain (KeepTransaction *self, GError **error)
{
  KeepSnapshot *snapshot = self->room->snapshot;
  KeepJson hollow = keep_json_member (snapshot->header, "terrain");

  if (snapshot->n_edits == 0 && keep_json_count (hollow) > 1 &&
      keep_json_get_kind (hollow) == KEEP_JSON_ARRAY)
    return keep_fail_advising (error, KEEP_ERROR_INVALID, KEEP_ADVICE_DRAFT_LAYOUT,
                               _ ("The room’s “terrain” is not a list of [column, row, tile] "
                                  "entries. Say what it is under “layout” in the profile"));
  return keep_transaction_ensure_list (self, "terrain", error);
}

/* Lays @batch over the room's chunks. @changes, unless NULL, gets each chunk that changes. */
static gboolean
apply_batch (KeepTransaction *self, KeepEditBatch *batch, GHashTable *changes, GError **error)
{
  g_autoptr (GArray) keys = keep_edit_batch_list_keys (batch);
  KeepLayer ensured = KEEP_ALL_LAYERS;

  for (guint i = 0; i < keys->len; i++)
    {
      KeepChunkKey key = g_array_index (keys, KeepChunkKey, i);
      g_autoptr (KeepChunk) before = keep_snapshot_dup_chunk (self->room->snapshot, key, error);
      g_autoptr (KeepChunk) after =
          before != NULL ? keep_edit_batch_take_chunk (batch, key, before) : NULL;

      if (after == NULL)
        return FALSE;
      if (keep_chunk_equal (before, after))
        continue;
      if (after->summary.n_edits > 0 && key.layer != ensured &&
          self->room->snapshot->game_text == NULL)
        {
          if (!(key.layer == KEEP_MAIN_LAYER
                    ? ensure_terrain (self, error)
                    : keep_transaction_ensure_layer (self, key.layer, error)))
            return FALSE;
          ensured = key.layer;
        }
      swap_chunk (self, before, after);
      if (changes != NULL)
        keep_chunk_changes_put (changes, before, after);
    }
  return TRUE;
}

/* Empties @batch into the room. In our own format, a layer comes into being with its first edit. A
 * game's layout refuses what it cannot hold, and adds the cells that it needs beside. */
gboolean
keep_transaction_put_batch (KeepTransaction *self, KeepEditBatch *batch, GError **error)
{
  g_autoptr (GHashTable) changes = NULL;

  if (self->room->snapshot->game_text == NULL)
    return (!keep_edit_batch_has_texts (batch) ||
            keep_fail (error, KEEP_ERROR_INVALID,
                       _ ("The tiles of this room are numbers, not texts"))) &&
           apply_batch (self, batch, NULL, error);
  changes = keep_chunk_changes_new ();
  return apply_batch (self, batch, changes, error) &&
         keep_transaction_validate_cells (self, changes, batch, error) &&
         apply_batch (self, batch, NULL, error);
}

/* Gives @layer, or KEEP_ALL_LAYERS, just the edits that it has in @other. The caller sees to the
 * header. */
gboolean
keep_transaction_take_chunks (KeepTransaction *self,
                              KeepSnapshot *other,
                              KeepLayer layer,
                              GError **error)
{
  for (KeepSide side = KEEP_BEFORE; side <= KEEP_AFTER; side++)
    {
      g_autoptr (GArray) summaries = keep_snapshot_list_chunks (
          side == KEEP_BEFORE ? self->room->snapshot : other, layer, KEEP_RECT_EVERYWHERE, error);

      if (summaries == NULL)
        return FALSE;
      for (guint i = 0; i < summaries->len; i++)
        {
          KeepChunkKey key = g_array_index (summaries, KeepChunkSummary, i).key;
          g_autoptr (KeepChunk) before = keep_snapshot_dup_chunk (self->room->snapshot, key, error);
          g_autoptr (KeepChunk) after =
              before != NULL ? keep_snapshot_dup_chunk (other, key, error) : NULL;

          if (after == NULL)
            return FALSE;
          if (!keep_chunk_equal (before, after))
            swap_chunk (self, before, after);
        }
    }
  return TRUE;
}

void
keep_transaction_put_record (KeepTransaction *self,
                             KeepHandle handle,
                             KeepRecord *before,
                             KeepRecord *after)
{
  keep_change_set_note_record (self->done, handle, before, after);
  keep_room_swap_record (self->room, handle, before, after, &self->unannounced);
}

/* Makes @text, which this takes, the record under @handle. A NULL text means that @error is set. */
gboolean
keep_transaction_put_text (
    KeepTransaction *self, KeepHandle handle, KeepRecord *before, char *text, GError **error)
{
  g_autoptr (KeepRecord) after = NULL;

  if (text != NULL && self->room->snapshot->game_text != NULL)
    text = keep_transaction_fit_record (self, handle, before, text, error);
  if (text == NULL)
    return FALSE;
  after = keep_record_new_take (handle, text);
  if (keep_record_get_json (after).length > KEEP_MAX_RECORD_SIZE)
    return keep_fail (error, KEEP_ERROR_LIMIT,
                      _ ("This record is larger than the limit of 64 MiB"));
  keep_transaction_put_record (self, handle, before, after);
  return TRUE;
}

gboolean
keep_require_writable_version (KeepVersion version, GError **error)
{
  return keep_version_require_writable (version, NULL) ||
         keep_fail (error, KEEP_ERROR_INVALID, _ ("Tilekeep cannot write a room of that version"));
}

/* Sets or, without @json, removes a value of the header. It must stay one that we can save. */
gboolean
keep_transaction_put_header (KeepTransaction *self,
                             const char *pointer,
                             const char *json,
                             GError **error)
{
  KeepSnapshot *snapshot = self->room->snapshot;
  g_autoptr (KeepSharedText) after = NULL;
  KeepJson header;

  if (snapshot->game_text != NULL)
    return keep_transaction_set_in_game_text (self, pointer, json, error);
  after = keep_header_splice (snapshot->header_text, pointer, json, error);
  if (after == NULL || !keep_json_parse (after, -1, &header, error))
    return FALSE;
  if (!keep_require_room (header, NULL))
    return keep_fail (error, KEEP_ERROR_INVALID,
                      _ ("After that change the file would no longer be a room"));
  if (!keep_require_writable_version (keep_version_read (header, snapshot->profile), error))
    return FALSE;

  keep_transaction_put_header_text (self, after);
  return TRUE;
}

/* Sets a value of the header, and makes the objects on its way. */
gboolean
keep_transaction_set_deep (KeepTransaction *self,
                           const char *pointer,
                           const char *json,
                           GError **error)
{
  for (const char *end = pointer; json != NULL && (end = strchr (end + 1, '/')) != NULL;)
    {
      g_autofree char *parent = g_strndup (pointer, end - pointer);

      if (keep_json_lookup (self->room->snapshot->header, parent).text == NULL &&
          !keep_transaction_put_header (self, parent, "{}", error))
        return FALSE;
    }
  return keep_transaction_put_header (self, pointer, json, error);
}

/* Replaces the header by a text that is known to be a sound one. @game, unless NULL, is that text
 * as it was read. */
void
keep_transaction_put_read_header (KeepTransaction *self, KeepSharedText *text, KeepGameText *game)
{
  keep_change_set_note_header (self->done, self->room->snapshot->header_text, text);
  keep_change_set_note_game_text (self->done, self->room->snapshot->game_text);
  keep_room_put_header (self->room, text, game, &self->unannounced);
  keep_change_set_note_game_text (self->done, self->room->snapshot->game_text);
}

void
keep_transaction_put_header_text (KeepTransaction *self, KeepSharedText *text)
{
  keep_transaction_put_read_header (self, text, NULL);
}

/**
 * keep_transaction_get_snapshot:
 * @self: a transaction
 *
 * Gives the snapshot through which the changes so far are read.
 *
 * Returns: (transfer none): the room with the changes so far, until the next one
 */
KeepSnapshot *
keep_transaction_get_snapshot (KeepTransaction *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  return self->room->snapshot;
}

/* Lets @progress, which must outlive the edits, follow and cancel those that have to read a game's
 * whole save again. */
void
keep_transaction_set_progress (KeepTransaction *self, KeepProgress *progress)
{
  self->progress = progress;
}

/* Adds the bulk member @name to the header as an empty list, if it is missing. */
gboolean
keep_transaction_ensure_list (KeepTransaction *self, const char *name, GError **error)
{
  KeepJson header = self->room->snapshot->header;
  g_autofree char *pointer = NULL;

  if (self->room->snapshot->game_text != NULL)
    return TRUE;
  if (keep_json_member (header, name).text != NULL &&
      !keep_stands_for_empty_list (keep_json_member (header, name)))
    return keep_require_list_member (header, name, error);

  pointer = keep_json_pointer_append ("", name);
  return keep_transaction_put_header (self, pointer, "[]", error);
}

/* Makes sure that the room has a list for @kind. Call it before adding a record. */
gboolean
keep_transaction_ensure_kind (KeepTransaction *self, KeepKind kind, GError **error)
{
  KeepSnapshot *snapshot = self->room->snapshot;

  if (!keep_profile_has_kind (snapshot->profile, kind))
    return keep_fail (error, KEEP_ERROR_INVALID,
                      _ ("The layout of this save has no such kind of record"));
  return snapshot->n_records[kind] > 0 ||
         keep_transaction_ensure_list (self, keep_profile_get_kind_name (snapshot->profile, kind),
                                       error);
}

static void
add_cell (KeepLayer layer, gint32 x, gint32 y, KeepTile before, KeepTile after, gpointer batch)
{
  keep_edit_batch_add (batch, layer, x, y, after);
}

/* Empties @batch into the room, for cells that it has held before, and that so need no check. */
gboolean
keep_transaction_replay_batch (KeepTransaction *self, KeepEditBatch *batch, GError **error)
{
  return apply_batch (self, batch, NULL, error);
}

/* Makes @changes just as they were made, handles and all, in a copy of the room that they are of.
 */
gboolean
keep_transaction_replay (KeepTransaction *self, const KeepChangeSet *changes, GError **error)
{
  g_autoptr (KeepEditBatch) batch = keep_edit_batch_new ();
  GHashTableIter iter;
  gpointer item;

  for (g_hash_table_iter_init (&iter, changes->chunks);
       g_hash_table_iter_next (&iter, &item, NULL);)
    keep_chunk_change_foreach (item, add_cell, batch);
  if (!apply_batch (self, batch, NULL, error))
    return FALSE;
  for (g_hash_table_iter_init (&iter, changes->records);
       g_hash_table_iter_next (&iter, &item, NULL);)
    {
      const KeepRecordChange *change = item;
      g_autoptr (KeepRecord) before = NULL;

      if (!keep_profile_has_kind (self->room->snapshot->profile,
                                  keep_handle_get_kind (change->handle)))
        return keep_fail (error, KEEP_ERROR_INVALID,
                          _ ("The layout of this save has no such kind of record"));
      if (!keep_snapshot_look_up_record (self->room->snapshot, change->handle, &before, error))
        return FALSE;
      keep_transaction_put_record (self, change->handle, before, change->side[KEEP_AFTER]);
    }
  if (changes->header[KEEP_AFTER] != NULL)
    keep_transaction_put_read_header (self, changes->header[KEEP_AFTER],
                                      changes->game_text[KEEP_AFTER]);
  keep_transaction_announce (self);
  return TRUE;
}
