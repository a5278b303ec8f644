/* Brings someone else's changes into a room that may have changed too. */

#include "config.h"

#include "base/keep-error-private.h"
#include "base/keep-secrets.h"
#include "base/keep-text.h"
#include "diff/keep-merge-private.h"
#include "edit/keep-history-private.h"
#include "layout/keep-room-text-private.h"
#include "model/keep-record-private.h"

static void
conflict_free (KeepConflict *self)
{
  g_free (self->pointer);
  g_free (self->ours);
  g_free (self->theirs);
  g_free (self->message);
  g_free (self);
}

static char *
describe_clash (const char *subject, const KeepConflict *conflict, gboolean is_doubtful)
{
  g_autofree char *printable = keep_text_dup_printable (subject, -1);
  g_autofree char *ours = keep_dup_short_value (conflict->ours);
  g_autofree char *theirs = keep_dup_short_value (conflict->theirs);

  return g_strdup_printf (
      is_doubtful ? _ ("%s: both sides changed what may be the same one; ours has %s, theirs %s")
                  : _ ("%s: ours has %s, theirs %s"),
      printable, ours, theirs);
}

/* @pointer is within the record or the header that is being merged. */
void
keep_merger_note (
    KeepMerger *self, const char *pointer, KeepJson ours, KeepJson theirs, gboolean is_doubtful)
{
  KeepConflict *conflict = g_new0 (KeepConflict, 1);
  g_autofree char *title = self->record != NULL ? keep_record_dup_shown_title (self->record) : NULL;
  g_autofree char *subject = NULL;

  *conflict = (KeepConflict){ keep_text_dup_masked (pointer, -1),
                              { 0 },
                              keep_dup_shown_value (pointer, ours),
                              keep_dup_shown_value (pointer, theirs) };
  subject = title != NULL ? g_strjoin (*pointer != '\0' ? ", " : "", title, conflict->pointer, NULL)
                          : g_strdup (conflict->pointer);
  conflict->message = describe_clash (subject, conflict, is_doubtful);
  if (self->record != NULL)
    conflict->cells = keep_record_get_bounds (self->record, self->profile);
  g_ptr_array_add (self->conflicts, conflict);
}

typedef struct
{
  KeepMerger *merger;
  const KeepChunk *ours;
  guint next; /* the first of our entries that is not before the cell */
  KeepEditBatch *batch;
  gboolean adds_edits;
  /* Neighbours that clash alike are one conflict. */
  KeepRect run;
  KeepTile run_tiles[2];
} CellMerger;

static char *
dup_tile (KeepTile tile)
{
  return tile != KEEP_TILE_NONE ? g_strdup_printf ("%" G_GINT64_FORMAT, tile) : NULL;
}

static void
end_run (CellMerger *self)
{
  g_autofree char *subject = NULL;
  KeepConflict *conflict;

  if (keep_rect_is_empty (self->run))
    return;
  subject =
      self->run.width > 1
          ? g_strdup_printf (_ ("Tiles %ld,%ld to %ld,%ld"), (long) self->run.x, (long) self->run.y,
                             (long) (self->run.x + self->run.width - 1), (long) self->run.y)
          : g_strdup_printf (_ ("Tile %ld,%ld"), (long) self->run.x, (long) self->run.y);
  conflict =
      g_memdup2 (&(KeepConflict){ g_strdup ("/terrain"), self->run, dup_tile (self->run_tiles[0]),
                                  dup_tile (self->run_tiles[1]) },
                 sizeof *conflict);
  conflict->message = describe_clash (subject, conflict, FALSE);
  g_ptr_array_add (self->merger->conflicts, conflict);
  self->run = (KeepRect){ 0 };
}

