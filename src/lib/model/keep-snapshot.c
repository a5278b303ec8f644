/* A snapshot's life, its header, and its chunks. */

#include "config.h"

#include "base/keep-discard-private.h"
#include "model/keep-game-text-private.h"
#include "model/keep-part.h"
#include "model/keep-record-private.h"
#include "model/keep-snapshot-private.h"
#include "profile/keep-profile-private.h"

/* Copying the changes of more records than this takes longer than a frame. */
#define MOST_QUICK_RECORD_CHANGES 20000

static void
allocate_records (KeepSnapshot *self)
{
  self->records_sharers = g_new (gatomicrefcount, 1);
  g_atomic_ref_count_init (self->records_sharers);
  self->records = g_new (GHashTable *, self->n_kinds);
  for (KeepKind kind = 0; kind < self->n_kinds; kind++)
    self->records[kind] = keep_record_changes_new ();
}

static void
release_records (GHashTable **records, gatomicrefcount *sharers, guint n_kinds)
{
  if (!g_atomic_ref_count_dec (sharers))
    return;
  for (KeepKind kind = 0; kind < n_kinds; kind++)
    keep_discard (records[kind], (GDestroyNotify) g_hash_table_unref,
                  g_hash_table_size (records[kind]));
  g_free (records);
  g_free (sharers);
}

/* It has no records yet. */
static KeepSnapshot *
allocate_snapshot (KeepSource *source, KeepProfile *profile)
{
  KeepSnapshot *self = g_new0 (KeepSnapshot, 1);

  g_atomic_ref_count_init (&self->references);
  self->source = g_object_ref (source);
  self->profile = g_object_ref (profile);
  self->chunks = keep_chunk_changes_new ();
  self->n_kinds = keep_profile_count_kinds (self->profile);
  return self;
}

KeepSnapshot *
keep_snapshot_new (KeepSource *source, KeepProfile *profile)
{
  const KeepSourceInfo *info = KEEP_SOURCE_GET_IFACE (source)->get_info (source);
  g_autoptr (KeepProfile) narrow =
      info->profile != NULL ? keep_profile_follow (profile, info->profile) : g_object_ref (profile);
  KeepSnapshot *self = allocate_snapshot (source, narrow);
  g_autoptr (KeepSharedText) header = info->game_text != NULL
                                          ? keep_shared_text_ref (info->game_text->text)
                                          : keep_shared_text_new (info->header);

  allocate_records (self);
  self->game_text = info->game_text != NULL ? keep_game_text_ref (info->game_text) : NULL;
  self->last_serial = info->last_serial;
  self->n_edits = info->n_edits;
  memcpy (self->n_records, info->n_records, sizeof self->n_records);
  keep_snapshot_set_header (self, header);
  self->origin = keep_origin_new (self);
  return self;
}

static void
carry_chunk (KeepSnapshot *self, const KeepChunkChange *change, KeepSnapshot *saved)
{
  const KeepChunkChange *stored =
      saved != NULL ? g_hash_table_lookup (saved->chunks, &change->key) : NULL;
  KeepChunk *before = stored != NULL ? stored->side[KEEP_AFTER] : change->side[KEEP_BEFORE];

  if (stored == NULL || before != change->side[KEEP_AFTER])
    keep_chunk_changes_put (self->chunks, before, change->side[KEEP_AFTER]);
}

static void
carry_record (KeepSnapshot *self, const KeepRecordChange *change, KeepSnapshot *saved)
{
  KeepKind kind = keep_handle_get_kind (change->handle);
  const KeepRecordChange *stored =
      saved != NULL ? g_hash_table_lookup (saved->records[kind], &change->handle) : NULL;
  KeepRecord *before = stored != NULL ? stored->side[KEEP_AFTER] : change->side[KEEP_BEFORE];

  if (stored == NULL || before != change->side[KEEP_AFTER])
    keep_record_changes_put (self->records[kind], change->handle, before, change->side[KEEP_AFTER])
        ->bounds = change->bounds;
}

