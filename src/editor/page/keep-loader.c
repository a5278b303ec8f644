/* Leads from a tab's file to a session of its room. It reads on a worker, and lets the user confirm
 * a layout that had to be guessed. */

#include "config.h"

#include "guess/keep-guess-view.h"
#include "page/keep-loader.h"
#include "page/keep-profile-follower.h"
#include "page/keep-recent.h"
#include "widgets/keep-settings.h"

struct _KeepLoader
{
  GObject parent_instance;

  KeepPageFrame *frame;
  char *path;                   /* NULL for an untitled room */
  char *room;                   /* its id, if the file holds many */
  KeepDraft *draft;             /* to read in place of the file, until that has succeeded */
  char *guessed_layout;         /* one that the user went on with, but did not keep */
  KeepFileWatch *profile_watch; /* while a guess is shown, which a saved layout makes needless */
};

G_DEFINE_FINAL_TYPE (KeepLoader, keep_loader, G_TYPE_OBJECT)

static void
set_room (KeepLoader *self, const char *room)
{
  g_free (self->room);
  self->room = g_strdup (room);
}

/* Either may be NULL. */
void
keep_loader_set_address (KeepLoader *self, const char *path, const char *room)
{
  g_free (self->path);
  self->path = g_strdup (path);
  set_room (self, room);
}

const char *
keep_loader_get_path (KeepLoader *self)
{
  return self->path;
}

/* The path, with `#ROOM` if the file holds many rooms; NULL for an untitled room. */
char *
keep_loader_dup_address (KeepLoader *self)
{
  return self->path != NULL ? g_strjoin ("#", self->path, self->room, NULL) : NULL;
}

void
keep_loader_set_draft (KeepLoader *self, KeepDraft *draft)
{
  self->draft = keep_draft_ref (draft);
}

static void
on_loaded (gpointer owner, gpointer data, const GError *error)
{
  KeepLoader *self = owner;
  const KeepOpening *opening = data;
  g_autoptr (KeepSession) session = NULL;

  keep_page_frame_hide_progress (self->frame);
  keep_page_frame_set_locked (self->frame, FALSE);
  if (error != NULL)
    {
      g_signal_emit_by_name (self, "failed", error,
                             opening->draft == NULL ? opening->profile : NULL);
      return;
    }
  if (self->path != NULL)
    keep_recent_add (self->path);
  if (opening->draft == NULL && opening->layout == NULL &&
      keep_profile_get_layout_origin (keep_snapshot_get_profile (
          keep_room_get_snapshot (opening->room))) == KEEP_LAYOUT_GUESSED)
    {
      keep_loader_show_guess (self, opening->room);
      return;
    }
  g_clear_pointer (&self->draft, keep_draft_unref);
  g_clear_pointer (&self->profile_watch, keep_file_watch_free);
  session = keep_session_new (opening->room, opening->store, opening->draft);
  g_signal_emit_by_name (self, "loaded", session);
}

static const KeepJobClass load_job = { keep_opening_run, on_loaded, keep_opening_free };

gboolean
keep_loader_is_busy (KeepLoader *self)
{
  return keep_job_is_running (self, &load_job);
}

void
keep_loader_load (KeepLoader *self)
{
  KeepOpening *opening = keep_opening_new ();
  g_autofree char *address = keep_loader_dup_address (self);

  opening->profile_path = keep_locate_profile_for (self->path);
  opening->layout = g_strdup (self->guessed_layout);
  opening->layout_origin = g_strcmp0 (self->guessed_layout, KEEP_NO_LAYOUT) == 0
                               ? KEEP_LAYOUT_NONE
                               : KEEP_LAYOUT_GUESSED;
  if (self->draft != NULL)
    opening->draft = keep_draft_ref (self->draft);
  else
    opening->store = keep_make_store (address);

  /* An edit made now would be lost with the room that it was made in. */
  keep_page_frame_set_locked (self->frame, TRUE);
  keep_page_frame_show_progress (self->frame, _ ("Opening…"),
                                 keep_job_start (&load_job, self, opening));
  g_signal_emit_by_name (self, "started");
}

