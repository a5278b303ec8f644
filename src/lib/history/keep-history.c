#include "config.h"

#include "base/keep-error-private.h"
#include "diff/keep-merge-private.h"
#include "edit/keep-transaction-private.h"
#include "history/keep-history.h"
#include "model/keep-base-private.h"
#include "model/keep-save-metadata-private.h"

/* Undoing the changes of more records than this takes longer than a frame. */
#define MOST_QUICK_RECORDS 2000

struct _KeepHistory
{
  KeepRoom *room;
  GQueue done;   /* the newest first */
  GQueue undone; /* the next to redo first */
  gsize size;
  gsize budget;
  KeepSnapshot *forked_from; /* NULL unless this is a fork */
};

/**
 * keep_history_new:
 * @room: a room
 * @budget: bytes; past it the oldest steps are forgotten, though never the last one
 *
 * Makes a history for a room. Commit the room's transactions with keep_history_commit().
 *
 * Returns: (transfer full): an empty history
 */
KeepHistory *
keep_history_new (KeepRoom *room, gsize budget)
{
  g_return_val_if_fail (KEEP_IS_ROOM (room), NULL);

  KeepHistory *self = g_atomic_rc_box_new0 (KeepHistory);

  self->room = g_object_ref (room);
  self->budget = budget;
  return self;
}

static void
clear_history (gpointer data)
{
  KeepHistory *self = data;

  g_queue_clear_full (&self->done, (GDestroyNotify) keep_change_set_free);
  g_queue_clear_full (&self->undone, (GDestroyNotify) keep_change_set_free);
  g_clear_pointer (&self->forked_from, keep_snapshot_unref);
  g_object_unref (self->room);
}

/**
 * keep_history_free:
 * @self: (transfer full): a history
 *
 * Frees the history. The room stays as it is.
 */
void
keep_history_free (KeepHistory *self)
{
  g_return_if_fail (self != NULL);

  g_atomic_rc_box_release_full (self, clear_history);
}

G_DEFINE_BOXED_TYPE (KeepHistory,
                     keep_history,
                     g_atomic_rc_box_acquire,
                     (GBoxedFreeFunc) keep_history_free)

static void
forget_last (KeepHistory *self, GQueue *steps)
{
  g_autoptr (KeepChangeSet) step = g_queue_pop_tail (steps);

  self->size -= keep_change_set_get_size (step);
}

/* Takes @changes. */
static void
add_step (KeepHistory *self, KeepChangeSet *changes)
{
  g_autoptr (KeepChangeSet) step = changes;

  if (keep_change_set_is_empty (step))
    return;

  while (self->undone.length > 0)
    forget_last (self, &self->undone);
  step->size = keep_change_set_get_size (step);
  self->size += step->size;
  g_queue_push_head (&self->done, g_steal_pointer (&step));
  keep_history_set_budget (self, self->budget);
}

/**
 * keep_history_set_budget:
 * @self: a history
 * @budget: in bytes
 *
 * Changes how much memory the steps may take, and forgets those beyond it.
 */
void
keep_history_set_budget (KeepHistory *self, gsize budget)
{
  g_return_if_fail (self != NULL);

  self->budget = budget;
  while (self->size > self->budget && self->done.length > 1)
    forget_last (self, &self->done);
}

/**
 * keep_history_get_size:
 * @self: a history
 *
 * Measures the history.
 *
 * Returns: roughly how many bytes its steps keep alive
 */
gsize
keep_history_get_size (KeepHistory *self)
{
  g_return_val_if_fail (self != NULL, 0);

  return self->size;
}

/**
 * keep_history_list_labels:
 * @self: a history
 * @n_done: (out): how many of them are in effect
 *
 * Lists the steps, done and undone.
 *
 * Returns: (transfer full): the name of each step, the oldest first
 */
GStrv
keep_history_list_labels (KeepHistory *self, guint *n_done)
{
  g_return_val_if_fail (self != NULL, NULL);
  g_return_val_if_fail (n_done != NULL, NULL);

  g_autoptr (GStrvBuilder) labels = g_strv_builder_new ();

  for (const GList *link = self->done.tail; link != NULL; link = link->prev)
    g_strv_builder_add (labels, keep_change_set_get_label (link->data));
  for (const GList *link = self->undone.head; link != NULL; link = link->next)
    g_strv_builder_add (labels, keep_change_set_get_label (link->data));
  *n_done = self->done.length;
  return g_strv_builder_end (labels);
}