static void
carry_records (KeepSnapshot *self, GHashTable **records, KeepSnapshot *saved)
{
  GHashTableIter iter;
  gpointer item;

  allocate_records (self);
  for (KeepKind kind = 0; kind < self->n_kinds; kind++)
    for (g_hash_table_iter_init (&iter, records[kind]);
         g_hash_table_iter_next (&iter, &item, NULL);)
      carry_record (self, item, saved);
}

/* Call this before changing the tables of records. */
static void
unshare_records (KeepSnapshot *self)
{
  GHashTable **records = self->records;
  gatomicrefcount *sharers = self->records_sharers;

  if (g_atomic_ref_count_compare (sharers, 1))
    return;
  carry_records (self, records, NULL);
  release_records (records, sharers, self->n_kinds);
}

/* Whether so many records have unsaved changes that changing one more should be left to a worker.
 */
gboolean
keep_snapshot_has_many_changed_records (KeepSnapshot *self)
{
  gsize count = 0;

  for (KeepKind kind = 0; kind < self->n_kinds; kind++)
    count += g_hash_table_size (self->records[kind]);
  return count > MOST_QUICK_RECORD_CHANGES;
}

/* A record that @saved had added, and that @live has removed since, left no entry in @live. The new
 * source has it, so its removal must now be listed. */
static void
carry_removals (KeepSnapshot *self, KeepSnapshot *live, KeepSnapshot *saved, KeepKind kind)
{
  GHashTableIter iter;
  gpointer item;

  for (g_hash_table_iter_init (&iter, saved->records[kind]);
       g_hash_table_iter_next (&iter, &item, NULL);)
    {
      const KeepRecordChange *stored = item;

      if (stored->side[KEEP_BEFORE] == NULL &&
          !g_hash_table_contains (live->records[kind], &stored->handle))
        keep_record_changes_put (self->records[kind], stored->handle, stored->side[KEEP_AFTER],
                                 NULL);
    }
}

/* The content of @self, over a @source that holds the earlier state @saved. It lists only what
 * changed since. Without @saved, @source is its own. */
KeepSnapshot *
keep_snapshot_new_rebased (KeepSnapshot *self, KeepSnapshot *saved, KeepSource *source)
{
  KeepSnapshot *copy = allocate_snapshot (source, self->profile);
  GHashTableIter iter;
  gpointer item;

  copy->revision = self->revision;
  copy->origin = self->origin;
  copy->backup_of = self->backup_of;
  copy->is_detached = self->is_detached;
  copy->header_text = keep_shared_text_ref (self->header_text);
  copy->game_text = self->game_text != NULL ? keep_game_text_ref (self->game_text) : NULL;
  copy->layers = g_array_ref (self->layers);
  copy->looks = self->looks != NULL ? g_array_ref (self->looks) : NULL;
  copy->look = self->look;
  copy->header = self->header;
  copy->version = self->version;
  copy->noted_terrain_version = self->noted_terrain_version;
  copy->assumed_version = self->assumed_version;
  copy->base = keep_base_ref (self->base);
  copy->last_serial = self->last_serial;
  copy->n_edits = self->n_edits;
  memcpy (copy->n_records, self->n_records, sizeof self->n_records);

  for (g_hash_table_iter_init (&iter, self->chunks); g_hash_table_iter_next (&iter, &item, NULL);)
    carry_chunk (copy, item, saved);
  if (saved == NULL)
    {
      g_atomic_ref_count_inc (self->records_sharers);
      copy->records_sharers = self->records_sharers;
      copy->records = self->records;
      return copy;
    }
  /* No record has changed since the save began, so the source has them all. */
  if (self->records == saved->records)
    {
      allocate_records (copy);
      return copy;
    }
  carry_records (copy, self->records, saved);
  for (KeepKind kind = 0; kind < self->n_kinds; kind++)
    carry_removals (copy, self, saved, kind);
  return copy;
}

