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

static void
move_end (KeepVector *end, KeepLayer layer, KeepSnapshot *snapshot, const KeepMarks *marks)
{
  KeepVector shift = keep_marks_find_shift (marks, snapshot, layer);

  *end = (KeepVector){ end->x + shift.x, end->y + shift.y };
}

/* The arrows with their ends where their layers show them. */
static GArray *
move_arrows (GArray *arrows, KeepSnapshot *snapshot, const KeepMarks *marks)
{
  GArray *moved;

  if (!keep_snapshot_has_object_layers (snapshot))
    return g_array_ref (arrows);
  moved = g_array_copy (arrows);
  for (guint i = 0; i < moved->len; i++)
    {
      KeepArrow *arrow = &g_array_index (moved, KeepArrow, i);

      move_end (&arrow->from, arrow->layers[0], snapshot, marks);
      move_end (&arrow->to, arrow->layers[1], snapshot, marks);
    }
  return moved;
}

void
keep_arrow_painter_draw (KeepArrowPainter *self, const KeepMarks *marks)
{
  static const KeepJobClass job = { list_arrows, on_listed, free_listing, .is_chore = TRUE };
  KeepSnapshot *snapshot = keep_document_get_snapshot (self->document);
  g_autoptr (GArray) arrows = NULL;

  if (!keep_profile_has_typed_fields (keep_snapshot_get_profile (snapshot)))
    return;
  /* A listing that is under way may end, or none would while a running game changes the room. */
  if (self->is_outdated && !keep_job_is_running (self, &job))
    {
      self->is_outdated = FALSE;
      keep_job_start (&job, self,
                      g_memdup2 (&(Listing){ keep_snapshot_ref (snapshot) }, sizeof (Listing)));
    }
  if (self->arrows == NULL)
    return;
  arrows = move_arrows (self->arrows, snapshot, marks);
  keep_marks_arrows (marks, (const KeepArrow *) (gpointer) arrows->data, arrows->len,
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
