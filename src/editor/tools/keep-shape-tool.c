/* Rectangles and ellipses. */

#include "config.h"

#include "document/keep-edits.h"
#include "tools/keep-tool-private.h"

/* With Ctrl, only the outline. */
static KeepRegion *
trace (KeepToolbox *self, KeepRect box, GdkModifierType modifiers, GError **error)
{
  KeepShape shape = self->is_round ? KEEP_SHAPE_ELLIPSE : KEEP_SHAPE_RECTANGLE;
  g_autoptr (KeepRegion) whole = keep_region_new_shape (shape, box, error);
  g_autoptr (KeepRegion) inside = NULL;

  if (whole == NULL || (modifiers & GDK_CONTROL_MASK) == 0 || box.width < 3 || box.height < 3)
    return g_steal_pointer (&whole);
  inside = keep_region_new_shape (shape, keep_rect_grow (box, -1), NULL);
  return keep_region_combine (whole, KEEP_REGION_SUBTRACT, inside);
}

static void
lift (KeepToolbox *self, GError **error)
{
  g_autoptr (KeepRegion) region =
      trace (self, keep_toolbox_get_dragged (self), self->last.modifiers, error);

  if (region != NULL)
    keep_edit_paint (self->document, keep_toolbox_get_ink_label (self), region,
                     keep_toolbox_get_ink (self));
}

static void
draw (KeepToolbox *self, const KeepOverlay *overlay, const KeepPoint *hover)
{
  KeepRect box = self->pressed != NULL ? keep_toolbox_get_dragged (self)
                                       : (KeepRect){ hover->column, hover->row, 1, 1 };
  g_autoptr (KeepRegion) region = trace (self, box, hover->modifiers, NULL);

  keep_toolbox_preview_ink (self, overlay, region);
}

const KeepTool keep_shape_tool = { "shape",
                                   "crosshair",
                                   keep_tool_await_lift,
                                   keep_tool_await_lift,
                                   draw,
                                   lift,
                                   KEEP_TOOL_HAS_INK | KEEP_TOOL_HAS_SHAPE | KEEP_TOOL_HAS_MIX,
                                   N_ ("Ctrl leaves it hollow") };