/**
 * keep_history_commit:
 * @self: a history
 * @transaction: a transaction in the history's room
 *
 * Commits @transaction as one undo step, or as none if it changed nothing.
 */
void
keep_history_commit (KeepHistory *self, KeepTransaction *transaction)
{
  g_return_if_fail (self != NULL);
  g_return_if_fail (keep_transaction_is_open (transaction));
  g_return_if_fail (transaction->room == self->room);

  add_step (self, keep_transaction_commit (transaction));
}

/* Gives @room the snapshot of @fork, and @fork the room's. Returns what to announce. */
static KeepDirtyRegion
swap_snapshots (KeepRoom *room, KeepRoom *fork)
{
  KeepSnapshot *before = room->snapshot;

  room->snapshot = fork->snapshot;
  fork->snapshot = before;
  return (KeepDirtyRegion){ KEEP_RECT_EVERYWHERE, KEEP_RECT_EVERYWHERE, KEEP_ALL_KINDS, TRUE,
                            !keep_base_equal (before->base, room->snapshot->base) ||
                                !keep_room_look_equal (&before->look, &room->snapshot->look) ||
                                !keep_layers_look_alike (before->layers, room->snapshot->layers) };
}

/* Does on the worker what keep_history_adopt() would take long over. Nothing may change after. */
void
keep_history_prepare_to_adopt (KeepTransaction *forked)
{
  forked->done->size = keep_change_set_get_size (forked->done);
}

/* Whether the room was saved during a large edit, which keep_history_adopt() would then have to
 * make record by record. A worker should keep_history_repeat() it in a new fork instead. */
gboolean
keep_history_is_slow_to_adopt (KeepHistory *self, KeepTransaction *forked)
{
  KeepSnapshot *now = self->room->snapshot;

  return now->source != forked->room->snapshot->source &&
         now->revision == forked->done->revision[KEEP_BEFORE] &&
         now->profile == forked->room->snapshot->profile &&
         keep_change_set_count_records (forked->done) > MOST_QUICK_RECORDS;
}

/* Makes the changes of @outdated in @forked, whose room has the content that they were made to. */
gboolean
keep_history_repeat (KeepTransaction *forked, KeepTransaction *outdated, GError **error)
{
  const KeepChangeSet *changes = outdated->done;
  g_autoptr (KeepSharedText) header = NULL;

  /* What the save has noted in the header stays. */
  if (changes->header[KEEP_AFTER] != NULL && forked->room->snapshot->game_text == NULL)
    header =
        keep_save_metadata_carry (changes->header[KEEP_BEFORE], forked->room->snapshot->header_text,
                                  changes->header[KEEP_AFTER]);
  forked->room->last_serial = MAX (forked->room->last_serial, outdated->room->last_serial);
  forked->room->causes |= outdated->room->causes;
  if (!keep_transaction_replay (forked, changes, error))
    return FALSE;
  if (header != NULL)
    keep_transaction_put_read_header (forked, header, NULL);
  return TRUE;
}

/**
 * keep_history_adopt:
 * @forked: the only transaction in a fork of the room
 *
 * Makes the fork's content the room's, as one undo step, however large the change.
 *
 * Returns: %FALSE if the room was edited since the fork
 */
gboolean
keep_history_adopt (KeepHistory *self, KeepTransaction *forked, GError **error)
{
  KeepRoom *room = self->room;
  KeepRoom *fork = forked->room;
  g_autoptr (KeepChangeSet) step = keep_transaction_commit (forked);
  KeepDirtyRegion changes;

  if (room->in_transaction || room->snapshot->revision != step->revision[KEEP_BEFORE] ||
      room->snapshot->profile != fork->snapshot->profile)
    return keep_fail (error, KEEP_ERROR_CHANGED, _ ("The room has changed meanwhile; try again"));
  if (keep_change_set_is_empty (step))
    return TRUE;

  room->last_serial = MAX (room->last_serial, fork->last_serial);
  room->causes |= fork->causes;
  step->revision[KEEP_AFTER] = ++room->last_revision;

  /* If the room was saved since the fork, or had an edit undone, the fork's snapshot is wrong about
   * what the file lacks. The changes are then applied one by one. */
  if (room->snapshot->source != fork->snapshot->source ||
      room->last_revision != fork->forked_at + 1)
    {
      keep_change_set_restore (step, room, KEEP_AFTER);
      add_step (self, g_steal_pointer (&step));
      return TRUE;
    }
  /* The user may have hidden a layer meanwhile, which is no edit. */
  if (fork->snapshot->looks != room->snapshot->looks)
    keep_snapshot_take_looks (keep_room_get_writable (fork), room->snapshot);
  changes = swap_snapshots (room, fork);
  keep_room_get_writable (room)->revision = step->revision[KEEP_AFTER];
  add_step (self, g_steal_pointer (&step));
  keep_room_announce (room, &changes);
  return TRUE;
}

