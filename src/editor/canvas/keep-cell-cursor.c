/* The cell cursor, which gives the tools from the keyboard what a pointer gives them. */

#include "config.h"

#include <math.h>

#include "canvas/keep-cell-cursor.h"

/* In the interface's pixels: how near the view's edge the cursor may come. */
#define MARGIN 48

/* The middle of the view, in the cells that the tools work on. */
static KeepPoint
locate_middle (const KeepCellCursor *self)
{
  const KeepCamera *camera = keep_viewport_get_camera (self->viewport);

  return keep_viewport_locate (self->viewport, keep_toolbox_get_layer (self->toolbox),
                               camera->width / 2.0, camera->height / 2.0);
}

static void
go_to (KeepCellCursor *self, gint64 column, gint64 row)
{
  KeepPoint middle = locate_middle (self);

  column = CLAMP (column, -KEEP_MAX_COORDINATE, KEEP_MAX_COORDINATE);
  row = CLAMP (row, -KEEP_MAX_COORDINATE, KEEP_MAX_COORDINATE);
  self->point = (KeepPoint){
    .x = (double) column + 0.5,
    .y = (double) row + 0.5,
    .column = column,
    .row = row,
    .view = middle.view,
    .room_view = middle.room_view,
    .is_cell_cursor = TRUE,
  };
  self->has_place = TRUE;
}

/* Whether it is in the middle of a drag. */
gboolean
keep_cell_cursor_is_down (const KeepCellCursor *self)
{
  return self->is_shown && keep_toolbox_is_pressed (self->toolbox);
}

/* Shows it where it or the pointer last was, unless that is out of sight. */
void
keep_cell_cursor_show (KeepCellCursor *self)
{
  KeepPoint middle = locate_middle (self);

  if (keep_cell_cursor_is_down (self) ||
      (self->has_place && keep_rect_contains (keep_view_get_cells (&middle.view),
                                              self->point.column, self->point.row)))
    go_to (self, self->point.column, self->point.row);
  else
    go_to (self, middle.column, middle.row);
  self->is_shown = TRUE;
}

/* Ends its drag, and hides it. It comes back at @pointer, or without one where it was. */
void
keep_cell_cursor_hide (KeepCellCursor *self, const KeepPoint *pointer)
{
  if (keep_cell_cursor_is_down (self))
    keep_toolbox_interrupt (self->toolbox);
  self->is_shown = FALSE;
  if (pointer != NULL)
    go_to (self, pointer->column, pointer->row);
}

/* How far a view of @length pixels must pan to have @place well within it. */
static double
find_overhang (double place, int length)
{
  double margin = fmin (MARGIN, length / 2.0);

  return place - CLAMP (place, margin, length - margin);
}

void
keep_cell_cursor_move (KeepCellCursor *self, gint64 dx, gint64 dy)
{
  const KeepView *view = &self->point.view;

  keep_cell_cursor_show (self);
  go_to (self, self->point.column + dx, self->point.row + dy);
  self->has_moved = TRUE;
  keep_viewport_pan (
      self->viewport, find_overhang (self->point.x * view->scale - (double) view->x, view->width),
      find_overhang (self->point.y * keep_view_get_row_scale (view) - (double) view->y,
                     view->height));
  go_to (self, self->point.column, self->point.row);
  keep_toolbox_drag (self->toolbox, &self->point);
}

/* Begins a drag, or ends the one that is under way. */
void
keep_cell_cursor_toggle (KeepCellCursor *self, GdkModifierType modifiers)
{
  keep_cell_cursor_show (self);
  self->point.modifiers = modifiers;
  self->has_moved = FALSE;
  if (!keep_cell_cursor_is_down (self))
    keep_toolbox_press (self->toolbox, &self->point, FALSE);
  else
    {
      keep_toolbox_drag (self->toolbox, &self->point);
      keep_toolbox_lift (self->toolbox);
    }
}

/* Clicks, or ends a drag. For a tool that spans a rectangle, the first click sets a corner. */
void
keep_cell_cursor_click (KeepCellCursor *self, GdkModifierType modifiers)
{
  keep_cell_cursor_toggle (self, modifiers);
  if (keep_cell_cursor_is_down (self) && !keep_toolbox_has_option (self->toolbox, KEEP_TOOL_SPANS))
    keep_cell_cursor_toggle (self, modifiers);
}
