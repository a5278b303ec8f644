/* Reading a page's room and profile on a worker. */

#include "config.h"

#include "app/keep-recent.h"
#include "dialogs/keep-question.h"
#include "guess/keep-guess-view.h"
#include "page/keep-page-private.h"
#include "widgets/keep-settings.h"

typedef struct
{
  char *profile_path;
  KeepStore *store; /* with neither this nor a draft, only the profile is read */
  KeepDraft *draft;
  char *guessed_layout;
  KeepProfile *former; /* if set, the room is read only if the layouts differ from this one's */
  KeepProfile *profile;
  KeepRoom *room;
} Load;

static gboolean
run_load (gpointer data, KeepProgress *progress, GError **error)
{
  Load *load = data;
  g_autoptr (KeepProfile) reader = NULL;

  load->profile = load->profile_path != NULL ? keep_profile_load (load->profile_path)
                                             : keep_profile_new_builtin ();
  if (load->former != NULL && keep_profile_has_same_layouts (load->former, load->profile))
    return TRUE;
  if (load->guessed_layout == NULL)
    reader = g_object_ref (load->profile);
  else
    reader = keep_profile_new_with_layout (
        load->profile, load->guessed_layout,
        g_str_equal (load->guessed_layout, KEEP_NO_LAYOUT) ? KEEP_LAYOUT_NONE : KEEP_LAYOUT_GUESSED,
        error);
  if (reader != NULL && load->draft != NULL)
    load->room = keep_draft_load (load->draft, reader, &load->store, progress, error);
  else if (reader != NULL && load->store != NULL)
    load->room = keep_store_load (load->store, reader, progress, error);
  return *error == NULL;
}

static void
free_load (gpointer data)
{
  Load *load = data;

  g_clear_object (&load->room);
  g_clear_object (&load->profile);
  g_clear_object (&load->store);
  g_clear_pointer (&load->draft, keep_draft_unref);
  g_clear_object (&load->former);
  g_free (load->guessed_layout);
  g_free (load->profile_path);
  g_free (load);
}

static KeepProfile *
get_reader (const Load *load)
{
  return keep_snapshot_get_profile (keep_room_get_snapshot (load->room));
}

/* A guess that the user has not seen yet comes first. */
static void
show_loaded (KeepPage *self, const Load *load)
{
  if (self->path != NULL)
    keep_recent_add (self->path);
  if (load->draft == NULL && load->guessed_layout == NULL &&
      keep_profile_get_layout_origin (get_reader (load)) == KEEP_LAYOUT_GUESSED)
    {
      keep_page_show_guess (self, load->room);
      return;
    }
  g_set_object (&self->store, load->store);
  self->needs_verifying = load->draft == NULL;
  keep_page_show_room (self, load->room);
}

static KeepStore *
make_store (KeepPage *self)
{
  g_autofree char *address = keep_page_dup_address (self);

  return keep_make_store (address);
}

static void
finish_load (gpointer owner, gpointer data, const GError *error)
{
  KeepPage *self = owner;
  Load *load = data;

  self->is_loading = FALSE;
  keep_job_bar_hide (self->job_bar);
  gtk_widget_set_sensitive (GTK_WIDGET (self->content), TRUE);
  if (error == NULL)
    show_loaded (self, load);
  else if (keep_error_is_damage (error) && self->document == NULL && load->draft == NULL)
    {
      g_set_object (&self->repair_profile, load->profile);
      keep_page_repair (self);
    }
  else if (keep_error_is_damage (error) && self->document != NULL)
    keep_banner_show (self->banner, error->message, _ ("_Repair…"), "page.repair-file");
  else if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED) && self->document == NULL)
    keep_page_show_status (self, _ ("Opening Was Cancelled"), "");
  else
    keep_page_show_failure (self, error);
  if (self->document != NULL)
    keep_page_note_room (self);
  keep_page_announce (self);
}

void
keep_page_load (KeepPage *self)
{
  static const KeepJobClass job = { run_load, finish_load, free_load };
  Load load = { keep_locate_profile_for (self->path),
                .guessed_layout = g_strdup (self->guessed_layout) };

  if (self->document == NULL && self->draft != NULL)
    load.draft = keep_draft_ref (self->draft);
  else
    load.store = make_store (self);

  self->is_loading = TRUE;
  /* An edit made now would be lost with the room that it was made in. */
  gtk_widget_set_sensitive (GTK_WIDGET (self->content), FALSE);
  keep_job_bar_show (self->job_bar, _ ("Opening…"),
                     keep_job_start (&job, self, g_memdup2 (&load, sizeof load)));
  keep_page_announce (self);
}

