#include "config.h"

#include "base/keep-error-private.h"
#include "edit/keep-change-set-private.h"
#include "session/keep-reload.h"
#include "storage/journal/keep-outside-saves-private.h"
#include "storage/keep-store-private.h"
#include "storage/keep-stored-source-private.h"

struct _KeepReload
{
  KeepSnapshot *ours;
  gboolean is_modified;
  KeepFingerprint version; /* of the file that the room came from */
  gint64 seen_at;          /* likewise */
  KeepStore *store;
  KeepSnapshot *last_save;
  KeepSelection *selection; /* in the room; after the run, in the merge */

  /* NULL unless the file has changed. */
  KeepRoom *stored;
  KeepRoom *merged;
  KeepRoom *rival;
  guint n_conflicts;
  gboolean lacks_last_save;
};

/**
 * keep_reload_new:
 * @store: the room's; no load or save of it may be under way
 *
 * Returns: (transfer full): a reload that has read nothing yet
 */
KeepReload *
keep_reload_new (KeepRoom *room, KeepStore *store)
{
  const KeepStoreState *state = keep_store_get_state (store);
  KeepReload *self = g_new0 (KeepReload, 1);

  *self = (KeepReload){ keep_snapshot_ref (room->snapshot), keep_room_is_modified (room),
                        state->version.exists ? state->version : state->known.expected,
                        store->seen_at, keep_store_new_successor (store) };
  return self;
}

void
keep_reload_free (KeepReload *self)
{
  g_clear_object (&self->rival);
  g_clear_object (&self->merged);
  g_clear_object (&self->stored);
  g_clear_pointer (&self->last_save, keep_snapshot_unref);
  g_clear_pointer (&self->selection, keep_selection_free);
  g_object_unref (self->store);
  keep_snapshot_unref (self->ours);
  g_free (self);
}

/* Asks whether the file still has what our last save wrote. @saved is the room from before that
 * save, or NULL. */
void
keep_reload_set_last_save (KeepReload *self, KeepSnapshot *saved)
{
  g_clear_pointer (&self->last_save, keep_snapshot_unref);
  self->last_save = saved != NULL ? keep_snapshot_ref (saved) : NULL;
}

/* Asks for the same records in the merge, where they may have other handles. */
void
keep_reload_set_selection (KeepReload *self, const KeepSelection *selection)
{
  g_clear_pointer (&self->selection, keep_selection_free);
  self->selection = keep_selection_copy (selection);
}

const KeepSelection *
keep_reload_get_selection (KeepReload *self)
{
  return self->selection;
}

gboolean
keep_reload_lacks_last_save (KeepReload *self)
{
  return self->lacks_last_save;
}

/* A room lacks some changes if making them again alters it. */
static gboolean
lacks_changes (KeepRoom *stored, KeepSnapshot *saved, KeepProgress *progress)
{
  g_autoptr (KeepRoom) trial = keep_room_fork (stored);
  g_autoptr (KeepTransaction) transaction = keep_transaction_new (trial, "", NULL);
  g_autoptr (KeepChangeSet) done = NULL;

  if (transaction == NULL || !keep_transaction_repeat (transaction, saved, progress, NULL))
    return FALSE;
  done = keep_transaction_commit (transaction);
  return !keep_change_set_is_empty (done);
}

/* Makes the unsaved changes in a copy of the stored room. Records are matched by handle where both
 * versions share those. Otherwise they are matched through the version that the changes were made
 * in, if all of that is still in memory. */
static KeepRoom *
merge_into_copy (KeepReload *self,
                 const KeepChangeSet *unsaved,
                 KeepMergeFlags flags,
                 KeepProgress *progress,
                 GError **error)
{
  KeepSource *old = self->ours->source;
  gboolean has_same_handles = keep_source_has_lineage_of (old, self->stored->snapshot->source) &&
                              keep_source_shares_handles (old, unsaved);
  g_autoptr (KeepSnapshot) base = !has_same_handles && keep_source_is_self_contained (old)
                                      ? keep_snapshot_new (self->ours->source, self->ours->profile)
                                      : NULL;
  g_autoptr (KeepRoom) copy = keep_room_fork (self->stored);
  g_autoptr (KeepTransaction) transaction = keep_transaction_new (copy, "", error);
  g_autoptr (GPtrArray) conflicts = NULL;

  if (has_same_handles)
    flags |= KEEP_MERGE_SAME_HANDLES;
  if (base != NULL)
    flags |= KEEP_MERGE_WHOLE_BASE;
  conflicts = transaction != NULL ? keep_transaction_merge_changes (transaction, unsaved, base,
                                                                    flags, progress, error)
                                  : NULL;
  if (conflicts == NULL)
    return NULL;
  self->n_conflicts = conflicts->len;
  keep_change_set_free (keep_transaction_commit (transaction));
  return g_steal_pointer (&copy);
}

