/* The histogram of the room's journal, with the buttons that step through it and play it. It reads
 * only while it is in sight. */

#include "config.h"

#include "document/keep-compare-edits.h"
#include "document/keep-document-past.h"
#include "document/keep-journal-follower.h"
#include "timeline/keep-histogram.h"
#include "timeline/keep-timeline.h"
#include "widgets/keep-drop-down.h"
#include "widgets/keep-widgets.h"

/* In milliseconds. Playing takes about PLAY_TIME, unless its steps would then be too slow. */
#define PLAY_TIME 12000
#define SLOWEST_STEP 700
#define MINUTE (G_GINT64_CONSTANT (60) * 1000)

/* The share of the whole journal that is left free at each end, as a divisor. */
#define MARGIN_DIVISOR 30

struct _KeepTimeline
{
  KeepPanel parent_instance;

  KeepHistogram *histogram;
  GtkLabel *note;
  GtkWidget *transport;
  GtkButton *play;
  GtkDropDown *span;

  KeepJournalFollower *follower; /* NULL while out of sight */
  KeepActivity *activity;
  GPtrArray *backups;
  KeepJournalExtent extent;
  guint play_source;
};

G_DEFINE_FINAL_TYPE (KeepTimeline, keep_timeline, KEEP_TYPE_PANEL)

static KeepJournal *
get_journal (KeepTimeline *self)
{
  return self->follower != NULL ? keep_journal_follower_get_journal (self->follower) : NULL;
}

static gint64
get_moment (KeepTimeline *self)
{
  return keep_document_get_moment (keep_panel_get_document (self));
}

/* Nothing has changed since the journal's end, so that is the present. */
static void
go_to (KeepTimeline *self, gint64 at)
{
  at = MAX (at, self->extent.whole_since);
  keep_document_show_moment (keep_panel_get_document (self),
                             at < self->extent.end ? at : KEEP_PRESENT);
}

static void
show_playing (KeepTimeline *self)
{
  const char *label = self->play_source != 0 ? _ ("Pause") : _ ("Play the History");

  gtk_button_set_icon_name (self->play, self->play_source != 0 ? "media-playback-pause-symbolic"
                                                               : "media-playback-start-symbolic");
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->play), label);
  keep_set_accessible_label (self->play, label);
}

static void
stop_playing (KeepTimeline *self)
{
  if (self->play_source == 0)
    return;
  g_clear_handle_id (&self->play_source, g_source_remove);
  show_playing (self);
}

/* @note is shown in place of a histogram; NULL once there is one. */
static void
show_activity (KeepTimeline *self, const char *note)
{
  if (note != NULL)
    {
      stop_playing (self);
      g_clear_pointer (&self->activity, keep_activity_free);
    }
  keep_histogram_show (self->histogram, self->activity, self->backups, self->extent.whole_since);
  gtk_label_set_text (self->note, note);
  gtk_widget_set_visible (GTK_WIDGET (self->note), note != NULL);
  gtk_widget_set_sensitive (self->transport, note == NULL);
}

typedef struct
{
  KeepJournal *journal;
  char *path;
  KeepProfile *profile;
  gint64 length; /* of the period; 0 for the whole journal */
  gint64 middle;
  KeepActivity *activity; /* NULL if the journal has no change */
  GPtrArray *backups;
} Count;

static KeepPeriod
choose_period (const Count *count, gint64 first_change)
{
  const KeepJournalExtent *extent = keep_journal_get_extent (count->journal);
  gint64 end = MAX (MAX (extent->end, extent->whole_since), first_change);
  gint64 length = count->length != 0 ? count->length : end - first_change;
  gint64 margin = MAX (length / MARGIN_DIVISOR, 1);
  gint64 until = MIN (count->middle, end + margin - length / 2) + length / 2;

  return count->length != 0 ? (KeepPeriod){ until - length, until }
                            : (KeepPeriod){ first_change - margin, end + margin };
}

static gboolean
count_changes (gpointer data, KeepProgress *progress, GError **error)
{
  Count *count = data;
  gint64 first_change = -1;

  if (!keep_journal_find_step (count->journal, TRUE, &first_change, progress, error))
    return FALSE;
  if (first_change < 0)
    return TRUE;
  count->backups = keep_list_backups (count->path, count->profile);
  count->activity =
      keep_activity_new (count->journal, choose_period (count, first_change), progress, error);
  return count->activity != NULL;
}

