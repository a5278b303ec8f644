/* Selects records, and drags them. */

#include "config.h"

#include <math.h>

#include "tools/keep-tool-private.h"

/* In the interface's pixels. A click that trembles moves nothing. */
#define DRAG_THRESHOLD 4

static gboolean
press (KeepToolbox *self, const KeepPoint *point, GError **error)
{
  const KeepSelection *selected = keep_document_get_selection (self->document);
  g_autofree char *part = NULL;
  KeepHandle handle = keep_pick (keep_document_get_snapshot (self->document), &point->view,
                                 point->x, point->y, &part);
  gboolean is_selected = handle != 0 && keep_selection_contains (selected, handle, part);
  KeepSelection *selection;

  self->is_moving = handle != 0;
  if ((point->modifiers & GDK_SHIFT_MASK) == 0)
    {
      if (!is_selected)
        keep_document_select (self->document, handle, part);
      return TRUE;
    }

  selection = keep_selection_copy (selected);
  if (is_selected)
    keep_selection_remove (selection, handle, part);
  else if (handle != 0)
    keep_selection_add (selection, handle, part);
  keep_document_take_selection (self->document, selection);
  return !self->is_moving;
}

/* Records move by whole tiles, so that what stood on the ground still does. Ctrl frees them. */
static double
get_step (const KeepPoint *point, double distance)
{
  return (point->modifiers & GDK_CONTROL_MASK) != 0 ? distance : round (distance);
}

static gboolean
has_left (KeepToolbox *self, const KeepPoint *point)
{
  return hypot (point->x - self->first.x, point->y - self->first.y) * point->view.scale >=
         DRAG_THRESHOLD;
}

static gboolean
drag (KeepToolbox *self, const KeepPoint *point, GError **error)
{
  if (!self->is_moving || (self->transaction == NULL && !has_left (self, point)))
    return TRUE;
  return keep_toolbox_begin (self, _ ("Move")) &&
         keep_transaction_move_selection (self->transaction,
                                          keep_document_get_selection (self->document),
                                          get_step (point, point->x - self->first.x),
                                          get_step (point, point->y - self->first.y), error);
}

static KeepSelection *
select_band (KeepToolbox *self, GError **error)
{
  const KeepSelection *old = keep_document_get_selection (self->document);
  g_autoptr (KeepRegion) band =
      keep_region_new_shape (KEEP_SHAPE_RECTANGLE, keep_toolbox_get_dragged (self), error);
  KeepSelection *inside = band != NULL
                              ? keep_snapshot_select_inside (
                                    keep_document_get_snapshot (self->document),
                                    KEEP_ALL_KINDS & ~KEEP_KIND_BIT (KEEP_KIND_CHUNKS), band, error)
                              : NULL;

  for (guint i = 0; inside != NULL && i < keep_selection_count (old); i++)
    keep_selection_add (inside, keep_selection_get (old, i)->handle,
                        keep_selection_get (old, i)->part);
  return inside;
}

static void
lift (KeepToolbox *self, GError **error)
{
  const KeepPoint *point = &self->last;
  KeepSelection *selection = NULL;

  if (self->transaction != NULL)
    selection = keep_transaction_settle_residents (
        self->transaction, keep_document_get_selection (self->document),
        get_step (point, point->x - self->first.x), get_step (point, point->y - self->first.y),
        error);
  else if (!self->is_moving && has_left (self, point))
    selection = select_band (self, error);
  if (selection != NULL)
    keep_document_take_selection (self->document, selection);
}

static void
draw (KeepToolbox *self, const KeepOverlay *overlay, const KeepPoint *hover)
{
  if (self->pressed != NULL && !self->is_moving && has_left (self, hover))
    keep_overlay_outline (overlay, keep_box_from_rect (keep_toolbox_get_dragged (self)),
                          &keep_cursor_color);
}

const KeepTool keep_pointer_tool = {
  "pointer", "default", press, drag, draw, lift, 0, N_ ("Click a record, or drag around several")
};
