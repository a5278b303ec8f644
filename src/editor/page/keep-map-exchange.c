/* Tiled's maps: opening one as a new room, importing a world, exporting a room, and bringing an
 * edited export back. Each is a few questions and jobs in a tab's frame, which holds the exchange
 * between them. */

#include "config.h"

#include "dialogs/keep-file-chooser.h"
#include "dialogs/keep-question.h"
#include "document/keep-long-edit.h"
#include "page/keep-map-exchange.h"

#define EXCHANGE_KEY "keep-map-exchange"

typedef struct
{
  KeepDocument *document; /* NULL for an import */
  char *map_path;
  KeepTiledMap *map;

  /* Exporting */
  KeepSnapshot *snapshot;
  KeepRect cells; /* empty for the whole room */
  char *warning;  /* the first */

  /* Bringing back */
  KeepMapRelation relation;
  guint n_conflicts;
  GWeakRef frame;

  /* Opening a map, or importing a world */
  KeepRoom *room;
  char *folder;
  char *room_path; /* the first of the world */
  guint n_rooms;
  GError *fault; /* of the first map that was left out */
  const KeepImportFuncs *funcs;
  gpointer owner;
} Exchange;

static void
clear_exchange (gpointer data)
{
  Exchange *exchange = data;

  g_clear_object (&exchange->document);
  g_clear_pointer (&exchange->map, keep_tiled_map_unref);
  g_clear_pointer (&exchange->snapshot, keep_snapshot_unref);
  g_free (exchange->map_path);
  g_free (exchange->warning);
  g_weak_ref_clear (&exchange->frame);
  g_clear_object (&exchange->room);
  g_clear_error (&exchange->fault);
  g_free (exchange->folder);
  g_free (exchange->room_path);
}

static void
unref_exchange (gpointer exchange)
{
  g_rc_box_release_full (exchange, clear_exchange);
}

static Exchange *
get_exchange (gpointer frame)
{
  return g_object_get_data (frame, EXCHANGE_KEY);
}

static Exchange *
begin_exchange (KeepPageFrame *frame, KeepDocument *document)
{
  Exchange *exchange = g_rc_box_new0 (Exchange);

  g_set_object (&exchange->document, document);
  g_object_set_data_full (G_OBJECT (frame), EXCHANGE_KEY, exchange, unref_exchange);
  return exchange;
}

/* Lets go of the map and the room, unless the frame has begun another exchange since. */
static void
end_exchange (gpointer frame, Exchange *exchange)
{
  if (get_exchange (frame) == exchange)
    g_object_set_data (frame, EXCHANGE_KEY, NULL);
}

/* For a frame whose room is being closed. */
void
keep_abandon_map_exchange (KeepPageFrame *frame)
{
  keep_job_abandon (frame, NULL);
  end_exchange (frame, get_exchange (frame));
}

static void
start_job (KeepPageFrame *frame, const KeepJobClass *job, const char *label, Exchange *exchange)
{
  KeepProgress *progress = keep_job_start (job, frame, g_rc_box_acquire (exchange));

  keep_page_frame_show_progress (frame, label, progress);
}

/* A job that has failed ends its exchange. */
static void
end_job (KeepPageFrame *frame, Exchange *exchange, const GError *error)
{
  keep_page_frame_hide_progress (frame);
  if (error == NULL)
    return;
  end_exchange (frame, exchange);
  keep_page_frame_show_failure (frame, error);
}

static void
give_up_import (KeepPageFrame *frame)
{
  end_exchange (frame, get_exchange (frame));
  keep_page_frame_give_up (frame);
}

static void
choose_map (KeepPageFrame *frame,
            GtkFileChooserAction action,
            const char *title,
            KeepChosenFunc func)
{
  const char *path = keep_document_get_path (get_exchange (frame)->document);
  g_autofree char *id = path != NULL ? keep_path_dup_room_id (path) : g_strdup ("room");
  g_autofree char *name = g_strconcat (id, ".tmx", NULL);

  keep_choose_file (frame,
                    &(KeepFileRequest){ action, title, FALSE, _ ("Tiled maps"),
                                        keep_list_map_suffixes (), path,
                                        action == GTK_FILE_CHOOSER_ACTION_SAVE ? name : NULL },
                    func);
}

/* The frame's exchange, with the chosen map; NULL if none was chosen, or the room was closed. */
static Exchange *
take_chosen_map (KeepPageFrame *frame, GFile *file)
{
  Exchange *exchange = get_exchange (frame);

  if (exchange == NULL || file == NULL || g_file_peek_path (file) == NULL)
    {
      end_exchange (frame, exchange);
      return NULL;
    }
  exchange->map_path = g_file_get_path (file);
  return exchange;
}

