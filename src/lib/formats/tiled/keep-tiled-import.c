/* A map as a new room, with a profile of its own. */

#include "config.h"

#include <glib/gstdio.h>

#include "base/keep-error-private.h"
#include "base/keep-file-private.h"
#include "base/keep-wording.h"
#include "edit/keep-edit-layers.h"
#include "edit/keep-transaction-private.h"
#include "formats/tiled/keep-tiled-cells-private.h"
#include "formats/tiled/keep-tiled-map-private.h"
#include "formats/tiled/keep-tiled-objects-private.h"
#include "formats/tiled/keep-tiled-private.h"
#include "formats/tiled/keep-tiled-profile-private.h"
#include "formats/tiled/keep-tiled-values-private.h"
#include "profile/keep-profile-private.h"
#include "storage/keep-store-private.h"

/* As JSON, more would pass the limit on a room's size. */
#define MOST_EDITS 50000000

typedef struct
{
  const KeepTiledMap *map;
  KeepEditBatch *batch;
  GHashTable *plain_gids; /* by the gid of an auto-tiled look that an export made */
  guint64 n_edits;
  KeepLayer layer;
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
require_empty_folder (const char *folder, GError **error)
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

static GHashTable *
index_plain_gids (const KeepTiledMap *map)
{
  GHashTable *gids = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < map->tilesets->len; i++)
    {
      const KeepMapTileset *tileset = &g_array_index (map->tilesets, KeepMapTileset, i);
      guint next = 0;

      for (JsonObject *tile; (tile = keep_tiled_next (tileset->json, "tiles", &next)) != NULL;)
        {
          JsonObject *plain = keep_tiled_find_property (tile, KEEP_PROPERTY_PLAIN_ID);
          gint64 id = plain != NULL ? keep_tiled_get_int (plain, "value") : 0;

          if (plain != NULL)
            g_hash_table_insert (
                gids,
                GUINT_TO_POINTER (tileset->first_gid + (guint32) keep_tiled_get_int (tile, "id")),
                GUINT_TO_POINTER (id >= 0 ? tileset->first_gid + (guint32) id : 0));
        }
    }
  return gids;
}

static gboolean
add_cell (gint64 x, gint64 y, guint32 gid, gpointer user_data, GError **error)
{
  Terrain *self = user_data;
  gpointer plain;

  if (g_hash_table_size (self->plain_gids) > 0 &&
      g_hash_table_lookup_extended (self->plain_gids, GUINT_TO_POINTER (gid), NULL, &plain))
    gid = GPOINTER_TO_UINT (plain);
  if (gid == 0)
    return TRUE;
  if (++self->n_edits > MOST_EDITS)
    return keep_fail (error, KEEP_ERROR_LIMIT, _ ("The map has more than the limit of %d tiles"),
                      MOST_EDITS);
  if (keep_tiled_map_find_tileset (self->map, gid) == NULL)
    return keep_fail (error, KEEP_ERROR_SYNTAX,
                      _ ("Cell %s has tile %u, which is in none of the map’s tilesets"),
                      keep_word_cell (x, y).text, gid & KEEP_GID_NUMBER);
  keep_edit_batch_add (self->batch, self->layer, (gint32) x, (gint32) y, gid);
  return TRUE;
}

/* What Tiled draws a layer with, and a room's layer has no member for. */
static char *
describe_layer (const KeepMapLayer *layer, gboolean with_opacity)
{
  GString *out = g_string_new ("{");

  if (with_opacity)
    keep_append_number (out, "opacity", layer->opacity);
  keep_append_number (out, "offsetx", layer->x);
  keep_append_number (out, "offsety", layer->y);
  if (keep_tiled_get_text (layer->json, "tintcolor", NULL) != NULL)
    keep_json_append (out, ",'tintcolor':%s", keep_tiled_get_text (layer->json, "tintcolor", NULL));
  return g_string_free (g_string_append_c (out, '}'), FALSE);
}

