/* A page whose file is damaged: making the repair on a worker, and taking it. */

#include "config.h"

#include "app/keep-recent.h"
#include "page/keep-page-private.h"

typedef struct
{
  char *path;
  KeepProfile *profile;
  KeepRepairChoices choices;
  KeepRepair *repair;
  char *set_aside_as;
  KeepPageFunc then; /* may be NULL */
} Attempt;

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
start (KeepPage *self, const KeepJobClass *job, const char *title, KeepPageFunc then)
{
  Attempt *attempt = g_memdup2 (
      &(Attempt){ g_strdup (self->path), g_object_ref (self->repair_profile), .then = then },
      sizeof *attempt);

  if (self->repair_view != NULL)
    attempt->choices = keep_repair_view_copy_choices (self->repair_view);
  self->is_loading = TRUE;
  keep_job_bar_show (self->job_bar, title, keep_job_start (job, self, attempt));
  keep_page_announce (self);
}

static gboolean
run_repair (gpointer data, KeepProgress *progress, GError **error)
{
  Attempt *attempt = data;

  attempt->repair =
      keep_repair_new (attempt->path, attempt->profile, &attempt->choices, progress, error);
  return attempt->repair != NULL;
}

static void
finish_repair (gpointer owner, gpointer data, const GError *error)
{
  KeepPage *self = owner;
  Attempt *attempt = data;

  self->is_loading = FALSE;
  keep_job_bar_hide (self->job_bar);
  if (error != NULL)
    {
      keep_page_show_failure (self, error);
      if (self->repair_view != NULL)
        keep_repair_view_forget_backup (self->repair_view);
    }
  else
    {
      if (self->repair_view == NULL)
        self->repair_view = g_object_new (KEEP_TYPE_REPAIR_VIEW, NULL);
      adw_bin_set_child (self->content, GTK_WIDGET (self->repair_view));
      keep_repair_view_show (self->repair_view, g_steal_pointer (&attempt->repair));
    }
  keep_page_announce (self);
  if (attempt->then != NULL && error == NULL && keep_page_has_repair (self))
    attempt->then (self);
}

static const KeepJobClass repair_job = { run_repair, finish_repair, free_attempt };

/* With the choices made so far. */
void
keep_page_repair (KeepPage *self)
{
  start (self, &repair_job, _ ("Salvaging…"), NULL);
}

/* If something was typed that the repair lacks, makes it again and calls @then afterwards. Returns
 * whether it does. */
gboolean
keep_page_defer_for_repair (KeepPage *self, KeepPageFunc then)
{
  if (self->repair_view == NULL || !keep_repair_view_is_pending (self->repair_view))
    return FALSE;
  start (self, &repair_job, _ ("Salvaging…"), then);
  return TRUE;
}

gboolean
keep_page_has_repair (KeepPage *self)
{
  return self->repair_view != NULL && !self->is_loading &&
         keep_repair_get_room (keep_repair_view_get_repair (self->repair_view)) != NULL;
}

/* The repaired room becomes the page's, as modified. */
void
keep_page_accept_repair (KeepPage *self)
{
  KeepRepair *repair =
      keep_page_has_repair (self) ? keep_repair_view_get_repair (self->repair_view) : NULL;

  if (repair == NULL || keep_page_defer_for_repair (self, keep_page_accept_repair))
    return;
  g_clear_object (&self->store);
  self->store = keep_repair_dup_store (repair);
  keep_recent_add (self->path);
  keep_page_show_room (self, keep_repair_get_room (repair));
}

static gboolean
run_set_aside (gpointer data, KeepProgress *progress, GError **error)
{
  Attempt *attempt = data;

  attempt->set_aside_as = keep_set_aside (attempt->path, attempt->profile, error);
  return attempt->set_aside_as != NULL;
}

static void
finish_set_aside (gpointer owner, gpointer data, const GError *error)
{
  KeepPage *self = owner;

  self->is_loading = FALSE;
  keep_job_bar_hide (self->job_bar);
  if (error != NULL)
    keep_page_show_failure (self, error);
  else
    keep_page_show_status (self, _ ("The File Was Set Aside"), ((Attempt *) data)->set_aside_as);
  keep_page_announce (self);
}

void
keep_page_set_aside (KeepPage *self)
{
  static const KeepJobClass job = { run_set_aside, finish_set_aside, free_attempt };

  start (self, &job, _ ("Setting the file aside…"), NULL);
}

/* For a room that opened, and whose file turned out to be damaged. */
void
keep_page_repair_file (KeepPage *self)
{
  if (self->document == NULL)
    return;
  if (!keep_page_can_close_at_once (self))
    {
      keep_show_toast (self->toasts,
                       _ ("Save or undo your changes first: repair starts from the file"));
      return;
    }
  g_set_object (&self->repair_profile, keep_document_get_profile (self->document));
  keep_banner_hide (self->banner);
  adw_bin_set_child (self->content, NULL);
  keep_page_close_room (self);
  keep_page_repair (self);
}