static void
on_counted (gpointer owner, gpointer data, const GError *error)
{
  KeepTimeline *self = owner;
  Count *count = data;

  g_clear_pointer (&self->activity, keep_activity_free);
  g_clear_pointer (&self->backups, g_ptr_array_unref);
  self->activity = g_steal_pointer (&count->activity);
  self->backups = g_steal_pointer (&count->backups);
  self->extent = *keep_journal_get_extent (count->journal);
  if (error != NULL)
    show_activity (self, error->message);
  else
    show_activity (self, self->activity == NULL ? _ ("The journal has no changes yet") : NULL);
}

static void
free_count (gpointer data)
{
  Count *count = data;

  g_clear_pointer (&count->activity, keep_activity_free);
  g_clear_pointer (&count->backups, g_ptr_array_unref);
  keep_journal_unref (count->journal);
  g_object_unref (count->profile);
  g_free (count->path);
  g_free (count);
}

static const KeepJobClass count_job = { count_changes, on_counted, free_count };

/* In the order of the drop-down. A part of the journal lies around the moment that is shown. */
static void
start_count (KeepTimeline *self)
{
  static const gint64 minutes[] = { 0, 10080, 1440, 60, 5 };
  Count count = { get_journal (self) };

  if (count.journal == NULL)
    return;
  keep_journal_ref (count.journal);
  count.path = g_strdup (keep_document_get_path (keep_panel_get_document (self)));
  count.profile = g_object_ref (keep_panel_get_profile (self));
  count.length = minutes[gtk_drop_down_get_selected (self->span)] * MINUTE;
  count.middle = get_moment (self);
  keep_job_start (&count_job, self, g_memdup2 (&count, sizeof count));
}

/* A count is left to finish, or a busy live room would never get one. */
static void
on_opened (KeepTimeline *self, const GError *error)
{
  if (error != NULL)
    show_activity (self, error->message);
  else if (!keep_job_is_running (self, &count_job) ||
           !keep_session_is_live (keep_document_get_session (keep_panel_get_document (self))))
    start_count (self);
}

static void
on_moment_changed (KeepTimeline *self)
{
  gint64 at = get_moment (self);

  keep_histogram_set_moment (self->histogram, at);
  if (at == KEEP_PRESENT)
    stop_playing (self);
  if (self->activity != NULL && gtk_drop_down_get_selected (self->span) != 0 &&
      (at < self->activity->period.since ||
       MIN (at, self->extent.end) > self->activity->period.until))
    start_count (self);
}

static void
on_scrubbed (KeepTimeline *self, gint64 at)
{
  stop_playing (self);
  go_to (self, at);
}

static void
on_backup_chosen (KeepTimeline *self, const KeepBackup *backup)
{
  g_autofree char *date = keep_backup_dup_date (backup);

  keep_document_compare_with_file (keep_panel_get_document (self), backup, date);
}

typedef struct
{
  KeepJournal *journal;
  gboolean is_forward;
  gint64 at;
} Step;

static gboolean
find_step (gpointer data, KeepProgress *progress, GError **error)
{
  Step *step = data;

  return keep_journal_find_step (step->journal, step->is_forward, &step->at, progress, error);
}

static void
on_step_found (gpointer self, gpointer data, const GError *error)
{
  const Step *step = data;

  if (error != NULL)
    keep_document_say (keep_panel_get_document (self), error->message);
  else
    go_to (self, step->is_forward && step->at == get_moment (self) ? KEEP_PRESENT : step->at);
}

static void
free_step (gpointer data)
{
  keep_journal_unref (((Step *) data)->journal);
  g_free (data);
}

static void
start_step (KeepTimeline *self, gboolean is_forward)
{
  static const KeepJobClass job = { find_step, on_step_found, free_step };
  Step step = { get_journal (self), is_forward, get_moment (self) };

  stop_playing (self);
  if (step.journal == NULL)
    return;
  keep_journal_ref (step.journal);
  keep_job_start (&job, self, g_memdup2 (&step, sizeof step));
}

static void
on_back (KeepTimeline *self)
{
  start_step (self, FALSE);
}

static void
on_forward (KeepTimeline *self)
{
  start_step (self, TRUE);
}