static void
set_selected (KeepChangeSet *step, const KeepRegion *before, const KeepRegion *after)
{
  step->selected[KEEP_BEFORE] = before != NULL ? keep_region_ref (before) : NULL;
  step->selected[KEEP_AFTER] = after != NULL ? keep_region_ref (after) : NULL;
}

/* Notes that the step that was just added changed which cells are selected. NULL is none. */
void
keep_history_note_selected (KeepHistory *self, const KeepRegion *before, const KeepRegion *after)
{
  set_selected (g_queue_peek_head (&self->done), before, after);
}

/* Which cells should be selected now that @n_steps were taken. FALSE if none of those steps had
 * changed that. */
gboolean
keep_history_find_selected (KeepHistory *self, int n_steps, const KeepRegion **selected)
{
  const GList *link = n_steps < 0 ? self->undone.head : self->done.head;

  for (int i = 0; link != NULL && i < ABS (n_steps); i++, link = link->next)
    {
      const KeepChangeSet *step = link->data;

      *selected = step->selected[n_steps < 0 ? KEEP_BEFORE : KEEP_AFTER];
      if (step->selected[KEEP_BEFORE] != step->selected[KEEP_AFTER])
        return TRUE;
    }
  return FALSE;
}

static const char *
get_first_label (GQueue *steps)
{
  return steps->length > 0 ? keep_change_set_get_label (g_queue_peek_head (steps)) : NULL;
}

/**
 * keep_history_get_undo_label:
 * @self: a history
 *
 * Tells what keep_history_undo() would do.
 *
 * Returns: (nullable): the name of the step to undo; %NULL if there is none
 */
const char *
keep_history_get_undo_label (KeepHistory *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  return get_first_label (&self->done);
}

/**
 * keep_history_get_redo_label:
 * @self: a history
 *
 * Tells what keep_history_redo() would do.
 *
 * Returns: (nullable): the name of the step to redo; %NULL if there is none
 */
const char *
keep_history_get_redo_label (KeepHistory *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  return get_first_label (&self->undone);
}

/* Brings the room to @side of @step by a merge, which keeps what another writer has changed since.
 * Returns what @step is from now on. */
static KeepChangeSet *
merge_step (KeepHistory *self, const KeepChangeSet *step, KeepSide side, GError **error)
{
  g_autoptr (KeepTransaction) transaction = keep_transaction_new (self->room, step->label, error);
  g_autoptr (KeepChangeSet) reversed = NULL;
  g_autoptr (KeepChangeSet) merged = NULL;
  g_autoptr (GPtrArray) conflicts = NULL;

  if (transaction == NULL)
    return NULL;
  if (side == KEEP_BEFORE)
    reversed = keep_change_set_dup_reversed (step);
  conflicts = keep_transaction_merge_changes (transaction, side == KEEP_BEFORE ? reversed : step,
                                              NULL, KEEP_MERGE_TRUSTS_NEARNESS, NULL, error);
  if (conflicts == NULL)
    return NULL;
  merged = keep_transaction_commit (transaction);
  return side == KEEP_BEFORE ? keep_change_set_dup_reversed (merged) : g_steal_pointer (&merged);
}

/* Brings the room to @side of the first step in @from, and moves that step to @to. */
static gboolean
take_step (KeepHistory *self, GQueue *from, GQueue *to, KeepSide side, GError **error)
{
  KeepChangeSet *step = g_queue_peek_head (from);

  if (self->room->snapshot->revision != step->revision[!side])
    {
      KeepChangeSet *merged = merge_step (self, step, side, error);

      if (merged == NULL)
        return FALSE;
      set_selected (merged, step->selected[KEEP_BEFORE], step->selected[KEEP_AFTER]);
      self->size += keep_change_set_get_size (merged) - keep_change_set_get_size (step);
      keep_change_set_free (step);
      step = merged;
    }
  else if (!keep_change_set_apply (step, self->room, side, error))
    return FALSE;
  g_queue_pop_head (from);
  g_queue_push_head (to, step);
  return TRUE;
}

