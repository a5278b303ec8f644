/* A page whose file is in a game's own layout: confirming a guess of that, and choosing a room. */

#include "config.h"

#include "guess/keep-guess-view.h"
#include "page/keep-page-private.h"
#include "widgets/keep-settings.h"

/* In place of the room. */
void
keep_page_show_guess (KeepPage *self, KeepRoom *room)
{
  g_autoptr (KeepProfile) profile =
      g_object_ref (keep_snapshot_get_profile (keep_room_get_snapshot (room)));
  GtkWidget *view = keep_guess_view_new (room);

  keep_banner_hide (self->banner);
  keep_job_bar_hide (self->job_bar);
  keep_page_discard_draft (self);
  self->repair_view = NULL;
  adw_bin_set_child (self->content, view);
  keep_page_close_room (self);
  keep_page_watch_profile (self, profile);
  keep_page_announce (self);
}

void
keep_page_review_layout (KeepPage *self)
{
  if (keep_page_can_close_at_once (self))
    keep_page_show_guess (self, keep_document_get_room (self->document));
  else
    keep_show_toast (self->toasts,
                     _ ("Save or undo your changes first: a new layout starts from the file"));
}

static KeepGuess *
get_guess (KeepPage *self)
{
  return keep_guess_view_get_guess (KEEP_GUESS_VIEW (adw_bin_get_child (self->content)));
}

static gboolean
has_rooms (KeepGuess *guess)
{
  g_autofree char *layout = keep_guess_dup_layout (guess);

  return keep_json_member ((KeepJson){ layout, strlen (layout) }, "rooms").text != NULL;
}

/* Takes @layout, which may be NULL. */
static void
load_by (KeepPage *self, char *layout)
{
  g_free (self->guessed_layout);
  self->guessed_layout = layout;
  if (!has_rooms (get_guess (self)))
    g_clear_pointer (&self->room, g_free);
  keep_page_load (self);
}

void
keep_page_keep_guess (KeepPage *self)
{
  g_autofree char *profile_path = keep_locate_profile_for (self->path);
  g_autoptr (GError) error = NULL;

  if (keep_guess_save (get_guess (self), self->path, profile_path, &error))
    load_by (self, NULL);
  else
    keep_show_toast (self->toasts, error->message);
}

void
keep_page_use_guess (KeepPage *self)
{
  load_by (self, keep_guess_dup_layout (get_guess (self)));
}

/* Another room of the same file, in place of the open one. */
void
keep_page_open_room (KeepPage *self, const char *room)
{
  if (!keep_page_can_close_at_once (self))
    {
      keep_show_toast (self->toasts,
                       _ ("Save or undo your changes first: one room is open at a time"));
      return;
    }
  g_free (self->room);
  self->room = g_strdup (room);
  keep_page_load (self);
}
