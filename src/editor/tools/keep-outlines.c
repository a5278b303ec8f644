/* An outline around each record that a move would take: the selected records, or those that are
 * drawn in the selected cells. Unless they are few, a worker finds where they are. */

#include "config.h"

#include "tools/keep-outlines.h"

/* More figures than this get boxes, which are quicker to draw. */
#define MOST_TRACED 16

struct _KeepOutlines
{
  GObject parent_instance;

  KeepDocument *document;
  GArray *boxes; /* KeepLayeredBox; NULL until they are found */
  gboolean is_outdated;
};

G_DEFINE_FINAL_TYPE (KeepOutlines, keep_outlines, G_TYPE_OBJECT)

static guint updated_signal;

typedef struct
{
  KeepSnapshot *snapshot;
  KeepSelection *selection;
  KeepRegion *region; /* NULL if records are selected */
  GArray *boxes;
} Survey;

typedef struct
{
  GArray *boxes;
  KeepSnapshot *snapshot;
  const KeepMarks *marks;  /* NULL for the boxes from close up */
  gboolean traces_figures; /* at once, in their own shapes */
  KeepVector step;
  const GdkRGBA *color;
} Boxes;

/* FALSE if a box suits the part. */
static gboolean
outline_figure (const Boxes *self, const KeepPart *part, KeepLayeredBox place)
{
  KeepVector shift = keep_marks_find_shift (self->marks, self->snapshot, place.layer);
  KeepFigure figure = keep_part_get_figure (part);
  graphene_rect_t bounds;
  cairo_t *cr;

  if (figure.rotation == 0 &&
      (figure.type <= KEEP_FIGURE_RECTANGLE || figure.type == KEEP_FIGURE_TEXT))
    return FALSE;
  shift = (KeepVector){ shift.x + self->step.x, shift.y + self->step.y };
  place.box.x += shift.x;
  place.box.y += shift.y;
  if (!keep_marks_locate (self->marks, place.box, &bounds))
    return TRUE;
  figure.position.x += shift.x;
  figure.position.y += shift.y;
  cr = gtk_snapshot_append_cairo (self->marks->snapshot, graphene_rect_inset (&bounds, -4, -4));
  keep_trace_figure (cr, &figure, &self->marks->view);
  cairo_set_line_join (cr, CAIRO_LINE_JOIN_ROUND);
  cairo_set_line_width (cr, 4);
  cairo_set_source_rgba (cr, 0, 0, 0, 0.6);
  cairo_stroke_preserve (cr);
  cairo_set_line_width (cr, 2);
  gdk_cairo_set_source_rgba (cr, self->color);
  cairo_stroke (cr);
  cairo_destroy (cr);
  return TRUE;
}

static gboolean
add_box (const KeepRecord *record, const KeepPart *part, gpointer user_data, GError **error)
{
  const Boxes *self = user_data;
  KeepLayeredBox place = keep_snapshot_locate_part (self->snapshot, part);

  if (!part->is_placed)
    return TRUE;
  if (self->marks != NULL)
    place.box = keep_part_get_box (part, part->profile, &self->marks->view);
  if (self->marks == NULL || !self->traces_figures || !outline_figure (self, part, place))
    g_array_append_val (self->boxes, place);
  return TRUE;
}

static gboolean
find_boxes (gpointer data, KeepProgress *progress, GError **error)
{
  Survey *survey = data;

  if (survey->region != NULL)
    survey->selection = keep_snapshot_select_drawn (survey->snapshot, survey->region, error);
  return survey->selection != NULL &&
         keep_selection_foreach_part (survey->selection, survey->snapshot, add_box,
                                      &(Boxes){ survey->boxes, survey->snapshot }, progress, error);
}

static void
on_boxes_found (gpointer owner, gpointer data, const GError *error)
{
  KeepOutlines *self = owner;

  g_clear_pointer (&self->boxes, g_array_unref);
  self->boxes = g_array_ref (((Survey *) data)->boxes);
  g_signal_emit (self, updated_signal, 0);
}

static void
free_survey (gpointer data)
{
  Survey *survey = data;

  keep_snapshot_unref (survey->snapshot);
  g_clear_pointer (&survey->selection, keep_selection_free);
  g_clear_pointer (&survey->region, keep_region_unref);
  g_array_unref (survey->boxes);
  g_free (survey);
}

static const KeepJobClass survey_job = { find_boxes, on_boxes_found, free_survey };

static void
start_survey (KeepOutlines *self)
{
  const KeepRegion *region = keep_document_get_region (self->document);
  Survey survey = { keep_snapshot_ref (keep_document_get_snapshot (self->document)),
                    .boxes = g_array_new (FALSE, FALSE, sizeof (KeepLayeredBox)) };

  if (region != NULL)
    survey.region = keep_region_ref (region);
  else
    survey.selection = keep_selection_copy (keep_document_get_selection (self->document));
  self->is_outdated = FALSE;
  keep_job_start (&survey_job, self, g_memdup2 (&survey, sizeof survey));
}

/* Draws the outlines @dx, @dy tiles away from their records. */
void
keep_outlines_draw (
    KeepOutlines *self, const KeepMarks *marks, double dx, double dy, const GdkRGBA *color)
{
  const KeepSelection *selection = keep_document_get_selection (self->document);
  KeepSnapshot *snapshot = keep_document_get_snapshot (self->document);
  g_autoptr (GArray) few = NULL;
  guint count = keep_selection_count (selection);
  KeepVector step = { dx, dy };

  if (keep_document_get_region (self->document) == NULL &&
      keep_selection_is_small (selection, snapshot))
    {
      few = g_array_new (FALSE, FALSE, sizeof (KeepLayeredBox));
      keep_selection_foreach_part (
          selection, snapshot, add_box,
          &(Boxes){ few, snapshot, marks, count <= MOST_TRACED, step, color }, NULL, NULL);
    }
  /* A survey that is under way may end, or none would while a running game changes the room. */
  else if (self->is_outdated && !keep_job_is_running (self, &survey_job))
    start_survey (self);
  if (few != NULL || self->boxes != NULL)
    keep_marks_outline_each (marks, snapshot, few != NULL ? few : self->boxes, step, color);
}

static void
on_room_changed (KeepOutlines *self, const KeepDirtyRegion *changes)
{
  self->is_outdated |= changes->kinds != 0 || changes->everything;
}

static void
on_selection_changed (KeepOutlines *self)
{
  keep_job_abandon (self, &survey_job);
  g_clear_pointer (&self->boxes, g_array_unref);
  self->is_outdated = TRUE;
}

static void
keep_outlines_finalize (GObject *object)
{
  KeepOutlines *self = KEEP_OUTLINES (object);

  g_clear_pointer (&self->boxes, g_array_unref);
  g_object_unref (self->document);
  G_OBJECT_CLASS (keep_outlines_parent_class)->finalize (object);
}

static void
keep_outlines_class_init (KeepOutlinesClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = keep_outlines_finalize;
  updated_signal = g_signal_new ("updated", KEEP_TYPE_OUTLINES, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
}

static void
keep_outlines_init (KeepOutlines *self)
{
  self->is_outdated = TRUE;
}

KeepOutlines *
keep_outlines_new (KeepDocument *document)
{
  KeepOutlines *self = g_object_new (KEEP_TYPE_OUTLINES, NULL);

  self->document = g_object_ref (document);
  g_signal_connect_object (keep_document_get_room (document), "changed",
                           G_CALLBACK (on_room_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (document, "selection-changed", G_CALLBACK (on_selection_changed), self,
                           G_CONNECT_SWAPPED);
  return self;
}
