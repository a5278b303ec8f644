/* A page and Tiled's maps: importing one as a new room, exporting the room, and bringing an edited
 * export back. Each is a few questions and a job, of which a page has one at a time. */

#include "config.h"

#include "dialogs/keep-file-chooser.h"
#include "dialogs/keep-question.h"
#include "document/keep-long-edit.h"
#include "page/keep-page-private.h"

#define ERRAND_KEY "keep-tiled-errand"

typedef struct
{
  char *path; /* of the map, and then of the room that is made of it */
  KeepTiledMap *map;
  char *layer;         /* NULL for all */
  GtkDropDown *layers; /* while the question is open */
  KeepSnapshot *snapshot;
  KeepRect cells;
  guint n_conflicts;
} Errand;

static void
free_errand (gpointer data)
{
  Errand *errand = data;

  g_clear_pointer (&errand->map, keep_tiled_map_unref);
  g_clear_pointer (&errand->snapshot, keep_snapshot_unref);
  g_free (errand->layer);
  g_free (errand->path);
  g_free (errand);
}

static void
start (KeepPage *self, const KeepJobClass *job, const char *title, Errand *errand)
{
  keep_job_bar_show (self->job_bar, title, keep_job_start (job, self, errand));
}

static gboolean
end (KeepPage *self, const GError *error)
{
  keep_job_bar_hide (self->job_bar);
  if (error != NULL)
    keep_page_show_failure (self, error);
  return error == NULL;
}

static void
give_up (KeepPage *self)
{
  if (self->document == NULL)
    keep_page_show_status (self, _ ("Opening Was Cancelled"), "");
}

static void
choose_map (KeepPage *self, GtkFileChooserAction action, const char *title, KeepChosenFunc func)
{
  g_autofree char *id =
      self->path != NULL ? keep_path_dup_room_id (self->path) : g_strdup ("world");
  g_autofree char *name = g_strconcat (id, ".tmx", NULL);

  if (keep_workspace_finish_input (self->workspace))
    keep_choose_file (self,
                      &(KeepFileRequest){ action, title, FALSE, _ ("Tiled maps"),
                                          keep_list_map_suffixes (), self->path,
                                          action == GTK_FILE_CHOOSER_ACTION_SAVE ? name : NULL },
                      func);
}

static gboolean
run_export (gpointer data, KeepProgress *progress, GError **error)
{
  const Errand *errand = data;

  return keep_tiled_export (errand->snapshot, errand->cells, errand->path, progress, error);
}

static void
finish_export (gpointer self, gpointer data, const GError *error)
{
  if (end (self, error))
    keep_document_say (KEEP_PAGE (self)->document, _ ("The map was exported"));
}

static void
export_to (gpointer owner, GFile *file)
{
  static const KeepJobClass job = { run_export, finish_export, free_errand };
  KeepPage *self = owner;
  const KeepRegion *region = keep_document_get_region (self->document);

  if (file != NULL && g_file_peek_path (file) != NULL)
    start (self, &job, _ ("Exporting"),
           g_memdup2 (
               &(Errand){
                   g_file_get_path (file),
                   .snapshot = keep_snapshot_ref (keep_document_get_snapshot (self->document)),
                   .cells = region != NULL ? keep_region_get_bounds (region) : (KeepRect){ 0 } },
               sizeof (Errand)));
}

void
keep_page_export_map (KeepPage *self)
{
  choose_map (self, GTK_FILE_CHOOSER_ACTION_SAVE,
              keep_document_get_region (self->document) != NULL
                  ? _ ("Export the Selection to Tiled")
                  : _ ("Export the Room to Tiled"),
              export_to);
}

static gboolean
run_bringing_back (KeepTransaction *transaction,
                   gpointer data,
                   KeepProgress *progress,
                   GError **error)
{
  Errand *errand = data;
  g_autoptr (GPtrArray) conflicts =
      keep_transaction_apply_map (transaction, errand->map, errand->layer, progress, error);

  errand->n_conflicts = conflicts != NULL ? conflicts->len : 0;
  return conflicts != NULL;
}

static void
finish_bringing_back (KeepDocument *document, gpointer data)
{
  keep_document_say (
      document,
      ((Errand *) data)->n_conflicts > 0
          ? _ ("The map’s changes were made, some over changes to the room since the export")
          : _ ("The map’s changes were made"));
}

static gboolean
run_import (gpointer data, KeepProgress *progress, GError **error)
{
  const Errand *errand = data;

  return keep_tiled_map_import (errand->map, errand->layer, errand->path, FALSE, progress, error);
}

