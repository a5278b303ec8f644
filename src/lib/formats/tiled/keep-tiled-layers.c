/* A map's layers as entries of a room's `layers`, its own members as the room's header, and back.
 */

#include "config.h"

#include "formats/tiled/keep-member-pairs-private.h"
#include "formats/tiled/keep-tiled-images-private.h"
#include "formats/tiled/keep-tiled-json-private.h"
#include "formats/tiled/keep-tiled-layers-private.h"
#include "formats/tiled/keep-tiled-paths-private.h"
#include "formats/tiled/keep-tiled-properties-private.h"
#include "formats/tiled/keep-tiled-tree-private.h"
#include "model/keep-figure.h"

/* What follows from the cells, or from how the file was written. */
#define LAYER_CONTENT                                                                              \
  "type layers objects data chunks encoding compression x y width height startx starty"
#define MAP_CONTENT                                                                                \
  "type layers tilesets orientation width height tilewidth tileheight compressionlevel"

static const KeepMemberPair common_pairs[] = {
  { "opacity", "opacity", "1", KEEP_PAIR_SPELLED },
  { "visible", "visible", "true", KEEP_PAIR_SPELLED },
  { "locked", "locked", "false" },
  { "tintcolor", "tint", NULL, KEEP_PAIR_COLOR },
  { "offset", "offset", "0", KEEP_PAIR_POINT },
  { "parallax", "parallax", "1", KEEP_PAIR_POINT },
  { "mode", "blend", "\"normal\"" },
  { NULL },
};

static const KeepMemberPair image_pairs[] = {
  { "repeatx", "repeatX", "false" },
  { "repeaty", "repeatY", "false" },
  { NULL },
};

static const KeepMemberPair object_pairs[] = {
  { "color", "color", NULL, KEEP_PAIR_COLOR },
  { NULL },
};

static const KeepMemberPair look_pairs[] = {
  { "renderorder", "renderOrder" },
  { "backgroundcolor", "background", NULL, KEEP_PAIR_COLOR },
  { "parallaxorigin", "parallaxOrigin", "0", KEEP_PAIR_POINT },
  { NULL },
};

static const char *const their_types[KEEP_N_LAYER_TYPES] = {
  [KEEP_LAYER_TILES] = "tilelayer",
  [KEEP_LAYER_GROUP] = "group",
  [KEEP_LAYER_IMAGE] = "imagelayer",
  [KEEP_LAYER_OBJECTS] = "objectgroup",
};

KeepLayerType
keep_tiled_get_entry_type (JsonObject *entry)
{
  for (KeepLayerType type = KEEP_LAYER_GROUP; type < KEEP_N_LAYER_TYPES; type++)
    if (keep_tiled_is_text (entry, "type", keep_layer_type_names[type]))
      return type;
  return KEEP_LAYER_TILES;
}

/* A map's corner is that of @cells, and an image lies at the room's origin. */
static void
shift_image (JsonObject *layer, const KeepMapProfile *profile, KeepRect cells, int sign)
{
  if (cells.x == 0 && cells.y == 0)
    return;
  keep_tiled_set_number (layer, "offsetx",
                         keep_tiled_get_number (layer, "offsetx", 0) +
                             sign * (double) cells.x * profile->cell_size[0]);
  keep_tiled_set_number (layer, "offsety",
                         keep_tiled_get_number (layer, "offsety", 0) +
                             sign * (double) cells.y * profile->cell_size[1]);
}

/* A copy of a layer of a map without what is in it, whose paths count from the profile's base. */
JsonObject *
keep_map_layer_dup_settings (const KeepMapLayer *self, const KeepMapProfile *profile)
{
  JsonObject *copy = keep_tiled_copy (self->json, LAYER_CONTENT);

  keep_tiled_move_paths (copy, "layers", NULL, profile->base);
  return copy;
}

/* The entry for a layer of a map that lies at @cells, without cells or a group. */
JsonObject *
keep_tiled_import_layer (
    JsonObject *layer, KeepLayerType type, const char *id, KeepMapProfile *profile, KeepRect cells)
{
  g_autoptr (JsonObject) rest = keep_tiled_copy (layer, LAYER_CONTENT);
  JsonObject *entry = json_object_new ();

  json_object_set_string_member (entry, "id", id);
  if (keep_tiled_is_text (rest, "name", id))
    keep_tiled_remove (rest, "name");
  else if (keep_tiled_is_text (rest, "name", ""))
    json_object_set_string_member (rest, "name", "");
  else
    keep_tiled_put (entry, "name", keep_tiled_take (rest, "name"));
  if (type != KEEP_LAYER_TILES)
    json_object_set_string_member (entry, "type", keep_layer_type_names[type]);
  if (type == KEEP_LAYER_IMAGE)
    {
      shift_image (rest, profile, cells, 1);
      keep_map_profile_import_image_layer (profile, rest, entry);
      keep_member_pairs_import (image_pairs, rest, entry);
    }
  else if (type == KEEP_LAYER_OBJECTS)
    {
      if (!keep_tiled_is_text (rest, "draworder", "index"))
        json_object_set_string_member (entry, "drawOrder", "topdown");
      keep_tiled_remove (rest, "draworder");
      keep_member_pairs_import (object_pairs, rest, entry);
    }
  keep_member_pairs_import (common_pairs, rest, entry);
  keep_tiled_import_rest (rest, entry, NULL);
  return entry;
}

