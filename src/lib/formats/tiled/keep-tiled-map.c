/* A map with all that it refers to: its tilesets and templates. */

#include "config.h"

#include "base/keep-error-private.h"
#include "base/keep-file-private.h"
#include "formats/tiled/keep-tiled-file-private.h"
#include "formats/tiled/keep-tiled-inheritance-private.h"
#include "formats/tiled/keep-tiled-map-private.h"
#include "formats/tiled/keep-tiled-paths-private.h"
#include "formats/tiled/keep-tiled-tree-private.h"
#include "profile/keep-profile-private.h"

#define MOST_LAYERS 2048
#define MOST_TILESETS 2048

G_DEFINE_BOXED_TYPE (KeepTiledMap, keep_tiled_map, keep_tiled_map_ref, keep_tiled_map_unref)

static void
clear_tileset (gpointer data)
{
  json_object_unref (((KeepMapTileset *) data)->json);
  g_free (((KeepMapTileset *) data)->source);
  g_hash_table_unref (((KeepMapTileset *) data)->tiles);
}

static void
clear_layer (gpointer data)
{
  g_free (((KeepMapLayer *) data)->path);
}

static void
clear_map (gpointer data)
{
  KeepTiledMap *self = data;

  g_ptr_array_unref (self->cells);
  g_array_unref (self->layers);
  g_array_unref (self->tilesets);
  g_clear_pointer (&self->json, json_object_unref);
  g_free (self->path);
}

/**
 * keep_tiled_map_ref:
 * @self: a map
 *
 * Adds a reference.
 *
 * Returns: (transfer full): @self
 */
KeepTiledMap *
keep_tiled_map_ref (KeepTiledMap *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  return g_atomic_rc_box_acquire (self);
}

/**
 * keep_tiled_map_unref:
 * @self: (transfer full): a map
 *
 * Drops a reference, and frees it with the last.
 */
void
keep_tiled_map_unref (KeepTiledMap *self)
{
  g_return_if_fail (self != NULL);

  g_atomic_rc_box_release_full (self, clear_map);
}

static gint64
count_cells (JsonObject *tileset, const char *image_side, const char *tile_side)
{
  gint64 spacing = keep_tiled_get_int (tileset, "spacing");

  return CLAMP ((keep_tiled_get_int (tileset, image_side) - keep_tiled_get_int (tileset, "margin") +
                 spacing) /
                    MAX (keep_tiled_get_int (tileset, tile_side) + spacing, 1),
                0, KEEP_MAX_GID);
}

/* Measures the images of a tileset whose paths count from @folder, and sets its "columns". Returns
 * one more than the highest id of a tile. */
gint64
keep_tiled_measure_tileset (JsonObject *tileset, const char *folder)
{
  gint64 n_tiles;

  keep_tiled_measure_image (tileset, folder);
  n_tiles = count_cells (tileset, "imagewidth", "tilewidth") *
            count_cells (tileset, "imageheight", "tileheight");
  if (n_tiles > 0)
    json_object_set_int_member (tileset, "columns",
                                count_cells (tileset, "imagewidth", "tilewidth"));
  n_tiles = MAX (n_tiles, keep_tiled_get_int (tileset, "tilecount"));
  KEEP_TILED_FOREACH (tile, tileset, "tiles")
    {
      keep_tiled_measure_image (tile, folder);
      n_tiles = MAX (n_tiles, keep_tiled_get_int (tile, "id") + 1);
    }
  return n_tiles;
}

