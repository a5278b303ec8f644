/* The pointer and the keys on a canvas. They pan and zoom the viewport, or go to the toolbox. */

#include "config.h"

#include <math.h>

#include "canvas/keep-canvas-input.h"
#include "canvas/keep-cell-cursor.h"

/* In the interface's pixels. */
#define WHEEL_STEP 96
#define ARROW_STEP 64
#define TOUCHPAD_PER_LEVEL 40

/* How many times as far an arrow key goes with Shift. */
#define LEAP 8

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
  KeepCellCursor cursor;
  gboolean space_is_held;
  gboolean is_panning;
  double unspent_zoom; /* scrolling that has not added up to a whole level yet */
  int pinch_level;     /* when the pinch began */
};

G_DEFINE_FINAL_TYPE (KeepCanvasInput, keep_canvas_input, G_TYPE_OBJECT)

static guint hover_moved_signal;
static guint used_signal;

static void
emit_hover_moved (KeepCanvasInput *self)
{
  g_signal_emit (self, hover_moved_signal, 0);
  g_signal_emit (self, used_signal, 0);
}

/* The cell cursor while it is shown, or else the pointer; NULL while that is elsewhere. */
const KeepPoint *
keep_canvas_input_get_hover (KeepCanvasInput *self)
{
  if (self->cursor.is_shown)
    return &self->cursor.point;
  return self->has_pointer ? &self->hover : NULL;
}

static void
update_cursor (KeepCanvasInput *self)
{
  GdkCursor *old = gtk_widget_get_cursor (self->widget);
  const char *name = self->is_panning      ? "grabbing"
                     : self->space_is_held ? "grab"
                                           : keep_toolbox_get_cursor (self->toolbox, &self->hover);

  /* A drag keeps the shape that it began with. */
  if (!keep_toolbox_is_pressed (self->toolbox) &&
      (old == NULL || g_strcmp0 (gdk_cursor_get_name (old), name) != 0))
    gtk_widget_set_cursor_from_name (self->widget, name);
}

/* Works out what is under the pointer, after it or the camera has moved. */
static void
follow_pointer (KeepCanvasInput *self)
{
  KeepPoint before = self->hover;
  KeepPoint *now = &self->hover;

  *now = keep_viewport_locate (self->viewport, keep_toolbox_get_layer (self->toolbox),
                               self->pointer_x, self->pointer_y);
  now->modifiers = before.modifiers;
  if (self->cursor.is_shown)
    {
      self->cursor.point.view = now->view;
      self->cursor.point.room_view = now->room_view;
    }
  else
    keep_toolbox_drag (self->toolbox, now);
  update_cursor (self);

  /* Redrawing costs as much as a frame of panning, so it waits until the pointer is over another
   * cell. The tools for objects also go by half cells. */
  if (now->column != before.column || now->row != before.row ||
      (keep_toolbox_has_option (self->toolbox, KEEP_TOOL_IS_PASSING) &&
       (round (2 * now->x) != round (2 * before.x) || round (2 * now->y) != round (2 * before.y))))
    emit_hover_moved (self);
  else
    g_signal_emit (self, used_signal, 0);
}

/* The tools may have come to work on a layer that lies elsewhere. */
static void
follow_layer (KeepCanvasInput *self)
{
  KeepPoint now =
      keep_viewport_locate (self->viewport, keep_toolbox_get_layer (self->toolbox), 0, 0);

  if (!keep_toolbox_is_pressed (self->toolbox) && keep_viewport_is_framed (self->viewport) &&
      (now.view.x != self->hover.view.x || now.view.y != self->hover.view.y))
    follow_pointer (self);
}

/* The pointer takes over from the cell cursor, which comes back where the pointer is. */
static void
hide_cell_cursor (KeepCanvasInput *self)
{
  gboolean was_shown = self->cursor.is_shown;

  keep_cell_cursor_hide (&self->cursor, self->has_pointer ? &self->hover : NULL);
  if (was_shown)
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
  if ((dx != 0 || dy != 0) && !keep_cell_cursor_is_down (&self->cursor))
    hide_cell_cursor (self);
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
  self->cursor.has_place &= self->cursor.is_shown;
  emit_hover_moved (self);
}

