/* The pointer and the keys on a canvas. They pan and zoom the viewport, or go to the toolbox. */

#include "config.h"

#include <math.h>

#include "canvas/keep-canvas-input.h"

/* In the interface's pixels. */
#define WHEEL_STEP 96
#define ARROW_STEP 64
#define TOUCHPAD_PER_LEVEL 40

struct _KeepCanvasInput
{
  GObject parent_instance;

  GtkWidget *widget; /* the canvas, which owns this */
  KeepViewport *viewport;
  KeepToolbox *toolbox;

  gboolean has_pointer;
  double pointer_x;
  double pointer_y;
  KeepPoint hover;
  gboolean space_is_held;
  gboolean is_panning;
  double unspent_zoom; /* scrolling that has not added up to a whole level yet */
  int pinch_level;     /* when the pinch began */
};

G_DEFINE_FINAL_TYPE (KeepCanvasInput, keep_canvas_input, G_TYPE_OBJECT)

static guint hover_moved_signal;

static void
emit_hover_moved (KeepCanvasInput *self)
{
  g_signal_emit (self, hover_moved_signal, 0);
}

/* NULL while the pointer is elsewhere. */
const KeepPoint *
keep_canvas_input_get_hover (KeepCanvasInput *self)
{
  return self->has_pointer ? &self->hover : NULL;
}

static void
update_cursor (KeepCanvasInput *self)
{
  const char *name =
      self->space_is_held ? "grab" : keep_toolbox_get_tool_info (self->toolbox)->cursor;

  gtk_widget_set_cursor_from_name (self->widget, self->is_panning ? "grabbing" : name);
}

/* Works out what is under the pointer, after it or the camera has moved. */
static void
follow_pointer (KeepCanvasInput *self)
{
  KeepPoint before = self->hover;
  KeepPoint *now = &self->hover;

  now->view = keep_camera_get_view (keep_viewport_get_camera (self->viewport), 1);
  keep_camera_locate (keep_viewport_get_camera (self->viewport), self->pointer_x, self->pointer_y,
                      &now->x, &now->y);
  now->column = (gint64) floor (now->x);
  now->row = (gint64) floor (now->y);
  keep_toolbox_drag (self->toolbox, now);

  /* Redrawing costs as much as a frame of panning, so it waits until the pointer is over another
   * cell. */
  if (now->column != before.column || now->row != before.row)
    emit_hover_moved (self);
}

static void
move_pointer (KeepCanvasInput *self, double x, double y, gpointer controller)
{
  double dx = x - self->pointer_x;
  double dy = y - self->pointer_y;

  self->pointer_x = x;
  self->pointer_y = y;
  self->hover.modifiers = gtk_event_controller_get_current_event_state (controller);
  if (self->is_panning)
    keep_viewport_pan (self->viewport, -dx, -dy);
  else
    follow_pointer (self);
}

static void
on_enter (KeepCanvasInput *self, double x, double y, gpointer controller)
{
  self->has_pointer = TRUE;
  move_pointer (self, x, y, controller);
  emit_hover_moved (self);
}

static void
on_leave (KeepCanvasInput *self)
{
  self->has_pointer = FALSE;
  emit_hover_moved (self);
}

static void
on_drag_begin (KeepCanvasInput *self, double x, double y, GtkGestureSingle *gesture)
{
  guint button = gtk_gesture_single_get_current_button (gesture);

  gtk_widget_grab_focus (self->widget);
  if (!keep_viewport_is_framed (self->viewport))
    return;
  move_pointer (self, x, y, gesture);
  self->is_panning = button == GDK_BUTTON_MIDDLE || self->space_is_held;
  if (!self->is_panning && (button == GDK_BUTTON_PRIMARY || button == GDK_BUTTON_SECONDARY))
    keep_toolbox_press (self->toolbox, &self->hover, button == GDK_BUTTON_SECONDARY);
  update_cursor (self);
}

static void
on_drag_update (KeepCanvasInput *self, double dx, double dy, GtkGestureDrag *gesture)
{
  double x;
  double y;

  if (gtk_gesture_drag_get_start_point (gesture, &x, &y))
    move_pointer (self, x + dx, y + dy, gesture);
}

static void
on_drag_end (KeepCanvasInput *self)
{
  self->is_panning = FALSE;
  keep_toolbox_lift (self->toolbox);
  update_cursor (self);
  gtk_widget_queue_draw (self->widget);
}

static gboolean
on_scroll (KeepCanvasInput *self, double dx, double dy, GtkEventControllerScroll *controller)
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
      keep_viewport_zoom_at (self->viewport,
                             keep_viewport_get_camera (self->viewport)->level + (int) levels,
                             self->pointer_x, self->pointer_y);
      return GDK_EVENT_STOP;
    }
  if ((modifiers & GDK_SHIFT_MASK) != 0)
    keep_viewport_pan (self->viewport, (dx + dy) * step, 0);
  else
    keep_viewport_pan (self->viewport, dx * step, dy * step);
  return GDK_EVENT_STOP;
}