static gboolean
export_map (gpointer data, KeepProgress *progress, GError **error)
{
  Exchange *exchange = data;
  g_autoptr (GPtrArray) warnings = g_ptr_array_new_with_free_func (g_free);

  if (!keep_tiled_export_with (exchange->snapshot, exchange->cells, exchange->map_path, warnings,
                               progress, error))
    return FALSE;
  exchange->warning = warnings->len > 0 ? g_strdup (warnings->pdata[0]) : NULL;
  return TRUE;
}

static void
on_exported (gpointer frame, gpointer data, const GError *error)
{
  Exchange *exchange = data;

  end_job (frame, exchange, error);
  end_exchange (frame, exchange);
  if (error == NULL)
    keep_page_frame_say (frame, exchange->warning != NULL ? exchange->warning
                                                          : _ ("The map was exported"));
}

static void
on_export_chosen (gpointer frame, GFile *file)
{
  static const KeepJobClass job = { export_map, on_exported, unref_exchange };
  Exchange *exchange = take_chosen_map (frame, file);

  if (exchange == NULL)
    return;
  exchange->snapshot = keep_snapshot_ref (keep_document_get_snapshot (exchange->document));
  if (keep_document_get_region (exchange->document) != NULL)
    exchange->cells = keep_region_get_bounds (keep_document_get_region (exchange->document));
  start_job (frame, &job, _ ("Exporting"), exchange);
}

void
keep_export_map (KeepPageFrame *frame, KeepDocument *document)
{
  begin_exchange (frame, document);
  choose_map (frame, GTK_FILE_CHOOSER_ACTION_SAVE,
              keep_document_get_region (document) != NULL ? _ ("Export the Selection to Tiled")
                                                          : _ ("Export the Room to Tiled"),
              on_export_chosen);
}

static gboolean
read_map (gpointer data, KeepProgress *progress, GError **error)
{
  Exchange *exchange = data;

  exchange->map = keep_tiled_map_load (exchange->map_path, progress, error);
  return exchange->map != NULL;
}

static gboolean
apply_map (KeepTransaction *transaction, gpointer data, KeepProgress *progress, GError **error)
{
  Exchange *exchange = data;
  g_autoptr (GPtrArray) conflicts = keep_transaction_apply_map_as (
      transaction, exchange->map, NULL, exchange->relation, progress, error);

  exchange->n_conflicts = conflicts != NULL ? conflicts->len : 0;
  return conflicts != NULL;
}

static void
on_map_applied (KeepDocument *document, gpointer data)
{
  const Exchange *exchange = data;

  keep_document_say_done (document, exchange->n_conflicts > 0
                                        ? _ ("The map was brought back. Where the room had changed "
                                             "too, the map won, except over players’ goods")
                                        : _ ("The map’s changes were made"));
}

static void start_bringing_back (KeepPageFrame *frame, Exchange *exchange);

static void
on_relation_chosen (gpointer frame, const char *answer)
{
  Exchange *exchange = get_exchange (frame);

  if (exchange == NULL || g_str_equal (answer, "cancel"))
    {
      end_exchange (frame, exchange);
      return;
    }
  exchange->relation =
      g_str_equal (answer, "later") ? KEEP_MAP_RELATION_LATER : KEEP_MAP_RELATION_COPY;
  start_bringing_back (frame, exchange);
}

static void
on_map_refused (KeepDocument *document, gpointer data, const GError *error)
{
  const KeepAnswer answers[] = { { "cancel", _ ("_Cancel") },
                                 { "later", _ ("_Follow This Map"), ADW_RESPONSE_DESTRUCTIVE },
                                 { "copy", _ ("_Add What Is New") } };
  Exchange *exchange = data;
  g_autoptr (KeepPageFrame) frame = g_weak_ref_get (&exchange->frame);
  g_autofree char *body = g_strconcat (error->message, ".", NULL);

  if (frame == NULL || exchange->relation != KEEP_MAP_RELATION_UNKNOWN ||
      !g_error_matches (error, KEEP_ERROR, KEEP_ERROR_AMBIGUOUS))
    {
      keep_document_say (document, error->message);
      return;
    }
  begin_exchange (frame, document)->map = keep_tiled_map_ref (exchange->map);
  keep_ask (frame, _ ("Take Back Earlier Changes?"), body, answers, G_N_ELEMENTS (answers),
            on_relation_chosen);
}

static void
start_bringing_back (KeepPageFrame *frame, Exchange *exchange)
{
  static const KeepLongEdit edit = { apply_map, on_map_applied, unref_exchange, on_map_refused };
  /* An edit that held its own document could never be abandoned. */
  g_autoptr (KeepDocument) document = g_steal_pointer (&exchange->document);

  g_weak_ref_set (&exchange->frame, frame);
  end_exchange (frame, g_rc_box_acquire (exchange));
  keep_document_edit_long (document, _ ("Bring Back from Tiled"), &edit, exchange);
}

