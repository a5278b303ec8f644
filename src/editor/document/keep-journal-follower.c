/* Opens a room's journal anew whenever the room has been saved, by us or by another program. */

#include "config.h"

#include "document/keep-journal-follower.h"

/* The seconds between two openings. Each makes the server of a live room save it. */
#define LIVE_REST 5

struct _KeepJournalFollower
{
  GObject parent_instance;

  KeepSession *session;
  KeepJournal *journal;
  gboolean is_outdated;
  guint rest_source;
};

G_DEFINE_FINAL_TYPE (KeepJournalFollower, keep_journal_follower, G_TYPE_OBJECT)

static void catch_up (KeepJournalFollower *self);

static gboolean
open_journal (gpointer journal, KeepProgress *progress, GError **error)
{
  return keep_journal_open (journal, progress, error);
}

static void
on_rested (gpointer data)
{
  KeepJournalFollower *self = data;

  self->rest_source = 0;
  catch_up (self);
}

static void
on_opened (gpointer owner, gpointer journal, const GError *error)
{
  KeepJournalFollower *self = owner;

  g_clear_pointer (&self->journal, keep_journal_unref);
  self->journal = error == NULL ? keep_journal_ref (journal) : NULL;
  if (keep_session_is_live (self->session))
    self->rest_source = g_timeout_add_once (LIVE_REST * 1000, on_rested, self);
  catch_up (self);
  g_signal_emit_by_name (self, "opened", error);
}

static void
catch_up (KeepJournalFollower *self)
{
  static const KeepJobClass job = { open_journal, on_opened, (GDestroyNotify) keep_journal_unref };
  const char *path = keep_session_get_path (self->session);
  KeepSnapshot *room = keep_room_get_snapshot (keep_session_get_room (self->session));

  if (path == NULL || !self->is_outdated || self->rest_source != 0 ||
      keep_job_is_running (self, &job))
    return;
  self->is_outdated = FALSE;
  keep_job_start (&job, self, keep_journal_new (path, keep_snapshot_get_profile (room)));
}

static void
on_updated (KeepJournalFollower *self)
{
  self->is_outdated = TRUE;
  catch_up (self);
}

static void
on_save_ended (KeepJournalFollower *self)
{
  g_clear_handle_id (&self->rest_source, g_source_remove);
  on_updated (self);
}

/* NULL until it is open, if it cannot be opened, and for an untitled room. It has no room. */
KeepJournal *
keep_journal_follower_get_journal (KeepJournalFollower *self)
{
  return self->journal;
}

static void
keep_journal_follower_finalize (GObject *object)
{
  KeepJournalFollower *self = KEEP_JOURNAL_FOLLOWER (object);

  g_clear_handle_id (&self->rest_source, g_source_remove);
  g_clear_pointer (&self->journal, keep_journal_unref);
  g_object_unref (self->session);
  G_OBJECT_CLASS (keep_journal_follower_parent_class)->finalize (object);
}

static void
keep_journal_follower_class_init (KeepJournalFollowerClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = keep_journal_follower_finalize;
  /* (GError *, or NULL on success) The journal is another than before. */
  keep_add_signal (KEEP_TYPE_JOURNAL_FOLLOWER, "opened", G_TYPE_POINTER);
}

static void
keep_journal_follower_init (KeepJournalFollower *self)
{
}

KeepJournalFollower *
keep_journal_follower_new (KeepSession *session)
{
  KeepJournalFollower *self = g_object_new (KEEP_TYPE_JOURNAL_FOLLOWER, NULL);

  self->session = g_object_ref (session);
  g_signal_connect_object (session, "updated", G_CALLBACK (on_updated), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (session, "save-ended", G_CALLBACK (on_save_ended), self,
                           G_CONNECT_SWAPPED);
  on_updated (self);
  return self;
}