KeepSnapshot *
keep_snapshot_copy (KeepSnapshot *self)
{
  return keep_snapshot_new_rebased (self, NULL, self->source);
}

/**
 * keep_snapshot_ref:
 * @self: a snapshot
 *
 * Adds a reference.
 *
 * Returns: (transfer full): @self
 */
KeepSnapshot *
keep_snapshot_ref (KeepSnapshot *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  g_atomic_ref_count_inc (&self->references);
  return self;
}

/**
 * keep_snapshot_unref:
 * @self: (transfer full): a snapshot
 *
 * Drops a reference.
 */
void
keep_snapshot_unref (KeepSnapshot *self)
{
  g_return_if_fail (self != NULL);

  if (!g_atomic_ref_count_dec (&self->references))
    return;

  release_records (self->records, self->records_sharers, self->n_kinds);
  g_hash_table_unref (self->chunks);
  g_clear_pointer (&self->record_pointers, g_ptr_array_unref);
  g_clear_pointer (&self->game_text, keep_game_text_unref);
  g_clear_pointer (&self->looks, g_array_unref);
  g_array_unref (self->layers);
  keep_base_unref (self->base);
  keep_shared_text_unref (self->header_text);
  g_object_unref (self->profile);
  g_object_unref (self->source);
  g_free (self);
}

G_DEFINE_BOXED_TYPE (KeepSnapshot, keep_snapshot, keep_snapshot_ref, keep_snapshot_unref)

/* Whoever made the header's text has already read it. Should reading fail all the same, the old
 * game text stays, and FALSE makes the room read-only. */
static gboolean
read_game_text (KeepSnapshot *self)
{
  if (self->game_text->text != self->header_text)
    {
      KeepGameText *game = self->game_text->read (self->header_text, self->profile->layout, NULL);

      if (game != NULL)
        {
          keep_game_text_unref (self->game_text);
          self->game_text = game;
        }
    }
  self->header = self->game_text->header;
  return self->game_text->text == self->header_text;
}

void
keep_snapshot_set_header (KeepSnapshot *self, KeepSharedText *text)
{
  G_GNUC_UNUSED g_autoptr (KeepSharedText) old_text = self->header_text;
  gboolean is_read;

  self->header_text = keep_shared_text_ref (text);
  g_clear_pointer (&self->record_pointers, g_ptr_array_unref);
  is_read = self->game_text != NULL
                ? read_game_text (self)
                : keep_json_parse (text, (gssize) keep_shared_text_get_length (text), &self->header,
                                   NULL);
  self->version = is_read ? keep_version_read (self->header, self->profile)
                          : (KeepVersion){ -1, KEEP_VERSION_UNSUPPORTED };
  self->version.newer_layout = keep_snapshot_get_source_info (self)->newer_layout;
  if (self->version.newer_layout != 0)
    self->version.state = KEEP_VERSION_UNSUPPORTED;
  g_clear_pointer (&self->base, keep_base_unref);
  self->base = keep_base_new (self->header, self->profile);
  keep_snapshot_update_layers (self);
}

static void
place_record (KeepSnapshot *self, KeepRecordChange *change)
{
  if (change->side[KEEP_AFTER] != NULL)
    change->bounds = keep_record_get_bounds (change->side[KEEP_AFTER], self->profile);
}

void
keep_snapshot_set_profile (KeepSnapshot *self, KeepProfile *profile)
{
  g_autoptr (KeepProfile) narrow = keep_profile_follow (profile, self->profile);
  GHashTableIter iter;
  gpointer item;

  g_set_object (&self->profile, narrow);
  keep_snapshot_set_header (self, self->header_text);
  unshare_records (self);
  for (KeepKind kind = 0; kind < self->n_kinds; kind++)
    for (g_hash_table_iter_init (&iter, self->records[kind]);
         g_hash_table_iter_next (&iter, &item, NULL);)
      place_record (self, item);
}