/* On a touch screen, the first finger of a pinch has begun a stroke, which is taken back. */
static void
on_pinch_begin (KeepCanvasInput *self)
{
  keep_toolbox_cancel (self->toolbox);
  self->pinch_level = keep_viewport_get_camera (self->viewport)->level;
}

static void
on_pinch (KeepCanvasInput *self, double scale, GtkGesture *gesture)
{
  double x;
  double y;

  /* Two levels double the scale. */
  if (scale > 0 && gtk_gesture_get_bounding_box_center (gesture, &x, &y))
    keep_viewport_zoom_at (self->viewport, self->pinch_level - (int) lround (2 * log2 (scale)), x,
                           y);
}

static void
hold_space (KeepCanvasInput *self, gboolean is_held)
{
  self->space_is_held = is_held;
  update_cursor (self);
}

static gboolean
on_key_pressed (KeepCanvasInput *self, guint key, guint code, GdkModifierType modifiers)
{
  int dx = (key == GDK_KEY_Right) - (key == GDK_KEY_Left);
  int dy = (key == GDK_KEY_Down) - (key == GDK_KEY_Up);
  int step = (modifiers & GDK_SHIFT_MASK) != 0 ? 4 * ARROW_STEP : ARROW_STEP;

  if (key == GDK_KEY_space)
    hold_space (self, TRUE);
  else if ((dx != 0 || dy != 0) && (modifiers & (GDK_CONTROL_MASK | GDK_ALT_MASK)) == 0)
    keep_viewport_pan (self->viewport, dx * step, dy * step);
  else
    return GDK_EVENT_PROPAGATE;
  return GDK_EVENT_STOP;
}

static void
on_key_released (KeepCanvasInput *self, guint key)
{
  if (key == GDK_KEY_space)
    hold_space (self, FALSE);
}

static void
on_focus_left (KeepCanvasInput *self)
{
  hold_space (self, FALSE);
}

static GtkEventController *
add_controller (KeepCanvasInput *self, gpointer controller)
{
  gtk_widget_add_controller (self->widget, controller);
  return controller;
}

static void
add_controllers (KeepCanvasInput *self)
{
  GtkEventController *motion = add_controller (self, gtk_event_controller_motion_new ());
  GtkEventController *drag = add_controller (self, gtk_gesture_drag_new ());
  GtkEventController *scroll = add_controller (
      self, gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES));
  GtkEventController *pinch = add_controller (self, gtk_gesture_zoom_new ());
  GtkEventController *keys = add_controller (self, gtk_event_controller_key_new ());
  GtkEventController *focus = add_controller (self, gtk_event_controller_focus_new ());

  gtk_gesture_single_set_button (GTK_GESTURE_SINGLE (drag), 0);
  g_signal_connect_object (motion, "enter", G_CALLBACK (on_enter), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (motion, "motion", G_CALLBACK (move_pointer), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (motion, "leave", G_CALLBACK (on_leave), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (drag, "drag-begin", G_CALLBACK (on_drag_begin), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (drag, "drag-update", G_CALLBACK (on_drag_update), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (drag, "drag-end", G_CALLBACK (on_drag_end), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (scroll, "scroll", G_CALLBACK (on_scroll), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (pinch, "begin", G_CALLBACK (on_pinch_begin), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (pinch, "scale-changed", G_CALLBACK (on_pinch), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (keys, "key-pressed", G_CALLBACK (on_key_pressed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (keys, "key-released", G_CALLBACK (on_key_released), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (focus, "leave", G_CALLBACK (on_focus_left), self, G_CONNECT_SWAPPED);
}

static void
keep_canvas_input_finalize (GObject *object)
{
  KeepCanvasInput *self = KEEP_CANVAS_INPUT (object);

  g_object_unref (self->viewport);
  g_object_unref (self->toolbox);
  G_OBJECT_CLASS (keep_canvas_input_parent_class)->finalize (object);
}

static void
keep_canvas_input_class_init (KeepCanvasInputClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = keep_canvas_input_finalize;
  /* The pointer has entered, left, or come to another cell. */
  hover_moved_signal = g_signal_new ("hover-moved", KEEP_TYPE_CANVAS_INPUT, G_SIGNAL_RUN_LAST, 0,
                                     NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
keep_canvas_input_init (KeepCanvasInput *self)
{
}

KeepCanvasInput *
keep_canvas_input_new (GtkWidget *widget, KeepViewport *viewport, KeepToolbox *toolbox)
{
  KeepCanvasInput *self = g_object_new (KEEP_TYPE_CANVAS_INPUT, NULL);

  self->widget = widget;
  self->viewport = g_object_ref (viewport);
  self->toolbox = g_object_ref (toolbox);
  g_signal_connect_object (viewport, "moved", G_CALLBACK (follow_pointer), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (toolbox, "notify::tool", G_CALLBACK (update_cursor), self,
                           G_CONNECT_SWAPPED);
  add_controllers (self);
  update_cursor (self);
  return self;
}
