/* Selects records and drags them, and drags the handles of a record or of the room. */

#include "config.h"

#include <math.h>

#include "document/keep-moves.h"
#include "document/keep-object-edits.h"
#include "document/keep-selecting.h"
#include "tools/keep-figure-handles.h"
#include "tools/keep-handles.h"
#include "tools/keep-pointer-tool.h"

typedef enum
{
  DRAG_BAND,
  DRAG_RECORDS,
  DRAG_OUTLINES, /* of records that are too many to follow the pointer; they move at the end */
  DRAG_HANDLE,
  DRAG_FIGURE, /* by one of a record's own handles */
} Drag;

struct _KeepPointerTool
{
  KeepTool parent_instance;

  KeepOutlines *outlines;
  Drag drag;
  gboolean has_left_start; /* the gesture is no click, even if it comes back */
  KeepGrip grip;
  KeepFigureGrip figure_grip;
};

G_DEFINE_FINAL_TYPE (KeepPointerTool, keep_pointer_tool, KEEP_TYPE_TOOL)

static Drag
choose_move (KeepDocument *document)
{
  KeepSnapshot *snapshot = keep_document_get_snapshot (document);

  return keep_selection_is_small (keep_document_get_selection (document), snapshot) &&
                 !keep_snapshot_has_many_changed_records (snapshot)
             ? DRAG_RECORDS
             : DRAG_OUTLINES;
}

static gboolean
keep_pointer_tool_press (KeepTool *tool, KeepGesture *gesture, GError **error)
{
  KeepPointerTool *self = KEEP_POINTER_TOOL (tool);
  const KeepPoint *point = &gesture->first;
  const KeepSelection *selected = keep_document_get_selection (gesture->document);
  g_autofree char *part = NULL;
  KeepSelection *selection;
  KeepHandle handle;
  gboolean is_selected;

  self->has_left_start = FALSE;
  self->drag = DRAG_HANDLE;
  if (keep_handles_find (gesture->document, point, &self->grip))
    return TRUE;
  self->drag = DRAG_FIGURE;
  if (keep_figure_handles_find (gesture->document, point, &self->figure_grip))
    return TRUE;

  handle = keep_point_pick (point, keep_document_get_snapshot (gesture->document), TRUE, &part);
  is_selected = handle != 0 && keep_selection_contains (selected, handle, part);
  self->drag = DRAG_BAND;
  if ((point->modifiers & GDK_SHIFT_MASK) == 0)
    {
      if (!is_selected)
        keep_document_select (gesture->document, handle, part);
      if (handle != 0)
        self->drag = choose_move (gesture->document);
      return TRUE;
    }

  selection = keep_selection_copy (selected);
  if (is_selected)
    keep_selection_remove (selection, handle, part);
  else if (handle != 0)
    keep_selection_add (selection, handle, part);
  keep_document_take_selection (gesture->document, selection);
  return handle == 0;
}

/* Records move by whole tiles, so that what stood on the ground still does. Ctrl frees them. */
static double
get_step (const KeepPoint *point, double distance)
{
  return (point->modifiers & GDK_CONTROL_MASK) != 0 ? distance : round (distance);
}

/* The room is resized as the pointer moves, since its base may change with its size. */
static gboolean
resize_room (KeepPointerTool *self, KeepGesture *gesture, const KeepPoint *point, GError **error)
{
  KeepRect cells = keep_grip_drag (&self->grip, &gesture->first, point);
  KeepRect shown = keep_base_get_extent (
      keep_snapshot_get_base (keep_document_get_snapshot (gesture->document)));

  if (cells.width == shown.width && cells.height == shown.height)
    return TRUE;
  return keep_gesture_begin_edit (gesture, _ ("Resize the Room")) &&
         keep_transaction_resize_room (gesture->transaction, cells.width, cells.height, error);
}

/* With many unsaved records each step would be slow, so then only the end of the drag counts. */
static gboolean
drag_figure (KeepPointerTool *self, KeepGesture *gesture, const KeepPoint *point, GError **error)
{
  const KeepSelection *selection = keep_document_get_selection (gesture->document);

  return keep_gesture_begin_edit (gesture, keep_grip_role_get_label (self->figure_grip.role)) &&
         keep_selection_count (selection) == 1 &&
         keep_transaction_drag_grip (
             gesture->transaction, keep_selection_get (selection, 0), &self->figure_grip,
             (KeepVector){ point->x - gesture->first.x, point->y - gesture->first.y },
             (point->modifiers & GDK_CONTROL_MASK) != 0, error);
}

static gboolean
keep_pointer_tool_drag (KeepTool *tool,
                        KeepGesture *gesture,
                        const KeepPoint *point,
                        GError **error)
{
  KeepPointerTool *self = KEEP_POINTER_TOOL (tool);

  self->has_left_start |= !keep_point_is_near (point, &gesture->first);
  if (!self->has_left_start)
    return TRUE;
  keep_tool_redraw (tool);
  if (self->drag == DRAG_HANDLE && self->grip.area == 0)
    return resize_room (self, gesture, point, error);
  if (self->drag == DRAG_FIGURE)
    return keep_snapshot_has_many_changed_records (
               keep_document_get_snapshot (gesture->document)) ||
           drag_figure (self, gesture, point, error);
  if (self->drag != DRAG_RECORDS)
    return TRUE;
  return keep_gesture_begin_edit (gesture, _ ("Move")) &&
         keep_selection_require_unlocked (keep_document_get_selection (gesture->document),
                                          keep_document_get_snapshot (gesture->document), error) &&
         keep_transaction_move_selection (gesture->transaction,
                                          keep_document_get_selection (gesture->document),
                                          get_step (point, point->x - gesture->first.x),
                                          get_step (point, point->y - gesture->first.y), error);
}

