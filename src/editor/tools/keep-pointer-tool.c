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

  if ((point->modifiers & GDK_SHIFT_MASK) == 0)
    {
      if (!is_selected)
        keep_document_select (self->document, handle, part);
      return handle != 0;
    }

  selection = keep_selection_copy (selected);
  if (is_selected)
    keep_selection_remove (selection, handle, part);
  else if (handle != 0)
    keep_selection_add (selection, handle, part);
  keep_document_take_selection (self->document, selection);
  return FALSE;
}

/* Records move by whole tiles, so that what stood on the ground still does. Ctrl frees them. */
static gboolean
drag (KeepToolbox *self, const KeepPoint *point, GError **error)
{
  double dx = point->x - self->first.x;
  double dy = point->y - self->first.y;
  gboolean is_free = (point->modifiers & GDK_CONTROL_MASK) != 0;

  if (self->transaction == NULL && hypot (dx, dy) * point->view.scale < DRAG_THRESHOLD)
    return TRUE;
  return keep_toolbox_begin (self, _ ("Move")) &&
         keep_transaction_move_selection (
             self->transaction, keep_document_get_selection (self->document),
             is_free ? dx : round (dx), is_free ? dy : round (dy), error);
}

const KeepTool keep_pointer_tool = { "pointer", "default", press, drag };