/* @reference is a tileset, or names the file of one. */
gboolean
keep_tiled_map_add_tileset (KeepTiledMap *self,
                            JsonObject *reference,
                            gint64 first_gid,
                            GError **error)
{
  const char *source = keep_tiled_get_text (reference, "source", NULL);
  g_autoptr (JsonObject) json = source != NULL
                                    ? keep_tiled_read_file (source, "tileset", NULL, NULL, error)
                                    : json_object_ref (reference);
  gint64 n_tiles = json != NULL ? keep_tiled_measure_tileset (json, NULL) : 0;
  GHashTable *tiles;

  if (json == NULL)
    return FALSE;
  if (self->tilesets->len >= MOST_TILESETS)
    return keep_fail (error, KEEP_ERROR_LIMIT, _ ("The map has more than the limit of %d tilesets"),
                      MOST_TILESETS);
  if (n_tiles > KEEP_MOST_SHEET_TILES)
    return keep_fail (error, KEEP_ERROR_LIMIT,
                      _ ("The tileset has more than the limit of %d cells that are tiles"),
                      KEEP_MOST_SHEET_TILES);
  if (first_gid < 1 || first_gid + n_tiles > KEEP_MAX_GID)
    return keep_fail (error, KEEP_ERROR_LIMIT,
                      _ ("The tiles of a map’s tilesets must be numbered from 1 to %d"),
                      KEEP_MAX_GID);
  tiles = g_hash_table_new (NULL, NULL);
  KEEP_TILED_FOREACH (tile, json, "tiles")
    g_hash_table_insert (tiles, GUINT_TO_POINTER (keep_tiled_get_int (tile, "id")), tile);
  g_array_append_vals (
      self->tilesets,
      &(KeepMapTileset){ g_steal_pointer (&json), g_strdup (source), first_gid, n_tiles, tiles },
      1);
  return TRUE;
}

/* NULL if none has that tile. */
const KeepMapTileset *
keep_tiled_map_find_tileset (const KeepTiledMap *self, guint32 gid)
{
  const KeepMapTileset *found = NULL;

  for (guint i = 0; i < self->tilesets->len; i++)
    {
      const KeepMapTileset *tileset = &g_array_index (self->tilesets, KeepMapTileset, i);

      if (tileset->first_gid <= (gid & KEEP_GID_NUMBER) &&
          (found == NULL || tileset->first_gid >= found->first_gid))
        found = tileset;
    }
  return found != NULL && (gid & KEEP_GID_NUMBER) - found->first_gid < found->n_tiles ? found
                                                                                      : NULL;
}

static KeepLayerType
get_layer_type (JsonObject *layer)
{
  if (keep_tiled_is_text (layer, "type", "group"))
    return KEEP_LAYER_GROUP;
  if (keep_tiled_is_text (layer, "type", "imagelayer"))
    return KEEP_LAYER_IMAGE;
  return keep_tiled_is_text (layer, "type", "objectgroup") ? KEEP_LAYER_OBJECTS : KEEP_LAYER_TILES;
}

/* @prefix is the path of @group, with a slash. */
static void
add_layers (KeepTiledMap *self, JsonObject *group, const char *prefix)
{
  KEEP_TILED_FOREACH (json, group, "layers")
    {
      char *path = g_strconcat (prefix, keep_tiled_get_text (json, "name", ""), NULL);
      g_autofree char *inner = g_strconcat (path, "/", NULL);
      guint first = self->layers->len;

      if (get_layer_type (json) == KEEP_LAYER_GROUP)
        add_layers (self, json, inner);
      for (guint i = first; i < self->layers->len; i++)
        if (keep_tiled_map_get_layer (self, i)->group < 0)
          g_array_index (self->layers, KeepMapLayer, i).group = self->layers->len;
      g_array_append_vals (self->layers, &(KeepMapLayer){ json, path, -1, get_layer_type (json) },
                           1);
    }
}

/* Tile layers that have the same path get their number among the tile layers. */
static void
number_layers (KeepTiledMap *self)
{
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GHashTable) repeated = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < self->layers->len; i++)
    if (keep_tiled_map_get_layer (self, i)->type == KEEP_LAYER_TILES &&
        !g_hash_table_add (seen, g_strdup (keep_tiled_map_get_layer (self, i)->path)))
      g_hash_table_add (repeated, g_strdup (keep_tiled_map_get_layer (self, i)->path));
  for (guint i = 0, number = 0; i < self->layers->len; i++)
    {
      KeepMapLayer *layer = &g_array_index (self->layers, KeepMapLayer, i);

      number += layer->type == KEEP_LAYER_TILES;
      if (layer->type == KEEP_LAYER_TILES && g_hash_table_contains (repeated, layer->path))
        {
          g_autofree char *path = layer->path;

          layer->path = g_strdup_printf ("%s#%u", path, number);
        }
    }
}

