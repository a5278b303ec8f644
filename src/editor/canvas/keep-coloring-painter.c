/* Dims a room, and colours the cells that the journal has changes of, by author or by age. A worker
 * reads what is in sight, and until it is done the last picture stands in. */

#include "config.h"

#include "canvas/keep-coloring-painter.h"
#include "document/keep-document-past.h"
#include "document/keep-journal-follower.h"

/* In the interface's pixels. A single changed cell is never drawn smaller. */
#define LEAST_SAMPLE_SIDE 3
#define DIMMING 0.6F
#define ALPHA 230U

struct _KeepColoringPainter
{
  GObject parent_instance;

  KeepDocument *document;
  KeepJournalFollower *follower;
  KeepColoring coloring;
  cairo_surface_t *picture; /* a pixel for each sample; NULL until the first was read */
  gboolean is_outdated;
};

G_DEFINE_FINAL_TYPE (KeepColoringPainter, keep_coloring_painter, G_TYPE_OBJECT)

/* As 0xRRGGBB. Authors have Okabe and Ito's palette, and ages steps of viridis, both of which
 * people with any common colour blindness can tell apart. */
guint32
keep_get_group_color (KeepColorBy by, guint group)
{
  static const guint32 authors[KEEP_N_NAMED_AUTHORS + 1] = {
    0xe69f00, 0x56b4e9, 0x009e73, 0xf0e442, 0x0072b2, 0xd55e00, 0xcc79a7, 0xeeeeee,
  };
  static const guint32 ages[KEEP_N_AGES] = { 0xfde725, 0x7ad151, 0x22a884, 0x2a788e, 0x414487 };

  return by == KEEP_COLOR_BY_AUTHOR ? authors[group] : ages[group];
}

typedef struct
{
  KeepJournal *journal;
  KeepColoring coloring;
  cairo_surface_t *picture;
} Reading;

static guint32
premultiply (guint32 rgb)
{
  guint32 pixel = ALPHA << 24;

  for (int shift = 0; shift < 24; shift += 8)
    pixel |= ((rgb >> shift & 0xff) * ALPHA / 255) << shift;
  return pixel;
}

static gboolean
read_picture (gpointer data, KeepProgress *progress, GError **error)
{
  Reading *reading = data;
  const KeepGrid *grid = &reading->coloring.grid;
  g_autofree guint8 *groups =
      keep_coloring_read (&reading->coloring, reading->journal, progress, error);
  guint32 *pixels;

  if (groups == NULL)
    return FALSE;
  reading->picture = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, grid->columns, grid->rows);
  pixels = (guint32 *) cairo_image_surface_get_data (reading->picture);
  for (gsize i = 0; i < (gsize) grid->columns * grid->rows; i++)
    if (groups[i] != KEEP_NO_GROUP)
      pixels[i] = premultiply (keep_get_group_color (reading->coloring.by, groups[i]));
  cairo_surface_mark_dirty (reading->picture);
  return TRUE;
}

static void
on_picture_read (gpointer owner, gpointer data, const GError *error)
{
  KeepColoringPainter *self = owner;
  Reading *reading = data;

  if (error != NULL)
    keep_document_say (self->document, error->message);
  g_clear_pointer (&self->picture, cairo_surface_destroy);
  self->picture = g_steal_pointer (&reading->picture);
  self->coloring = reading->coloring;
  g_signal_emit_by_name (self, "updated");
}

static void
free_reading (gpointer data)
{
  Reading *reading = data;

  g_clear_pointer (&reading->picture, cairo_surface_destroy);
  keep_journal_unref (reading->journal);
  g_free (reading);
}

/* Samples lie on multiples of their stride, so that they keep their cells as the view pans. */
static KeepGrid
make_grid (const KeepView *view)
{
  KeepRect cells = keep_rect_intersection (keep_view_get_cells (view), KEEP_RECT_EVERYWHERE);
  double scale = MIN (view->scale, keep_view_get_row_scale (view));
  KeepGrid grid = { .stride = 1 };

  while (grid.stride * scale < LEAST_SAMPLE_SIDE)
    grid.stride *= 2;
  grid.x = (gint32) (keep_floor_div (cells.x, grid.stride) * grid.stride);
  grid.y = (gint32) (keep_floor_div (cells.y, grid.stride) * grid.stride);
  grid.columns = (int) (cells.width / grid.stride) + 2;
  grid.rows = (int) (cells.height / grid.stride) + 2;
  return grid;
}