/* The layer for an entry, without what is in it. */
JsonObject *
keep_tiled_export_layer (JsonObject *entry, const KeepMapProfile *profile, KeepRect cells)
{
  g_autoptr (JsonObject) rest = keep_tiled_export_rest (entry, NULL);
  JsonObject *layer = keep_tiled_copy (rest, LAYER_CONTENT);
  KeepLayerType type = keep_tiled_get_entry_type (entry);

  json_object_set_string_member (
      layer, "name",
      keep_tiled_get_text (
          entry, "name",
          keep_tiled_get_text (rest, "name", keep_tiled_get_text (entry, "id", ""))));
  json_object_set_string_member (layer, "type", their_types[type]);
  json_object_set_int_member (layer, "x", 0);
  json_object_set_int_member (layer, "y", 0);
  keep_member_pairs_export (common_pairs, entry, layer);
  if (type == KEEP_LAYER_IMAGE)
    {
      shift_image (layer, profile, cells, -1);
      keep_map_profile_export_image_layer (profile, entry, layer);
      keep_member_pairs_export (image_pairs, entry, layer);
    }
  else if (type == KEEP_LAYER_OBJECTS)
    {
      json_object_set_string_member (layer, "draworder",
                                     keep_tiled_is_text (entry, "drawOrder", "topdown") ? "topdown"
                                                                                        : "index");
      keep_member_pairs_export (object_pairs, entry, layer);
    }
  return layer;
}

/* In an export, an object layer that is no layer of the room holds the records of one kind. */
gboolean
keep_map_layer_find_kind (const KeepMapLayer *self, KeepProfile *profile, KeepKind *kind)
{
  return self->type == KEEP_LAYER_OBJECTS &&
         keep_tiled_get_property (self->json, KEEP_PROPERTY_LAYER) == NULL &&
         keep_profile_find_kind (profile, keep_tiled_get_text (self->json, "name", ""), kind);
}

/* An id for it that @taken, a set that takes it, does not have. */
const char *
keep_map_layer_take_id (const KeepMapLayer *self, GHashTable *taken)
{
  const char *exported = keep_tiled_get_property (self->json, KEEP_PROPERTY_LAYER);
  char *id = g_strdup (exported != NULL && !g_hash_table_contains (taken, exported) ? exported
                                                                                    : self->path);

  for (guint number = 2; *id == '\0' || g_hash_table_contains (taken, id); number++)
    {
      g_free (id);
      id = g_strdup_printf ("%s#%u", self->path, number);
    }
  g_hash_table_add (taken, id);
  return id;
}

/* The members "tilekeep" and "tiled" of a room's header, for the map's own members. Its paths count
 * from @folder, or are absolute without one. */
JsonObject *
keep_tiled_import_header (JsonObject *map, const char *folder, const KeepMapProfile *profile)
{
  g_autoptr (JsonObject) rest = keep_tiled_copy (map, MAP_CONTENT);
  JsonObject *header = json_object_new ();
  JsonObject *look = keep_tiled_ensure_object (header, KEEP_FIGURE_MEMBER);
  JsonObject *tiled = keep_tiled_ensure_object (header, "tiled");

  keep_tiled_move_paths (rest, "map", folder, profile->base);
  json_object_set_string_member (look, "renderOrder", "right-down");
  keep_member_pairs_import (look_pairs, rest, look);
  if (!keep_tiled_is_on (rest, "infinite"))
    keep_tiled_remove (rest, "infinite");
  keep_tiled_import_rest (rest, tiled, NULL);
  keep_tiled_put (tiled, "map", keep_tiled_take (tiled, "tiled"));
  return header;
}

/* The map's own members, but for those of its size. Its paths count from the profile's base. */
JsonObject *
keep_tiled_export_header (KeepJson header)
{
  g_autoptr (JsonObject) tiled = keep_tiled_from_json (keep_json_member (header, "tiled"));
  g_autoptr (JsonObject) look =
      keep_tiled_from_json (keep_json_member (header, KEEP_FIGURE_MEMBER));
  g_autoptr (JsonObject) rest = NULL;
  JsonObject *map;

  keep_tiled_put (tiled, "tiled", keep_tiled_take (tiled, "map"));
  rest = keep_tiled_export_rest (tiled, NULL);
  map = keep_tiled_copy (rest, MAP_CONTENT);
  keep_member_pairs_export (look_pairs, look, map);
  return map;
}

/* The records of a kind have no layer that could be moved, so @object takes the offset of its own.
 */
void
keep_tiled_map_add_offsets (const KeepTiledMap *self, const KeepMapLayer *layer, JsonObject *object)
{
  for (; layer != NULL;
       layer = layer->group >= 0 ? keep_tiled_map_get_layer (self, (guint) layer->group) : NULL)
    {
      keep_tiled_set_number (object, "x",
                             keep_tiled_get_number (object, "x", 0) +
                                 keep_tiled_get_number (layer->json, "offsetx", 0));
      keep_tiled_set_number (object, "y",
                             keep_tiled_get_number (object, "y", 0) +
                                 keep_tiled_get_number (layer->json, "offsety", 0));
    }
}
