/* Brush, eraser and revert: one stroke, with three things to lay down. */

#include "config.h"

#include "document/keep-document-layers.h"
#include "tools/keep-tool-private.h"

static KeepRegion *
trace (KeepToolbox *self, const KeepPoint *from, const KeepPoint *to, GError **error)
{
  return keep_region_new_stroke (self->is_round ? KEEP_SHAPE_ELLIPSE : KEEP_SHAPE_RECTANGLE,
                                 self->size, from->column, from->row, to->column, to->row, error);
}

/* With Shift, a line starts where the last stroke ended. */
static const KeepPoint *
get_start (KeepToolbox *self, const KeepPoint *point)
{
  return self->has_stroked && (point->modifiers & GDK_SHIFT_MASK) != 0 ? &self->stroke_end : point;
}

static gboolean
stroke (KeepToolbox *self, const KeepPoint *from, const KeepPoint *to, GError **error)
{
  g_autoptr (KeepRegion) region = trace (self, from, to, error);
  KeepInk ink = keep_toolbox_get_ink (self);
  g_autoptr (GError) refusal = NULL;

  self->stroke_end = *to;
  self->has_stroked = TRUE;
  if (region == NULL ||
      !keep_transaction_paint_stroke (self->transaction, region, &ink, &refusal, error))
    return FALSE;
  if (refusal != NULL && !self->has_told_refusal)
    keep_document_say (self->document, refusal->message);
  self->has_told_refusal |= refusal != NULL;
  return TRUE;
}

/* Pointer moves are merged, so each point is joined to the last. */
static gboolean
drag (KeepToolbox *self, const KeepPoint *point, GError **error)
{
  return (point->column == self->last.column && point->row == self->last.row) ||
         stroke (self, &self->last, point, error);
}

static gboolean
press (KeepToolbox *self, const KeepPoint *point, GError **error)
{
  self->has_told_refusal = FALSE;
  return keep_document_may_paint (self->document) &&
         keep_toolbox_begin (self, keep_toolbox_get_ink_label (self)) &&
         stroke (self, get_start (self, point), point, error);
}

static void
draw (KeepToolbox *self, const KeepOverlay *overlay, const KeepPoint *hover)
{
  g_autoptr (KeepRegion) region = trace (self, get_start (self, hover), hover, NULL);

  keep_toolbox_preview_ink (self, overlay, region);
}

#define OPTIONS (KEEP_TOOL_HAS_SIZE | KEEP_TOOL_HAS_SHAPE)
#define HINT N_ ("Shift-click draws a line")

const KeepTool keep_brush_tool = {
  "brush", "crosshair", press, drag, draw, NULL, OPTIONS | KEEP_TOOL_HAS_MIX, HINT
};
const KeepTool keep_eraser_tool = { "eraser", "crosshair", press, drag, draw, NULL, OPTIONS, HINT };
const KeepTool keep_revert_tool = { "revert", "crosshair", press, drag, draw, NULL, OPTIONS, HINT };