/* Loads another room of the same file. */
void
keep_loader_load_room (KeepLoader *self, const char *room)
{
  set_room (self, room);
  keep_loader_load (self);
}

void
keep_loader_stop (KeepLoader *self)
{
  keep_job_abandon (self, NULL);
  g_clear_pointer (&self->profile_watch, keep_file_watch_free);
  keep_page_frame_set_locked (self->frame, FALSE);
}

static void
on_profile_changed (gpointer self)
{
  keep_loader_load (self);
}

/* Puts the choices of a layout for @room's file in the frame. */
void
keep_loader_show_guess (KeepLoader *self, KeepRoom *room)
{
  keep_loader_stop (self);
  self->profile_watch =
      keep_watch_profile (keep_snapshot_get_profile (keep_room_get_snapshot (room)), self->path,
                          on_profile_changed, self);
  keep_banner_hide (keep_page_frame_get_banner (self->frame));
  keep_page_frame_hide_progress (self->frame);
  keep_page_frame_set_content (self->frame, keep_guess_view_new (room), FALSE);
  g_signal_emit_by_name (self, "guess-shown");
}

static KeepGuess *
get_guess (KeepLoader *self)
{
  return keep_guess_view_get_guess (KEEP_GUESS_VIEW (keep_page_frame_get_content (self->frame)));
}

/* Loads the file as the guess on show reads it. @is_kept says that the profile has that layout. */
static void
load_by_guess (KeepLoader *self, gboolean is_kept)
{
  g_autofree char *layout = keep_guess_dup_layout (get_guess (self));

  if (keep_json_member ((KeepJson){ layout, strlen (layout) }, "rooms").text == NULL)
    set_room (self, NULL);
  keep_loader_forget_guess (self);
  if (!is_kept)
    self->guessed_layout = g_steal_pointer (&layout);
  keep_loader_load (self);
}

/* Saves the guess in the profile, and goes on with it. */
void
keep_loader_keep_guess (KeepLoader *self)
{
  g_autofree char *profile_path = keep_locate_profile_for (self->path);
  g_autoptr (GError) error = NULL;

  if (keep_guess_save (get_guess (self), self->path, profile_path, &error))
    load_by_guess (self, TRUE);
  else
    keep_page_frame_say (self->frame, error->message);
}

/* Goes on with the guess, for this tab only. */
void
keep_loader_use_guess (KeepLoader *self)
{
  load_by_guess (self, FALSE);
}

/* The next load goes by the profile again. */
void
keep_loader_forget_guess (KeepLoader *self)
{
  g_clear_pointer (&self->guessed_layout, g_free);
}

static void
keep_loader_finalize (GObject *object)
{
  KeepLoader *self = KEEP_LOADER (object);

  g_clear_pointer (&self->profile_watch, keep_file_watch_free);
  g_clear_pointer (&self->draft, keep_draft_unref);
  g_object_unref (self->frame);
  g_free (self->guessed_layout);
  g_free (self->room);
  g_free (self->path);
  G_OBJECT_CLASS (keep_loader_parent_class)->finalize (object);
}

static void
keep_loader_class_init (KeepLoaderClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = keep_loader_finalize;
  /* Each load emits this, and then one of the other three. */
  keep_add_signal (KEEP_TYPE_LOADER, "started", G_TYPE_NONE);
  keep_add_signal (KEEP_TYPE_LOADER, "loaded", KEEP_TYPE_SESSION);
  keep_add_signal (KEEP_TYPE_LOADER, "guess-shown", G_TYPE_NONE);
  /* (GError *, KeepProfile *) The profile is that of the file; NULL if it was a draft that failed.
   */
  g_signal_new ("failed", KEEP_TYPE_LOADER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 2,
                G_TYPE_ERROR, KEEP_TYPE_PROFILE);
}

static void
keep_loader_init (KeepLoader *self)
{
}

KeepLoader *
keep_loader_new (KeepPageFrame *frame)
{
  KeepLoader *self = g_object_new (KEEP_TYPE_LOADER, NULL);

  self->frame = g_object_ref (frame);
  return self;
}