/* Skips the bars in which nothing happened, and waits for a seek that is slow. */
static gboolean
play_next_bar (gpointer data)
{
  KeepTimeline *self = data;
  KeepPast *past = keep_document_get_past (keep_panel_get_document (self));

  if (past != NULL && keep_past_get_progress (past) != NULL)
    return G_SOURCE_CONTINUE;
  for (guint i = 0; i < KEEP_N_ACTIVITY_BARS; i++)
    if (self->activity->bars[i].n_changes > 0 && self->activity->bars[i].latest > get_moment (self))
      {
        go_to (self, self->activity->bars[i].latest);
        return G_SOURCE_CONTINUE;
      }
  stop_playing (self);
  return G_SOURCE_REMOVE;
}

static void
on_play (KeepTimeline *self)
{
  guint n_steps = 1;

  if (self->play_source != 0)
    {
      stop_playing (self);
      return;
    }
  if (get_moment (self) == KEEP_PRESENT)
    go_to (self, self->activity->period.since);
  for (guint i = 0; i < KEEP_N_ACTIVITY_BARS; i++)
    n_steps += self->activity->bars[i].n_changes > 0;
  self->play_source = g_timeout_add (MIN (PLAY_TIME / n_steps, SLOWEST_STEP), play_next_bar, self);
  show_playing (self);
}

static void
keep_timeline_map (GtkWidget *widget)
{
  KeepTimeline *self = KEEP_TIMELINE (widget);
  KeepDocument *document = keep_panel_get_document (self);

  GTK_WIDGET_CLASS (keep_timeline_parent_class)->map (widget);
  if (self->activity == NULL)
    show_activity (self, keep_document_get_path (document) != NULL
                             ? _ ("Reading the journal…")
                             : _ ("The journal starts when the room is first saved"));
  if (keep_document_get_session (document) == NULL)
    return;
  self->follower = keep_journal_follower_new (keep_document_get_session (document));
  g_signal_connect_object (self->follower, "opened", G_CALLBACK (on_opened), self,
                           G_CONNECT_SWAPPED);
}

static void
keep_timeline_unmap (GtkWidget *widget)
{
  KeepTimeline *self = KEEP_TIMELINE (widget);

  stop_playing (self);
  keep_job_abandon (self, NULL);
  g_clear_object (&self->follower);
  GTK_WIDGET_CLASS (keep_timeline_parent_class)->unmap (widget);
}

static void
keep_timeline_attached (KeepPanel *panel)
{
  g_signal_connect_object (keep_panel_get_document (panel), "moment-changed",
                           G_CALLBACK (on_moment_changed), panel, G_CONNECT_SWAPPED);
}

static void
keep_timeline_finalize (GObject *object)
{
  KeepTimeline *self = KEEP_TIMELINE (object);

  g_clear_pointer (&self->activity, keep_activity_free);
  g_clear_pointer (&self->backups, g_ptr_array_unref);
  G_OBJECT_CLASS (keep_timeline_parent_class)->finalize (object);
}

static void
keep_timeline_class_init (KeepTimelineClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = keep_timeline_finalize;
  KEEP_PANEL_CLASS (klass)->attached = keep_timeline_attached;
  widget_class->map = keep_timeline_map;
  widget_class->unmap = keep_timeline_unmap;
  g_type_ensure (KEEP_TYPE_HISTOGRAM);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               KEEP_RESOURCE ("timeline/keep-timeline.ui"));
  gtk_widget_class_bind_template_child (widget_class, KeepTimeline, histogram);
  gtk_widget_class_bind_template_child (widget_class, KeepTimeline, note);
  gtk_widget_class_bind_template_child (widget_class, KeepTimeline, transport);
  gtk_widget_class_bind_template_child (widget_class, KeepTimeline, play);
  gtk_widget_class_bind_template_child (widget_class, KeepTimeline, span);
  gtk_widget_class_bind_template_callback (widget_class, on_scrubbed);
  gtk_widget_class_bind_template_callback (widget_class, on_backup_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_back);
  gtk_widget_class_bind_template_callback (widget_class, on_forward);
  gtk_widget_class_bind_template_callback (widget_class, on_play);
  gtk_widget_class_bind_template_callback (widget_class, start_count);
}

static void
keep_timeline_init (KeepTimeline *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  keep_shorten_drop_down (self->span);
  keep_name_drop_down (self->span, _ ("Length of the Timeline"));
  show_playing (self);
}