void
keep_snapshot_swap_chunk (KeepSnapshot *self, KeepChunk *before, KeepChunk *after)
{
  self->n_edits += (gint64) after->summary.n_edits - before->summary.n_edits;
  keep_chunk_changes_put (self->chunks, before, after);
}

void
keep_snapshot_swap_record (KeepSnapshot *self,
                           KeepHandle handle,
                           KeepRecord *before,
                           KeepRecord *after)
{
  KeepKind kind = keep_handle_get_kind (handle);
  KeepRecordChange *change;

  unshare_records (self);
  change = keep_record_changes_put (self->records[kind], handle, before, after);
  g_clear_pointer (&self->record_pointers, g_ptr_array_unref);
  self->n_records[kind] += (after != NULL) - (before != NULL);
  self->last_serial = MAX (self->last_serial, keep_handle_get_serial (handle));
  /* A record that was added and removed again leaves no entry, or a room that is never saved would
   * grow for ever. */
  if (change->side[KEEP_BEFORE] == NULL && change->side[KEEP_AFTER] == NULL)
    g_hash_table_remove (self->records[kind], &handle);
  else
    place_record (self, change);
}

const KeepSourceInfo *
keep_snapshot_get_source_info (KeepSnapshot *self)
{
  return KEEP_SOURCE_GET_IFACE (self->source)->get_info (self->source);
}

/* The file's text, while the room is still just that; else NULL. */
GBytes *
keep_snapshot_get_file_text (KeepSnapshot *self)
{
  return self->revision == 0 && !self->is_detached ? keep_snapshot_get_source_info (self)->text
                                                   : NULL;
}

/**
 * keep_snapshot_get_revision:
 * @self: a snapshot
 *
 * Tells snapshots of one room apart.
 *
 * Returns: a number that is the same for two snapshots of a room only if their content is; 0 as
 *   loaded. Undoing a change brings the earlier number back.
 */
guint64
keep_snapshot_get_revision (KeepSnapshot *self)
{
  g_return_val_if_fail (self != NULL, 0);

  return self->revision;
}

/**
 * keep_snapshot_get_profile:
 * @self: a snapshot
 *
 * Gives the room's profile, narrowed to the layout that the room was read by.
 *
 * Returns: (transfer none): the profile
 */
KeepProfile *
keep_snapshot_get_profile (KeepSnapshot *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  return self->profile;
}

/* The room's top-level object, without the cells and the records. In a game's own layout it may be
 * a list, or any other value. */
KeepJson
keep_snapshot_get_header (KeepSnapshot *self)
{
  return self->header;
}

/**
 * keep_snapshot_get_seed: (skip)
 *
 * Returns: the seed as the room spells it; absent if it has none
 */
KeepJson
keep_snapshot_get_seed (KeepSnapshot *self)
{
  return keep_layout_look_up (self->header, self->profile->layout->seed);
}

KeepVersion
keep_snapshot_get_version (KeepSnapshot *self)
{
  return self->version;
}

const KeepBase *
keep_snapshot_get_base (KeepSnapshot *self)
{
  return self->base;
}

/**
 * keep_snapshot_probe_base:
 * @self: a snapshot
 * @reason: (out) (optional) (transfer full): a translated sentence that says why
 *
 * Finds out how far the terrain under the overlay can be trusted. That may start the game's
 * generator, and wait for it.
 *
 * Returns: the status of the base
 *
 * Since: 0.2
 */
KeepBaseStatus
keep_snapshot_probe_base (KeepSnapshot *self, char **reason)
{
  g_return_val_if_fail (self != NULL, KEEP_BASE_UNKNOWN);

  KeepBaseStatus status = keep_base_probe (self->base);

  if (reason != NULL)
    *reason = g_strdup (keep_base_get_reason (self->base));
  return status;
}

/**
 * keep_snapshot_is_read_only:
 * @self: a snapshot
 *
 * Tells whether the room is of a version that this library must not write.
 *
 * Returns: whether keep_transaction_new() would refuse it for that
 *
 * Since: 0.2
 */
