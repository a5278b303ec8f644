/* Pointer and keys on the canvas: panning and zooming here, and the rest for the toolbox. */

#include "config.h"

#include <math.h>

#include "canvas/keep-canvas-private.h"

/* In the interface's pixels. */
#define WHEEL_STEP 96
#define ARROW_STEP 64
#define TOUCHPAD_PER_LEVEL 40

void
keep_canvas_update_cursor (KeepCanvas *self)
{
  const char *name = self->space_is_held ? "grab" : keep_toolbox_get_cursor (self->toolbox);

  gtk_widget_set_cursor_from_name (GTK_WIDGET (self), self->is_panning ? "grabbing" : name);
}

/* Works out what is under the pointer, after it or the camera has moved. */
void
keep_canvas_follow_pointer (KeepCanvas *self)
{
  KeepPoint before = self->hover;
  KeepPoint *now = &self->hover;

  now->view = keep_camera_get_view (&self->camera, 1);
  keep_camera_locate (&self->camera, self->pointer_x, self->pointer_y, &now->x, &now->y);
  now->column = (gint64) floor (now->x);
  now->row = (gint64) floor (now->y);
  keep_toolbox_drag (self->toolbox, now);

  /* Redrawing costs as much as a frame of panning, so it waits for another cell. */
  if (now->column != before.column || now->row != before.row)
    keep_canvas_hover_moved (self);
}

static void
move_pointer (KeepCanvas *self, double x, double y, gpointer controller)
{
  double dx = x - self->pointer_x;
  double dy = y - self->pointer_y;

  self->pointer_x = x;
  self->pointer_y = y;
  self->hover.modifiers = gtk_event_controller_get_current_event_state (controller);
  if (self->is_panning)
    {
      keep_camera_pan (&self->camera, -dx, -dy);
      keep_canvas_camera_moved (self);
    }
  else
    keep_canvas_follow_pointer (self);
}

static void
on_enter (KeepCanvas *self, double x, double y, gpointer controller)
{
  self->has_pointer = TRUE;
  move_pointer (self, x, y, controller);
  keep_canvas_hover_moved (self);
}

static void
on_leave (KeepCanvas *self)
{
  self->has_pointer = FALSE;
  keep_canvas_hover_moved (self);
}

static void
on_drag_begin (KeepCanvas *self, double x, double y, GtkGestureSingle *gesture)
{
  guint button = gtk_gesture_single_get_current_button (gesture);

  gtk_widget_grab_focus (GTK_WIDGET (self));
  if (!self->is_framed)
    return;
  move_pointer (self, x, y, gesture);
  self->is_panning = button == GDK_BUTTON_MIDDLE || self->space_is_held;
  if (!self->is_panning && (button == GDK_BUTTON_PRIMARY || button == GDK_BUTTON_SECONDARY))
    keep_toolbox_press (self->toolbox, &self->hover, button == GDK_BUTTON_SECONDARY);
  keep_canvas_update_cursor (self);
}

static void
on_drag_update (KeepCanvas *self, double dx, double dy, GtkGestureDrag *gesture)
{
  double x;
  double y;

  if (gtk_gesture_drag_get_start_point (gesture, &x, &y))
    move_pointer (self, x + dx, y + dy, gesture);
}

static void
on_drag_end (KeepCanvas *self)
{
  self->is_panning = FALSE;
  keep_toolbox_lift (self->toolbox);
  keep_canvas_update_cursor (self);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static gboolean
on_scroll (KeepCanvas *self, double dx, double dy, GtkEventControllerScroll *controller)
{
  GdkModifierType modifiers =
      gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (controller));
  gboolean is_wheel = gtk_event_controller_scroll_get_unit (controller) == GDK_SCROLL_UNIT_WHEEL;
  double step = is_wheel ? WHEEL_STEP : 1;
  double levels;

  if ((modifiers & GDK_CONTROL_MASK) != 0)
    {
      self->unspent_zoom =
          modf (self->unspent_zoom + (is_wheel ? dy : dy / TOUCHPAD_PER_LEVEL), &levels);
      keep_canvas_zoom_at (self, self->camera.level + (int) levels, self->pointer_x,
                           self->pointer_y);
      return GDK_EVENT_STOP;
    }
  if ((modifiers & GDK_SHIFT_MASK) != 0)
    keep_camera_pan (&self->camera, (dx + dy) * step, 0);
  else
    keep_camera_pan (&self->camera, dx * step, dy * step);
  keep_canvas_camera_moved (self);
  return GDK_EVENT_STOP;
}

