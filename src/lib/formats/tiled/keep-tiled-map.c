/* A map with all that it refers to: tilesets, groups and templates. */

#include "config.h"

#include "base/keep-error-private.h"
#include "base/keep-file-private.h"
#include "formats/tiled/keep-tiled-file-private.h"
#include "formats/tiled/keep-tiled-map-private.h"
#include "formats/tiled/keep-tiled-private.h"
#include "formats/tiled/keep-tiled-values-private.h"
#include "profile/keep-profile-private.h"
#include "storage/keep-store.h"

#define MOST_TILES 65536

G_DEFINE_BOXED_TYPE (KeepTiledMap, keep_tiled_map, keep_tiled_map_ref, keep_tiled_map_unref)

static void
clear_tileset (gpointer data)
{
  json_object_unref (((KeepMapTileset *) data)->json);
  g_free (((KeepMapTileset *) data)->source);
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

  g_hash_table_unref (self->templates);
  g_array_unref (self->objects);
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

/**
 * keep_path_names_map:
 * @path: (type filename):
 *
 * Returns: whether it ends in `.tmx` or `.tmj`
 */
gboolean
keep_path_names_map (const char *path)
{
  return keep_path_has_suffix (path, ".tmx") || keep_path_has_suffix (path, ".tmj");
}

/* The file that @object names under @member, from @beside; NULL if it names none. */
static char *
resolve (JsonObject *object, const char *member, const char *beside)
{
  const char *name = keep_tiled_get_text (object, member, "");
  g_autofree char *folder = g_path_get_dirname (beside);

  return *name != '\0' ? g_canonicalize_filename (name, folder) : NULL;
}

/* Like Tiled, this trusts the image's real size over the one that the tileset gives. */
static void
locate_image (JsonObject *object, const char *beside)
{
  g_autofree char *path = resolve (object, "image", beside);
  int width;
  int height;

  if (path == NULL)
    return;
  json_object_set_string_member (object, "image", path);
  if (!g_file_test (path, G_FILE_TEST_IS_REGULAR) ||
      gdk_pixbuf_get_file_info (path, &width, &height) == NULL)
    return;
  json_object_set_int_member (object, "imagewidth", width);
  json_object_set_int_member (object, "imageheight", height);
}

static gint64
count_cells (JsonObject *tileset, const char *image_side, const char *tile_side)
{
  gint64 spacing = keep_tiled_get_int (tileset, "spacing");

  return CLAMP ((keep_tiled_get_int (tileset, image_side) - keep_tiled_get_int (tileset, "margin") +
                 spacing) /
                    MAX (keep_tiled_get_int (tileset, tile_side) + spacing, 1),
                0, MOST_TILES);
}

static gboolean
add_tileset (
    KeepTiledMap *self, JsonObject *reference, const char *beside, gint64 first_gid, GError **error)
{
  g_autofree char *source = resolve (reference, "source", beside);
  g_autoptr (JsonObject) json =
      source != NULL ? keep_tiled_read_file (source, NULL, error) : json_object_ref (reference);
  gint64 n_tiles;
  guint i = 0;

  if (json == NULL)
    return FALSE;
  locate_image (json, source != NULL ? source : beside);
  json_object_set_int_member (json, "columns", count_cells (json, "imagewidth", "tilewidth"));
  n_tiles = keep_tiled_get_int (json, "columns") * count_cells (json, "imageheight", "tileheight");
  for (JsonObject *tile; (tile = keep_tiled_next (json, "tiles", &i)) != NULL;)
    {
      locate_image (tile, source != NULL ? source : beside);
      n_tiles = json_object_has_member (json, "image") && n_tiles > 0
                    ? n_tiles
                    : MAX (n_tiles, keep_tiled_get_int (tile, "id") + 1);
    }
  n_tiles = n_tiles > 0 ? n_tiles : MAX (keep_tiled_get_int (json, "tilecount"), 0);
  if (first_gid < 1 || first_gid + n_tiles > MOST_TILES)
    return keep_fail (error, KEEP_ERROR_LIMIT,
                      _ ("The tiles of a map’s tilesets must be numbered from 1 to %d"),
                      MOST_TILES);
  g_array_append_vals (
      self->tilesets,
      &(KeepMapTileset){ g_steal_pointer (&json), g_steal_pointer (&source), first_gid, n_tiles },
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

/* A template numbers the tiles of its own tileset, which the map need not have. */
static gboolean
renumber (KeepTiledMap *self, JsonObject *template, const char *path, GError **error)
{
  JsonObject *reference = keep_tiled_get_object (template, "tileset");
  JsonObject *object = keep_tiled_get_object (template, "object");
  g_autofree char *source = resolve (reference, "source", path);
  gint64 first_gid = 1;
  guint i = 0;

  if (source == NULL || keep_tiled_get_int (object, "gid") == 0)
    return TRUE;
  for (; i < self->tilesets->len &&
         g_strcmp0 (g_array_index (self->tilesets, KeepMapTileset, i).source, source) != 0;
       i++)
    first_gid =
        MAX (first_gid, (gint64) g_array_index (self->tilesets, KeepMapTileset, i).first_gid +
                            g_array_index (self->tilesets, KeepMapTileset, i).n_tiles);
  if (i == self->tilesets->len && !add_tileset (self, reference, path, first_gid, error))
    return FALSE;
  json_object_set_int_member (object, "gid",
                              keep_tiled_get_int (object, "gid") -
                                  keep_tiled_get_int (reference, "firstgid") +
                                  g_array_index (self->tilesets, KeepMapTileset, i).first_gid);
  return TRUE;
}

static void
inherit_member (JsonObject *template, const char *name, JsonNode *value, gpointer object)
{
  guint i = 0;

  if (!json_object_has_member (object, name))
    json_object_set_member (object, name, json_node_copy (value));
  else if (g_str_equal (name, "properties") && keep_tiled_get_list (object, name) != NULL)
    for (JsonObject *property; (property = keep_tiled_next (template, name, &i)) != NULL;)
      if (keep_tiled_find_property (object, keep_tiled_get_text (property, "name", "")) == NULL)
        json_array_add_object_element (keep_tiled_get_list (object, name),
                                       json_object_ref (property));
}

static gboolean
apply_template (KeepTiledMap *self, JsonObject *object, GError **error)
{
  g_autofree char *path = resolve (object, "template", self->path);
  JsonObject *template = path != NULL ? g_hash_table_lookup (self->templates, path) : NULL;

  if (path != NULL && template == NULL)
    {
      template = keep_tiled_read_file (path, NULL, error);
      if (template == NULL)
        return FALSE;
      g_hash_table_insert (self->templates, g_strdup (path), template);
      if (!renumber (self, template, path, error))
        return FALSE;
    }
  if (keep_tiled_get_object (template, "object") != NULL)
    json_object_foreach_member (keep_tiled_get_object (template, "object"), inherit_member, object);
  return TRUE;
}

static gboolean
add_layers (KeepTiledMap *self, const KeepMapLayer *group, GError **error)
{
  guint i = 0;

  for (JsonObject *json; (json = keep_tiled_next (group->json, "layers", &i)) != NULL;)
    {
      const char *name = keep_tiled_get_text (json, "name", "");
      g_autofree char *path =
          group->path != NULL ? g_strconcat (group->path, "/", name, NULL) : g_strdup (name);
      KeepMapLayer layer = { json,
                             path,
                             group->x + keep_tiled_get_number (json, "offsetx", 0),
                             group->y + keep_tiled_get_number (json, "offsety", 0),
                             group->opacity * keep_tiled_get_number (json, "opacity", 1),
                             group->is_visible && keep_tiled_get_number (json, "visible", 1) != 0 };
      guint j = 0;

      for (JsonObject *object; (object = keep_tiled_next (json, "objects", &j)) != NULL;)
        {
          if (!apply_template (self, object, error))
            return FALSE;
          g_array_append_vals (self->objects,
                               &(KeepMapObject){ object, name,
                                                 (guint32) keep_tiled_get_int (object, "gid"),
                                                 layer.x + keep_tiled_get_number (object, "x", 0),
                                                 layer.y + keep_tiled_get_number (object, "y", 0) },
                               1);
        }
      if (!add_layers (self, &layer, error))
        return FALSE;
      if (g_str_equal (keep_tiled_get_text (json, "type", ""), "tilelayer"))
        {
          layer.path = g_steal_pointer (&path);
          g_array_append_val (self->layers, layer);
        }
    }
  return TRUE;
}

static gboolean
read_map (KeepTiledMap *self, GError **error)
{
  const char *orientation = keep_tiled_get_text (self->json, "orientation", NULL);
  guint i = 0;

  if (orientation == NULL || MIN (keep_tiled_get_int (self->json, "tilewidth"),
                                  keep_tiled_get_int (self->json, "tileheight")) < 1)
    return keep_fail (error, KEEP_ERROR_NOT_A_ROOM, _ ("This is not a Tiled map"));
  if (!g_str_equal (orientation, "orthogonal"))
    return keep_fail (error, KEEP_ERROR_NOT_A_ROOM,
                      _ ("This map is %s, and a room can be made only of an orthogonal one"),
                      orientation);
  for (JsonObject *tileset; (tileset = keep_tiled_next (self->json, "tilesets", &i)) != NULL;)
    if (!add_tileset (self, tileset, self->path, keep_tiled_get_int (tileset, "firstgid"), error))
      return FALSE;
  return add_layers (self, &(KeepMapLayer){ self->json, .opacity = 1, .is_visible = TRUE }, error);
}

/**
 * keep_tiled_map_load:
 * @path: (type filename): a `.tmx` or `.tmj` file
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
  *self = (KeepTiledMap){ g_canonicalize_filename (path, NULL),
                          keep_tiled_read_file (path, progress, error),
                          g_array_new (FALSE, FALSE, sizeof (KeepMapTileset)),
                          g_array_new (FALSE, FALSE, sizeof (KeepMapLayer)),
                          g_array_new (FALSE, FALSE, sizeof (KeepMapObject)),
                          g_hash_table_new_full (g_str_hash, g_str_equal, g_free,
                                                 (GDestroyNotify) json_object_unref) };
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
  g_autoptr (GHashTable) counts = g_hash_table_new (g_str_hash, g_str_equal);
  GStrv names;

  g_return_val_if_fail (self != NULL, NULL);

  names = g_new0 (char *, self->layers->len + 1);
  for (guint i = 0; i < self->layers->len; i++)
    {
      char *path = g_array_index (self->layers, KeepMapLayer, i).path;

      g_hash_table_insert (
          counts, path,
          GUINT_TO_POINTER (GPOINTER_TO_UINT (g_hash_table_lookup (counts, path)) + 1));
    }
  for (guint i = 0; i < self->layers->len; i++)
    {
      const char *path = g_array_index (self->layers, KeepMapLayer, i).path;

      names[i] = GPOINTER_TO_UINT (g_hash_table_lookup (counts, path)) > 1
                     ? g_strdup_printf ("%s#%u", path, i + 1)
                     : g_strdup (path);
    }
  return names;
}

/* The id of the room's layer that it was exported from; NULL if it does not say. */
const char *
keep_map_layer_get_id (const KeepMapLayer *self)
{
  return keep_tiled_get_text (keep_tiled_find_property (self->json, KEEP_PROPERTY_LAYER), "value",
                              NULL);
}

static gboolean
is_free_id (const char *id, KeepSnapshot *room)
{
  const KeepLayerInfo *taken =
      id != NULL ? keep_snapshot_get_layer (room, keep_layer_from_id (id)) : NULL;

  return id != NULL && *id != '\0' && (taken == NULL || !taken->is_stored);
}

/* An id for it that @room has no layer under. @listed is from keep_tiled_map_list_layers(). */
char *
keep_map_layer_dup_new_id (const KeepMapLayer *self, const char *listed, KeepSnapshot *room)
{
  char *id = g_strdup (
      is_free_id (keep_map_layer_get_id (self), room) ? keep_map_layer_get_id (self) : listed);

  for (guint number = 2; !is_free_id (id, room); number++)
    {
      g_free (id);
      id = g_strdup_printf ("%s#%u", listed, number);
    }
  return id;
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
    if (g_str_equal (
            name, is_listed ? names[i]
                            : keep_tiled_get_text (
                                  g_array_index (self->layers, KeepMapLayer, i).json, "name", "")))
      {
        *layer = &g_array_index (self->layers, KeepMapLayer, i);
        n_found++;
      }
  if (n_found > 1)
    return keep_fail (error, KEEP_ERROR_INVALID,
                      _ ("The map has several tile layers “%s”. Choose from: “%s”"), name, list);
  return n_found == 1 ||
         keep_fail (error, KEEP_ERROR_INVALID,
                    _ ("The map has no tile layer “%s”. Choose from: “%s”"), name, list);
}
