/* A server's rooms. Their names show at once; one at a time is then read, for its picture and
 * figures. */

#include "config.h"

#include "dialogs/keep-folder-dialog.h"
#include "widgets/keep-settings.h"
#include "widgets/keep-thumbnail.h"
#include "widgets/keep-widgets.h"

#define PICTURE_WIDTH 96
#define PICTURE_HEIGHT 60

G_DECLARE_FINAL_TYPE (KeepFolderDialog, keep_folder_dialog, KEEP, FOLDER_DIALOG, AdwWindow)

struct _KeepFolderDialog
{
  AdwWindow parent_instance;

  AdwWindowTitle *title;
  GtkListBox *list;
  GtkLabel *placeholder;

  GStrv paths;
  KeepRoomChosenFunc on_chosen;
};

G_DEFINE_FINAL_TYPE (KeepFolderDialog, keep_folder_dialog, ADW_TYPE_WINDOW)

typedef struct
{
  int index;
  char *path;
  char *profile_path;
  KeepShowFlags flags;
  char *title;
  char *figures;
  GdkTexture *picture;
} Summary;

static void start_summary (KeepFolderDialog *self, int index);

static char *
describe_room (KeepSnapshot *snapshot, const char *path)
{
  g_autofree char *name = g_filename_display_basename (path);
  gulong n_players = keep_snapshot_count_records (snapshot, KEEP_KIND_PLAYERS);
  g_autofree char *edits = keep_describe_tile_count (snapshot);
  g_autofree char *players =
      g_strdup_printf (ngettext ("%'lu player", "%'lu players", n_players), n_players);
  gboolean is_read_only = keep_snapshot_get_version (snapshot).state == KEEP_VERSION_UNSUPPORTED;

  if (keep_profile_get_layout_origin (keep_snapshot_get_profile (snapshot)) == KEEP_LAYOUT_NONE)
    return g_strdup (_ ("JSON without terrain or records"));
  return g_strjoin (" · ", name, edits, players, is_read_only ? _ ("read-only") : NULL, NULL);
}

static gboolean
read_summary (gpointer data, KeepProgress *progress, GError **error)
{
  Summary *summary = data;
  g_autoptr (KeepStore) store = keep_make_store (summary->path);
  g_autoptr (KeepProfile) profile =
      summary->profile_path != NULL ? keep_profile_load (summary->profile_path) : NULL;
  g_autoptr (KeepRoom) room = keep_store_load (store, profile, progress, error);
  KeepSnapshot *snapshot = room != NULL ? keep_room_get_snapshot (room) : NULL;
  KeepRect home;
  KeepView view;

  if (room == NULL || !keep_snapshot_find_home (snapshot, &home, error))
    return FALSE;
  view = keep_view_around (home, PICTURE_WIDTH, PICTURE_HEIGHT);
  view.density = 0.25;
  view.flags = summary->flags;
  summary->title = keep_snapshot_dup_title (snapshot);
  summary->figures = describe_room (snapshot, summary->path);
  summary->picture = keep_surface_to_texture (keep_render (snapshot, &view, progress, NULL));
  return TRUE;
}

static void
show_summary (gpointer owner, gpointer data, const GError *error)
{
  KeepFolderDialog *self = owner;
  const Summary *summary = data;
  AdwActionRow *row = ADW_ACTION_ROW (gtk_list_box_get_row_at_index (self->list, summary->index));
  GtkWidget *picture = error == NULL
                           ? gtk_picture_new_for_paintable (GDK_PAINTABLE (summary->picture))
                           : gtk_image_new_from_icon_name ("dialog-warning-symbolic");

  if (summary->title != NULL)
    adw_preferences_row_set_title (ADW_PREFERENCES_ROW (row), summary->title);
  adw_action_row_set_subtitle (row, error == NULL ? summary->figures : error->message);
  g_object_set (picture, "width-request", PICTURE_WIDTH, "height-request", PICTURE_HEIGHT,
                "margin-top", 6, "margin-bottom", 6, NULL);
  adw_action_row_add_prefix (row, picture);
  start_summary (self, summary->index + 1);
}

static void
free_summary (gpointer data)
{
  Summary *summary = data;

  g_free (summary->path);
  g_free (summary->profile_path);
  g_free (summary->title);
  g_free (summary->figures);
  g_clear_object (&summary->picture);
  g_free (summary);
}

static void
start_summary (KeepFolderDialog *self, int index)
{
  static const KeepJobClass job = { read_summary, show_summary, free_summary };
  const char *path = self->paths[index];

  if (path != NULL)
    keep_job_start (&job, self,
                    g_memdup2 (&(Summary){ index, g_strdup (path), keep_locate_profile_for (path),
                                           keep_get_theme_flags () },
                               sizeof (Summary)));
}

static void
on_row_activated (KeepFolderDialog *self, GtkListBoxRow *row)
{
  self->on_chosen (gtk_window_get_transient_for (GTK_WINDOW (self)),
                   self->paths[gtk_list_box_row_get_index (row)]);
  gtk_window_destroy (GTK_WINDOW (self));
}

static void
keep_folder_dialog_dispose (GObject *object)
{
  keep_job_abandon (object, NULL);
  g_clear_pointer (&KEEP_FOLDER_DIALOG (object)->paths, g_strfreev);
  G_OBJECT_CLASS (keep_folder_dialog_parent_class)->dispose (object);
}

static void
keep_folder_dialog_class_init (KeepFolderDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = keep_folder_dialog_dispose;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               KEEP_RESOURCE ("dialogs/keep-folder-dialog.ui"));
  gtk_widget_class_bind_template_child (widget_class, KeepFolderDialog, title);
  gtk_widget_class_bind_template_child (widget_class, KeepFolderDialog, list);
  gtk_widget_class_bind_template_child (widget_class, KeepFolderDialog, placeholder);
  gtk_widget_class_bind_template_callback (widget_class, on_row_activated);
}

static void
keep_folder_dialog_init (KeepFolderDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
keep_folder_dialog_show (GtkWindow *window, const char *folder, KeepRoomChosenFunc on_chosen)
{
  KeepFolderDialog *self = g_object_new (keep_folder_dialog_get_type (), "transient-for", window,
                                         "title", _ ("Rooms"), NULL);
  g_autofree char *label = keep_path_dup_label (folder);
  g_autoptr (GError) error = NULL;

  self->on_chosen = on_chosen;
  adw_window_title_set_subtitle (self->title, label);
  self->paths = keep_list_room_files (folder, &error);
  for (gsize i = 0; self->paths != NULL && self->paths[i] != NULL; i++)
    {
      g_autofree char *name = g_filename_display_basename (self->paths[i]);

      gtk_list_box_append (self->list, GTK_WIDGET (keep_new_text_row (name, _ ("Reading…"))));
    }
  if (self->paths != NULL)
    start_summary (self, 0);
  else
    gtk_label_set_text (self->placeholder, error->message);
  gtk_window_present (GTK_WINDOW (self));
}