static void
on_edited_map_read (gpointer frame, gpointer exchange, const GError *error)
{
  end_job (frame, exchange, error);
  if (error == NULL)
    start_bringing_back (frame, exchange);
}

static void
on_edited_map_chosen (gpointer frame, GFile *file)
{
  static const KeepJobClass job = { read_map, on_edited_map_read, unref_exchange };
  Exchange *exchange = take_chosen_map (frame, file);

  if (exchange != NULL)
    start_job (frame, &job, _ ("Opening…"), exchange);
}

void
keep_bring_back_map (KeepPageFrame *frame, KeepDocument *document)
{
  begin_exchange (frame, document);
  choose_map (frame, GTK_FILE_CHOOSER_ACTION_OPEN, _ ("Bring Back from Tiled"),
              on_edited_map_chosen);
}

static void
note_imported (const char *room_path, const GError *error, gpointer data)
{
  Exchange *exchange = data;

  if (error != NULL && exchange->fault == NULL)
    exchange->fault = g_error_copy (error);
  else if (error == NULL && exchange->n_rooms++ == 0)
    exchange->room_path = g_strdup (room_path);
}

static gboolean
import_world (gpointer data, KeepProgress *progress, GError **error)
{
  Exchange *exchange = data;

  if (!keep_tiled_import_project ((const char *const[]){ exchange->map_path, NULL },
                                  exchange->folder, &(KeepImportOptions){ 0 }, note_imported,
                                  exchange, progress, error))
    return FALSE;
  if (exchange->n_rooms == 0)
    g_propagate_error (error, g_steal_pointer (&exchange->fault));
  return exchange->n_rooms > 0;
}

static void
on_world_imported (gpointer frame, gpointer data, const GError *error)
{
  Exchange *exchange = data;
  g_autofree char *done = g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%u map was imported",
                                                        "%u maps were imported", exchange->n_rooms),
                                           exchange->n_rooms);

  end_job (frame, exchange, error);
  end_exchange (frame, exchange);
  if (error != NULL)
    return;
  exchange->funcs->imported (exchange->owner, exchange->room_path);
  keep_page_frame_say (frame, exchange->fault != NULL ? exchange->fault->message : done);
}

static void
on_folder_chosen (gpointer frame, GFile *file)
{
  static const KeepJobClass job = { import_world, on_world_imported, unref_exchange };
  Exchange *exchange = get_exchange (frame);

  if (file == NULL || g_file_peek_path (file) == NULL || exchange == NULL)
    {
      give_up_import (frame);
      return;
    }
  exchange->folder = g_file_get_path (file);
  start_job (frame, &job, _ ("Importing"), exchange);
}

/* A new tab is in its window only once the main loop has run. */
static void
choose_folder (gpointer data)
{
  g_autoptr (KeepPageFrame) frame = data;

  if (get_exchange (frame) != NULL && gtk_widget_get_root (GTK_WIDGET (frame)) != NULL)
    keep_choose_file (frame,
                      &(KeepFileRequest){ GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER,
                                          _ ("Choose a Folder for the New Rooms"),
                                          .beside = get_exchange (frame)->map_path },
                      on_folder_chosen);
}

static gboolean
open_map (gpointer data, KeepProgress *progress, GError **error)
{
  Exchange *exchange = data;

  exchange->room = keep_tiled_open_untitled (exchange->map_path, progress, error);
  return exchange->room != NULL;
}

static void
on_map_opened (gpointer frame, gpointer data, const GError *error)
{
  Exchange *exchange = data;

  end_job (frame, exchange, error);
  end_exchange (frame, exchange);
  if (error == NULL)
    exchange->funcs->opened (exchange->owner, exchange->room);
}

/* Opens the map at @path as an untitled room, or imports the world there into a folder that it asks
 * for. One of @funcs is called, unless that fails or is abandoned. */
void
keep_import_map (KeepPageFrame *frame,
                 const char *path,
                 const KeepImportFuncs *funcs,
                 gpointer owner)
{
  static const KeepJobClass job = { open_map, on_map_opened, unref_exchange };
  Exchange *exchange = begin_exchange (frame, NULL);

  exchange->map_path = g_strdup (path);
  exchange->funcs = funcs;
  exchange->owner = owner;
  if (keep_path_names_world (path))
    g_idle_add_once (choose_folder, g_object_ref (frame));
  else
    start_job (frame, &job, _ ("Opening…"), exchange);
}
