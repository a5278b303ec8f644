/* Draws a record that is a shape: a box by a drag, and a polygon or a path by a click at each
 * point. */

#include "config.h"

#include <math.h>

#include "document/keep-object-edits.h"
#include "tools/keep-figure-tool.h"

/* In the interface's pixels. */
#define POINT_SIDE 6
#define POINT_REACH 7

struct _KeepFigureTool
{
  KeepTool parent_instance;

  KeepFigureType type;
  GArray *points; /* that have been clicked */
};

G_DEFINE_FINAL_TYPE (KeepFigureTool, keep_figure_tool, KEEP_TYPE_TOOL)

static KeepProfile *
get_profile (KeepFigureTool *self)
{
  return keep_document_get_profile (keep_tool_get_document (KEEP_TOOL (self)));
}

/* A mere click gives a box of a handy size. */
static KeepRecord *
make_box (KeepFigureTool *self, const KeepGesture *gesture, GError **error)
{
  KeepVector first = keep_point_snap (&gesture->first, get_profile (self));
  KeepVector last = keep_point_snap (&gesture->last, get_profile (self));
  double font_height = 24 / keep_profile_get_tile_size (get_profile (self)) /
                       keep_profile_get_aspect (get_profile (self));

  if (first.x == last.x && first.y == last.y)
    last = self->type == KEEP_FIGURE_TEXT
               ? (KeepVector){ first.x + ceil (5 * font_height), first.y + ceil (font_height) }
               : (KeepVector){ first.x + 2, first.y + 2 };
  last.x += last.x == first.x ? 0.5 : 0;
  last.y += last.y == first.y ? 0.5 : 0;
  return keep_make_shape (get_profile (self), self->type, (KeepVector[]){ first, last }, 2, error);
}

/* NULL without an error while there are too few points. */
static KeepRecord *
make_line (KeepFigureTool *self, GArray *points, GError **error)
{
  if (points->len < 2)
    return NULL;
  return keep_make_shape (get_profile (self), points->len > 2 ? self->type : KEEP_FIGURE_PATH,
                          &g_array_index (points, KeepVector, 0), points->len, error);
}

static void
keep_figure_tool_put_down (KeepTool *tool, gboolean is_kept)
{
  KeepFigureTool *self = KEEP_FIGURE_TOOL (tool);
  g_autoptr (GError) error = NULL;
  g_autoptr (KeepRecord) shape = is_kept ? make_line (self, self->points, &error) : NULL;

  g_array_set_size (self->points, 0);
  if (shape != NULL)
    keep_edit_add_shape (keep_tool_get_document (tool), shape);
  else if (error != NULL)
    keep_document_say (keep_tool_get_document (tool), error->message);
}

static gboolean
is_at (KeepFigureTool *self, guint index, const KeepPoint *point)
{
  KeepVector old = g_array_index (self->points, KeepVector, index);
  KeepVector snapped = keep_point_snap (point, get_profile (self));

  return (old.x == snapped.x && old.y == snapped.y) ||
         hypot (old.x - point->x, old.y - point->y) * point->view.scale < POINT_REACH;
}

/* A second click on the last point ends a line, and so does one on a polygon's first. */
static void
add_point (KeepFigureTool *self, const KeepPoint *point)
{
  guint count = self->points->len;
  KeepVector snapped = keep_point_snap (point, get_profile (self));

  if (count == 0 || !(is_at (self, count - 1, point) ||
                      (self->type == KEEP_FIGURE_POLYGON && is_at (self, 0, point))))
    g_array_append_val (self->points, snapped);
  else if (count > 1)
    keep_tool_finish (KEEP_TOOL (self));
}

static gboolean
keep_figure_tool_press (KeepTool *tool, KeepGesture *gesture, GError **error)
{
  return keep_profile_require_figures (get_profile (KEEP_FIGURE_TOOL (tool)), error);
}