/* A press on one of several records keeps them all, in case it is the start of a drag. */
static void
narrow_selection (KeepGesture *gesture)
{
  g_autofree char *part = NULL;
  KeepHandle handle;

  if (keep_selection_count (keep_document_get_selection (gesture->document)) < 2)
    return;
  handle = keep_point_pick (&gesture->first, keep_document_get_snapshot (gesture->document), TRUE,
                            &part);
  keep_document_select (gesture->document, handle, part);
}

static void
keep_pointer_tool_lift (KeepTool *tool, KeepGesture *gesture, GError **error)
{
  KeepPointerTool *self = KEEP_POINTER_TOOL (tool);
  KeepDocument *document = gesture->document;
  double dx = get_step (&gesture->last, gesture->last.x - gesture->first.x);
  double dy = get_step (&gesture->last, gesture->last.y - gesture->first.y);
  g_autoptr (KeepRegion) band = NULL;
  KeepSelection *settled = NULL;

  if (!self->has_left_start && (self->drag == DRAG_RECORDS || self->drag == DRAG_OUTLINES))
    narrow_selection (gesture);
  if (!self->has_left_start)
    return;
  if (self->drag == DRAG_BAND)
    band = keep_region_new_shape (KEEP_SHAPE_RECTANGLE, keep_gesture_get_cells (gesture), error);
  else if (self->drag == DRAG_RECORDS)
    settled = keep_transaction_settle_residents (
        gesture->transaction, keep_document_get_selection (document), dx, dy, error);
  else if (self->drag == DRAG_OUTLINES && (dx != 0 || dy != 0))
    keep_edit_move_records (document, dx, dy);
  else if (self->drag == DRAG_FIGURE && gesture->transaction == NULL)
    keep_edit_drag_grip (
        document, &self->figure_grip,
        (KeepVector){ gesture->last.x - gesture->first.x, gesture->last.y - gesture->first.y },
        (gesture->last.modifiers & GDK_CONTROL_MASK) != 0);
  else if (self->drag == DRAG_HANDLE && self->grip.area != 0)
    keep_edit_resize_area (document, self->grip.area,
                           keep_grip_drag (&self->grip, &gesture->first, &gesture->last));
  if (band != NULL)
    keep_document_select_seen (document, band, &gesture->last.view, &gesture->last.room_view);
  if (settled != NULL)
    keep_document_take_selection (document, settled);
}

static void
draw_new_size (KeepPointerTool *self, const KeepMarks *marks, const KeepGesture *gesture)
{
  KeepRect cells = keep_grip_drag (&self->grip, &gesture->first, &gesture->last);
  g_autofree char *size =
      g_strdup_printf ("%lld × %lld", (long long) cells.width, (long long) cells.height);

  if (self->grip.area != 0)
    keep_marks_outline (marks, keep_box_from_rect (cells), &keep_cursor_color);
  keep_marks_caption (marks, gesture->last.x, gesture->last.y, size);
}

static void
draw_figure (KeepPointerTool *self, const KeepMarks *marks, const KeepGesture *gesture)
{
  g_autofree char *caption = keep_figure_grip_dup_caption (&self->figure_grip, gesture->document);

  keep_figure_handles_draw (gesture->document, marks);
  if (caption != NULL)
    keep_marks_caption (marks, gesture->last.x, gesture->last.y, caption);
}

static void
keep_pointer_tool_draw (KeepTool *tool,
                        const KeepMarks *marks,
                        const KeepGesture *gesture,
                        const KeepPoint *hover)
{
  KeepPointerTool *self = KEEP_POINTER_TOOL (tool);

  if (gesture == NULL || !self->has_left_start)
    return;
  if (self->drag == DRAG_BAND)
    keep_marks_outline (marks, keep_box_from_rect (keep_gesture_get_cells (gesture)),
                        &keep_cursor_color);
  else if (self->drag == DRAG_OUTLINES)
    keep_outlines_draw (self->outlines, marks, get_step (hover, hover->x - gesture->first.x),
                        get_step (hover, hover->y - gesture->first.y), &keep_cursor_color);
  else if (self->drag == DRAG_HANDLE)
    draw_new_size (self, marks, gesture);
  else if (self->drag == DRAG_FIGURE)
    draw_figure (self, marks, gesture);
}

static void
keep_pointer_tool_finalize (GObject *object)
{
  g_object_unref (KEEP_POINTER_TOOL (object)->outlines);
  G_OBJECT_CLASS (keep_pointer_tool_parent_class)->finalize (object);
}

static void
keep_pointer_tool_class_init (KeepPointerToolClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = keep_pointer_tool_finalize;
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
keep_pointer_tool_new (KeepToolSettings *settings, KeepOutlines *outlines)
{
  static const KeepToolInfo info = { "pointer", "default", KEEP_TOOL_HAS_HANDLES,
                                     N_ ("Click a record, or drag around several") };
  KeepPointerTool *self = keep_tool_new (KEEP_TYPE_POINTER_TOOL, &info, settings);

  self->outlines = g_object_ref (outlines);
  return KEEP_TOOL (self);
}
