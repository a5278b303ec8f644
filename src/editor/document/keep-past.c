/* A room as it was at some moment. A worker winds a room of its own through the journal, and the
 * room that is shown takes the change sets of that, as it would take a redo. A seek that is under
 * way is left to finish, and only the latest of those that were asked for meanwhile follows it. */

#include "config.h"

#include "document/keep-past.h"

/* Past either of these, taking a change set would hold the main thread. */
#define MOST_QUICK_RECORDS 2000
#define MOST_QUICK_CELLS (1 << 20)

struct _KeepPast
{
  GObject parent_instance;

  KeepSession *session;
  KeepJournal *journal;
  KeepRewind *rewind;   /* NULL while a worker has it, and before the first seek */
  gboolean is_outdated; /* the room has been saved since the journal was opened */

  KeepRoom *room;
  gint64 moment;
  gint64 wanted;
  KeepProgress *progress;
};

G_DEFINE_FINAL_TYPE (KeepPast, keep_past, G_TYPE_OBJECT)

typedef struct
{
  KeepJournal *journal;
  KeepRewind *rewind;
  gint64 at;
  KeepChangeSet *changes; /* NULL if the room that is shown should be replaced instead */
} Seek;

static void advance (KeepPast *self);

static gpointer
free_rewind (gpointer rewind)
{
  keep_rewind_free (rewind);
  return NULL;
}

/* It may hold an index of all the room's records, which takes long to free. */
static void
drop_rewind (KeepRewind *rewind)
{
  g_thread_unref (g_thread_new ("free", free_rewind, rewind));
}

static gboolean
run_seek (gpointer data, KeepProgress *progress, GError **error)
{
  Seek *seek = data;
  gboolean is_first = seek->rewind == NULL;
  g_autoptr (KeepChangeSet) changes = NULL;

  if (is_first && !keep_journal_open (seek->journal, progress, error))
    return FALSE;
  if (is_first)
    seek->rewind = keep_rewind_new (seek->journal);
  changes = keep_rewind_seek (seek->rewind, seek->at, progress, error);
  if (changes == NULL)
    return FALSE;
  if (!is_first && keep_change_set_count_records (changes) <= MOST_QUICK_RECORDS &&
      keep_change_set_count_cells (changes) <= MOST_QUICK_CELLS)
    seek->changes = g_steal_pointer (&changes);
  return TRUE;
}

static void
on_sought (gpointer owner, gpointer data, const GError *error)
{
  KeepPast *self = owner;
  Seek *seek = data;

  self->progress = NULL;
  if (error != NULL)
    {
      /* A save may take the stored room away from under the worker. */
      if (self->is_outdated && g_error_matches (error, KEEP_ERROR, KEEP_ERROR_CHANGED))
        advance (self);
      else
        g_signal_emit_by_name (self, "failed", error);
      return;
    }
  self->rewind = g_steal_pointer (&seek->rewind);
  self->moment = seek->at;
  if (seek->changes == NULL ||
      keep_snapshot_has_many_changed_records (keep_room_get_snapshot (self->room)) ||
      !keep_change_set_redo (seek->changes, self->room, NULL))
    {
      g_clear_object (&self->room);
      self->room = keep_room_fork (keep_rewind_get_room (self->rewind));
    }
  advance (self);
  g_signal_emit_by_name (self, "changed");
}

static void
free_seek (gpointer data)
{
  Seek *seek = data;

  g_clear_pointer (&seek->changes, keep_change_set_free);
  g_clear_pointer (&seek->rewind, drop_rewind);
  keep_journal_unref (seek->journal);
  g_free (seek);
}

/* The journal of a live room has a copy of the room, which stays good for all that it covers. */
static gboolean
needs_new_journal (KeepPast *self)
{
  return self->rewind == NULL ||
         (self->is_outdated && (!keep_session_is_live (self->session) ||
                                self->wanted > keep_journal_get_extent (self->journal)->end));
}

static void
advance (KeepPast *self)
{
  static const KeepJobClass job = { run_seek, on_sought, free_seek };
  Seek seek = { .at = self->wanted };

  if (self->progress != NULL || self->wanted == KEEP_PRESENT ||
      (self->wanted == self->moment && self->rewind != NULL &&
       (!self->is_outdated || keep_session_is_live (self->session))))
    return;
  if (needs_new_journal (self))
    {
      KeepJournal *journal = keep_session_dup_journal (self->session);

      /* The end of the save leads here again. */
      if (journal == NULL)
        return;
      g_clear_pointer (&self->rewind, drop_rewind);
      g_clear_pointer (&self->journal, keep_journal_unref);
      self->journal = journal;
      self->is_outdated = FALSE;
    }
  seek.journal = keep_journal_ref (self->journal);
  seek.rewind = g_steal_pointer (&self->rewind);
  self->progress = keep_job_start (&job, self, g_memdup2 (&seek, sizeof seek));
}

static void
on_stored (KeepPast *self)
{
  self->is_outdated = TRUE;
  advance (self);
}

void
keep_past_seek (KeepPast *self, gint64 at)
{
  self->wanted = at;
  advance (self);
}

/* The moment that was last asked for. */
gint64
keep_past_get_wanted (KeepPast *self)
{
  return self->wanted;
}

/* That of the room; KEEP_PRESENT until the first seek is done. */
gint64
keep_past_get_moment (KeepPast *self)
{
  return self->moment;
}

/* NULL until the first seek is done. After "changed" it may be another. It must not be edited. */
KeepRoom *
keep_past_get_room (KeepPast *self)
{
  return self->room;
}

/* That of the seek under way; else NULL. */
KeepProgress *
keep_past_get_progress (KeepPast *self)
{
  return self->progress;
}

static void
keep_past_finalize (GObject *object)
{
  KeepPast *self = KEEP_PAST (object);

  g_clear_object (&self->room);
  g_clear_pointer (&self->journal, keep_journal_unref);
  g_clear_pointer (&self->rewind, drop_rewind);
  g_object_unref (self->session);
  G_OBJECT_CLASS (keep_past_parent_class)->finalize (object);
}

static void
keep_past_class_init (KeepPastClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = keep_past_finalize;
  /* A seek is done. */
  keep_add_signal (KEEP_TYPE_PAST, "changed", G_TYPE_NONE);
  /* (GError *) A seek has failed. */
  keep_add_signal (KEEP_TYPE_PAST, "failed", G_TYPE_POINTER);
}

static void
keep_past_init (KeepPast *self)
{
  self->moment = self->wanted = KEEP_PRESENT;
}

KeepPast *
keep_past_new (KeepSession *session)
{
  KeepPast *self = g_object_new (KEEP_TYPE_PAST, NULL);

  self->session = g_object_ref (session);
  g_signal_connect_object (session, "updated", G_CALLBACK (on_stored), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (session, "save-ended", G_CALLBACK (on_stored), self, G_CONNECT_SWAPPED);
  return self;
}