static void
keep_figure_tool_lift (KeepTool *tool, KeepGesture *gesture, GError **error)
{
  KeepFigureTool *self = KEEP_FIGURE_TOOL (tool);
  g_autoptr (KeepRecord) shape = NULL;

  if (keep_figure_type_has_points (self->type))
    {
      if (self->points->len == 0 && !keep_point_is_near (&gesture->last, &gesture->first))
        add_point (self, &gesture->first);
      add_point (self, &gesture->last);
      return;
    }
  shape = make_box (self, gesture, error);
  if (shape == NULL)
    return;
  keep_edit_add_shape (gesture->document, shape);
  keep_tool_finish (tool);
}

static void
draw_point (const KeepMarks *marks, KeepVector point)
{
  double width = POINT_SIDE / marks->view.scale;
  double height = POINT_SIDE / keep_view_get_row_scale (&marks->view);

  keep_marks_handle (marks, (KeepBox){ point.x - width / 2, point.y - height / 2, width, height });
}

static void
keep_figure_tool_draw (KeepTool *tool,
                       const KeepMarks *marks,
                       const KeepGesture *gesture,
                       const KeepPoint *hover)
{
  KeepFigureTool *self = KEEP_FIGURE_TOOL (tool);
  g_autoptr (GArray) points = g_array_copy (self->points);
  KeepVector next = keep_point_snap (hover, get_profile (self));
  g_autoptr (KeepRecord) shape = NULL;

  g_array_append_val (points, next);
  if (keep_figure_type_has_points (self->type))
    shape = make_line (self, points, NULL);
  else if (gesture != NULL)
    shape = make_box (self, gesture, NULL);
  if (shape != NULL)
    {
      KeepPart part = keep_record_get_part (shape, get_profile (self));
      cairo_t *cr = keep_marks_begin_cairo (marks);

      keep_draw_part (cr, &part, &marks->view);
      cairo_destroy (cr);
      if (self->type == KEEP_FIGURE_TEXT)
        keep_marks_outline (marks, keep_part_get_drawn_box (&part), &keep_cursor_color);
    }
  for (guint i = 0; i < points->len; i++)
    draw_point (marks, g_array_index (points, KeepVector, i));
}

static void
keep_figure_tool_finalize (GObject *object)
{
  KeepFigureTool *self = KEEP_FIGURE_TOOL (object);

  g_array_unref (self->points);
  G_OBJECT_CLASS (keep_figure_tool_parent_class)->finalize (object);
}

static void
keep_figure_tool_class_init (KeepFigureToolClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = keep_figure_tool_finalize;
  KEEP_TOOL_CLASS (klass)->press = keep_figure_tool_press;
  KEEP_TOOL_CLASS (klass)->lift = keep_figure_tool_lift;
  KEEP_TOOL_CLASS (klass)->draw = keep_figure_tool_draw;
  KEEP_TOOL_CLASS (klass)->put_down = keep_figure_tool_put_down;
}

static void
keep_figure_tool_init (KeepFigureTool *self)
{
  self->points = g_array_new (FALSE, FALSE, sizeof (KeepVector));
}

/* Each tool has the name of its shape. */
KeepTool *
keep_figure_tool_new (KeepToolSettings *settings, KeepFigureType type)
{
  static const char box[] = N_ ("Drag from corner to corner; Ctrl goes by pixels");
  static const char line[] = N_ ("Click each point; right-click when you are done");
  static const KeepToolInfo infos[] = {
    [KEEP_FIGURE_RECTANGLE] = { "rectangle", "crosshair", KEEP_TOOL_IS_PASSING | KEEP_TOOL_SPANS,
                                box },
    [KEEP_FIGURE_ELLIPSE] = { "ellipse", "crosshair", KEEP_TOOL_IS_PASSING | KEEP_TOOL_SPANS, box },
    [KEEP_FIGURE_POLYGON] = { "polygon", "crosshair", KEEP_TOOL_IS_PASSING, line },
    [KEEP_FIGURE_PATH] = { "path", "crosshair", KEEP_TOOL_IS_PASSING, line },
    [KEEP_FIGURE_TEXT] = { "text", "crosshair", KEEP_TOOL_IS_PASSING | KEEP_TOOL_SPANS, box },
  };
  KeepFigureTool *self = keep_tool_new (KEEP_TYPE_FIGURE_TOOL, &infos[type], settings);

  self->type = type;
  return KEEP_TOOL (self);
}
