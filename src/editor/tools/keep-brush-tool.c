/* The brush, the eraser and the revert tool. They make the same stroke with different ink. */

#include "config.h"

#include "document/keep-document-layers.h"
#include "document/keep-edits.h"
#include "tools/keep-brush-tool.h"

#define OPTIONS (KEEP_TOOL_HAS_SIZE | KEEP_TOOL_HAS_SHAPE | KEEP_TOOL_PAINTS)
#define HINT N_ ("Shift-click draws a line")

/* A longer piece of a stroke, in cells, would hold the window up. */
#define MOST_TILE_PIECE 2048
#define MOST_TERRAIN_PIECE 128

struct _KeepBrushTool
{
  KeepTool parent_instance;

  KeepInkMode mode;
  KeepStrokeEnd *end;        /* shared by the three tools */
  gboolean has_told_refusal; /* during this gesture */
  gboolean is_waiting;       /* to learn whether the gesture is a click or a drag */
  GPtrArray *pieces;         /* the regions of the gesture so far */
  KeepRegion *trail;         /* all of those, if they are left for a worker to paint; else NULL */
};

G_DEFINE_FINAL_TYPE (KeepBrushTool, keep_brush_tool, KEEP_TYPE_TOOL)

static KeepRegion *
trace_stroke (KeepTool *tool, const KeepPoint *from, const KeepPoint *to, GError **error)
{
  KeepToolSettings *settings = keep_tool_get_settings (tool);

  return keep_region_new_stroke (keep_tool_settings_get_shape (settings),
                                 keep_tool_settings_get_size (settings), from->column, from->row,
                                 to->column, to->row, error);
}

/* With Shift, a line starts where the last stroke ended. */
static const KeepPoint *
get_start (KeepBrushTool *self, const KeepPoint *point)
{
  return self->end->is_set && (point->modifiers & GDK_SHIFT_MASK) != 0 ? &self->end->point : point;
}

static void
forget_stroke (KeepBrushTool *self)
{
  g_ptr_array_set_size (self->pieces, 0);
  g_clear_pointer (&self->trail, keep_region_unref);
}

static void
add_to_trail (KeepBrushTool *self, const KeepRegion *piece)
{
  g_autoptr (KeepRegion) before = self->trail;

  self->trail = before != NULL ? keep_region_combine (before, KEEP_REGION_ADD, piece)
                               : keep_region_ref (piece);
}

/* The stroke is one undo step, so what it has painted is taken back, to be painted with the rest.
 */
static void
leave_to_worker (KeepBrushTool *self, KeepGesture *gesture)
{
  keep_gesture_cancel_edit (gesture);
  for (guint i = 0; i < self->pieces->len; i++)
    add_to_trail (self, self->pieces->pdata[i]);
}

static gboolean
paint_stroke (KeepTool *tool,
              KeepGesture *gesture,
              const KeepPoint *from,
              const KeepPoint *to,
              GError **error)
{
  KeepBrushTool *self = KEEP_BRUSH_TOOL (tool);
  g_autoptr (KeepRegion) region = trace_stroke (tool, from, to, error);
  KeepInk ink = keep_tool_settings_get_ink (keep_tool_get_settings (tool), self->mode);
  g_autoptr (GError) refusal = NULL;

  self->is_waiting = FALSE;
  *self->end = (KeepStrokeEnd){ TRUE, *to };
  if (region == NULL)
    return FALSE;
  if (self->trail == NULL && MAX (ABS (to->column - from->column), ABS (to->row - from->row)) >
                                 (ink.terrain_set != 0 ? MOST_TERRAIN_PIECE : MOST_TILE_PIECE))
    {
      leave_to_worker (self, gesture);
      add_to_trail (self, region);
    }
  else if (self->trail != NULL)
    add_to_trail (self, region);
  g_ptr_array_add (self->pieces, keep_region_ref (region));
  if (self->trail != NULL)
    return TRUE;
  if (!keep_transaction_paint_stroke (gesture->transaction, region, &ink, &refusal, error))
    return FALSE;
  if (refusal != NULL && !self->has_told_refusal)
    {
      self->has_told_refusal = TRUE;
      keep_document_say (gesture->document, refusal->message);
    }
  return TRUE;
}