static void
merge_cell (KeepLayer layer, gint32 x, gint32 y, KeepTile base, KeepTile theirs, gpointer user_data)
{
  CellMerger *self = user_data;
  guint cell = (y & (KEEP_CHUNK_SIZE - 1)) * KEEP_CHUNK_SIZE + (x & (KEEP_CHUNK_SIZE - 1));
  KeepTile ours = KEEP_TILE_NONE;

  for (; self->next < self->ours->summary.n_edits &&
         keep_entry_get_cell (self->ours->entries[self->next]) <= cell;
       self->next++)
    if (keep_entry_get_cell (self->ours->entries[self->next]) == cell)
      ours = keep_entry_get_tile (self->ours->entries[self->next]);
  if (keep_tile_equal (base, theirs) || keep_tile_equal (ours, theirs))
    return;
  if (!keep_tile_equal (base, ours))
    {
      if (y != self->run.y || x != self->run.x + self->run.width || ours != self->run_tiles[0] ||
          theirs != self->run_tiles[1])
        end_run (self);
      self->run = keep_rect_union (self->run, (KeepRect){ x, y, 1, 1 });
      self->run_tiles[0] = ours;
      self->run_tiles[1] = theirs;
      if ((self->merger->flags & KEEP_MERGE_THEIRS) == 0)
        return;
    }
  keep_edit_batch_add (self->batch, layer, x, y, theirs);
  self->adds_edits |= theirs != KEEP_TILE_NONE;
}

static gboolean
merge_cells (KeepMerger *self, GHashTable *chunks, KeepProgress *progress, GError **error)
{
  g_autoptr (GList) changes = g_list_sort (g_hash_table_get_keys (chunks), keep_chunk_key_compare);
  g_autoptr (KeepEditBatch) batch = keep_edit_batch_new ();
  CellMerger cells = { self, .batch = batch };
  guint n_done = 0;

  for (const GList *link = changes; link != NULL; link = link->next)
    {
      g_autoptr (KeepChunk) ours = keep_snapshot_dup_chunk (
          self->transaction->room->snapshot, ((KeepChunkChange *) link->data)->key, error);

      if (ours == NULL ||
          !keep_progress_report (progress, 0.5 * n_done++ / g_hash_table_size (chunks), error))
        return FALSE;
      cells.ours = ours;
      cells.next = 0;
      keep_chunk_change_foreach (link->data, merge_cell, &cells);
    }
  end_run (&cells);
  return keep_transaction_put_batch (self->transaction, batch, error);
}

/* Sets @handle to the record's in the merged room; 0 if it is not there. */
static gboolean
merge_record (KeepMerger *self,
              const KeepCounterpart *counterpart,
              gboolean is_doubtful,
              KeepHandle *handle,
              GError **error)
{
  const KeepRecordChange *change = counterpart->change;
  KeepRecord *ours = counterpart->ours;
  KeepThree values = { keep_record_change_get_json (change, KEEP_BEFORE),
                       ours != NULL ? keep_record_get_json (ours) : KEEP_JSON_NONE,
                       keep_record_change_get_json (change, KEEP_AFTER) };
  KeepKind kind = keep_handle_get_kind (change->handle);
  g_autofree char *merged = NULL;

  self->record = ours != NULL ? ours : change->side[change->side[KEEP_AFTER] != NULL];
  merged = keep_merge_value (self, "", KEEP_JSON_NONE, values, is_doubtful);
  self->record = NULL;
  *handle = ours != NULL && merged != NULL ? keep_record_get_handle (ours) : 0;
  if (keep_json_same_text (keep_json_wrap (merged), values.ours))
    return TRUE;
  if (merged == NULL)
    {
      keep_transaction_put_record (self->transaction, keep_record_get_handle (ours), ours, NULL);
      return TRUE;
    }
  if (ours == NULL)
    *handle = keep_handle_new (kind, ++self->transaction->room->last_serial);
  return (self->transaction->room->snapshot->n_records[kind] > 0 ||
          keep_transaction_ensure_kind (self->transaction, kind, error)) &&
         keep_transaction_put_text (self->transaction, *handle, ours, g_steal_pointer (&merged),
                                    error);
}

/* Puts the list and the record's index before the pointers of the conflicts from @first on. */
static gboolean
locate_conflicts (KeepMerger *self, KeepKind kind, guint first, GArray *handles, GError **error)
{
  g_autoptr (GPtrArray) records =
      handles->len > 0 ? keep_snapshot_list_records (self->transaction->room->snapshot, kind, error)
                       : NULL;

  for (guint i = 0; records != NULL && i < handles->len; i++)
    {
      KeepConflict *conflict = self->conflicts->pdata[first + i];
      g_autofree char *inner = conflict->pointer;
      guint index;

      conflict->pointer =
          keep_record_list_find (records, g_array_index (handles, KeepHandle, i), &index)
              ? g_strdup_printf ("/%s/%u%s", keep_kind_get_name (kind), index, inner)
              : g_strdup_printf ("/%s", keep_kind_get_name (kind));
    }
  return handles->len == 0 || records != NULL;
}