/* The header's member "tiled": what an export needs to look like the map. */
static char *
describe_map (const KeepTiledMap *map, KeepRect cells)
{
  GString *out = g_string_new (NULL);

  keep_json_append (out, "{'rect':[%l,%l,%l,%l],'map':{'renderorder':%s", cells.x, cells.y,
                    cells.width, cells.height,
                    keep_tiled_get_text (map->json, "renderorder", "right-down"));
  if (keep_tiled_get_text (map->json, "backgroundcolor", NULL) != NULL)
    keep_json_append (out, ",'backgroundcolor':%s",
                      keep_tiled_get_text (map->json, "backgroundcolor", NULL));
  keep_json_append (out, "},'layer':{},'properties':");
  keep_tiled_append_properties (out, map->json);
  return g_string_free (g_string_append_c (out, '}'), FALSE);
}

/* @is_alone is for a layer that was picked from the map, and is shown whatever it was there. */
static gboolean
add_layer (KeepTransaction *transaction,
           Terrain *terrain,
           const KeepMapLayer *layer,
           gboolean is_alone,
           KeepProgress *progress,
           GError **error)
{
  KeepLayerLook look = { CLAMP (layer->opacity, 0, 1), layer->is_visible };
  g_autofree char *description = describe_layer (layer, is_alone);
  g_autofree char *pointer =
      terrain->layer == KEEP_MAIN_LAYER
          ? g_strdup ("/tiled/layer")
          : keep_json_pointer_append ("/tiled/layers", keep_layer_get_id (terrain->layer));

  return (is_alone ||
          keep_transaction_set_layer_look (transaction, terrain->layer, &look, error)) &&
         keep_transaction_set (transaction, pointer, description, error) &&
         keep_tiled_map_read_cells (terrain->map, layer, add_cell, terrain, progress, error);
}

/* The one that was the main layer in an export, or is called as that; else the lowest. */
static guint
find_main_layer (const KeepTiledMap *map)
{
  for (int is_by_name = 0; is_by_name < 2; is_by_name++)
    for (guint i = 0; i < map->layers->len; i++)
      {
        const KeepMapLayer *layer = &g_array_index (map->layers, KeepMapLayer, i);

        if (g_strcmp0 (is_by_name ? layer->path : keep_map_layer_get_id (layer),
                       KEEP_MAIN_LAYER_ID) == 0)
          return i;
      }
  return 0;
}

static gboolean
add_all_layers (KeepTransaction *transaction,
                Terrain *terrain,
                KeepProgress *progress,
                GError **error)
{
  GArray *layers = terrain->map->layers;
  g_auto (GStrv) listed = keep_tiled_map_list_layers (terrain->map);
  guint main_index = find_main_layer (terrain->map);

  if (layers->len > 1 && !keep_transaction_set (transaction, "/tiled/layers", "{}", error))
    return FALSE;
  for (guint i = 0; i < layers->len; i++)
    {
      const KeepMapLayer *layer = &g_array_index (layers, KeepMapLayer, i);
      const char *name = keep_tiled_get_text (layer->json, "name", "");
      g_autofree char *id =
          i == main_index
              ? g_strdup (KEEP_MAIN_LAYER_ID)
              : keep_map_layer_dup_new_id (layer, listed[i], transaction->room->snapshot);
      gboolean needs_name = layers->len > 1 && !g_str_equal (name, id);

      terrain->layer = keep_layer_from_id (id);
      keep_progress_set_stage (progress, 0.5 * i / layers->len, 0.5 * (i + 1) / layers->len);
      if (!(i == main_index ? keep_transaction_move_layer (transaction, KEEP_MAIN_LAYER, i, error)
                            : keep_transaction_add_layer (transaction, id, NULL, error)) ||
          (needs_name &&
           !keep_transaction_set_layer_name (transaction, terrain->layer, name, error)) ||
          !add_layer (transaction, terrain, layer, FALSE, progress, error))
        return FALSE;
    }
  return TRUE;
}