static gboolean
read_map (KeepTiledMap *self, GError **error)
{
  const char *orientation = keep_tiled_get_text (self->json, "orientation", NULL);

  if (orientation == NULL || MIN (keep_tiled_get_int (self->json, "tilewidth"),
                                  keep_tiled_get_int (self->json, "tileheight")) < 1)
    return keep_fail (error, KEEP_ERROR_NOT_A_ROOM, _ ("This is not a Tiled map"));
  if (!g_str_equal (orientation, "orthogonal"))
    return keep_fail (error, KEEP_ERROR_NOT_A_ROOM,
                      _ ("This map is %s, and a room can be made only of an orthogonal one"),
                      orientation);
  KEEP_TILED_FOREACH (tileset, self->json, "tilesets")
    if (!keep_tiled_map_add_tileset (self, tileset, keep_tiled_get_int (tileset, "firstgid"),
                                     error))
      return FALSE;
  add_layers (self, self->json, "");
  if (self->layers->len > MOST_LAYERS)
    return keep_fail (error, KEEP_ERROR_LIMIT, _ ("The map has more than the limit of %d layers"),
                      MOST_LAYERS);
  number_layers (self);
  return keep_tiled_map_inherit (self, error);
}

/**
 * keep_tiled_map_load:
 * @path: (type filename): a map in XML or JSON
 * @progress: (nullable): to watch or cancel the work
 *
 * Reads a map, with its tilesets and templates. Its cells are decoded only when they are used.
 *
 * Returns: (transfer full): the map
 */
KeepTiledMap *
keep_tiled_map_load (const char *path, KeepProgress *progress, GError **error)
{
  g_autoptr (KeepTiledMap) self = NULL;

  g_return_val_if_fail (path != NULL, NULL);

  self = g_atomic_rc_box_new (KeepTiledMap);
  *self = (KeepTiledMap){ g_canonicalize_filename (path, NULL), NULL,
                          g_ptr_array_new_with_free_func ((GDestroyNotify) g_bytes_unref),
                          g_array_new (FALSE, FALSE, sizeof (KeepMapTileset)),
                          g_array_new (FALSE, FALSE, sizeof (KeepMapLayer)) };
  self->json = keep_tiled_read_file (path, "map", self->cells, progress, error);
  g_array_set_clear_func (self->tilesets, clear_tileset);
  g_array_set_clear_func (self->layers, clear_layer);
  if (self->json == NULL)
    return NULL;
  if (read_map (self, error))
    return g_steal_pointer (&self);
  keep_file_prefix_error (error, path);
  return NULL;
}

/**
 * keep_tiled_map_list_layers:
 * @self: a map
 *
 * Names each tile layer, from the bottom up. A name follows those of its groups, and ends in the
 * layer's number where two would be the same.
 *
 * Returns: (transfer full): the names
 */
GStrv
keep_tiled_map_list_layers (const KeepTiledMap *self)
{
  g_autoptr (GStrvBuilder) names = NULL;

  g_return_val_if_fail (self != NULL, NULL);

  names = g_strv_builder_new ();
  for (guint i = 0; i < self->layers->len; i++)
    if (keep_tiled_map_get_layer (self, i)->type == KEEP_LAYER_TILES)
      g_strv_builder_add (names, keep_tiled_map_get_layer (self, i)->path);
  return g_strv_builder_end (names);
}

/* @name is one of those listed, or a layer's own. */
gboolean
keep_tiled_map_choose_layer (const KeepTiledMap *self,
                             const char *name,
                             const KeepMapLayer **layer,
                             GError **error)
{
  g_auto (GStrv) names = keep_tiled_map_list_layers (self);
  g_autofree char *list = g_strjoinv ("”, “", names);
  gboolean is_listed = g_strv_contains ((const char *const *) names, name);
  guint n_found = 0;

  *layer = NULL;
  for (guint i = 0; i < self->layers->len; i++)
    {
      const KeepMapLayer *each = keep_tiled_map_get_layer (self, i);

      if (each->type == KEEP_LAYER_TILES &&
          g_str_equal (name, is_listed ? each->path : keep_tiled_get_text (each->json, "name", "")))
        {
          *layer = each;
          n_found++;
        }
    }
  if (n_found > 1)
    return keep_fail (error, KEEP_ERROR_INVALID,
                      _ ("The map has several tile layers “%s”. Choose from: “%s”"), name, list);
  return n_found == 1 ||
         keep_fail (error, KEEP_ERROR_INVALID,
                    _ ("The map has no tile layer “%s”. Choose from: “%s”"), name, list);
}
