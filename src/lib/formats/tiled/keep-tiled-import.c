/* A map as a new room, with a profile of its own. */

#include "config.h"

#include <glib/gstdio.h>

#include "base/keep-error-private.h"
#include "base/keep-file-private.h"
#include "edit/keep-transaction-private.h"
#include "formats/tiled/keep-tiled-private.h"
#include "profile/keep-profile-private.h"
#include "storage/keep-store-private.h"

/* As JSON, more would pass the limit on a room's size. */
#define MOST_EDITS 50000000

typedef struct
{
  const KeepTiledMap *map;
  KeepEditBatch *batch;
  guint64 n_edits;
} Terrain;

/* A folder may hold other JSON too. */
static char *
find_room (const char *folder)
{
  g_auto (GStrv) paths = keep_list_room_files (folder, NULL);
  g_autoptr (KeepProfile) profile = keep_profile_new_builtin ();

  for (gsize i = 0; paths != NULL && paths[i] != NULL; i++)
    {
      g_autoptr (KeepStore) store = keep_store_new (paths[i]);
      g_autoptr (GError) fault = NULL;
      G_GNUC_UNUSED g_autoptr (KeepRoom) room = keep_store_load (store, profile, NULL, &fault);

      if (!g_error_matches (fault, KEEP_ERROR, KEEP_ERROR_NOT_A_ROOM))
        return g_strdup (paths[i]);
    }
  return NULL;
}

static gboolean
has_profile (const char *folder)
{
  g_autofree char *path = g_build_filename (folder, KEEP_PROFILE_FILE_NAME, NULL);

  return g_file_test (path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK);
}

/* The folders directly within it would come under its profile too. */
static gboolean
check_folder (const char *folder, GError **error)
{
  g_autofree char *other = has_profile (folder)
                               ? g_build_filename (folder, KEEP_PROFILE_FILE_NAME, NULL)
                               : find_room (folder);
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);

  for (const char *name; other == NULL && dir != NULL && (name = g_dir_read_name (dir)) != NULL;)
    {
      g_autofree char *inner = g_build_filename (folder, name, NULL);

      other = *name != '.' && g_file_test (inner, G_FILE_TEST_IS_DIR) && !has_profile (inner)
                  ? find_room (inner)
                  : NULL;
    }
  if (other == NULL)
    return TRUE;
  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_EXISTS,
                       _ ("An import drafts a profile, and a profile governs its whole folder. So "
                          "import into a folder without other rooms or a profile"));
  keep_file_prefix_error (error, other);
  return FALSE;
}

static gboolean
add_cell (gint64 x, gint64 y, guint32 gid, gpointer user_data, GError **error)
{
  Terrain *self = user_data;

  if (gid == 0)
    return TRUE;
  if (++self->n_edits > MOST_EDITS)
    return keep_fail (error, KEEP_ERROR_LIMIT, _ ("The layer has more than the limit of %d tiles"),
                      MOST_EDITS);
  if (keep_tiled_map_find_tileset (self->map, gid) == NULL)
    return keep_fail (error, KEEP_ERROR_SYNTAX,
                      _ ("Cell %ld,%ld has tile %u, which is in none of the map’s tilesets"),
                      (long) x, (long) y, gid & KEEP_GID_NUMBER);
  keep_edit_batch_add (self->batch, KEEP_MAIN_LAYER, (gint32) x, (gint32) y, gid);
  return TRUE;
}

/* The header's member "tiled": what an export needs to look like the map. @layer may be NULL. */
static char *
describe_map (const KeepTiledMap *map, const KeepMapLayer *layer, KeepRect cells)
{
  GString *out = g_string_new (NULL);

  keep_json_append (out, "{'rect':[%l,%l,%l,%l],'map':{'renderorder':%s", cells.x, cells.y,
                    cells.width, cells.height,
                    keep_tiled_get_text (map->json, "renderorder", "right-down"));
  if (keep_tiled_get_text (map->json, "backgroundcolor", NULL) != NULL)
    keep_json_append (out, ",'backgroundcolor':%s",
                      keep_tiled_get_text (map->json, "backgroundcolor", NULL));
  keep_json_append (out, "},'layer':{");
  if (layer != NULL)
    {
      keep_append_number (out, "opacity", layer->opacity);
      keep_append_number (out, "offsetx", layer->x);
      keep_append_number (out, "offsety", layer->y);
    }
  if (layer != NULL && keep_tiled_get_text (layer->json, "tintcolor", NULL) != NULL)
    keep_json_append (out, ",'tintcolor':%s", keep_tiled_get_text (layer->json, "tintcolor", NULL));
  keep_json_append (out, "},'properties':");
  keep_tiled_append_properties (out, map->json);
  return g_string_free (g_string_append_c (out, '}'), FALSE);
}

