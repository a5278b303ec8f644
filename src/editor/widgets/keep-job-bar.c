/* The progress of long work, and the button that cancels it. */

#include "config.h"

#include "widgets/keep-job-bar.h"

/* In milliseconds. Work that ends before the first tick never shows. */
#define TICK 200

struct _KeepJobBar
{
  AdwBin parent_instance;

  GtkLabel *title;
  GtkProgressBar *bar;

  KeepProgress *progress;
  guint timer;
};

G_DEFINE_FINAL_TYPE (KeepJobBar, keep_job_bar, ADW_TYPE_BIN)

static gboolean
on_tick (gpointer data)
{
  KeepJobBar *self = data;

  gtk_progress_bar_set_fraction (self->bar, keep_progress_get_fraction (self->progress));
  gtk_widget_set_visible (GTK_WIDGET (self), TRUE);
  return G_SOURCE_CONTINUE;
}

static void
on_cancel (KeepJobBar *self)
{
  g_cancellable_cancel (G_CANCELLABLE (self->progress));
}

void
keep_job_bar_hide (KeepJobBar *self)
{
  g_clear_handle_id (&self->timer, g_source_remove);
  g_clear_object (&self->progress);
  gtk_widget_set_visible (GTK_WIDGET (self), FALSE);
}

void
keep_job_bar_show (KeepJobBar *self, const char *title, KeepProgress *progress)
{
  keep_job_bar_hide (self);
  gtk_label_set_text (self->title, title);
  self->progress = g_object_ref (progress);
  self->timer = g_timeout_add (TICK, on_tick, self);
}

static void
keep_job_bar_dispose (GObject *object)
{
  keep_job_bar_hide (KEEP_JOB_BAR (object));
  G_OBJECT_CLASS (keep_job_bar_parent_class)->dispose (object);
}

static void
keep_job_bar_class_init (KeepJobBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = keep_job_bar_dispose;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               KEEP_RESOURCE ("widgets/keep-job-bar.ui"));
  gtk_widget_class_bind_template_child (widget_class, KeepJobBar, title);
  gtk_widget_class_bind_template_child (widget_class, KeepJobBar, bar);
  gtk_widget_class_bind_template_callback (widget_class, on_cancel);
}

static void
keep_job_bar_init (KeepJobBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
