/* Asks for a file to open or to save, with the system's own dialog. */

#include "config.h"

#include "dialogs/keep-file-chooser.h"
#include "widgets/keep-widgets.h"

typedef struct
{
  GtkWidget *owner;
  KeepChosenFunc func;
} Choice;

const char *const *
keep_list_room_suffixes (void)
{
  static const char *const suffixes[] = { "json", "json.gz", "sqlite", NULL };

  return suffixes;
}

static void
on_response (GtkFileChooser *chooser, int response, Choice *choice)
{
  g_autoptr (GListModel) files =
      response == GTK_RESPONSE_ACCEPT ? gtk_file_chooser_get_files (chooser) : NULL;

  for (guint i = 0; files != NULL && i < g_list_model_get_n_items (files); i++)
    {
      g_autoptr (GFile) file = g_list_model_get_item (files, i);

      choice->func (choice->owner, file);
    }
  if (files == NULL)
    choice->func (choice->owner, NULL);
  g_object_unref (choice->owner);
  g_free (choice);
  g_object_unref (chooser);
}

static void
add_filters (GtkFileChooser *chooser, const KeepFileRequest *request)
{
  g_autoptr (GtkFileFilter) wanted =
      g_object_new (GTK_TYPE_FILE_FILTER, "name", request->filter_name, NULL);
  g_autoptr (GtkFileFilter) all =
      g_object_new (GTK_TYPE_FILE_FILTER, "name", _ ("All Files"), NULL);

  for (const char *const *suffix = request->suffixes; *suffix != NULL; suffix++)
    gtk_file_filter_add_suffix (wanted, *suffix);
  gtk_file_filter_add_pattern (all, "*");
  gtk_file_chooser_add_filter (chooser, wanted);
  gtk_file_chooser_add_filter (chooser, all);
}

/* @owner is a widget. */
void
keep_choose_file (gpointer owner, const KeepFileRequest *request, KeepChosenFunc func)
{
  GtkFileChooserNative *native = gtk_file_chooser_native_new (
      request->title, keep_get_window (owner), request->action, NULL, NULL);
  GtkFileChooser *chooser = GTK_FILE_CHOOSER (native);

  gtk_file_chooser_set_select_multiple (chooser, request->several);
  if (request->suffixes != NULL)
    add_filters (chooser, request);
  if (request->beside != NULL)
    {
      g_autoptr (GFile) file = g_file_new_for_path (request->beside);
      g_autoptr (GFile) folder = g_file_get_parent (file);

      gtk_file_chooser_set_current_folder (chooser, folder, NULL);
    }
  if (request->name != NULL)
    gtk_file_chooser_set_current_name (chooser, request->name);

  g_signal_connect (native, "response", G_CALLBACK (on_response),
                    g_memdup2 (&(Choice){ g_object_ref (owner), func }, sizeof (Choice)));
  gtk_native_dialog_set_modal (GTK_NATIVE_DIALOG (native), TRUE);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (native));
}

const char *const *
keep_list_map_suffixes (void)
{
  static const char *const suffixes[] = { "tmx", "tmj", NULL };

  return suffixes;
}
