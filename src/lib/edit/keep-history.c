#include "config.h"

#include "base/keep-error-private.h"
#include "edit/keep-history-private.h"
#include "edit/keep-transaction-private.h"
#include "model/keep-base-private.h"
#include "model/keep-save-metadata-private.h"

/**
 * keep_history_new:
 * @budget: bytes; past it the oldest steps are forgotten, though never the last one
 *
 * Returns: (transfer full): an empty history
 */
KeepHistory *
keep_history_new (KeepRoom *room, gsize budget)
{
  KeepHistory *self = g_new0 (KeepHistory, 1);

  self->room = g_object_ref (room);
  self->budget = budget;
  return self;
}

void
keep_history_free (KeepHistory *self)
{
  g_queue_clear_full (&self->done, (GDestroyNotify) keep_change_set_free);
  g_queue_clear_full (&self->undone, (GDestroyNotify) keep_change_set_free);
  g_object_unref (self->room);
  g_free (self);
}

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
  self->size += keep_change_set_get_size (step);
  g_queue_push_head (&self->done, g_steal_pointer (&step));
  keep_history_set_budget (self, self->budget);
}

void
keep_history_set_budget (KeepHistory *self, gsize budget)
{
  self->budget = budget;
  while (self->size > self->budget && self->done.length > 1)
    forget_last (self, &self->done);
}

gsize
keep_history_get_size (KeepHistory *self)
{
  return self->size;
}

/**
 * keep_history_list_labels:
 * @n_done: (out): how many of them are in effect
 *
 * Returns: (transfer full): the name of each step, the oldest first
 */
GStrv
keep_history_list_labels (KeepHistory *self, guint *n_done)
{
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
 *
 * Commits @transaction as one undo step, or as none if it changed nothing.
 */
void
keep_history_commit (KeepHistory *self, KeepTransaction *transaction)
{
  add_step (self, keep_transaction_commit (transaction));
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
  KeepDirtyRegion changes = { KEEP_RECT_EVERYWHERE, KEEP_RECT_EVERYWHERE, KEEP_ALL_KINDS, TRUE };
  g_autoptr (KeepChangeSet) step = keep_transaction_commit (forked);
  g_autoptr (KeepSnapshot) before = NULL;

  if (room->in_transaction || room->snapshot->revision != step->revision[KEEP_BEFORE] ||
      room->snapshot->profile != fork->snapshot->profile)
    return keep_fail (error, KEEP_ERROR_CHANGED, _ ("The room has changed meanwhile; try again"));
  if (keep_change_set_is_empty (step))
    return TRUE;

  room->last_serial = MAX (room->last_serial, fork->last_serial);
  room->causes |= fork->causes;
  step->revision[KEEP_AFTER] = ++room->last_revision;

  /* After a save or an undone edit, only the room's own layer says what its file lacks. */
  if (room->snapshot->source != fork->snapshot->source ||
      room->last_revision != fork->forked_at + 1)
    {
      keep_change_set_restore (step, room, KEEP_AFTER);
      add_step (self, g_steal_pointer (&step));
      return TRUE;
    }
  before = room->snapshot;
  room->snapshot = g_steal_pointer (&fork->snapshot);
  keep_room_get_writable (room)->revision = step->revision[KEEP_AFTER];
  changes.everything = !keep_base_equal (before->base, room->snapshot->base) ||
                       !keep_layers_look_alike (before->layers, room->snapshot->layers);
  fork->snapshot = g_steal_pointer (&before);

  add_step (self, g_steal_pointer (&step));
  keep_room_announce (room, &changes);
  return TRUE;
}

static const char *
get_first_label (GQueue *steps)
{
  return steps->length > 0 ? keep_change_set_get_label (g_queue_peek_head (steps)) : NULL;
}

/**
 * keep_history_get_undo_label:
 *
 * Returns: (nullable): the name of the step to undo; %NULL if there is none
 */
const char *
keep_history_get_undo_label (KeepHistory *self)
{
  return get_first_label (&self->done);
}

/**
 * keep_history_get_redo_label:
 *
 * Returns: (nullable): the name of the step to redo; %NULL if there is none
 */
const char *
keep_history_get_redo_label (KeepHistory *self)
{
  return get_first_label (&self->undone);
}

gboolean
keep_history_undo (KeepHistory *self, GError **error)
{
  if (self->done.length == 0)
    return keep_fail (error, KEEP_ERROR_NOT_FOUND, _ ("There is nothing to undo"));
  if (!keep_change_set_undo (g_queue_peek_head (&self->done), self->room, error))
    return FALSE;
  g_queue_push_head (&self->undone, g_queue_pop_head (&self->done));
  return TRUE;
}

gboolean
keep_history_redo (KeepHistory *self, GError **error)
{
  if (self->undone.length == 0)
    return keep_fail (error, KEEP_ERROR_NOT_FOUND, _ ("There is nothing to redo"));
  if (!keep_change_set_redo (g_queue_peek_head (&self->undone), self->room, error))
    return FALSE;
  g_queue_push_head (&self->done, g_queue_pop_head (&self->undone));
  return TRUE;
}

/* The next step to redo or undo; NULL for none. */
const KeepChangeSet *
keep_history_peek (KeepHistory *self, gboolean is_forward)
{
  return g_queue_peek_head (is_forward ? &self->undone : &self->done);
}

/* Counts that step as taken, by way of @done, which this takes. */
void
keep_history_substitute (KeepHistory *self, gboolean is_forward, KeepChangeSet *done)
{
  g_autoptr (KeepChangeSet) old = g_queue_pop_head (is_forward ? &self->undone : &self->done);
  g_autoptr (KeepChangeSet) owned = done;
  KeepChangeSet *step = is_forward ? g_steal_pointer (&owned) : keep_change_set_dup_reversed (done);

  self->size += keep_change_set_get_size (step) - keep_change_set_get_size (old);
  g_queue_push_head (is_forward ? &self->done : &self->undone, step);
}
