/* A room's activity as bars, with its gaps, its backups, and a line at the moment that is shown. It
 * only asks for another moment, and is told which one holds. */

#include "config.h"

#include <math.h>

#include "document/keep-past.h"
#include "timeline/keep-histogram.h"

/* In the interface's pixels. The backups have a strip over the bars, and the times one below. */
#define BACKUP_STRIP 14
#define TIME_STRIP 16
#define MARK_RADIUS 5
#define MARGIN 8
#define HATCH_SPACING 6
#define LEAST_GAP_WIDTH 4

#define BARS_PER_PAGE 10

struct _KeepHistogram
{
  GtkWidget parent_instance;

  const KeepActivity *activity; /* NULL while there is nothing to show */
  GPtrArray *backups;
  gint64 whole_since;
  gint64 moment;
  gboolean is_scrubbing;
};

G_DEFINE_FINAL_TYPE (KeepHistogram, keep_histogram, GTK_TYPE_WIDGET)

static double
get_length (KeepHistogram *self)
{
  return MAX (1, gtk_widget_get_width (GTK_WIDGET (self)) - 2 * MARGIN);
}

/* A time outside the period lies at that end. */
static double
locate (KeepHistogram *self, gint64 at)
{
  KeepPeriod period = self->activity->period;

  return MARGIN + get_length (self) *
                      (double) (CLAMP (at, period.since, period.until) - period.since) /
                      (double) MAX (1, period.until - period.since);
}

static gint64
find_time (KeepHistogram *self, double x)
{
  KeepPeriod period = self->activity->period;
  double share = (x - MARGIN) / get_length (self);

  return period.since + (gint64) (CLAMP (share, 0, 1) * (double) (period.until - period.since));
}

static gint64
get_backup_time (const KeepBackup *backup)
{
  return backup->written / G_TIME_SPAN_MILLISECOND;
}

/* The one whose mark is nearest to a pixel, if that is on it; else NULL. */
static const KeepBackup *
find_backup (KeepHistogram *self, double x, double y)
{
  const KeepBackup *nearest = NULL;
  double least = MARK_RADIUS + 2;

  for (guint i = 0; y < BACKUP_STRIP && i < self->backups->len; i++)
    {
      double distance = fabs (locate (self, get_backup_time (self->backups->pdata[i])) - x);

      if (distance < least)
        {
          least = distance;
          nearest = self->backups->pdata[i];
        }
    }
  return nearest;
}

static void
set_color (KeepHistogram *self, cairo_t *cr, const char *name, double alpha)
{
  GdkRGBA color = { 0 };

  gtk_style_context_lookup_color (gtk_widget_get_style_context (GTK_WIDGET (self)), name, &color);
  cairo_set_source_rgba (cr, color.red, color.green, color.blue, color.alpha * alpha);
}

/* By the square root, so that a few changes still show beside a flood fill. */
static void
draw_bars (KeepHistogram *self, cairo_t *cr, double bottom)
{
  const KeepActivityBar *bars = self->activity->bars;
  double width = get_length (self) / KEEP_N_ACTIVITY_BARS;
  guint64 most = 1;

  for (guint i = 0; i < KEEP_N_ACTIVITY_BARS; i++)
    most = MAX (most, bars[i].n_changes);
  for (guint i = 0; i < KEEP_N_ACTIVITY_BARS; i++)
    if (bars[i].n_changes > 0)
      {
        double height =
            3 + (bottom - BACKUP_STRIP - 3) * sqrt ((double) bars[i].n_changes / (double) most);

        set_color (self, cr, bars[i].latest <= self->moment ? "accent_color" : "window_fg_color",
                   bars[i].latest <= self->moment ? 1 : 0.3);
        cairo_rectangle (cr, round (MARGIN + i * width), round (bottom - height),
                         fmax (2, floor (width) - 1), round (height));
        cairo_fill (cr);
      }
}

static void
draw_gap (KeepHistogram *self, cairo_t *cr, KeepPeriod gap, double bottom)
{
  double left = locate (self, gap.since);
  double width = fmax (LEAST_GAP_WIDTH, locate (self, gap.until) - left);
  int height = (int) bottom - BACKUP_STRIP;

  cairo_save (cr);
  cairo_rectangle (cr, left, BACKUP_STRIP, width, height);
  cairo_clip (cr);
  set_color (self, cr, "warning_color", 0.8);
  for (int x = -height; x < width; x += HATCH_SPACING)
    {
      cairo_move_to (cr, left + x, bottom);
      cairo_rel_line_to (cr, height, -height);
    }
  cairo_stroke (cr);
  cairo_restore (cr);
}

