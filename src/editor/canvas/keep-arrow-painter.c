/* The arrows of a room's references and points. A worker lists them, again after each change. */

#include "config.h"

#include "canvas/keep-arrow-painter.h"
#include "widgets/keep-arrow-marks.h"

struct _KeepArrowPainter
{
  GObject parent_instance;

  KeepDocument *document;
  GArray *arrows; /* NULL until they are listed; may be a little behind */
  gboolean is_outdated;
};

G_DEFINE_FINAL_TYPE (KeepArrowPainter, keep_arrow_painter, G_TYPE_OBJECT)

typedef struct
{
  KeepSnapshot *snapshot;
  GArray *arrows;
} Listing;

static gboolean
list_arrows (gpointer data, KeepProgress *progress, GError **error)
{
  Listing *listing = data;

  listing->arrows = keep_snapshot_list_arrows (listing->snapshot, progress, error);
  return listing->arrows != NULL;
}

/* The canvas tells of a room that cannot be read. */
static void
on_listed (gpointer owner, gpointer data, const GError *error)
{
  KeepArrowPainter *self = owner;

  g_clear_pointer (&self->arrows, g_array_unref);
  self->arrows = g_steal_pointer (&((Listing *) data)->arrows);
  g_signal_emit_by_name (self, "updated");
}

static void
free_listing (gpointer data)
{
  Listing *listing = data;

  keep_snapshot_unref (listing->snapshot);
  g_clear_pointer (&listing->arrows, g_array_unref);
  g_free (listing);
}

void
keep_arrow_painter_draw (KeepArrowPainter *self, const KeepMarks *marks)
{
  static const KeepJobClass job = { list_arrows, on_listed, free_listing, .is_chore = TRUE };
  KeepSnapshot *snapshot = keep_document_get_snapshot (self->document);

  if (!keep_profile_has_typed_fields (keep_snapshot_get_profile (snapshot)))
    return;
  /* A listing that is under way may end, or none would while a running game changes the room. */
  if (self->is_outdated && !keep_job_is_running (self, &job))
    {
      self->is_outdated = FALSE;
      keep_job_start (&job, self,
                      g_memdup2 (&(Listing){ keep_snapshot_ref (snapshot) }, sizeof (Listing)));
    }
  if (self->arrows != NULL)
    keep_marks_arrows (marks, (const KeepArrow *) (gpointer) self->arrows->data, self->arrows->len,
                       keep_document_get_selection (self->document));
}

static void
on_room_changed (KeepArrowPainter *self, const KeepDirtyRegion *changes)
{
  if (changes->kinds == 0 && !changes->everything)
    return;
  self->is_outdated = TRUE;
  /* A point may have moved in sight while its record is out of it. */
  if (keep_profile_has_typed_fields (keep_document_get_profile (self->document)))
    g_signal_emit_by_name (self, "updated");
}

static void
keep_arrow_painter_finalize (GObject *object)
{
  KeepArrowPainter *self = KEEP_ARROW_PAINTER (object);

  g_clear_pointer (&self->arrows, g_array_unref);
  g_object_unref (self->document);
  G_OBJECT_CLASS (keep_arrow_painter_parent_class)->finalize (object);
}

static void
keep_arrow_painter_class_init (KeepArrowPainterClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = keep_arrow_painter_finalize;
  g_signal_new ("updated", KEEP_TYPE_ARROW_PAINTER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 0);
}

static void
keep_arrow_painter_init (KeepArrowPainter *self)
{
  self->is_outdated = TRUE;
}

KeepArrowPainter *
keep_arrow_painter_new (KeepDocument *document)
{
  KeepArrowPainter *self = g_object_new (KEEP_TYPE_ARROW_PAINTER, NULL);

  self->document = g_object_ref (document);
  g_signal_connect_object (keep_document_get_room (document), "changed",
                           G_CALLBACK (on_room_changed), self, G_CONNECT_SWAPPED);
  return self;
}