static gboolean
is_same_grid (const KeepGrid *a, const KeepGrid *b)
{
  return a->x == b->x && a->y == b->y && a->columns == b->columns && a->rows == b->rows &&
         a->stride == b->stride;
}

static void
request_picture (KeepColoringPainter *self, const KeepView *view)
{
  static const KeepJobClass job = { read_picture, on_picture_read, free_reading };
  KeepPast *past = keep_document_get_past (self->document);
  Reading reading = { keep_journal_follower_get_journal (self->follower), self->coloring };

  reading.coloring.grid = make_grid (view);
  if (reading.journal == NULL || keep_job_is_running (self, &job) ||
      (!self->is_outdated && is_same_grid (&reading.coloring.grid, &self->coloring.grid)))
    return;
  self->is_outdated = FALSE;
  reading.coloring.at = past != NULL ? keep_past_get_moment (past) : KEEP_PRESENT;
  if (reading.coloring.at == KEEP_PRESENT)
    reading.coloring.at = MAX (keep_journal_now (), keep_journal_get_extent (reading.journal)->end);
  keep_journal_ref (reading.journal);
  keep_job_start (&job, self, g_memdup2 (&reading, sizeof reading));
}

void
keep_coloring_painter_draw (KeepColoringPainter *self, const KeepMarks *marks)
{
  const KeepView *view = &marks->view;
  const KeepGrid *grid = &self->coloring.grid;
  double row_scale = keep_view_get_row_scale (view);
  cairo_t *cr;

  request_picture (self, view);
  gtk_snapshot_append_color (marks->snapshot, &(GdkRGBA){ 0, 0, 0, DIMMING },
                             &GRAPHENE_RECT_INIT (0, 0, (float) view->width, (float) view->height));
  if (self->picture == NULL)
    return;
  cr = keep_marks_begin_cairo (marks);
  cairo_translate (cr, (double) grid->x * view->scale - (double) view->x,
                   (double) grid->y * row_scale - (double) view->y);
  cairo_scale (cr, grid->stride * view->scale, grid->stride * row_scale);
  cairo_set_source_surface (cr, self->picture, 0, 0);
  cairo_pattern_set_filter (cairo_get_source (cr), CAIRO_FILTER_NEAREST);
  cairo_paint (cr);
  cairo_destroy (cr);
}

/* That of the picture that is drawn. */
const KeepColoring *
keep_coloring_painter_get_coloring (KeepColoringPainter *self)
{
  return &self->coloring;
}

static void
outdate (KeepColoringPainter *self)
{
  self->is_outdated = TRUE;
  g_signal_emit_by_name (self, "updated");
}

static void
keep_coloring_painter_finalize (GObject *object)
{
  KeepColoringPainter *self = KEEP_COLORING_PAINTER (object);

  g_clear_pointer (&self->picture, cairo_surface_destroy);
  g_object_unref (self->follower);
  g_object_unref (self->document);
  G_OBJECT_CLASS (keep_coloring_painter_parent_class)->finalize (object);
}

static void
keep_coloring_painter_class_init (KeepColoringPainterClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = keep_coloring_painter_finalize;
  keep_add_signal (KEEP_TYPE_COLORING_PAINTER, "updated", G_TYPE_NONE);
}

static void
keep_coloring_painter_init (KeepColoringPainter *self)
{
}

KeepColoringPainter *
keep_coloring_painter_new (KeepDocument *document, KeepColorBy by)
{
  KeepColoringPainter *self = g_object_new (KEEP_TYPE_COLORING_PAINTER, NULL);

  self->document = g_object_ref (document);
  self->coloring.by = by;
  self->follower = keep_journal_follower_new (keep_document_get_session (document));
  g_signal_connect_object (self->follower, "opened", G_CALLBACK (outdate), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (document, "moment-changed", G_CALLBACK (outdate), self,
                           G_CONNECT_SWAPPED);
  return self;
}