static void
draw_backup (cairo_t *cr, double x)
{
  cairo_move_to (cr, round (x) - MARK_RADIUS, BACKUP_STRIP / 2.0);
  cairo_rel_line_to (cr, MARK_RADIUS, -MARK_RADIUS);
  cairo_rel_line_to (cr, MARK_RADIUS, MARK_RADIUS);
  cairo_rel_line_to (cr, -MARK_RADIUS, MARK_RADIUS);
  cairo_fill (cr);
}

static void
draw_time (KeepHistogram *self, cairo_t *cr, gint64 at, PangoAlignment alignment, double top)
{
  g_autofree char *time = keep_journal_time_format_local (at);
  g_autofree char *markup = g_markup_printf_escaped ("<small>%s</small>", time);
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (GTK_WIDGET (self), NULL);

  pango_layout_set_markup (layout, markup, -1);
  pango_layout_set_width (layout, (int) get_length (self) * PANGO_SCALE);
  pango_layout_set_auto_dir (layout, FALSE);
  pango_layout_set_alignment (layout, alignment);
  cairo_move_to (cr, MARGIN, top);
  pango_cairo_show_layout (cr, layout);
}

static void
keep_histogram_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  KeepHistogram *self = KEEP_HISTOGRAM (widget);
  double bottom = gtk_widget_get_height (widget) - TIME_STRIP;
  cairo_t *cr;

  if (self->activity == NULL)
    return;
  cr = gtk_snapshot_append_cairo (snapshot,
                                  &GRAPHENE_RECT_INIT (0, 0, (float) gtk_widget_get_width (widget),
                                                       (float) gtk_widget_get_height (widget)));
  set_color (self, cr, "window_fg_color", 0.07);
  cairo_rectangle (cr, locate (self, self->whole_since), BACKUP_STRIP,
                   MARGIN + get_length (self) - locate (self, self->whole_since),
                   bottom - BACKUP_STRIP);
  cairo_fill (cr);
  for (guint i = 0; i < self->activity->gaps->len; i++)
    draw_gap (self, cr, g_array_index (self->activity->gaps, KeepPeriod, i), bottom);
  draw_bars (self, cr, bottom);

  set_color (self, cr, "window_fg_color", 0.75);
  for (guint i = 0; i < self->backups->len; i++)
    draw_backup (cr, locate (self, get_backup_time (self->backups->pdata[i])));
  draw_time (self, cr, self->activity->period.since, PANGO_ALIGN_LEFT, bottom + 1);
  draw_time (self, cr, self->activity->period.until, PANGO_ALIGN_RIGHT, bottom + 1);

  set_color (self, cr, "window_fg_color", 1.25);
  cairo_rectangle (cr, round (locate (self, self->moment)) - 1, BACKUP_STRIP, 2,
                   bottom - BACKUP_STRIP);
  cairo_arc (cr, round (locate (self, self->moment)), (BACKUP_STRIP + bottom) / 2, MARK_RADIUS, 0,
             2 * G_PI);
  cairo_fill (cr);
  cairo_destroy (cr);
}

static char *
describe_place (KeepHistogram *self, double x, double y)
{
  const KeepBackup *backup = find_backup (self, x, y);
  gint64 at = backup != NULL ? get_backup_time (backup) : find_time (self, x);
  g_autofree char *time = keep_journal_time_format_local (at);
  gulong count = self->activity->bars[keep_activity_find_bar (self->activity, at)].n_changes;

  if (backup != NULL)
    return g_strdup_printf (_ ("Compare with the backup of %s"), time);
  for (guint i = 0; i < self->activity->gaps->len; i++)
    {
      KeepPeriod gap = g_array_index (self->activity->gaps, KeepPeriod, i);

      if (x >= locate (self, gap.since) && x <= locate (self, gap.until) + LEAST_GAP_WIDTH)
        return g_strdup_printf (_ ("%s: a gap, where the journal lacks changes"), time);
    }
  if (at < self->whole_since)
    return g_strdup_printf (_ ("%s: only a backup can show the room as it was then"), time);
  return g_strdup_printf (ngettext ("%s: %'lu change", "%s: %'lu changes", count), time, count);
}

static gboolean
keep_histogram_query_tooltip (GtkWidget *widget, int x, int y, gboolean by_key, GtkTooltip *tooltip)
{
  KeepHistogram *self = KEEP_HISTOGRAM (widget);
  g_autofree char *text =
      self->activity != NULL && !by_key && !self->is_scrubbing ? describe_place (self, x, y) : NULL;

  gtk_tooltip_set_text (tooltip, text);
  return text != NULL;
}