static gboolean
merge_records (KeepMerger *self,
               const KeepChangeSet *changes,
               KeepSnapshot *base,
               GHashTable *doubtful,
               KeepKind kind,
               GError **error)
{
  g_autoptr (GArray) counterparts =
      keep_list_counterparts (self, changes->records, base, kind, error);
  g_autoptr (GArray) handles = g_array_new (FALSE, FALSE, sizeof (KeepHandle));
  guint first = self->conflicts->len;

  for (guint i = 0; counterparts != NULL && i < counterparts->len; i++)
    {
      const KeepCounterpart *counterpart = &g_array_index (counterparts, KeepCounterpart, i);
      KeepHandle handle;

      if (!merge_record (self, counterpart,
                         counterpart->is_doubtful ||
                             (doubtful != NULL &&
                              g_hash_table_contains (doubtful, &counterpart->change->handle)),
                         &handle, error))
        return FALSE;
      while (first + handles->len < self->conflicts->len)
        g_array_append_val (handles, handle);
    }
  return counterparts != NULL && locate_conflicts (self, kind, first, handles, error);
}

static gboolean
merge_header (KeepMerger *self, GRefString *const texts[2], GError **error)
{
  KeepSnapshot *room = self->transaction->room->snapshot;
  KeepThree values = { .ours = room->header };
  g_autofree char *merged = NULL;
  g_autofree char *whole = NULL;
  g_autoptr (GRefString) header = NULL;

  if (texts[KEEP_AFTER] == NULL)
    return TRUE;
  keep_json_parse (texts[KEEP_BEFORE], -1, &values.base, NULL);
  keep_json_parse (texts[KEEP_AFTER], -1, &values.theirs, NULL);
  merged = keep_merge_value (self, "", KEEP_JSON_NONE, values, FALSE);
  if (keep_json_means_same (KEEP_JSON_NONE, keep_json_wrap (merged), room->header))
    return TRUE;
  if (!keep_version_check_writable (keep_version_read (keep_json_wrap (merged), self->profile),
                                    error))
    return FALSE;
  whole = keep_json_replace (keep_json_wrap (room->header_text), room->header, merged);
  header = g_ref_string_new (whole);
  keep_transaction_put_header_text (self->transaction, header);
  /* One side may have removed the seed, and the other the terrain. */
  return keep_check_is_room (keep_json_wrap (merged), NULL) ||
         (keep_transaction_ensure_list (self->transaction, "terrain", error) &&
          keep_check_is_room (self->transaction->room->snapshot->header, error));
}

static GPtrArray *
merge (KeepTransaction *transaction,
       const KeepChangeSet *changes,
       KeepSnapshot *base,
       GHashTable *doubtful,
       KeepMergeFlags flags,
       KeepProgress *progress,
       GError **error)
{
  g_autoptr (GPtrArray) conflicts = g_ptr_array_new_with_free_func ((GDestroyNotify) conflict_free);
  KeepMerger self = { transaction, transaction->room->snapshot->profile, flags, conflicts };

  if (!merge_header (&self, changes->header, error) ||
      !merge_cells (&self, changes->chunks, progress, error))
    return NULL;
  for (KeepKind kind = 0; kind < KEEP_N_KINDS; kind++)
    if (!merge_records (&self, changes, base, doubtful, kind, error) ||
        !keep_progress_report (progress, 0.5 + 0.5 * kind / KEEP_N_KINDS, error))
      return NULL;
  keep_transaction_announce (transaction);
  return g_steal_pointer (&conflicts);
}

/**
 * keep_transaction_merge: (skip)
 * @theirs: from the room that both sides began with, to theirs
 * @progress: (nullable):
 *
 * A three-way merge, by cell and by field, in which the transaction's room is our side.
 *
 * Returns: (transfer full) (element-type KeepConflict): where the sides clashed
 */
GPtrArray *
keep_transaction_merge (KeepTransaction *self,
                        KeepDiff *theirs,
                        KeepMergeFlags flags,
                        KeepProgress *progress,
                        GError **error)
{
  if (!keep_version_check_writable (theirs->sides[KEEP_AFTER]->version, error))
    return NULL;
  return merge (self, theirs->changes, theirs->sides[KEEP_BEFORE], theirs->doubtful, flags,
                progress, error);
}