static void
finish_import (gpointer owner, gpointer data, const GError *error)
{
  KeepPage *self = owner;

  if (!end (self, error))
    return;
  self->path = g_strdup (((Errand *) data)->path);
  keep_page_load (self);
}

static void
import_as (gpointer self, GFile *file)
{
  static const KeepJobClass job = { run_import, finish_import, free_errand };
  const char *chosen = file != NULL ? g_file_peek_path (file) : NULL;
  Errand *errand = chosen != NULL ? g_object_steal_data (self, ERRAND_KEY) : NULL;

  if (errand == NULL)
    {
      give_up (self);
      return;
    }
  g_free (errand->path);
  errand->path = g_strconcat (chosen, keep_path_names_room (chosen) ? "" : ".json", NULL);
  start (self, &job, _ ("Importing"), errand);
}

/* Onto the page's room if it has one, and else as a new room. */
static void
use_map (KeepPage *self)
{
  static const KeepLongEdit edit = { run_bringing_back, finish_bringing_back, free_errand };
  const Errand *errand = g_object_get_data (G_OBJECT (self), ERRAND_KEY);
  g_autofree char *id = keep_path_dup_room_id (errand->path);
  g_autofree char *name = g_strconcat (id, ".json", NULL);

  if (self->document != NULL)
    keep_document_edit_long (self->document, _ ("Bring Back from Tiled"), &edit,
                             g_object_steal_data (G_OBJECT (self), ERRAND_KEY));
  else
    keep_choose_file (self,
                      &(KeepFileRequest){ GTK_FILE_CHOOSER_ACTION_SAVE,
                                          _ ("Save the New Room in a Folder of Its Own"), FALSE,
                                          _ ("Rooms"), keep_list_room_suffixes (), errand->path,
                                          name },
                      import_as);
}

static void
on_layer_chosen (gpointer self, const char *id)
{
  Errand *errand = g_object_get_data (self, ERRAND_KEY);

  if (gtk_drop_down_get_selected (errand->layers) > 0)
    errand->layer =
        g_strdup (gtk_string_object_get_string (gtk_drop_down_get_selected_item (errand->layers)));
  (g_str_equal (id, "use") ? use_map : give_up) (self);
}

static gboolean
run_reading (gpointer data, KeepProgress *progress, GError **error)
{
  Errand *errand = data;

  errand->map = keep_tiled_map_load (errand->path, progress, error);
  return errand->map != NULL;
}

static void
finish_reading (gpointer self, gpointer data, const GError *error)
{
  const KeepAnswer answers[] = { { "cancel", _ ("_Cancel") },
                                 { "use", _ ("_Import"), ADW_RESPONSE_SUGGESTED } };
  g_auto (GStrv) layers = NULL;
  Errand *errand;

  if (!end (self, error))
    return;
  errand = g_memdup2 (data, sizeof *errand);
  *(Errand *) data = (Errand){ 0 };
  g_object_set_data_full (self, ERRAND_KEY, errand, free_errand);
  layers = keep_tiled_map_list_layers (errand->map);
  if (g_strv_length (layers) <= 1 || KEEP_PAGE (self)->document != NULL)
    {
      use_map (self);
      return;
    }
  errand->layers = GTK_DROP_DOWN (
      gtk_drop_down_new_from_strings ((const char *const[]){ _ ("All Layers"), NULL }));
  gtk_string_list_splice (GTK_STRING_LIST (gtk_drop_down_get_model (errand->layers)), 1, 0,
                          (const char *const *) layers);
  keep_set_accessible_label (GTK_WIDGET (errand->layers), _ ("Layer"));
  adw_message_dialog_set_extra_child (
      keep_ask (self, _ ("Which Layers?"),
                _ ("The new room can have all of this map’s tile layers, or only one."), answers,
                G_N_ELEMENTS (answers), on_layer_chosen),
      GTK_WIDGET (errand->layers));
}

void
keep_page_read_map (KeepPage *self, const char *path)
{
  static const KeepJobClass job = { run_reading, finish_reading, free_errand };

  start (self, &job, _ ("Opening…"), g_memdup2 (&(Errand){ g_strdup (path) }, sizeof (Errand)));
}

static void
bring_back_from (gpointer self, GFile *file)
{
  if (file != NULL && g_file_peek_path (file) != NULL)
    keep_page_read_map (self, g_file_peek_path (file));
}

void
keep_page_bring_back_map (KeepPage *self)
{
  choose_map (self, GTK_FILE_CHOOSER_ACTION_OPEN, _ ("Bring Back from Tiled"), bring_back_from);
}
