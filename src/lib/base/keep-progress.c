#include "config.h"

#include "base/keep-error-private.h"
#include "base/keep-progress.h"

/**
 * KeepProgress:
 *
 * A [class@Gio.Cancellable] that also tells how far its job has come. Any thread may watch or
 * cancel it. Every function that takes one also accepts %NULL.
 */
struct _KeepProgress
{
  GCancellable parent_instance;

  double stage_from;
  double stage_to;
  int percent;
};

G_DEFINE_FINAL_TYPE (KeepProgress, keep_progress, G_TYPE_CANCELLABLE)

static guint advanced_signal;

static void
keep_progress_class_init (KeepProgressClass *klass)
{
  /**
   * KeepProgress::advanced:
   * @self: the progress
   *
   * Emitted for each new percentage, on the thread that does the work.
   */
  advanced_signal = g_signal_new ("advanced", KEEP_TYPE_PROGRESS, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 0);
}

static void
keep_progress_init (KeepProgress *self)
{
  self->stage_to = 1;
}

/**
 * keep_progress_new:
 *
 * Makes a progress for one job.
 *
 * Returns: (transfer full): a progress at 0
 */
KeepProgress *
keep_progress_new (void)
{
  return g_object_new (KEEP_TYPE_PROGRESS, NULL);
}

/**
 * keep_progress_get_fraction:
 * @self: a progress
 *
 * Tells how far the job has come. Any thread may ask.
 *
 * Returns: a number from 0 to 1
 */
double
keep_progress_get_fraction (KeepProgress *self)
{
  g_return_val_if_fail (KEEP_IS_PROGRESS (self), 0);

  return g_atomic_int_get (&self->percent) / 100.0;
}

/**
 * keep_progress_set_stage:
 * @self: (nullable):
 *
 * Maps the next reports onto a part of the whole job.
 */
void
keep_progress_set_stage (KeepProgress *self, double from, double to)
{
  if (self == NULL)
    return;
  self->stage_from = from;
  self->stage_to = to;
}

/**
 * keep_progress_report:
 * @self: (nullable):
 * @fraction: how much of the current stage is done
 *
 * Returns: %FALSE if the job was cancelled
 */
gboolean
keep_progress_report (KeepProgress *self, double fraction, GError **error)
{
  int percent;

  if (self == NULL)
    return TRUE;

  fraction = self->stage_from + fraction * (self->stage_to - self->stage_from);
  /* A job with nothing to do reports 0 / 0, which is no number. */
  percent = fraction > 0 ? (int) (100 * MIN (fraction, 1)) : 0;
  if (percent != g_atomic_int_get (&self->percent))
    {
      g_atomic_int_set (&self->percent, percent);
      g_signal_emit (self, advanced_signal, 0);
    }

  if (!g_cancellable_is_cancelled (G_CANCELLABLE (self)))
    return TRUE;
  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_CANCELLED, _ ("Cancelled"));
  return FALSE;
}