static void
on_drag_begin (KeepCanvasInput *self, double x, double y, GtkGestureSingle *gesture)
{
  guint button = gtk_gesture_single_get_current_button (gesture);

  gtk_widget_grab_focus (self->widget);
  if (!keep_viewport_is_framed (self->viewport))
    return;
  /* Space was pressed to pan, and not to paint. */
  if (self->space_is_held && keep_cell_cursor_is_down (&self->cursor))
    keep_toolbox_cancel (self->toolbox);
  move_pointer (self, x, y, gesture);
  hide_cell_cursor (self);
  self->is_panning = button == GDK_BUTTON_MIDDLE || self->space_is_held;
  if (!self->is_panning && (button == GDK_BUTTON_PRIMARY || button == GDK_BUTTON_SECONDARY))
    keep_toolbox_press (self->toolbox, &self->hover, button == GDK_BUTTON_SECONDARY);
  update_cursor (self);
  g_signal_emit (self, used_signal, 0);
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
  follow_layer (self);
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

/* Ctrl pans. Otherwise the selection moves or, without one or with Alt, the cell cursor. */
static void
on_arrow (KeepCanvasInput *self, gint64 dx, gint64 dy, GdkModifierType modifiers)
{
  gint64 steps = (modifiers & GDK_SHIFT_MASK) != 0 ? LEAP : 1;

  if ((modifiers & GDK_CONTROL_MASK) != 0)
    {
      keep_viewport_pan (self->viewport, (double) (dx * steps * ARROW_STEP),
                         (double) (dy * steps * ARROW_STEP));
      return;
    }
  if ((modifiers & GDK_ALT_MASK) != 0 ||
      !keep_toolbox_nudge (self->toolbox, dx * steps, dy * steps) || self->cursor.is_shown)
    keep_cell_cursor_move (&self->cursor, dx * steps, dy * steps);
}

/* Without the cell cursor, the menu is about the selection and not about where the pointer rests.
 */
static void
on_menu_key (KeepCanvasInput *self)
{
  gboolean was_shown = self->cursor.is_shown;

  if (keep_toolbox_is_pressed (self->toolbox))
    return;
  keep_cell_cursor_show (&self->cursor);
  keep_toolbox_ask_for_menu (self->toolbox, &self->cursor.point,
                             was_shown && keep_selection_count (keep_document_get_selection (
                                              keep_toolbox_get_document (self->toolbox))) == 0);
}

static gboolean
on_key_pressed (KeepCanvasInput *self, guint key, guint code, GdkModifierType modifiers)
{
  int dx = (key == GDK_KEY_Right || key == GDK_KEY_KP_Right) -
           (key == GDK_KEY_Left || key == GDK_KEY_KP_Left);
  int dy =
      (key == GDK_KEY_Down || key == GDK_KEY_KP_Down) - (key == GDK_KEY_Up || key == GDK_KEY_KP_Up);
  gboolean is_enter = key == GDK_KEY_Return || key == GDK_KEY_KP_Enter;

  if (!gtk_widget_has_focus (self->widget) || !keep_viewport_is_framed (self->viewport))
    return GDK_EVENT_PROPAGATE;
  if (key == GDK_KEY_space)
    {
      if (self->cursor.is_shown && !self->space_is_held)
        keep_cell_cursor_toggle (&self->cursor, modifiers);
      hold_space (self, TRUE);
    }
  /* The keys must not carry on a drag of the pointer. */
  else if (keep_toolbox_is_pressed (self->toolbox) && !self->cursor.is_shown &&
           (modifiers & GDK_CONTROL_MASK) == 0)
    return dx != 0 || dy != 0;
  else if (dx != 0 || dy != 0)
    on_arrow (self, dx, dy, modifiers);
  else if (is_enter && self->cursor.is_shown)
    keep_cell_cursor_click (&self->cursor, modifiers);
  else if (is_enter && !keep_toolbox_is_pressed (self->toolbox))
    keep_cell_cursor_show (&self->cursor);
  else if (key == GDK_KEY_Menu || (key == GDK_KEY_F10 && (modifiers & GDK_SHIFT_MASK) != 0))
    on_menu_key (self);
  else
    return GDK_EVENT_PROPAGATE;
  emit_hover_moved (self);
  return GDK_EVENT_STOP;
}

/* A tap on Space leaves the cell cursor down until the next. Held, it is down while it is held. */
static void
on_key_released (KeepCanvasInput *self, guint key, guint code, GdkModifierType modifiers)
{
  if (key != GDK_KEY_space)
    return;
  if (self->space_is_held && keep_cell_cursor_is_down (&self->cursor) && self->cursor.has_moved)
    {
      keep_cell_cursor_toggle (&self->cursor, modifiers);
      emit_hover_moved (self);
    }
  hold_space (self, FALSE);
}

static void
on_focus_left (KeepCanvasInput *self)
{
  hold_space (self, FALSE);
  keep_cell_cursor_hide (&self->cursor, NULL);
  emit_hover_moved (self);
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
  /* It has moved by any distance, or a button or a key has been pressed. */
  used_signal = g_signal_new ("used", KEEP_TYPE_CANVAS_INPUT, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                              NULL, G_TYPE_NONE, 0);
}

static void
keep_canvas_input_init (KeepCanvasInput *self)
{
}

KeepCanvasInput *
keep_canvas_input_new (GtkWidget *widget, KeepViewport *viewport, KeepToolbox *toolbox)
{
  static const char *const changes[] = { "layer-changed", "selection-changed", "settled" };
  KeepCanvasInput *self = g_object_new (KEEP_TYPE_CANVAS_INPUT, NULL);

  self->widget = widget;
  self->viewport = g_object_ref (viewport);
  self->toolbox = g_object_ref (toolbox);
  self->cursor = (KeepCellCursor){ viewport, toolbox };
  g_signal_connect_object (viewport, "moved", G_CALLBACK (follow_pointer), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (toolbox, "notify::tool", G_CALLBACK (update_cursor), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (toolbox, "notify::tool", G_CALLBACK (follow_layer), self,
                           G_CONNECT_SWAPPED);
  for (gsize i = 0; i < G_N_ELEMENTS (changes); i++)
    g_signal_connect_object (keep_toolbox_get_document (toolbox), changes[i],
                             G_CALLBACK (follow_layer), self, G_CONNECT_SWAPPED);
  add_controllers (self);
  update_cursor (self);
  return self;
}
