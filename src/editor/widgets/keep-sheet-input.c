/* The pointer and the keys of a sheet view, whose "picked" and "prepare-drag" this emits. */

#include "config.h"

#include "widgets/keep-sheet-input.h"

/* In pixels. A drag that only overshoots the edge has not left the view. */
#define OVERSHOOT 32

struct _KeepSheetInput
{
  GtkWidget *view;
  const KeepSheetFuncs *funcs;
  KeepRect anchor; /* the block's corner that stays, as one cell */
  KeepRect cursor; /* the corner that moves */
  KeepRect before; /* the block when the drag began */
  gboolean is_dragging;
};

static KeepRect
clamp_cell (KeepRect sheet, gint64 x, gint64 y)
{
  return (KeepRect){ CLAMP (x, 0, sheet.width - 1), CLAMP (y, 0, sheet.height - 1), 1, 1 };
}

static void
move_cursor (KeepSheetInput *self, const KeepSheetState *state, KeepRect cell, gboolean extends)
{
  self->cursor = clamp_cell (state->sheet, cell.x, cell.y);
  if (!extends || !state->picks_blocks)
    self->anchor = self->cursor;
  self->funcs->select (self->view, keep_rect_union (self->anchor, self->cursor), self->cursor);
}

/* The program may have selected another block since the last key. */
static void
follow_block (KeepSheetInput *self, KeepRect block)
{
  KeepRect own = keep_rect_union (self->anchor, self->cursor);

  if (memcmp (&own, &block, sizeof own) == 0)
    return;
  self->anchor = (KeepRect){ block.x, block.y, 1, 1 };
  self->cursor =
      (KeepRect){ block.x + MAX (block.width, 1) - 1, block.y + MAX (block.height, 1) - 1, 1, 1 };
}

static void
on_drag_begun (KeepSheetInput *self, double x, double y, GtkGesture *gesture)
{
  KeepSheetState state = self->funcs->get_state (self->view, x, y);
  GdkModifierType held =
      gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (gesture));

  self->is_dragging = keep_rect_contains (state.sheet, state.pointed.x, state.pointed.y);
  if (!self->is_dragging)
    return;
  self->before = state.block;
  follow_block (self, state.block);
  gtk_widget_grab_focus (self->view);
  gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_CLAIMED);
  move_cursor (self, &state, state.pointed,
               (held & GDK_SHIFT_MASK) != 0 && !keep_rect_is_empty (state.block));
}

static gboolean
drag_away (KeepSheetInput *self, GtkGesture *gesture, const KeepSheetState *state, double x)
{
  gboolean has_left = x < -OVERSHOOT || x > gtk_widget_get_width (self->view) + OVERSHOOT;
  g_autoptr (GdkContentProvider) content = NULL;
  g_autoptr (GdkDrag) drag = NULL;
  GdkPaintable *icon;

  g_signal_emit_by_name (self->view, "prepare-drag",
                         (int) (self->anchor.y * state->sheet.width + self->anchor.x), has_left,
                         &content);
  if (content == NULL)
    return FALSE;
  self->is_dragging = FALSE;
  self->funcs->select (self->view, self->before, (KeepRect){ 0 });
  drag = gdk_drag_begin (gtk_native_get_surface (gtk_widget_get_native (self->view)),
                         gtk_gesture_get_device (gesture), content, GDK_ACTION_COPY, 0, 0);
  icon = g_object_get_data (G_OBJECT (content), "icon");
  if (drag != NULL && icon != NULL)
    gtk_drag_icon_set_from_paintable (drag, icon, -8, -8);
  gtk_event_controller_reset (GTK_EVENT_CONTROLLER (gesture));
  return TRUE;
}

static void
on_dragged (KeepSheetInput *self, double dx, double dy, GtkGesture *gesture)
{
  KeepSheetState state;
  double x = 0;
  double y = 0;

  gtk_gesture_drag_get_start_point (GTK_GESTURE_DRAG (gesture), &x, &y);
  state = self->funcs->get_state (self->view, x + dx, y + dy);
  if (!self->is_dragging || (gtk_drag_check_threshold (self->view, 0, 0, (int) dx, (int) dy) &&
                             drag_away (self, gesture, &state, x + dx)))
    return;
  move_cursor (self, &state, state.pointed, TRUE);
}

