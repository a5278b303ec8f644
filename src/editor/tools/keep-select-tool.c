/* Selects rectangles of cells, and drags what is selected. */

#include "config.h"

#include "document/keep-edits.h"
#include "tools/keep-tool-private.h"

#define COMBINING (GDK_SHIFT_MASK | GDK_CONTROL_MASK)

void
keep_toolbox_select (KeepToolbox *self, const KeepRegion *region, GdkModifierType modifiers)
{
  static const KeepRegionOp ops[] = { KEEP_REGION_ADD, KEEP_REGION_SUBTRACT,
                                      KEEP_REGION_INTERSECT };
  const KeepRegion *old = keep_document_get_region (self->document);
  int op = ((modifiers & GDK_SHIFT_MASK) != 0) + 2 * ((modifiers & GDK_CONTROL_MASK) != 0) - 1;

  if (old != NULL && op >= 0)
    keep_document_take_region (self->document, keep_region_combine (old, ops[op], region));
  else if (op <= 0)
    keep_document_take_region (self->document, keep_region_ref (region));
}

static gboolean
press (KeepToolbox *self, const KeepPoint *point, GError **error)
{
  const KeepRegion *selected = keep_document_get_region (self->document);

  self->is_moving = selected != NULL && (point->modifiers & COMBINING) == 0 &&
                    keep_region_contains (selected, point->column, point->row);
  keep_stamp_clear (&self->lifted);
  if (self->is_moving && keep_region_count (selected) <= KEEP_MAX_PAINT_CELLS)
    keep_capture (self->document, selected, keep_toolbox_picture_lifted, self);
  return TRUE;
}

static void
lift (KeepToolbox *self, GError **error)
{
  KeepRect dragged = keep_toolbox_get_dragged (self);
  gboolean is_click = dragged.width == 1 && dragged.height == 1;
  g_autoptr (KeepRegion) region = NULL;

  if (is_click && (self->first.modifiers & COMBINING) == 0 &&
      keep_document_get_region (self->document) != NULL)
    keep_document_take_region (self->document, NULL);
  else if (self->is_moving && keep_document_get_region (self->document) != NULL)
    keep_edit_move_region (self->document, self->last.column - self->first.column,
                           self->last.row - self->first.row);
  else if ((region = keep_region_new_shape (KEEP_SHAPE_RECTANGLE, dragged, error)) != NULL)
    keep_toolbox_select (self, region, self->first.modifiers);
}

static void
draw (KeepToolbox *self, const KeepOverlay *overlay, const KeepPoint *hover)
{
  const KeepRegion *selected = keep_document_get_region (self->document);
  KeepRect box = { hover->column, hover->row, 1, 1 };

  if (self->pressed != NULL && self->is_moving && selected != NULL)
    {
      box = keep_region_get_bounds (selected);
      box.x += hover->column - self->first.column;
      box.y += hover->row - self->first.row;
      keep_stamp_draw (&self->lifted, overlay, box.x + box.width / 2, box.y + box.height);
    }
  else if (self->pressed != NULL)
    box = keep_toolbox_get_dragged (self);
  keep_overlay_outline (overlay, keep_box_from_rect (box), &keep_cursor_color);
}

const KeepTool keep_select_tool = {
  "select",
  "crosshair",
  press,
  keep_tool_await_lift,
  draw,
  lift,
  KEEP_TOOL_HAS_REGION,
  N_ ("Shift adds, Ctrl subtracts. Drag the selection to move it")
};
