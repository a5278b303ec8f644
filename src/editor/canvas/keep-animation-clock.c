/* The time by which a widget draws animated tiles. Only drawing sets its timer, so a widget that is
 * out of sight, or shows nothing that moves, is never woken. */

#include "config.h"

#include "canvas/keep-animation-clock.h"

struct _KeepAnimationClock
{
  GObject parent_instance;

  GtkWidget *widget; /* owns the clock */
  guint timer;
};

G_DEFINE_FINAL_TYPE (KeepAnimationClock, keep_animation_clock, G_TYPE_OBJECT)

static gboolean
is_running (KeepAnimationClock *self)
{
  return adw_get_enable_animations (self->widget);
}

/* In milliseconds. It stands at 0 while the system has animations turned off. */
guint32
keep_animation_clock_get_time (KeepAnimationClock *self)
{
  return is_running (self) ? (guint32) (g_get_monotonic_time () / G_TIME_SPAN_MILLISECOND) : 0;
}

static void
redraw (KeepAnimationClock *self)
{
  gtk_widget_queue_draw (self->widget);
}

static gboolean
on_timer (gpointer data)
{
  KeepAnimationClock *self = data;

  self->timer = 0;
  redraw (self);
  return G_SOURCE_REMOVE;
}

/* @time_left is in milliseconds; G_MAXUINT32 for never. */
void
keep_animation_clock_redraw_in (KeepAnimationClock *self, guint32 time_left)
{
  g_clear_handle_id (&self->timer, g_source_remove);
  if (time_left != G_MAXUINT32 && is_running (self))
    self->timer = g_timeout_add (time_left, on_timer, self);
}

static void
keep_animation_clock_finalize (GObject *object)
{
  g_clear_handle_id (&KEEP_ANIMATION_CLOCK (object)->timer, g_source_remove);
  G_OBJECT_CLASS (keep_animation_clock_parent_class)->finalize (object);
}

static void
keep_animation_clock_class_init (KeepAnimationClockClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = keep_animation_clock_finalize;
}

static void
keep_animation_clock_init (KeepAnimationClock *self)
{
}

KeepAnimationClock *
keep_animation_clock_new (GtkWidget *widget)
{
  KeepAnimationClock *self = g_object_new (KEEP_TYPE_ANIMATION_CLOCK, NULL);

  self->widget = widget;
  g_signal_connect_object (gtk_widget_get_settings (widget), "notify::gtk-enable-animations",
                           G_CALLBACK (redraw), self, G_CONNECT_SWAPPED);
  return self;
}