/**
 * keep_transaction_merge_changes: (skip)
 * @base: (nullable): the room that they were made to. Without it, more matches are doubtful.
 * @progress: (nullable):
 *
 * As keep_transaction_merge(), for changes that are known as such.
 *
 * Returns: (transfer full) (element-type KeepConflict): where the sides clashed
 */
GPtrArray *
keep_transaction_merge_changes (KeepTransaction *self,
                                const KeepChangeSet *theirs,
                                KeepSnapshot *base,
                                KeepMergeFlags flags,
                                KeepProgress *progress,
                                GError **error)
{
  return merge (self, theirs, base, NULL, flags, progress, error);
}

/**
 * keep_transaction_repeat:
 * @saved: a room as it was when a save began
 * @progress: (nullable):
 *
 * Makes the changes that that save wrote again, where the room does not have them any more.
 *
 * Returns: whether it was done
 */
gboolean
keep_transaction_repeat (KeepTransaction *self,
                         KeepSnapshot *saved,
                         KeepProgress *progress,
                         GError **error)
{
  g_autoptr (KeepChangeSet) changes = keep_snapshot_dup_unsaved (saved);
  g_autoptr (GPtrArray) conflicts =
      merge (self, changes, NULL, NULL,
             KEEP_MERGE_THEIRS | KEEP_MERGE_AGAIN | KEEP_MERGE_TRUSTS_NEARNESS, progress, error);

  return conflicts != NULL;
}

/**
 * keep_history_step:
 * @is_forward: whether to redo, not undo
 *
 * Undoes or redoes a step even where another writer's changes have come in since. Those stay.
 *
 * Returns: whether there was a step to take
 */
gboolean
keep_history_step (KeepHistory *self, gboolean is_forward, GError **error)
{
  const KeepChangeSet *step = keep_history_peek (self, is_forward);
  g_autoptr (KeepChangeSet) reversed = NULL;
  g_autoptr (KeepTransaction) transaction = NULL;
  g_autoptr (GPtrArray) conflicts = NULL;

  if (step == NULL ||
      self->room->snapshot->revision == step->revision[is_forward ? KEEP_BEFORE : KEEP_AFTER])
    return (is_forward ? keep_history_redo : keep_history_undo) (self, error);
  reversed = is_forward ? NULL : keep_change_set_dup_reversed (step);
  transaction = keep_transaction_new (self->room, step->label, error);
  conflicts = transaction != NULL ? merge (transaction, is_forward ? step : reversed, NULL, NULL,
                                           KEEP_MERGE_TRUSTS_NEARNESS, NULL, error)
                                  : NULL;
  if (conflicts != NULL)
    keep_history_substitute (self, is_forward, keep_transaction_commit (transaction));
  return conflicts != NULL;
}

/**
 * keep_selection_carry:
 * @before: what it is a selection in
 *
 * Returns: (transfer full): the same records in a room that was read anew, as far as they are found
 */
KeepSelection *
keep_selection_carry (const KeepSelection *self, KeepSnapshot *before, KeepSnapshot *after)
{
  KeepSelection *carried = keep_selection_new ();

  for (guint i = 0; i < keep_selection_count (self); i++)
    {
      const KeepPartRef *ref = keep_selection_get (self, i);
      g_autoptr (KeepRecord) old = keep_snapshot_dup_record (before, ref->handle, NULL);
      g_autoptr (KeepRecord) same = keep_snapshot_dup_record (after, ref->handle, NULL);
      g_autoptr (GPtrArray) sought = g_ptr_array_new ();
      g_autoptr (GPtrArray) all = NULL;
      g_auto (KeepMatching) matching = { 0 };

      if (same != NULL && (old == NULL || keep_records_are_akin (old, same, after->profile, FALSE)))
        keep_selection_add (carried, ref->handle, ref->part);
      else if (old != NULL && keep_selection_count (self) == 1 &&
               (all = keep_snapshot_list_records (after, keep_record_get_kind (old), NULL)) != NULL)
        {
          g_ptr_array_add (sought, old);
          matching = keep_match_records (sought, all, after->profile, FALSE);
          if (matching.sides[KEEP_BEFORE][0].partner != KEEP_NO_MATCH)
            keep_selection_add (
                carried,
                keep_record_get_handle (all->pdata[matching.sides[KEEP_BEFORE][0].partner]),
                ref->part);
        }
    }
  return carried;
}
