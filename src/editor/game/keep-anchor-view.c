/* A sprite's picture, with a mark on its anchor that a click or a drag moves. */

#include "config.h"

#include <math.h>

#include "game/keep-anchor-view.h"
#include "widgets/keep-widgets.h"

#define HEIGHT 160
#define MARGIN 12
/* The anchor snaps to this many parts of a side. */
#define N_STOPS 16

struct _KeepAnchorView
{
  GtkDrawingArea parent_instance;

  cairo_surface_t *picture; /* may be NULL */
  double x;
  double y;
};

G_DEFINE_FINAL_TYPE (KeepAnchorView, keep_anchor_view, GTK_TYPE_DRAWING_AREA)

/* Takes @picture. */
void
keep_anchor_view_show (KeepAnchorView *self, cairo_surface_t *picture, KeepJson anchor)
{
  g_clear_pointer (&self->picture, cairo_surface_destroy);
  self->picture = picture;
  self->x = self->y = 0.5;
  keep_json_get_double (keep_json_member (anchor, "x"), &self->x);
  keep_json_get_double (keep_json_member (anchor, "y"), &self->y);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static KeepBox
place_picture (KeepAnchorView *self)
{
  double room = gtk_widget_get_width (GTK_WIDGET (self));
  double width = cairo_image_surface_get_width (self->picture);
  double height = cairo_image_surface_get_height (self->picture);
  double scale = fmin (fmax (room - 2 * MARGIN, 1) / width, (HEIGHT - 2 * MARGIN) / height);

  scale = scale >= 1 ? floor (scale) : scale;
  return (KeepBox){ floor ((room - width * scale) / 2), floor ((HEIGHT - height * scale) / 2),
                    width * scale, height * scale };
}

static void
draw (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  KeepAnchorView *self = KEEP_ANCHOR_VIEW (area);
  KeepBox box;
  double scale;

  if (self->picture == NULL)
    return;
  box = place_picture (self);
  scale = box.width / cairo_image_surface_get_width (self->picture);
  cairo_translate (cr, box.x, box.y);
  cairo_rectangle (cr, 0, 0, box.width, box.height);
  cairo_set_source_rgba (cr, 0.5, 0.5, 0.5, 0.18);
  cairo_fill (cr);

  cairo_save (cr);
  cairo_scale (cr, scale, scale);
  cairo_set_source_surface (cr, self->picture, 0, 0);
  cairo_pattern_set_filter (cairo_get_source (cr), CAIRO_FILTER_NEAREST);
  cairo_paint (cr);
  cairo_restore (cr);

  cairo_arc (cr, self->x * box.width, self->y * box.height, 6, 0, 2 * G_PI);
  cairo_set_source_rgb (cr, 0.21, 0.52, 0.89);
  cairo_fill_preserve (cr);
  cairo_set_source_rgb (cr, 1, 1, 1);
  cairo_stroke (cr);
}

static double
snap (double share)
{
  return round (CLAMP (share, 0, 1) * N_STOPS) / N_STOPS;
}

static void
on_dragged (KeepAnchorView *self, double dx, double dy, GtkGestureDrag *gesture)
{
  KeepBox box;
  double x = 0;
  double y = 0;

  if (self->picture == NULL)
    return;
  box = place_picture (self);
  gtk_gesture_drag_get_start_point (gesture, &x, &y);
  self->x = snap ((x + dx - box.x) / box.width);
  self->y = snap ((y + dy - box.y) / box.height);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
on_drag_ended (KeepAnchorView *self, double dx, double dy, GtkGestureDrag *gesture)
{
  char x[G_ASCII_DTOSTR_BUF_SIZE];
  char y[G_ASCII_DTOSTR_BUF_SIZE];
  g_autofree char *json = NULL;

  if (self->picture == NULL)
    return;
  on_dragged (self, dx, dy, gesture);
  json = g_strdup_printf ("{\"x\":%s,\"y\":%s}", g_ascii_dtostr (x, sizeof x, self->x),
                          g_ascii_dtostr (y, sizeof y, self->y));
  g_signal_emit_by_name (self, "moved", json);
}

static void
keep_anchor_view_finalize (GObject *object)
{
  g_clear_pointer (&KEEP_ANCHOR_VIEW (object)->picture, cairo_surface_destroy);
  G_OBJECT_CLASS (keep_anchor_view_parent_class)->finalize (object);
}

static void
keep_anchor_view_class_init (KeepAnchorViewClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = keep_anchor_view_finalize;
  gtk_widget_class_set_accessible_role (GTK_WIDGET_CLASS (klass), GTK_ACCESSIBLE_ROLE_IMG);
  /* (char *json) The user has moved the anchor there. */
  keep_add_signal (KEEP_TYPE_ANCHOR_VIEW, "moved", G_TYPE_STRING);
}

static void
keep_anchor_view_init (KeepAnchorView *self)
{
  GtkGesture *drag = gtk_gesture_drag_new ();

  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (on_dragged), self);
  g_signal_connect_swapped (drag, "drag-end", G_CALLBACK (on_drag_ended), self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (drag));
  gtk_drawing_area_set_content_height (GTK_DRAWING_AREA (self), HEIGHT);
  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (self), draw, NULL, NULL);
  gtk_widget_set_cursor_from_name (GTK_WIDGET (self), "crosshair");
  keep_set_accessible_label (self, _ ("Anchor"));
}