/* A game that writes its own file leaves the journal to whoever sees both versions. */
static void
journal_outside_save (KeepReload *self)
{
  g_autoptr (KeepSnapshot) before = NULL;

  if (!keep_source_is_self_contained (self->ours->source) ||
      keep_store_has_capability (self->store, KEEP_CAPABILITY_LAZY))
    return;
  before = keep_snapshot_new (self->ours->source, self->ours->profile);
  keep_journal_add_outside_save (
      keep_store_get_path (self->store),
      (KeepSeenRoom){ before, self->version.hash[0], self->seen_at },
      (KeepSeenRoom){ self->stored->snapshot, self->store->state.version.hash[0] });
}

static gboolean
read_and_merge (KeepReload *self, KeepProgress *progress, GError **error)
{
  g_autoptr (KeepChangeSet) unsaved = NULL;

  self->stored = keep_store_load (self->store, self->ours->profile, progress, error);
  if (self->stored == NULL)
    return FALSE;
  if (keep_fingerprint_equal (self->version, keep_store_get_state (self->store)->version))
    {
      g_clear_object (&self->stored);
      return TRUE;
    }
  /* A repaired or recovered room is a whole text, with no changes that could be brought over. */
  if (self->ours->is_detached)
    return keep_fail (
        error, KEEP_ERROR_CHANGED,
        _ ("Another program has saved the file. Compare this room with it, or reload"));
  journal_outside_save (self);
  if (self->last_save != NULL)
    self->lacks_last_save = lacks_changes (self->stored, self->last_save, progress);
  if (!self->is_modified)
    {
      self->merged = g_object_ref (self->stored);
      return TRUE;
    }
  if (keep_profile_get_layout_origin (self->ours->profile) !=
      keep_profile_get_layout_origin (self->stored->snapshot->profile))
    return keep_fail (error, KEEP_ERROR_CHANGED,
                      _ ("Another program has saved the file in another layout, so your changes "
                         "cannot be brought over. Save them under another name"));
  unsaved = keep_snapshot_dup_unsaved (self->ours);
  self->merged = merge_into_copy (self, unsaved, KEEP_MERGE_THEIRS, progress, error);
  if (self->merged != NULL && self->n_conflicts > 0)
    self->rival = merge_into_copy (self, unsaved, 0, progress, error);
  return self->merged != NULL && (self->n_conflicts == 0 || self->rival != NULL);
}

/**
 * keep_reload_run:
 * @progress: (nullable):
 *
 * Reads the file and merges. One that is half written fails as damaged, and is worth another try
 * when it next changes.
 *
 * Returns: whether the file could be read, and the room's changes brought over
 */
gboolean
keep_reload_run (KeepReload *self, KeepProgress *progress, GError **error)
{
  g_autoptr (KeepSelection) selected = NULL;
  KeepSnapshot *merged;

  if (!read_and_merge (self, progress, error))
    return FALSE;
  if (self->merged == NULL)
    return TRUE;
  merged = self->merged->snapshot;
  keep_memory_source_index_like (merged->source, merged->profile, self->ours->source);
  selected = g_steal_pointer (&self->selection);
  if (selected != NULL)
    self->selection = keep_selection_find_again (selected, self->ours, merged);
  return TRUE;
}

/**
 * keep_reload_get_stored:
 *
 * Returns: (transfer none) (nullable): the room as the file has it; %NULL if that has not changed
 */
KeepRoom *
keep_reload_get_stored (KeepReload *self)
{
  return self->stored;
}

/**
 * keep_reload_get_rival:
 *
 * Returns: (transfer none) (nullable): the merge as it would be if the file's side won the
 *   conflicts, which are so its differences from the room; %NULL without any
 */
KeepRoom *
keep_reload_get_rival (KeepReload *self)
{
  return self->rival;
}

/**
 * keep_reload_apply:
 * @room: the one that it was made for
 *
 * Makes the merge the room's content, with the room's own side where the two clash. Handles may
 * change; see keep_selection_find_again() and keep_history_undo().
 *
 * Returns: (transfer full) (nullable): the store to save the room with from now on; %NULL if the
 *   room was edited or saved meanwhile, and needs another reload
 */
KeepStore *
keep_reload_apply (KeepReload *self, KeepRoom *room)
{
  KeepDirtyRegion changes;

  g_return_val_if_fail (self->merged != NULL, NULL);
  if (room->in_transaction || room->snapshot->revision != self->ours->revision ||
      room->snapshot->source != self->ours->source ||
      room->snapshot->profile != self->ours->profile)
    return NULL;
  changes =
      keep_store_get_changes (self->store, self->ours->source, self->stored->snapshot->source);
  /* The records that we added have new handles. */
  if (self->ours->last_serial > keep_snapshot_get_source_info (self->ours)->last_serial)
    changes.kinds = KEEP_ALL_KINDS;
  keep_room_replace (room, self->merged, &changes);
  return g_object_ref (self->store);
}