static void
finish_profile (gpointer owner, gpointer data, const GError *error)
{
  KeepPage *self = owner;
  const Load *load = data;
  gboolean is_outdated =
      load->room != NULL
          ? !keep_reads_alike (keep_document_get_profile (self->document), get_reader (load))
          : error != NULL;

  if (load->profile != NULL)
    keep_room_set_profile (keep_document_get_room (self->document), load->profile);
  keep_page_watch_profile (self, keep_document_get_profile (self->document));
  /* A slip in a profile that is being edited must not put a guess in place of the room. */
  if (!is_outdated || load->profile == NULL ||
      (keep_profile_get_problems (load->profile)[0] != NULL &&
       (load->room == NULL ||
        keep_profile_get_layout_origin (get_reader (load)) != KEEP_LAYOUT_SAVED)))
    return;
  g_clear_pointer (&self->guessed_layout, g_free);
  if (error == NULL && !keep_page_is_busy (self) && keep_page_can_close_at_once (self) &&
      !keep_workspace_is_engaged (self->workspace))
    keep_page_load (self);
  else
    keep_banner_show (self->banner,
                      _ ("The profile now has another layout for this file. Save your changes, and "
                         "then reload to read it that way."),
                      _ ("_Reload"), "win.reload");
}

static void
on_profile_changed (gpointer self)
{
  if (KEEP_PAGE (self)->document != NULL)
    keep_page_load_profile (self);
  else
    keep_page_load (self);
}

/* Also watches for a profile that appears beside the room. */
void
keep_page_watch_profile (KeepPage *self, KeepProfile *profile)
{
  g_autofree char *folder = self->path != NULL ? g_path_get_dirname (self->path) : NULL;
  g_autofree char *beside =
      folder != NULL ? g_build_filename (folder, "tilekeep.profile", NULL) : NULL;

  g_clear_pointer (&self->profile_watch, keep_file_watch_free);
  self->profile_watch = keep_file_watch_new (on_profile_changed, self);
  if (beside != NULL)
    keep_file_watch_add (self->profile_watch, beside);
  if (keep_profile_get_path (profile) != NULL)
    keep_file_watch_add (self->profile_watch, keep_profile_get_path (profile));
  for (const char *const *file = keep_profile_get_files (profile); *file != NULL; file++)
    keep_file_watch_add (self->profile_watch, *file);
}

/* Puts the room under the profile that governs its folder now. An untitled one reads its own again.
 */
static void
load_profile (KeepPage *self, gboolean follows_layout)
{
  static const KeepJobClass job = { run_load, finish_profile, free_load };
  KeepProfile *profile = keep_document_get_profile (self->document);
  Load load = { self->path != NULL ? keep_locate_profile_for (self->path)
                                   : g_strdup (keep_profile_get_path (profile)) };

  if (follows_layout && self->path != NULL)
    {
      load.store = make_store (self);
      load.former = g_object_ref (profile);
    }
  keep_job_start (&job, self, g_memdup2 (&load, sizeof load));
}

/* The room is read again if that gives it another layout. */
void
keep_page_load_profile (KeepPage *self)
{
  load_profile (self, TRUE);
}

/* For a room that was just saved in another folder. It keeps its layout. */
void
keep_page_adopt_profile (KeepPage *self)
{
  load_profile (self, FALSE);
}

static void
on_reload_answered (gpointer self, const char *id)
{
  if (g_str_equal (id, "reload"))
    keep_page_load (self);
}

void
keep_page_reload (KeepPage *self)
{
  const KeepAnswer answers[] = {
    { "cancel", _ ("_Cancel") },
    { "reload", _ ("_Reload"), ADW_RESPONSE_DESTRUCTIVE },
  };

  if (keep_page_can_close_at_once (self))
    keep_page_load (self);
  else
    keep_ask (self, _ ("Discard Changes?"),
              _ ("Reloading the file loses the changes that you have not saved."), answers,
              G_N_ELEMENTS (answers), on_reload_answered);
}
