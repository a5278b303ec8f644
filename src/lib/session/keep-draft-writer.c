/* Keeps a draft of a room's unsaved work up to date, on a worker. Freeing the writer leaves the
 * draft on disk, as a crash would. */

#include "config.h"

#include "base/keep-job.h"
#include "base/keep-params.h"
#include "session/keep-draft-writer-private.h"

/* The seconds from a change to its draft. */
#define DELAY 2
/* After a draft, the writer also rests this many times as long as that draft took to write. */
#define REST_FACTOR 20

struct _KeepDraftWriter
{
  GObject parent_instance;

  KeepRoom *room;
  KeepStore *store; /* NULL while the room is untitled */
  KeepDraft *draft; /* NULL until one is needed */
  guint timer;
  guint rest; /* in seconds */
  gboolean is_paused;
};

G_DEFINE_FINAL_TYPE (KeepDraftWriter, keep_draft_writer, G_TYPE_OBJECT)

typedef struct
{
  KeepDraft *draft;
  KeepSnapshot *snapshot;
  gint64 duration;
} Writing;

static gboolean
write_draft (gpointer data, KeepProgress *progress, GError **error)
{
  Writing *writing = data;
  gint64 start = g_get_monotonic_time ();
  gboolean is_written = keep_draft_write (writing->draft, writing->snapshot, progress, error);

  writing->duration = g_get_monotonic_time () - start;
  return is_written;
}

static void
on_draft_written (gpointer owner, gpointer data, const GError *error)
{
  KeepDraftWriter *self = owner;
  const Writing *writing = data;

  self->rest = (guint) (writing->duration * REST_FACTOR / G_USEC_PER_SEC);
  if (error != NULL)
    g_signal_emit_by_name (self, "failed", error);
}

static void
free_writing (gpointer data)
{
  Writing *writing = data;

  keep_draft_unref (writing->draft);
  keep_snapshot_unref (writing->snapshot);
  g_free (writing);
}

static const KeepJobClass writing_job = { write_draft, on_draft_written, free_writing };

void
keep_draft_writer_write_now (KeepDraftWriter *self)
{
  Writing *writing = g_new0 (Writing, 1);

  g_clear_handle_id (&self->timer, g_source_remove);
  if (self->draft == NULL)
    self->draft = keep_draft_new (self->store);
  writing->draft = keep_draft_ref (self->draft);
  writing->snapshot = keep_snapshot_ref (keep_room_get_snapshot (self->room));
  keep_job_start (&writing_job, self, writing);
}

static gboolean
on_draft_due (gpointer data)
{
  KeepDraftWriter *self = data;

  /* Abandoning a running write at each turn would leave a large room without any draft. */
  if (self->is_paused || keep_job_is_running (self, &writing_job))
    return G_SOURCE_CONTINUE;
  self->timer = 0;
  keep_draft_writer_write_now (self);
  return G_SOURCE_REMOVE;
}

/* Further calls do not put the draft off, so it is written even while editing goes on. */
void
keep_draft_writer_write_soon (KeepDraftWriter *self)
{
  if (self->timer == 0)
    self->timer = g_timeout_add_seconds (DELAY + self->rest, on_draft_due, self);
}

/* Removes the draft, once the work is saved or given up. */
void
keep_draft_writer_discard (KeepDraftWriter *self)
{
  g_clear_handle_id (&self->timer, g_source_remove);
  keep_job_abandon (self, &writing_job);
  if (self->draft != NULL)
    keep_draft_discard (self->draft);
  g_clear_pointer (&self->draft, keep_draft_unref);
}

/* The store is read for the next new draft. One that exists goes on naming the old version. */
void
keep_draft_writer_set_store (KeepDraftWriter *self, KeepStore *store)
{
  g_set_object (&self->store, store);
}

/* A save pauses the writer, because a worker is changing the store then. */
void
keep_draft_writer_set_paused (KeepDraftWriter *self, gboolean is_paused)
{
  self->is_paused = is_paused;
}

static void
keep_draft_writer_finalize (GObject *object)
{
  KeepDraftWriter *self = KEEP_DRAFT_WRITER (object);

  g_clear_handle_id (&self->timer, g_source_remove);
  g_clear_pointer (&self->draft, keep_draft_unref);
  g_clear_object (&self->store);
  g_object_unref (self->room);
  G_OBJECT_CLASS (keep_draft_writer_parent_class)->finalize (object);
}

static void
keep_draft_writer_class_init (KeepDraftWriterClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = keep_draft_writer_finalize;
  /* (GError *) A draft could not be written. */
  keep_add_signal (KEEP_TYPE_DRAFT_WRITER, "failed", G_TYPE_ERROR);
}

static void
keep_draft_writer_init (KeepDraftWriter *self)
{
}

/* @store may be NULL. @draft is the one that the room was recovered from, or NULL. */
KeepDraftWriter *
keep_draft_writer_new (KeepRoom *room, KeepStore *store, KeepDraft *draft)
{
  KeepDraftWriter *self = g_object_new (KEEP_TYPE_DRAFT_WRITER, NULL);

  self->room = g_object_ref (room);
  self->draft = draft != NULL ? keep_draft_ref (draft) : NULL;
  g_set_object (&self->store, store);
  return self;
}
