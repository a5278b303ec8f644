/* A profile for an imported map. A room's tile is the map's own number for it, flips and all, and
 * the member "tiled" has the tilesets for an export to give back. */

#include "config.h"

#include "formats/tiled/keep-tiled-map-private.h"
#include "formats/tiled/keep-tiled-objects-private.h"
#include "formats/tiled/keep-tiled-private.h"
#include "formats/tiled/keep-tiled-profile-private.h"
#include "formats/tiled/keep-tiled-values-private.h"

#define MOST_SPRITE_TILES 64

typedef struct
{
  const KeepTiledMap *map;
  const char *folder;
  GString *out;
} Proposal;

static void
append_image (const Proposal *self, JsonObject *owner)
{
  g_autofree char *image =
      keep_path_dup_relative (keep_tiled_get_text (owner, "image", ""), self->folder);

  keep_json_append (self->out, "~'image':%s", image);
}

static gboolean
has_image (JsonObject *owner)
{
  return *keep_tiled_get_text (owner, "image", "") != '\0';
}

static void
append_color_key (const Proposal *self, JsonObject *owner, const char *name)
{
  const char *color = keep_tiled_get_text (owner, "transparentcolor", "");
  g_autofree char *key = g_strconcat (*color != '#' ? "#" : "", color, NULL);

  if (*color != '\0')
    keep_json_append (self->out, "~%s:%s", name, key);
}

static void
append_ints (const Proposal *self, JsonObject *owner, const char *const *names)
{
  for (; *names != NULL; names++)
    keep_json_append (self->out, "~%s:%l", *names, keep_tiled_get_int (owner, *names));
}

/* What a tileset says of each of its tiles, by id. */
static GHashTable *
index_tiles (const KeepMapTileset *tileset)
{
  GHashTable *tiles = g_hash_table_new (NULL, NULL);
  guint i = 0;

  for (JsonObject *tile; (tile = keep_tiled_next (tileset->json, "tiles", &i)) != NULL;)
    g_hash_table_insert (tiles, GUINT_TO_POINTER (keep_tiled_get_int (tile, "id")), tile);
  return tiles;
}

static char *
name_tileset (const KeepMapTileset *tileset)
{
  return g_strdup_printf ("%s (%u)", keep_tiled_get_text (tileset->json, "name", ""),
                          tileset->first_gid);
}

/* Appends the members that say where a tile's picture is; one that is animated shows its first
 * frame. Sets @size to that picture's, or to nothing. */
static void
append_look (const Proposal *self,
             const KeepMapTileset *tileset,
             GHashTable *tiles,
             guint id,
             double size[2])
{
  JsonObject *frame = keep_tiled_next (g_hash_table_lookup (tiles, GUINT_TO_POINTER (id)),
                                       "animation", &(guint){ 0 });
  guint shown = frame != NULL ? keep_tiled_get_int (frame, "tileid") : id;
  JsonObject *tile = g_hash_table_lookup (tiles, GUINT_TO_POINTER (shown));
  g_autofree char *name = name_tileset (tileset);

  if (has_image (tile))
    append_image (self, tile);
  else if (has_image (tileset->json))
    keep_json_append (self->out, "~'tileset':%s,'cell':%d", name, shown);
  size[0] = has_image (tile) ? keep_tiled_get_number (tile, "imagewidth", 0)
                             : keep_tiled_get_number (tileset->json, "tilewidth", 0);
  size[1] = has_image (tile) ? keep_tiled_get_number (tile, "imageheight", 0)
                             : keep_tiled_get_number (tileset->json, "tileheight", 0);
}

/* A room's cells are square, so a map's that are not are stretched. */
static void
append_pair (const Proposal *self,
             const char *name,
             const char *const axes[2],
             const double pair[2])
{
  keep_json_append (self->out, "~%s:{", name);
  keep_append_number (self->out, axes[0], pair[0]);
  keep_append_number (self->out, axes[1],
                      pair[1] * keep_tiled_get_number (self->map->json, "tilewidth", 1) /
                          keep_tiled_get_number (self->map->json, "tileheight", 1));
  g_string_append_c (self->out, '}');
}