/* Objects that carry the same id get one each. */
static gboolean
add_objects (KeepTransaction *transaction, const KeepTiledMap *map, GError **error)
{
  KeepProfile *profile = transaction->room->snapshot->profile;
  g_autoptr (GHashTable) ids = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < map->objects->len; i++)
    {
      const KeepMapObject *object = &g_array_index (map->objects, KeepMapObject, i);
      KeepKind kind = keep_map_object_get_kind (object, profile);
      g_autofree char *own = keep_map_object_dup_id (object, profile);
      gboolean needs_id = own != NULL
                              ? !g_hash_table_add (ids, g_strdup_printf ("%u:%s", kind, own))
                              : keep_profile_kind_needs_id (profile, kind);
      g_autofree char *fresh = needs_id ? keep_make_id (profile, kind) : NULL;

      if (!keep_transaction_add_object (transaction, map, object, (KeepRect){ 0 }, fresh, error))
        return FALSE;
    }
  return TRUE;
}

/* Without @layer, of all layers. */
static KeepRoom *
make_room (const KeepTiledMap *map,
           const KeepMapLayer *layer,
           KeepProfile *profile,
           KeepProgress *progress,
           GError **error)
{
  KeepRect cells = keep_tiled_map_get_cells (map);
  g_autofree char *name = keep_path_dup_room_id (map->path);
  g_autofree char *description = describe_map (map, cells);
  g_autoptr (KeepRoom) room =
      keep_rect_require_valid (cells, error)
          ? keep_room_new (
                &(KeepRoomSettings){
                    name, "1", "empty", "none",
                    MAX (cells.x + cells.width, keep_tiled_get_int (map->json, "width")),
                    MAX (cells.y + cells.height, keep_tiled_get_int (map->json, "height")) },
                profile, error)
          : NULL;
  g_autoptr (KeepTransaction) transaction =
      room != NULL ? keep_transaction_new (room, "", error) : NULL;
  g_autoptr (KeepEditBatch) batch = keep_edit_batch_new ();
  g_autoptr (GHashTable) plain_gids = index_plain_gids (map);
  Terrain terrain = { map, batch, plain_gids };

  if (transaction == NULL || !keep_transaction_set (transaction, "/tiled", description, error) ||
      !(layer != NULL ? add_layer (transaction, &terrain, layer, TRUE, progress, error)
                      : add_all_layers (transaction, &terrain, progress, error)) ||
      !keep_transaction_put_batch (transaction, batch, error) ||
      !add_objects (transaction, map, error))
    return NULL;
  keep_change_set_free (keep_transaction_commit (transaction));
  return g_steal_pointer (&room);
}

static gboolean
import_map (const KeepTiledMap *self,
            const char *layer,
            const char *room_path,
            gboolean dry_run,
            KeepProgress *progress,
            GError **error)
{
  g_autofree char *absolute = g_canonicalize_filename (room_path, NULL);
  g_autofree char *folder = g_path_get_dirname (absolute);
  g_autofree char *profile_path = g_build_filename (folder, KEEP_PROFILE_FILE_NAME, NULL);
  char *text = keep_tiled_map_propose_profile (self, folder);
  g_autoptr (GBytes) bytes = g_bytes_new_take (text, strlen (text));
  g_autoptr (KeepStore) store = keep_store_new (room_path);
  g_autoptr (KeepProfile) profile = NULL;
  g_autoptr (KeepRoom) room = NULL;
  const KeepMapLayer *chosen = NULL;

  if ((layer != NULL && !keep_tiled_map_choose_layer (self, layer, &chosen, error)) ||
      !keep_require_new_room_path (room_path, error) || !require_empty_folder (folder, error))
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
  if (!keep_replace_file (profile_path, bytes, &(KeepReplaceOptions){ 0 }, NULL, NULL, error))
    return FALSE;
  if (keep_store_save (store, room, KEEP_SAVE_NEW, progress, error))
    return TRUE;
  g_unlink (profile_path);
  return FALSE;
}

/**
 * keep_tiled_map_import:
 * @self: a map
 * @layer: (nullable): the one tile layer to take; %NULL for all
 * @room_path: (type filename): a new file, in a folder without other rooms or a profile
 * @dry_run: only to find out whether it would work
 * @progress: (nullable): to watch or cancel the work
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
  g_return_val_if_fail (self != NULL, FALSE);
  g_return_val_if_fail (room_path != NULL, FALSE);

  return import_map (self, layer, room_path, dry_run, progress, error);
}