/**
 * keep_history_undo:
 * @self: a history
 *
 * Takes the last step back. Changes that have come in since from outside the history, such as
 * another writer's, stay.
 *
 * Returns: whether there was a step to undo, and it was undone
 */
gboolean
keep_history_undo (KeepHistory *self, GError **error)
{
  g_return_val_if_fail (self != NULL, FALSE);

  if (self->done.length == 0)
    return keep_fail (error, KEEP_ERROR_NOT_FOUND, _ ("There is nothing to undo"));
  return take_step (self, &self->done, &self->undone, KEEP_BEFORE, error);
}

/**
 * keep_history_redo:
 * @self: a history
 *
 * Makes the step that was last undone again. As with keep_history_undo(), others' changes stay.
 *
 * Returns: whether there was a step to redo, and it was redone
 */
gboolean
keep_history_redo (KeepHistory *self, GError **error)
{
  g_return_val_if_fail (self != NULL, FALSE);

  if (self->undone.length == 0)
    return keep_fail (error, KEEP_ERROR_NOT_FOUND, _ ("There is nothing to redo"));
  return take_step (self, &self->undone, &self->done, KEEP_AFTER, error);
}

/* Undoes -@n_steps steps, or redoes @n_steps. After a failure, the earlier ones stay taken. */
gboolean
keep_history_take_steps (KeepHistory *self, int n_steps, KeepProgress *progress, GError **error)
{
  for (int i = 0; i < ABS (n_steps); i++)
    if (!(n_steps < 0 ? keep_history_undo : keep_history_redo) (self, error) ||
        !keep_progress_report (progress, (i + 1.0) / ABS (n_steps), error))
      return FALSE;
  return TRUE;
}

/* Whether keep_history_take_steps() should be left to a worker, in a fork of the history. */
gboolean
keep_history_is_slow_to_step (KeepHistory *self, int n_steps)
{
  const GList *link = n_steps < 0 ? self->done.head : self->undone.head;
  gsize n_records = 0;

  for (int i = 0; link != NULL && i < ABS (n_steps); i++, link = link->next)
    n_records += keep_change_set_count_records (link->data);
  return n_records > MOST_QUICK_RECORDS ||
         (n_records > 0 && keep_snapshot_has_many_changed_records (self->room->snapshot));
}

static void
share_step (gpointer step, gpointer queue)
{
  g_queue_push_tail (queue, g_atomic_rc_box_acquire (step));
}

/* The same steps for a fork of the room, which keep_history_join() brings back. */
KeepHistory *
keep_history_fork (KeepHistory *self)
{
  g_autoptr (KeepRoom) room = keep_room_fork (self->room);
  KeepHistory *fork = keep_history_new (room, self->budget);

  fork->forked_from = keep_snapshot_ref (room->snapshot);
  fork->size = self->size;
  g_queue_foreach (&self->done, share_step, &fork->done);
  g_queue_foreach (&self->undone, share_step, &fork->undone);
  return fork;
}

/* Takes the room and the steps of @fork as they are now. FALSE if the room has been edited or saved
 * since. */
gboolean
keep_history_join (KeepHistory *self, KeepHistory *fork)
{
  KeepRoom *room = self->room;
  KeepHistory old = *self;
  KeepDirtyRegion changes;

  if (room->in_transaction || room->last_revision != fork->room->forked_at ||
      room->snapshot->revision != fork->forked_from->revision ||
      room->snapshot->source != fork->forked_from->source ||
      room->snapshot->profile != fork->forked_from->profile ||
      room->snapshot->looks != fork->forked_from->looks)
    return FALSE;
  room->last_revision = fork->room->last_revision;
  room->last_serial = MAX (room->last_serial, fork->room->last_serial);
  room->causes |= fork->room->causes;
  changes = swap_snapshots (room, fork->room);
  self->done = fork->done;
  self->undone = fork->undone;
  self->size = fork->size;
  fork->done = old.done;
  fork->undone = old.undone;
  keep_room_announce (room, &changes);
  return TRUE;
}