static void
append_tiles (const Proposal *self, const KeepMapTileset *tileset)
{
  g_autoptr (GHashTable) tiles = index_tiles (tileset);
  JsonObject *shift = keep_tiled_get_object (tileset->json, "tileoffset");
  const double offset[] = { keep_tiled_get_number (shift, "x", 0),
                            keep_tiled_get_number (shift, "y", 0) };

  for (guint id = 0; id < tileset->n_tiles; id++)
    {
      JsonObject *tile = g_hash_table_lookup (tiles, GUINT_TO_POINTER (id));
      g_autofree char *name =
          g_strdup_printf ("%s %u", keep_tiled_get_text (tileset->json, "name", ""), id);
      double size[2];

      if ((!has_image (tileset->json) && tile == NULL) ||
          keep_tiled_map_find_tileset (self->map, tileset->first_gid + id) != tileset)
        continue;
      keep_json_append (
          self->out, "~{'id':%d,'name':%s", tileset->first_gid + id,
          keep_tiled_get_text (tile, "class", keep_tiled_get_text (tile, "type", name)));
      append_look (self, tileset, tiles, id, size);
      if (size[0] != keep_tiled_get_number (self->map->json, "tilewidth", 0) ||
          size[1] != keep_tiled_get_number (self->map->json, "tileheight", 0) || offset[0] != 0 ||
          offset[1] != 0)
        {
          append_pair (self, "size", (const char *const[]){ "w", "h" }, size);
          append_pair (self, "offset", (const char *const[]){ "x", "y" }, offset);
        }
      g_string_append_c (self->out, '}');
    }
}

static void
append_sprite (const Proposal *self, const KeepMapObject *object, const char *name)
{
  const KeepMapTileset *tileset = keep_tiled_map_find_tileset (self->map, object->gid);
  g_autoptr (GHashTable) tiles = index_tiles (tileset);
  const char *alignment = keep_tiled_get_text (tileset->json, "objectalignment", "unspecified");
  double most = MOST_SPRITE_TILES * keep_tiled_get_number (self->map->json, "tileheight", 1);
  double size[2];

  alignment = g_str_equal (alignment, "unspecified") ? "bottomleft" : alignment;
  keep_json_append (self->out, "~%s:{", name);
  append_look (self, tileset, tiles, (object->gid & KEEP_GID_NUMBER) - tileset->first_gid, size);
  for (int axis = 0; axis < 2; axis++)
    {
      double given = keep_tiled_get_number (object->json, axis == 0 ? "width" : "height", 0);

      size[axis] = CLAMP (given > 0 ? given : size[axis], 1, most);
    }
  append_pair (self, "size", (const char *const[]){ "w", "h" }, size);
  keep_json_append (self->out, ",'anchor':{");
  keep_append_number (self->out, "x",
                      strstr (alignment, "left") != NULL    ? 0
                      : strstr (alignment, "right") != NULL ? 1
                                                            : 0.5);
  keep_append_number (self->out, "y",
                      strstr (alignment, "top") != NULL      ? 0
                      : strstr (alignment, "bottom") != NULL ? 1
                                                             : 0.5);
  keep_json_append (self->out, "}}");
}

static void
append_sheet (const Proposal *self, const KeepMapTileset *tileset)
{
  g_autofree char *name = name_tileset (tileset);

  if (!has_image (tileset->json))
    return;
  keep_json_append (self->out, "~%s:{'tileWidth':%l,'tileHeight':%l", name,
                    keep_tiled_get_int (tileset->json, "tilewidth"),
                    keep_tiled_get_int (tileset->json, "tileheight"));
  append_image (self, tileset->json);
  append_ints (self, tileset->json, (const char *const[]){ "margin", "spacing", NULL });
  append_color_key (self, tileset->json, "colorKey");
  g_string_append_c (self->out, '}');
}

