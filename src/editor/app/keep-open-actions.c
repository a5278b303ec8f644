/* The window's actions that open a room in a new tab. */

#include "config.h"

#include "app/keep-open-actions.h"
#include "app/keep-record-link.h"
#include "dialogs/keep-file-chooser.h"
#include "dialogs/keep-new-room-dialog.h"
#include "page/keep-recent.h"
#include "widgets/keep-sample-card.h"
#include "widgets/keep-settings.h"

static KeepDocument *
get_document (KeepWindow *self)
{
  return keep_window_get_page (self) != NULL ? keep_page_get_document (keep_window_get_page (self))
                                             : NULL;
}

static void
on_room_created (GtkWindow *window, KeepRoom *room)
{
  keep_window_add_room (KEEP_WINDOW (window), room, TRUE);
}

/* A new room is for the same game as the one in front. */
static void
on_new (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  KeepProfile *front =
      get_document (self) != NULL ? keep_document_get_profile (get_document (self)) : NULL;
  g_autofree char *path =
      front != NULL ? g_strdup (keep_profile_get_path (front)) : keep_locate_profile_for (NULL);
  g_autoptr (KeepProfile) profile = NULL;

  /* A new room is in our own format, which a profile that is narrowed to a game's cannot read. */
  if (front != NULL && !keep_profile_has_games_layout (front))
    profile = g_object_ref (front);
  else
    profile = path != NULL ? keep_profile_load (path) : keep_profile_new_builtin ();
  keep_new_room_dialog_show (self, profile, on_room_created);
}

static void
on_open (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_auto (GStrv) recent = keep_recent_list ();
  KeepFileRequest request = { GTK_FILE_CHOOSER_ACTION_OPEN, _ ("Open Room"), TRUE, _ ("Rooms"),
                              keep_list_room_suffixes (),   recent[0] };

  keep_choose_file (self, &request, (KeepChosenFunc) keep_window_open_file);
}

static void
on_open_folder (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  KeepFileRequest request = { GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER, _ ("Open a Folder of Rooms") };

  keep_choose_file (self, &request, (KeepChosenFunc) keep_window_open_file);
}

static void
on_import_map (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  static const char *const suffixes[] = { "tmx", "tmj", "json", "world", NULL };
  KeepFileRequest request = { GTK_FILE_CHOOSER_ACTION_OPEN, _ ("Import a Tiled Map"), TRUE,
                              _ ("Tiled maps"), suffixes };

  keep_choose_file (self, &request, (KeepChosenFunc) keep_window_open_file);
}

static void
on_open_path (GSimpleAction *action, GVariant *path, gpointer self)
{
  keep_window_open_path (self, g_variant_get_bytestring (path));
}

static void
on_open_record (GSimpleAction *action, GVariant *link, gpointer self)
{
  const char *address;
  const char *kind;
  const char *text;

  g_variant_get (link, "(^&ay&s^&ay)", &address, &kind, &text);
  keep_window_open_record (self, address, kind, text);
}

static void
on_open_sample (GSimpleAction *action, GVariant *name, gpointer self)
{
  g_autoptr (KeepProfile) profile = keep_profile_new_builtin ();
  g_autoptr (KeepRoom) room = keep_sample_load (g_variant_get_string (name, NULL), profile);

  if (room != NULL)
    keep_window_add_room (self, room, FALSE);
}

/* An image becomes a tileset of the room in front. Without one, it starts an empty room. */
static void
on_add_image (GSimpleAction *action, GVariant *image, gpointer self)
{
  if (get_document (self) == NULL || !keep_document_has_world (get_document (self)))
    {
      g_autofree char *path = keep_locate_profile_for (NULL);
      g_autoptr (KeepProfile) profile =
          path != NULL ? keep_profile_load (path) : keep_profile_new_builtin ();
      g_autoptr (KeepRoom) room =
          keep_room_new (&(KeepRoomSettings){ .generator = "empty" }, profile, NULL);

      if (room == NULL)
        return;
      keep_window_add_room (self, room, FALSE);
    }
  gtk_widget_activate_action_variant (GTK_WIDGET (keep_window_get_page (self)), "page.add-image",
                                      image);
}

void
keep_add_open_actions (KeepWindow *window)
{
  static const GActionEntry entries[] = {
    { "new", on_new },
    { "open", on_open },
    { "open-folder", on_open_folder },
    { "open-path", on_open_path, "ay" },
    { "open-record", on_open_record, "(aysay)" },
    { "open-sample", on_open_sample, "s" },
    { "add-image", on_add_image, "ay" },
    { "import-map", on_import_map },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (window), entries, G_N_ELEMENTS (entries), window);
}