static void
on_drag_ended (KeepSheetInput *self)
{
  if (!self->is_dragging)
    return;
  self->is_dragging = FALSE;
  g_signal_emit_by_name (self->view, "picked", TRUE);
}

static gboolean
find_key_target (guint key, const KeepSheetState *state, KeepRect *cell)
{
  gboolean moves = !keep_rect_is_empty (state->block);

  if (key == GDK_KEY_Left || key == GDK_KEY_Right)
    cell->x += key == GDK_KEY_Right ? moves : -moves;
  else if (key == GDK_KEY_Up || key == GDK_KEY_Down)
    cell->y += key == GDK_KEY_Down ? moves : -moves;
  else if (key == GDK_KEY_Home || key == GDK_KEY_End)
    cell->x = key == GDK_KEY_End ? state->sheet.width : 0;
  else
    return FALSE;
  return TRUE;
}

static gboolean
on_key_pressed (KeepSheetInput *self, guint key, guint code, GdkModifierType held)
{
  KeepSheetState state = self->funcs->get_state (self->view, 0, 0);
  KeepRect cell;

  if ((held & (GDK_CONTROL_MASK | GDK_ALT_MASK)) != 0)
    return GDK_EVENT_PROPAGATE;
  if (key == GDK_KEY_plus || key == GDK_KEY_equal || key == GDK_KEY_minus || key == GDK_KEY_0)
    {
      self->funcs->zoom (self->view, key == GDK_KEY_minus ? -1 : key != GDK_KEY_0);
      return GDK_EVENT_STOP;
    }
  if (keep_rect_is_empty (state.sheet))
    return GDK_EVENT_PROPAGATE;
  if ((key == GDK_KEY_Return || key == GDK_KEY_KP_Enter || key == GDK_KEY_space) &&
      !keep_rect_is_empty (state.block))
    {
      g_signal_emit_by_name (self->view, "picked", TRUE);
      return GDK_EVENT_STOP;
    }
  follow_block (self, state.block);
  cell = self->cursor;
  if (!find_key_target (key, &state, &cell))
    return GDK_EVENT_PROPAGATE;
  move_cursor (self, &state, cell, (held & GDK_SHIFT_MASK) != 0);
  g_signal_emit_by_name (self->view, "picked", FALSE);
  return GDK_EVENT_STOP;
}

static gboolean
on_scrolled (KeepSheetInput *self, double dx, double dy, GtkEventController *controller)
{
  if ((gtk_event_controller_get_current_event_state (controller) & GDK_CONTROL_MASK) == 0)
    return GDK_EVENT_PROPAGATE;
  if (dy != 0)
    self->funcs->zoom (self->view, dy < 0 ? 1 : -1);
  return GDK_EVENT_STOP;
}

/* Free it with g_free() once @view is gone. */
KeepSheetInput *
keep_sheet_input_new (GtkWidget *view, const KeepSheetFuncs *funcs)
{
  KeepSheetInput *self = g_memdup2 (&(KeepSheetInput){ view, funcs }, sizeof *self);
  GtkGesture *drag = gtk_gesture_drag_new ();
  GtkEventController *keys = gtk_event_controller_key_new ();
  GtkEventController *wheel = gtk_event_controller_scroll_new (
      GTK_EVENT_CONTROLLER_SCROLL_VERTICAL | GTK_EVENT_CONTROLLER_SCROLL_DISCRETE);

  g_signal_connect_swapped (drag, "drag-begin", G_CALLBACK (on_drag_begun), self);
  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (on_dragged), self);
  g_signal_connect_swapped (drag, "drag-end", G_CALLBACK (on_drag_ended), self);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key_pressed), self);
  g_signal_connect_swapped (wheel, "scroll", G_CALLBACK (on_scrolled), self);
  gtk_widget_add_controller (view, GTK_EVENT_CONTROLLER (drag));
  gtk_widget_add_controller (view, keys);
  gtk_widget_add_controller (view, wheel);
  return self;
}