static void
append_original_image (const Proposal *self, JsonObject *owner)
{
  if (!has_image (owner))
    return;
  append_image (self, owner);
  append_ints (self, owner, (const char *const[]){ "imagewidth", "imageheight", NULL });
  append_color_key (self, owner, "transparentcolor");
}

/* As Tiled's JSON has it, with all that decides how it looks. */
static void
append_original (const Proposal *self, const KeepMapTileset *tileset)
{
  guint i = 0;

  keep_json_append (self->out, "~{'firstgid':%d,'name':%s,'tilecount':%d", tileset->first_gid,
                    keep_tiled_get_text (tileset->json, "name", ""), tileset->n_tiles);
  append_ints (
      self, tileset->json,
      (const char *const[]){ "tilewidth", "tileheight", "margin", "spacing", "columns", NULL });
  append_original_image (self, tileset->json);
  keep_json_append (self->out, ",'tileoffset':{");
  append_ints (self, keep_tiled_get_object (tileset->json, "tileoffset"),
               (const char *const[]){ "x", "y", NULL });
  keep_json_append (self->out, "},'tiles':[");
  for (JsonObject *tile; (tile = keep_tiled_next (tileset->json, "tiles", &i)) != NULL;)
    {
      guint j = 0;

      if (!has_image (tile) && keep_tiled_get_list (tile, "animation") == NULL)
        continue;
      keep_json_append (self->out, "~{'id':%l", keep_tiled_get_int (tile, "id"));
      append_original_image (self, tile);
      keep_json_append (self->out, ",'animation':[");
      for (JsonObject *frame; (frame = keep_tiled_next (tile, "animation", &j)) != NULL;)
        keep_json_append (self->out, "~{'tileid':%l,'duration':%l}",
                          keep_tiled_get_int (frame, "tileid"),
                          keep_tiled_get_int (frame, "duration"));
      keep_json_append (self->out, "]}");
    }
  keep_json_append (self->out, "]}");
}

static void
append_for_each_tileset (const Proposal *self,
                         const char *opening,
                         void (*append) (const Proposal *self, const KeepMapTileset *tileset))
{
  keep_json_append (self->out, opening);
  for (guint i = 0; i < self->map->tilesets->len; i++)
    append (self, &g_array_index (self->map->tilesets, KeepMapTileset, i));
}

/* The content for a tilekeep.profile in @folder, which is absolute. */
char *
keep_tiled_map_propose_profile (const KeepTiledMap *map, const char *folder)
{
  g_autoptr (GHashTable) sprites = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GString) out = g_string_new (NULL);
  g_autofree char *indented = NULL;
  Proposal self = { map, folder, out };

  keep_json_append (out,
                    "{'tileSize':%l,'view':'top','tileFields':{'type':{'shift':0,'bits':28},'"
                    "flipDiagonal':{'shift':29},'flipY':{'shift':30},'flipX':{'shift':31}}",
                    keep_tiled_get_int (map->json, "tilewidth"));
  append_for_each_tileset (&self, ",'tilesets':{", append_sheet);
  append_for_each_tileset (&self, "},'tiles':[", append_tiles);
  keep_json_append (out, "],'sprites':{");
  for (guint i = 0; i < map->objects->len; i++)
    {
      char *name =
          keep_map_object_dup_sprite (&g_array_index (map->objects, KeepMapObject, i), map);

      if (name != NULL && g_hash_table_add (sprites, name))
        append_sprite (&self, &g_array_index (map->objects, KeepMapObject, i), name);
    }
  keep_json_append (out, "},'tiled':{'tileheight':%l",
                    keep_tiled_get_int (map->json, "tileheight"));
  append_for_each_tileset (&self, ",'tilesets':[", append_original);
  indented = keep_json_dup_indented (keep_json_wrap (g_string_append (out, "]}}")->str));
  return g_strconcat (indented, "\n", NULL);
}