gboolean
keep_snapshot_is_read_only (KeepSnapshot *self)
{
  g_return_val_if_fail (self != NULL, FALSE);

  return !keep_version_require_writable (self->version, NULL);
}

/**
 * keep_snapshot_count_edits:
 * @self: a snapshot
 *
 * Counts the cells of the overlay, in all layers.
 *
 * Returns: their number
 */
guint64
keep_snapshot_count_edits (KeepSnapshot *self)
{
  g_return_val_if_fail (self != NULL, 0);

  return self->n_edits;
}

/**
 * keep_snapshot_count_records:
 * @self: a snapshot
 * @kind: a kind of record
 *
 * Counts the records of a kind, without reading them.
 *
 * Returns: their number
 */
guint64
keep_snapshot_count_records (KeepSnapshot *self, KeepKind kind)
{
  g_return_val_if_fail (self != NULL, 0);
  g_return_val_if_fail (kind < KEEP_MAX_KINDS, 0);

  return self->n_records[kind];
}

/**
 * keep_snapshot_is_pending:
 *
 * Returns: whether reading @cells would have to wait for storage, which a window or a
 *   game's tick should leave to another thread
 */
gboolean
keep_snapshot_is_pending (KeepSnapshot *self, KeepRect cells)
{
  return KEEP_SOURCE_GET_IFACE (self->source)->is_pending != NULL &&
         KEEP_SOURCE_CALL (self, is_pending, cells);
}

/* The summaries of the chunks of @layer, or of KEEP_ALL_LAYERS, that have edits in @cells, in the
 * order of keep_chunk_key_compare(). */
GArray *
keep_snapshot_list_chunks (KeepSnapshot *self, KeepLayer layer, KeepRect cells, GError **error)
{
  g_autoptr (GArray) stored = KEEP_SOURCE_CALL (
      self, list_chunks, layer, keep_rect_intersection (cells, KEEP_RECT_EVERYWHERE), error);
  GArray *summaries;
  GHashTableIter iter;
  gpointer item;

  if (stored == NULL)
    return NULL;

  summaries = g_array_sized_new (FALSE, FALSE, sizeof (KeepChunkSummary), stored->len);
  for (guint i = 0; i < stored->len; i++)
    if (!g_hash_table_contains (self->chunks, &g_array_index (stored, KeepChunkSummary, i)))
      g_array_append_val (summaries, g_array_index (stored, KeepChunkSummary, i));
  for (g_hash_table_iter_init (&iter, self->chunks); g_hash_table_iter_next (&iter, &item, NULL);)
    {
      const KeepChunk *chunk = ((KeepChunkChange *) item)->side[KEEP_AFTER];

      if ((layer == KEEP_ALL_LAYERS || chunk->summary.key.layer == layer) &&
          keep_rect_overlaps (keep_chunk_summary_get_bounds (&chunk->summary), cells))
        g_array_append_val (summaries, chunk->summary);
    }
  g_array_sort (summaries, keep_chunk_key_compare);
  return summaries;
}

KeepChunk *
keep_snapshot_dup_chunk (KeepSnapshot *self, KeepChunkKey key, GError **error)
{
  const KeepChunkChange *change = g_hash_table_lookup (self->chunks, &key);

  return change != NULL ? keep_chunk_ref (change->side[KEEP_AFTER])
                        : KEEP_SOURCE_CALL (self, read_chunk, key, error);
}

KeepChunk *
keep_snapshot_dup_sketch (KeepSnapshot *self, KeepChunkKey key, GError **error)
{
  g_autoptr (KeepChunk) whole = NULL;

  if (KEEP_SOURCE_GET_IFACE (self->source)->read_sketch != NULL &&
      !g_hash_table_contains (self->chunks, &key))
    return KEEP_SOURCE_CALL (self, read_sketch, key, error);
  whole = keep_snapshot_dup_chunk (self, key, error);
  return whole != NULL ? keep_chunk_new_sketch (whole) : NULL;
}
