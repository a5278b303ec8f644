/* What an object takes from its template and its tile. A record has all of it as its own, and an
 * export leaves out again what is still the same. */

#include "config.h"

#include "formats/tiled/keep-export-content-private.h"
#include "formats/tiled/keep-tiled-file-private.h"
#include "formats/tiled/keep-tiled-inheritance-private.h"
#include "formats/tiled/keep-tiled-map-private.h"
#include "formats/tiled/keep-tiled-paths-private.h"
#include "formats/tiled/keep-tiled-tree-private.h"

#define SHAPES "ellipse capsule point polygon polyline text"
/* In what is inherited: the tile that some of it came from. */
#define SOURCE_TILE "tile"

/* A template numbers the tiles of its own tileset, which the map need not have. */
static gboolean
renumber (KeepTiledMap *map, JsonObject *template, GError **error)
{
  JsonObject *reference = keep_tiled_get_object (template, "tileset");
  JsonObject *object = keep_tiled_get_object (template, "object");
  const char *source = keep_tiled_get_text (reference, "source", NULL);
  gint64 first_gid = 1;
  guint i = 0;

  if (source == NULL || keep_tiled_get_int (object, "gid") == 0)
    return TRUE;
  for (; i < map->tilesets->len &&
         g_strcmp0 (keep_tiled_map_get_tileset (map, i)->source, source) != 0;
       i++)
    first_gid = MAX (first_gid, (gint64) keep_tiled_map_get_tileset (map, i)->first_gid +
                                    keep_tiled_map_get_tileset (map, i)->n_tiles);
  if (i == map->tilesets->len && !keep_tiled_map_add_tileset (map, reference, first_gid, error))
    return FALSE;
  json_object_set_int_member (object, "gid",
                              keep_tiled_get_int (object, "gid") -
                                  keep_tiled_get_int (reference, "firstgid") +
                                  keep_tiled_map_get_tileset (map, i)->first_gid);
  return TRUE;
}

static gboolean
has_shape (JsonObject *object)
{
  KEEP_TILED_FOREACH_MEMBER (name, object)
    if (keep_is_one_of (name, SHAPES) && keep_tiled_get_number (object, name, 1) != 0)
      return TRUE;
  return FALSE;
}

static gboolean
has_size (JsonObject *object)
{
  return keep_tiled_get_number (object, "width", 0) > 0 &&
         keep_tiled_get_number (object, "height", 0) > 0;
}

static void
inherit (JsonObject *object, JsonObject *from, const char *name)
{
  if (keep_tiled_get (from, name) == NULL)
    return;
  keep_tiled_copy_member (object, name, from, name);
  keep_tiled_copy_member (keep_tiled_ensure_object (object, KEEP_TILED_INHERITED), name, from,
                          name);
}

/* The class and the properties. Returns whether any was taken. */
static gboolean
inherit_class (JsonObject *object, JsonObject *from)
{
  gboolean takes_any =
      keep_tiled_is_text (object, "type", "") && !keep_tiled_is_text (from, "type", "");

  if (takes_any)
    inherit (object, from, "type");
  KEEP_TILED_FOREACH (property, from, "properties")
    {
      const char *name = keep_tiled_get_text (property, "name", "");

      if (keep_tiled_find_property (object, name) != NULL ||
          g_str_has_prefix (name, KEEP_PROPERTY_PREFIX))
        continue;
      keep_tiled_add (object, "properties", keep_tiled_copy (property, ""));
      keep_tiled_add (keep_tiled_ensure_object (object, KEEP_TILED_INHERITED), "properties",
                      keep_tiled_copy (property, ""));
      takes_any = TRUE;
    }
  return takes_any;
}

static void
inherit_from_template (JsonObject *object, JsonObject *model)
{
  gboolean takes_shape = !has_shape (object);
  gboolean takes_size = !has_size (object);

  KEEP_TILED_FOREACH_MEMBER (name, model)
    if ((keep_is_one_of (name, SHAPES) && takes_shape) ||
        (keep_is_one_of (name, "width height") && takes_size) ||
        (keep_is_one_of (name, "gid rotation opacity visible") && !keep_tiled_has (object, name)) ||
        (g_str_equal (name, "name") && keep_tiled_is_text (object, name, "")))
      inherit (object, model, name);
  inherit_class (object, model);
}

/* An object without a size has that of its tile. */
static void
inherit_from_tile (const KeepTiledMap *map, JsonObject *object)
{
  static const char *const sides[][3] = { { "width", "imagewidth", "tilewidth" },
                                          { "height", "imageheight", "tileheight" } };
  guint32 gid = (guint32) keep_tiled_get_int (object, "gid") & KEEP_GID_NUMBER;
  const KeepMapTileset *tileset = keep_tiled_map_find_tileset (map, gid);
  JsonObject *tile =
      tileset != NULL
          ? g_hash_table_lookup (tileset->tiles, GUINT_TO_POINTER (gid - tileset->first_gid))
          : NULL;

  for (int i = 0; tileset != NULL && i < 2; i++)
    if (!keep_tiled_is_on (object, sides[i][0]))
      keep_tiled_set_number (
          object, sides[i][0],
          keep_tiled_get_number (
              tile, sides[i][0],
              keep_tiled_get_number (tile, sides[i][1],
                                     keep_tiled_get_number (tileset->json, sides[i][2], 0))));
  if (keep_tiled_get_property (tile, KEEP_PROPERTY_TILE) == NULL && inherit_class (object, tile))
    json_object_set_int_member (keep_tiled_get_object (object, KEEP_TILED_INHERITED), SOURCE_TILE,
                                gid);
}