static KeepRoom *
make_room (const KeepTiledMap *map,
           const KeepMapLayer *layer,
           KeepProfile *profile,
           KeepProgress *progress,
           GError **error)
{
  KeepRect cells = keep_tiled_map_get_cells (map);
  g_autofree char *name = keep_path_dup_room_id (map->path);
  g_autofree char *description = describe_map (map, layer, cells);
  g_autoptr (KeepRoom) room =
      keep_rect_check (cells, error)
          ? keep_room_new (
                &(KeepRoomSettings){
                    name, "1", "empty", "none",
                    MAX (cells.x + cells.width, keep_tiled_get_int (map->json, "width")),
                    MAX (cells.y + cells.height, keep_tiled_get_int (map->json, "height")) },
                profile, error)
          : NULL;
  g_autoptr (KeepTransaction) transaction =
      room != NULL ? keep_transaction_new (room, "", error) : NULL;
  g_autoptr (GHashTable) ids = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (KeepEditBatch) batch = keep_edit_batch_new ();

  if (transaction == NULL || !keep_transaction_set (transaction, "/tiled", description, error) ||
      (layer != NULL && !keep_tiled_map_read_cells (map, layer, add_cell, &(Terrain){ map, batch },
                                                    progress, error)) ||
      !keep_transaction_put_batch (transaction, batch, error))
    return NULL;
  for (guint i = 0; i < map->objects->len; i++)
    if (!keep_transaction_add_object (transaction, map,
                                      &g_array_index (map->objects, KeepMapObject, i),
                                      (KeepRect){ 0 }, ids, error))
      return NULL;
  keep_change_set_free (keep_transaction_commit (transaction));
  return g_steal_pointer (&room);
}

/**
 * keep_tiled_map_import:
 * @layer: (nullable): the tile layer to take; %NULL if there is at most one
 * @room_path: (type filename): a new file, in a folder without other rooms or a profile
 * @dry_run: only to find out whether it would work
 * @progress: (nullable):
 *
 * Writes the map as a room of its size on the `empty` generator, with its objects as entities, and
 * beside it a profile that points at its tilesets.
 *
 * Returns: whether both were written; otherwise neither is
 */
gboolean
keep_tiled_map_import (const KeepTiledMap *self,
                       const char *layer,
                       const char *room_path,
                       gboolean dry_run,
                       KeepProgress *progress,
                       GError **error)
{
  g_autofree char *absolute = g_canonicalize_filename (room_path, NULL);
  g_autofree char *folder = g_path_get_dirname (absolute);
  g_autofree char *profile_path = g_build_filename (folder, KEEP_PROFILE_FILE_NAME, NULL);
  char *text = keep_tiled_map_draft_profile (self, folder);
  g_autoptr (GBytes) bytes = g_bytes_new_take (text, strlen (text));
  g_autoptr (KeepStore) store = keep_store_new (room_path);
  g_autoptr (KeepProfile) profile = NULL;
  g_autoptr (KeepRoom) room = NULL;
  const KeepMapLayer *chosen;

  if (!keep_tiled_map_choose_layer (self, layer, &chosen, error) ||
      !keep_check_new_room_path (room_path, error) || !check_folder (folder, error))
    return FALSE;
  profile = keep_profile_new_from_text (bytes, profile_path);
  keep_progress_set_stage (progress, 0, 0.5);
  room = make_room (self, chosen, profile, progress, error);
  if (room == NULL)
    keep_file_prefix_error (error, self->path);
  if (room == NULL || dry_run)
    return room != NULL;
  /* Writing reports a folder that could not be made. */
  g_mkdir_with_parents (folder, 0777);
  if (!keep_replace_file (profile_path, bytes, &(KeepPredecessor){ 0 }, NULL, NULL, error))
    return FALSE;
  if (keep_store_save (store, room, KEEP_SAVE_NEW, progress, error))
    return TRUE;
  g_unlink (profile_path);
  return FALSE;
}
