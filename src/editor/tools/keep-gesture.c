#include "config.h"

#include <math.h>

#include "tools/keep-gesture.h"

/* In the interface's pixels. A click that trembles by less than this is no drag. */
#define DRAG_THRESHOLD 4
/* In tiles: from the middle of a cell to just short of its neighbours. */
#define CELL_REACH 0.49

/* A pixel of @view, in the cells of @layer or, without one, of the room. */
KeepPoint
keep_point_new (
    const KeepView *view, KeepSnapshot *snapshot, const KeepLayerInfo *layer, double x, double y)
{
  KeepView moved = keep_view_for_layer (view, snapshot, layer);
  KeepVector place = keep_view_locate (&moved, x, y);

  return (KeepPoint){
    place.x,       place.y,           (gint64) floor (place.x), (gint64) floor (place.y),
    .view = moved, .room_view = *view
  };
}

/* The same place of the window, in the cells of another @layer. */
KeepPoint
keep_point_for_layer (const KeepPoint *self, KeepSnapshot *snapshot, const KeepLayerInfo *layer)
{
  KeepPoint other = *self;

  other.view = keep_view_for_layer (&self->room_view, snapshot, layer);
  other.x += (double) (other.view.x - self->view.x) / self->view.scale;
  other.y += (double) (other.view.y - self->view.y) / keep_view_get_row_scale (&self->view);
  other.column = (gint64) floor (other.x);
  other.row = (gint64) floor (other.y);
  return other;
}

/* Whether going from @other to @self is still a click. */
gboolean
keep_point_is_near (const KeepPoint *self, const KeepPoint *other)
{
  double distance = hypot (self->x - other->x, self->y - other->y);

  return self->is_cell_cursor ? distance == 0 : distance * self->view.scale < DRAG_THRESHOLD;
}

/* As keep_pick(). The cell cursor also finds a record that is drawn elsewhere in its cell. */
KeepHandle
keep_point_pick (const KeepPoint *self, KeepSnapshot *snapshot, gboolean skips_locked, char **part)
{
  KeepPoint point = keep_point_for_layer (self, snapshot, NULL);
  KeepHandle handle =
      keep_pick_near (snapshot, &self->room_view, point.x, point.y, 0, skips_locked, part);

  if (handle == 0 && self->is_cell_cursor)
    return keep_pick_near (snapshot, &self->room_view, point.x, point.y, CELL_REACH, skips_locked,
                           part);
  return handle;
}

/* Where a point of a shape or of a field goes. Ctrl frees it from the half cells. */
KeepVector
keep_point_snap (const KeepPoint *self, KeepProfile *profile)
{
  return keep_profile_snap (profile, (KeepVector){ self->x, self->y },
                            (self->modifiers & GDK_CONTROL_MASK) != 0);
}

/* The rectangle between where the gesture began and where it is now. */
KeepRect
keep_gesture_get_cells (const KeepGesture *self)
{
  return keep_rect_union ((KeepRect){ self->first.column, self->first.row, 1, 1 },
                          (KeepRect){ self->last.column, self->last.row, 1, 1 });
}

/* Whether the pointer is still in its first cell, or has only trembled out of it. */
gboolean
keep_gesture_is_click (const KeepGesture *self)
{
  return (self->last.column == self->first.column && self->last.row == self->first.row) ||
         keep_point_is_near (&self->last, &self->first);
}

/* Takes back what the gesture has changed in the room so far. */
void
keep_gesture_cancel_edit (KeepGesture *self)
{
  if (self->transaction == NULL)
    return;
  self->transaction = NULL;
  keep_document_cancel (self->document);
}

/* Starts the gesture's undo step, afresh if it had begun. */
gboolean
keep_gesture_begin_edit (KeepGesture *self, const char *label)
{
  keep_gesture_cancel_edit (self);
  self->transaction = keep_document_begin (self->document, label);
  return self->transaction != NULL;
}

/* Keeps the gesture's edit. Given an @error, which it frees, it takes the edit back instead and
 * tells the user why. */
void
keep_gesture_end (KeepGesture *self, GError *error)
{
  if (self->transaction != NULL)
    {
      self->transaction = NULL;
      keep_document_end (self->document, error);
    }
  else if (error != NULL)
    {
      keep_document_say (self->document, error->message);
      g_error_free (error);
    }
}