/* On a touch screen the first finger has begun a stroke by now. */
static void
on_pinch_begin (KeepCanvas *self)
{
  keep_toolbox_cancel (self->toolbox);
  self->pinch_level = self->camera.level;
}

static void
on_pinch (KeepCanvas *self, double scale, GtkGesture *gesture)
{
  double x;
  double y;

  /* Two levels double the scale. */
  if (scale > 0 && gtk_gesture_get_bounding_box_center (gesture, &x, &y))
    keep_canvas_zoom_at (self, self->pinch_level - (int) lround (2 * log2 (scale)), x, y);
}

static void
hold_space (KeepCanvas *self, gboolean is_held)
{
  self->space_is_held = is_held;
  keep_canvas_update_cursor (self);
}

static gboolean
on_key_pressed (KeepCanvas *self, guint key, guint code, GdkModifierType modifiers)
{
  int dx = (key == GDK_KEY_Right) - (key == GDK_KEY_Left);
  int dy = (key == GDK_KEY_Down) - (key == GDK_KEY_Up);
  int step = (modifiers & GDK_SHIFT_MASK) != 0 ? 4 * ARROW_STEP : ARROW_STEP;

  if (key == GDK_KEY_space)
    hold_space (self, TRUE);
  else if ((dx != 0 || dy != 0) && (modifiers & (GDK_CONTROL_MASK | GDK_ALT_MASK)) == 0)
    {
      keep_camera_pan (&self->camera, dx * step, dy * step);
      keep_canvas_camera_moved (self);
    }
  else
    return GDK_EVENT_PROPAGATE;
  return GDK_EVENT_STOP;
}

static void
on_key_released (KeepCanvas *self, guint key)
{
  if (key == GDK_KEY_space)
    hold_space (self, FALSE);
}

static void
on_focus_left (KeepCanvas *self)
{
  hold_space (self, FALSE);
}

static GtkEventController *
add_controller (KeepCanvas *self, gpointer controller)
{
  gtk_widget_add_controller (GTK_WIDGET (self), controller);
  return controller;
}

void
keep_canvas_init_input (KeepCanvas *self)
{
  GtkEventController *motion = add_controller (self, gtk_event_controller_motion_new ());
  GtkEventController *drag = add_controller (self, gtk_gesture_drag_new ());
  GtkEventController *scroll = add_controller (
      self, gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES));
  GtkEventController *pinch = add_controller (self, gtk_gesture_zoom_new ());
  GtkEventController *keys = add_controller (self, gtk_event_controller_key_new ());
  GtkEventController *focus = add_controller (self, gtk_event_controller_focus_new ());

  gtk_gesture_single_set_button (GTK_GESTURE_SINGLE (drag), 0);
  g_signal_connect_swapped (motion, "enter", G_CALLBACK (on_enter), self);
  g_signal_connect_swapped (motion, "motion", G_CALLBACK (move_pointer), self);
  g_signal_connect_swapped (motion, "leave", G_CALLBACK (on_leave), self);
  g_signal_connect_swapped (drag, "drag-begin", G_CALLBACK (on_drag_begin), self);
  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (on_drag_update), self);
  g_signal_connect_swapped (drag, "drag-end", G_CALLBACK (on_drag_end), self);
  g_signal_connect_swapped (scroll, "scroll", G_CALLBACK (on_scroll), self);
  g_signal_connect_swapped (pinch, "begin", G_CALLBACK (on_pinch_begin), self);
  g_signal_connect_swapped (pinch, "scale-changed", G_CALLBACK (on_pinch), self);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key_pressed), self);
  g_signal_connect_swapped (keys, "key-released", G_CALLBACK (on_key_released), self);
  g_signal_connect_swapped (focus, "leave", G_CALLBACK (on_focus_left), self);
  keep_canvas_update_cursor (self);
}