static void
scrub_to (KeepHistogram *self, gint64 at)
{
  g_signal_emit_by_name (self, "scrubbed",
                         CLAMP (at, self->activity->period.since, self->activity->period.until));
}

static void
on_drag_update (KeepHistogram *self, double dx, double dy, GtkGestureDrag *drag)
{
  double x;

  if (self->is_scrubbing && self->activity != NULL &&
      gtk_gesture_drag_get_start_point (drag, &x, NULL))
    scrub_to (self, find_time (self, x + dx));
}

static void
on_drag_begin (KeepHistogram *self, double x, double y, GtkGestureDrag *drag)
{
  const KeepBackup *backup = self->activity != NULL ? find_backup (self, x, y) : NULL;

  gtk_widget_grab_focus (GTK_WIDGET (self));
  self->is_scrubbing = backup == NULL;
  if (backup != NULL)
    g_signal_emit_by_name (self, "backup-chosen", backup);
  on_drag_update (self, 0, 0, drag);
}

static void
on_drag_end (KeepHistogram *self)
{
  self->is_scrubbing = FALSE;
}

static gboolean
on_key_pressed (KeepHistogram *self, guint key)
{
  static const struct
  {
    guint key;
    int n_bars;
  } keys[] = {
    { GDK_KEY_Left, -1 },
    { GDK_KEY_Right, 1 },
    { GDK_KEY_Page_Up, -BARS_PER_PAGE },
    { GDK_KEY_Page_Down, BARS_PER_PAGE },
    { GDK_KEY_Home, -KEEP_N_ACTIVITY_BARS },
    { GDK_KEY_End, KEEP_N_ACTIVITY_BARS },
  };

  for (gsize i = 0; self->activity != NULL && i < G_N_ELEMENTS (keys); i++)
    if (keys[i].key == key)
      {
        KeepPeriod period = self->activity->period;
        gint64 bar = (period.until - period.since) / KEEP_N_ACTIVITY_BARS + 1;

        scrub_to (self, MIN (self->moment, period.until) + keys[i].n_bars * bar);
        return GDK_EVENT_STOP;
      }
  return GDK_EVENT_PROPAGATE;
}

/* @activity and @backups are borrowed until the next call. Both are NULL to show nothing. */
void
keep_histogram_show (KeepHistogram *self,
                     const KeepActivity *activity,
                     GPtrArray *backups,
                     gint64 whole_since)
{
  self->activity = activity;
  self->backups = backups;
  self->whole_since = whole_since;
  keep_histogram_set_moment (self, self->moment);
}

void
keep_histogram_set_moment (KeepHistogram *self, gint64 at)
{
  g_autofree char *time = at != KEEP_PRESENT ? keep_journal_time_format_local (at) : NULL;

  self->moment = at;
  gtk_accessible_update_property (
      GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_VALUE_MIN, 0.0,
      GTK_ACCESSIBLE_PROPERTY_VALUE_MAX, KEEP_N_ACTIVITY_BARS - 1.0,
      GTK_ACCESSIBLE_PROPERTY_VALUE_NOW,
      self->activity != NULL ? (double) keep_activity_find_bar (self->activity, at) : 0.0,
      GTK_ACCESSIBLE_PROPERTY_VALUE_TEXT, time != NULL ? time : _ ("The present"), -1);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
keep_histogram_class_init (KeepHistogramClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  widget_class->snapshot = keep_histogram_snapshot;
  widget_class->query_tooltip = keep_histogram_query_tooltip;
  gtk_widget_class_set_css_name (widget_class, "histogram");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_SLIDER);
  /* (gint64) The user wants to see this moment. */
  keep_add_signal (KEEP_TYPE_HISTOGRAM, "scrubbed", G_TYPE_INT64);
  /* (KeepBackup *) The user has clicked its mark. */
  keep_add_signal (KEEP_TYPE_HISTOGRAM, "backup-chosen", G_TYPE_POINTER);
}

static void
keep_histogram_init (KeepHistogram *self)
{
  GtkGesture *drag = gtk_gesture_drag_new ();
  GtkEventController *keys = gtk_event_controller_key_new ();

  self->moment = KEEP_PRESENT;
  g_object_set (self, "focusable", TRUE, "has-tooltip", TRUE, NULL);
  g_signal_connect_swapped (drag, "drag-begin", G_CALLBACK (on_drag_begin), self);
  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (on_drag_update), self);
  g_signal_connect_swapped (drag, "drag-end", G_CALLBACK (on_drag_end), self);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key_pressed), self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (drag));
  gtk_widget_add_controller (GTK_WIDGET (self), keys);
}