static gboolean
keep_brush_tool_press (KeepTool *tool, KeepGesture *gesture, GError **error)
{
  KeepBrushTool *self = KEEP_BRUSH_TOOL (tool);
  KeepInk ink = keep_tool_settings_get_ink (keep_tool_get_settings (tool), self->mode);
  const KeepPoint *start = get_start (self, &gesture->first);

  self->has_told_refusal = FALSE;
  forget_stroke (self);
  if (!keep_document_may_paint (gesture->document) ||
      !keep_gesture_begin_edit (gesture, keep_ink_mode_get_label (self->mode)))
    return FALSE;
  /* A road on one cell is a crossing, and a longer road should not begin with one. */
  self->is_waiting = start == &gesture->first &&
                     keep_ink_joins_cells (&ink, keep_document_get_profile (gesture->document));
  return self->is_waiting || paint_stroke (tool, gesture, start, &gesture->first, error);
}

static void
keep_brush_tool_lift (KeepTool *tool, KeepGesture *gesture, GError **error)
{
  KeepBrushTool *self = KEEP_BRUSH_TOOL (tool);

  if (self->is_waiting)
    paint_stroke (tool, gesture, &gesture->first, &gesture->first, error);
  if (self->trail != NULL)
    keep_edit_paint_stroke (gesture->document, keep_ink_mode_get_label (self->mode), self->pieces,
                            keep_tool_settings_get_ink (keep_tool_get_settings (tool), self->mode));
  forget_stroke (self);
}

/* GTK merges pointer moves, so each point is joined to the one before by a line. */
static gboolean
keep_brush_tool_drag (KeepTool *tool, KeepGesture *gesture, const KeepPoint *point, GError **error)
{
  if (point->column == gesture->last.column && point->row == gesture->last.row)
    return TRUE;
  return paint_stroke (tool, gesture, &gesture->last, point, error);
}

static void
keep_brush_tool_draw (KeepTool *tool,
                      const KeepMarks *marks,
                      const KeepGesture *gesture,
                      const KeepPoint *hover)
{
  KeepBrushTool *self = KEEP_BRUSH_TOOL (tool);
  g_autoptr (KeepRegion) region = trace_stroke (tool, get_start (self, hover), hover, NULL);

  keep_tool_settings_preview_ink (keep_tool_get_settings (tool), self->mode, marks,
                                  gesture != NULL && self->trail != NULL ? self->trail : region);
}

static void
keep_brush_tool_finalize (GObject *object)
{
  KeepBrushTool *self = KEEP_BRUSH_TOOL (object);

  forget_stroke (self);
  g_ptr_array_unref (self->pieces);
  G_OBJECT_CLASS (keep_brush_tool_parent_class)->finalize (object);
}

static void
keep_brush_tool_class_init (KeepBrushToolClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = keep_brush_tool_finalize;
  KEEP_TOOL_CLASS (klass)->press = keep_brush_tool_press;
  KEEP_TOOL_CLASS (klass)->drag = keep_brush_tool_drag;
  KEEP_TOOL_CLASS (klass)->lift = keep_brush_tool_lift;
  KEEP_TOOL_CLASS (klass)->draw = keep_brush_tool_draw;
}

static void
keep_brush_tool_init (KeepBrushTool *self)
{
  self->pieces = g_ptr_array_new_with_free_func ((GDestroyNotify) keep_region_unref);
}

KeepTool *
keep_brush_tool_new (KeepToolSettings *settings, KeepInkMode mode, KeepStrokeEnd *end)
{
  static const KeepToolInfo infos[] = {
    [KEEP_INK_PAINT] = { "brush", "crosshair", OPTIONS | KEEP_TOOL_HAS_MIX, HINT },
    [KEEP_INK_ERASE] = { "eraser", "crosshair", OPTIONS, HINT },
    [KEEP_INK_REVERT] = { "revert", "crosshair", OPTIONS, HINT },
  };
  KeepBrushTool *self = keep_tool_new (KEEP_TYPE_BRUSH_TOOL, &infos[mode], settings);

  self->mode = mode;
  self->end = end;
  return KEEP_TOOL (self);
}