static gboolean
resolve (KeepTiledMap *map, GHashTable *templates, JsonObject *object, GError **error)
{
  const char *path = keep_tiled_get_text (object, "template", "");
  JsonObject *template = g_hash_table_lookup (templates, path);

  keep_tiled_remove (object, KEEP_TILED_INHERITED);
  if (*path != '\0' && template == NULL)
    {
      template = keep_tiled_read_file (path, "template", NULL, NULL, error);
      if (template == NULL)
        return FALSE;
      g_hash_table_insert (templates, g_strdup (path), template);
      if (!renumber (map, template, error))
        return FALSE;
    }
  inherit_from_template (object, keep_tiled_get_object (template, "object"));
  inherit_from_tile (map, object);
  return TRUE;
}

/* Gives each object of a map that is being loaded what it inherits. */
gboolean
keep_tiled_map_inherit (KeepTiledMap *self, GError **error)
{
  g_autoptr (GHashTable) templates =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) json_object_unref);

  for (guint i = 0; i < self->layers->len; i++)
    KEEP_TILED_FOREACH (object, keep_tiled_map_get_layer (self, i)->json, "objects")
      if (!resolve (self, templates, object, error))
        return FALSE;
  return TRUE;
}

static gboolean
has_same (JsonObject *object, JsonObject *inherited, const char *name)
{
  return keep_tiled_equal (keep_tiled_get (object, name), keep_tiled_get (inherited, name));
}

/* An object can override what its template has, but cannot be without it. */
static gboolean
fits_template (JsonObject *object, JsonObject *inherited)
{
  KEEP_TILED_FOREACH (property, inherited, "properties")
    if (keep_tiled_find_property (object, keep_tiled_get_text (property, "name", "")) == NULL)
      return FALSE;
  return (has_shape (object) || !has_shape (inherited)) &&
         (keep_tiled_has (object, "gid") || !keep_tiled_has (inherited, "gid")) &&
         (!keep_tiled_is_text (object, "name", "") || keep_tiled_is_text (inherited, "name", "")) &&
         (!keep_tiled_is_text (object, "type", "") || keep_tiled_is_text (inherited, "type", ""));
}

static void
drop_properties (JsonObject *object, JsonObject *inherited)
{
  JsonArray *own = keep_tiled_get_list (object, "properties");

  for (guint i = keep_tiled_count (object, "properties"); i-- > 0;)
    {
      JsonObject *property = keep_tiled_as_object (json_array_get_element (own, i));
      JsonObject *model =
          keep_tiled_find_property (inherited, keep_tiled_get_text (property, "name", ""));

      if (model != NULL && has_same (property, model, "value") &&
          has_same (property, model, "properties"))
        json_array_remove_element (own, i);
    }
  if (keep_tiled_count (object, "properties") == 0)
    keep_tiled_remove (object, "properties");
}

/* Removes from an object for an export what Tiled will give it again. */
void
keep_tiled_drop_inherited (JsonObject *object, const KeepExportContent *room)
{
  g_autoptr (JsonNode) node = keep_tiled_take (object, KEEP_TILED_INHERITED);
  JsonObject *inherited = keep_tiled_as_object (node);
  gboolean has_same_size =
      has_same (object, inherited, "width") && has_same (object, inherited, "height");

  if (keep_tiled_has (object, "template") &&
      !(fits_template (object, inherited) &&
        keep_export_content_find_file (room, keep_tiled_get_text (object, "template", ""))))
    {
      keep_tiled_remove (object, "template");
      return;
    }
  if (inherited == NULL || (keep_tiled_has (inherited, SOURCE_TILE) &&
                            keep_tiled_get_int (inherited, SOURCE_TILE) !=
                                (keep_tiled_get_int (object, "gid") & KEEP_GID_NUMBER)))
    return;
  drop_properties (object, inherited);
  KEEP_TILED_FOREACH_MEMBER (name, inherited)
    if (keep_is_one_of (name, "width height")
            ? has_same_size
            : !g_str_equal (name, "properties") && has_same (object, inherited, name))
      keep_tiled_remove (object, name);
}

/* Replaces the number of each tile that @object names by what @func gives for it, or removes it for
 * a negative one. The flips stay. */
void
keep_tiled_renumber_object (JsonObject *object, KeepRenumberFunc func, gpointer user_data)
{
  JsonObject *owners[] = { object, keep_tiled_get_object (object, KEEP_TILED_INHERITED),
                           keep_tiled_get_object (object, KEEP_TILED_INHERITED) };

  for (gsize i = 0; i < G_N_ELEMENTS (owners); i++)
    {
      const char *name = i < 2 ? "gid" : SOURCE_TILE;
      guint32 gid = (guint32) keep_tiled_get_int (owners[i], name);
      gint64 number =
          keep_tiled_has (owners[i], name) ? func (gid & KEEP_GID_NUMBER, user_data) : -1;

      if (number >= 0 && number <= KEEP_GID_NUMBER)
        json_object_set_int_member (owners[i], name, number | (gid & KEEP_GID_FLIPS));
      else
        keep_tiled_remove (owners[i], name);
    }
}
