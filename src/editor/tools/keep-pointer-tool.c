/* Selects records, and drags them. */

#include "config.h"

#include <math.h>

#include "tools/keep-pointer-tool.h"

/* In the interface's pixels. A click that trembles by less than this moves nothing. */
#define DRAG_THRESHOLD 4

struct _KeepPointerTool
{
  KeepTool parent_instance;

  gboolean is_moving; /* the gesture began on a record, and not on the ground */
};

G_DEFINE_FINAL_TYPE (KeepPointerTool, keep_pointer_tool, KEEP_TYPE_TOOL)

static gboolean
keep_pointer_tool_press (KeepTool *tool, KeepGesture *gesture, GError **error)
{
  KeepPointerTool *self = KEEP_POINTER_TOOL (tool);
  const KeepPoint *point = &gesture->first;
  const KeepSelection *selected = keep_document_get_selection (gesture->document);
  g_autofree char *part = NULL;
  KeepHandle handle = keep_pick (keep_document_get_snapshot (gesture->document), &point->view,
                                 point->x, point->y, &part);
  gboolean is_selected = handle != 0 && keep_selection_contains (selected, handle, part);
  KeepSelection *selection;

  self->is_moving = handle != 0;
  if ((point->modifiers & GDK_SHIFT_MASK) == 0)
    {
      if (!is_selected)
        keep_document_select (gesture->document, handle, part);
      return TRUE;
    }

  selection = keep_selection_copy (selected);
  if (is_selected)
    keep_selection_remove (selection, handle, part);
  else if (handle != 0)
    keep_selection_add (selection, handle, part);
  keep_document_take_selection (gesture->document, selection);
  return !self->is_moving;
}

/* Records move by whole tiles, so that what stood on the ground still does. Ctrl frees them. */
static double
get_step (const KeepPoint *point, double distance)
{
  return (point->modifiers & GDK_CONTROL_MASK) != 0 ? distance : round (distance);
}

static gboolean
is_beyond_threshold (const KeepGesture *gesture, const KeepPoint *point)
{
  return hypot (point->x - gesture->first.x, point->y - gesture->first.y) * point->view.scale >=
         DRAG_THRESHOLD;
}

static gboolean
keep_pointer_tool_drag (KeepTool *tool,
                        KeepGesture *gesture,
                        const KeepPoint *point,
                        GError **error)
{
  if (!KEEP_POINTER_TOOL (tool)->is_moving ||
      (gesture->transaction == NULL && !is_beyond_threshold (gesture, point)))
    return TRUE;
  if (!keep_gesture_begin_edit (gesture, _ ("Move")))
    return FALSE;
  return keep_transaction_move_selection (gesture->transaction,
                                          keep_document_get_selection (gesture->document),
                                          get_step (point, point->x - gesture->first.x),
                                          get_step (point, point->y - gesture->first.y), error);
}

/* The records inside the dragged rectangle, together with those that are selected already. */
static KeepSelection *
select_band (const KeepGesture *gesture, GError **error)
{
  const KeepSelection *old = keep_document_get_selection (gesture->document);
  g_autoptr (KeepRegion) band =
      keep_region_new_shape (KEEP_SHAPE_RECTANGLE, keep_gesture_get_cells (gesture), error);
  KeepSelection *inside = band != NULL
                              ? keep_snapshot_select_inside (
                                    keep_document_get_snapshot (gesture->document),
                                    KEEP_ALL_KINDS & ~KEEP_KIND_BIT (KEEP_KIND_CHUNKS), band, error)
                              : NULL;

  for (guint i = 0; inside != NULL && i < keep_selection_count (old); i++)
    keep_selection_add (inside, keep_selection_get (old, i)->handle,
                        keep_selection_get (old, i)->part);
  return inside;
}

static void
keep_pointer_tool_lift (KeepTool *tool, KeepGesture *gesture, GError **error)
{
  const KeepPoint *point = &gesture->last;
  KeepSelection *selection = NULL;

  if (gesture->transaction != NULL)
    selection = keep_transaction_settle_residents (
        gesture->transaction, keep_document_get_selection (gesture->document),
        get_step (point, point->x - gesture->first.x),
        get_step (point, point->y - gesture->first.y), error);
  else if (!KEEP_POINTER_TOOL (tool)->is_moving && is_beyond_threshold (gesture, point))
    selection = select_band (gesture, error);
  if (selection != NULL)
    keep_document_take_selection (gesture->document, selection);
}

static void
keep_pointer_tool_draw (KeepTool *tool,
                        const KeepMarks *marks,
                        const KeepGesture *gesture,
                        const KeepPoint *hover)
{
  if (gesture != NULL && !KEEP_POINTER_TOOL (tool)->is_moving &&
      is_beyond_threshold (gesture, hover))
    keep_marks_outline (marks, keep_box_from_rect (keep_gesture_get_cells (gesture)),
                        &keep_cursor_color);
}

static void
keep_pointer_tool_class_init (KeepPointerToolClass *klass)
{
  KEEP_TOOL_CLASS (klass)->press = keep_pointer_tool_press;
  KEEP_TOOL_CLASS (klass)->drag = keep_pointer_tool_drag;
  KEEP_TOOL_CLASS (klass)->lift = keep_pointer_tool_lift;
  KEEP_TOOL_CLASS (klass)->draw = keep_pointer_tool_draw;
}

static void
keep_pointer_tool_init (KeepPointerTool *self)
{
}

KeepTool *
keep_pointer_tool_new (KeepToolSettings *settings)
{
  static const KeepToolInfo info = { "pointer", "default", 0,
                                     N_ ("Click a record, or drag around several") };

  return keep_tool_new (KEEP_TYPE_POINTER_TOOL, &info, settings);
}
