/* Leads from a damaged file to a repaired room: it salvages on a worker, shows the result in a
 * tab's frame, and salvages again after each choice that the user makes there. */

#include "config.h"

#include "page/keep-repair-flow.h"
#include "panels/keep-repair-view.h"

struct _KeepRepairFlow
{
  GObject parent_instance;

  KeepPageFrame *frame;
  char *path;
  KeepProfile *profile;
  gboolean is_busy;
};

G_DEFINE_FINAL_TYPE (KeepRepairFlow, keep_repair_flow, G_TYPE_OBJECT)

typedef struct
{
  char *path;
  KeepProfile *profile;
  KeepRepairChoices choices;
  KeepRepairUse use;
  KeepRepair *repair;
  char *set_aside_as;
} Attempt;

/* NULL while the frame shows something else. */
static KeepRepairView *
get_view (KeepRepairFlow *self)
{
  GtkWidget *content = keep_page_frame_get_content (self->frame);

  return KEEP_IS_REPAIR_VIEW (content) ? KEEP_REPAIR_VIEW (content) : NULL;
}

static void
free_attempt (gpointer data)
{
  Attempt *attempt = data;

  g_clear_pointer (&attempt->repair, keep_repair_free);
  keep_repair_choices_clear (&attempt->choices);
  g_object_unref (attempt->profile);
  g_free (attempt->path);
  g_free (attempt->set_aside_as);
  g_free (attempt);
}

static void
show_progress (KeepRepairFlow *self, const char *label, KeepProgress *progress)
{
  self->is_busy = progress != NULL;
  keep_page_frame_show_progress (self->frame, label, progress);
  g_signal_emit_by_name (self, "changed");
}

static void
start_attempt (KeepRepairFlow *self, const KeepJobClass *job, const char *label, KeepRepairUse use)
{
  Attempt *attempt = g_new (Attempt, 1);

  *attempt = (Attempt){ g_strdup (self->path), g_object_ref (self->profile), .use = use };
  if (get_view (self) != NULL)
    attempt->choices = keep_repair_view_copy_choices (get_view (self));
  show_progress (self, label, keep_job_start (job, self, attempt));
}

static gboolean
salvage (gpointer data, KeepProgress *progress, GError **error)
{
  Attempt *attempt = data;

  attempt->repair =
      keep_repair_new (attempt->path, attempt->profile, &attempt->choices, progress, error);
  return attempt->repair != NULL;
}

static void
on_salvaged (gpointer owner, gpointer data, const GError *error)
{
  KeepRepairFlow *self = owner;
  Attempt *attempt = data;

  if (error != NULL)
    {
      keep_page_frame_show_failure (self->frame, error);
      if (get_view (self) != NULL)
        keep_repair_view_forget_backup (get_view (self));
    }
  else
    {
      if (get_view (self) == NULL)
        keep_page_frame_set_content (self->frame, g_object_new (KEEP_TYPE_REPAIR_VIEW, NULL), TRUE);
      keep_repair_view_show (get_view (self), g_steal_pointer (&attempt->repair));
    }
  show_progress (self, NULL, NULL);
  if (error == NULL && attempt->use != KEEP_REPAIR_USE_NONE)
    keep_repair_flow_accept (self, attempt->use);
}

static void
start_salvaging (KeepRepairFlow *self, KeepRepairUse use)
{
  static const KeepJobClass job = { salvage, on_salvaged, free_attempt };

  start_attempt (self, &job, _ ("Salvaging…"), use);
}

void
keep_repair_flow_start (KeepRepairFlow *self, const char *path, KeepProfile *profile)
{
  g_free (self->path);
  self->path = g_strdup (path);
  g_set_object (&self->profile, profile);
  keep_repair_flow_redo (self);
}

/* Abandons the work under way. The caller gives the frame other content. */
void
keep_repair_flow_stop (KeepRepairFlow *self)
{
  keep_job_abandon (self, NULL);
  self->is_busy = FALSE;
}

/* Salvages again, with the choices made so far. */
void
keep_repair_flow_redo (KeepRepairFlow *self)
{
  start_salvaging (self, KEEP_REPAIR_USE_NONE);
}

/* Emits "accepted" if there is a repaired room. If something was typed that the repair lacks, it is
 * made again first. */
void
keep_repair_flow_accept (KeepRepairFlow *self, KeepRepairUse use)
{
  KeepRepair *repair;
  g_autoptr (KeepStore) store = NULL;
  g_autoptr (KeepSession) session = NULL;

  if (get_view (self) != NULL && keep_repair_view_is_pending (get_view (self)))
    start_salvaging (self, use);
  if (!keep_repair_flow_has_room (self))
    return;
  repair = keep_repair_view_get_repair (get_view (self));
  store = keep_repair_dup_store (repair);
  session = keep_session_new (keep_repair_get_room (repair), store, NULL);
  g_signal_emit_by_name (self, "accepted", session, use);
}

static gboolean
set_aside (gpointer data, KeepProgress *progress, GError **error)
{
  Attempt *attempt = data;

  attempt->set_aside_as = keep_set_aside (attempt->path, attempt->profile, error);
  return attempt->set_aside_as != NULL;
}

static void
on_set_aside (gpointer owner, gpointer data, const GError *error)
{
  KeepRepairFlow *self = owner;
  const Attempt *attempt = data;

  if (error != NULL)
    keep_page_frame_show_failure (self->frame, error);
  else
    keep_page_frame_show_status (self->frame, _ ("The File Was Set Aside"), attempt->set_aside_as);
  show_progress (self, NULL, NULL);
}

void
keep_repair_flow_set_aside (KeepRepairFlow *self)
{
  static const KeepJobClass job = { set_aside, on_set_aside, free_attempt };

  start_attempt (self, &job, _ ("Setting the file aside…"), KEEP_REPAIR_USE_NONE);
}

gboolean
keep_repair_flow_is_busy (KeepRepairFlow *self)
{
  return self->is_busy;
}

/* Whether a repaired room is on show, ready to be accepted. */
gboolean
keep_repair_flow_has_room (KeepRepairFlow *self)
{
  return get_view (self) != NULL && !self->is_busy &&
         keep_repair_get_room (keep_repair_view_get_repair (get_view (self))) != NULL;
}

static void
keep_repair_flow_finalize (GObject *object)
{
  KeepRepairFlow *self = KEEP_REPAIR_FLOW (object);

  g_object_unref (self->frame);
  g_clear_object (&self->profile);
  g_free (self->path);
  G_OBJECT_CLASS (keep_repair_flow_parent_class)->finalize (object);
}

static void
keep_repair_flow_class_init (KeepRepairFlowClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = keep_repair_flow_finalize;
  /* Work has begun or ended. */
  keep_add_signal (KEEP_TYPE_REPAIR_FLOW, "changed", G_TYPE_NONE);
  /* (KeepSession *, KeepRepairUse) The user takes the repaired room, which counts as modified. */
  g_signal_new ("accepted", KEEP_TYPE_REPAIR_FLOW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 2, KEEP_TYPE_SESSION, G_TYPE_UINT);
}

static void
keep_repair_flow_init (KeepRepairFlow *self)
{
}

/* It does nothing until it is started. */
KeepRepairFlow *
keep_repair_flow_new (KeepPageFrame *frame)
{
  KeepRepairFlow *self = g_object_new (KEEP_TYPE_REPAIR_FLOW, NULL);

  self->frame = g_object_ref (frame);
  return self;
}
