/* Tiled's Wang sets as terrain sets, and back. */

#include "config.h"

#include "formats/tiled/keep-map-profile-private.h"
#include "formats/tiled/keep-member-pairs-private.h"
#include "formats/tiled/keep-tiled-properties-private.h"
#include "formats/tiled/keep-tiled-terrains-private.h"
#include "formats/tiled/keep-tiled-tree-private.h"

/* Under "tiled": the profile's tileset that a set came from. */
#define HOME "tileset"

static const KeepMemberPair set_pairs[] = {
  { "class", "class", "\"\"" },
  { NULL },
};

static const KeepMemberPair terrain_pairs[] = {
  { "name", "name", "\"\"", KEEP_PAIR_SPELLED },
  { "class", "class", "\"\"" },
  { "color", "color", NULL, KEEP_PAIR_COLOR },
  { "probability", "weight", "1", KEEP_PAIR_SPELLED },
  { NULL },
};

static const KeepMemberPair transform_pairs[] = {
  { "hflip", "flipX", "false", KEEP_PAIR_SPELLED },
  { "vflip", "flipY", "false", KEEP_PAIR_SPELLED },
  { "rotate", "turn", "false", KEEP_PAIR_SPELLED },
  { "preferuntransformed", "preferPlain", "false", KEEP_PAIR_SPELLED },
  { NULL },
};

/* Those that Tiled gives to terrains without one. */
static const char *const usual_colors[] = { "#ff0000", "#00ff00", "#0000ff", "#ff7700", "#00e9ff",
                                            "#ff00d8", "#ffff00", "#a000ff", "#00ffa1", "#ffa8a8",
                                            "#b4a8ff", "#96ffa7", "#8e7848", "#5a5a5a", "#0e7a46" };

/* The tile that stands for a set or a terrain. */
static void
import_picture (KeepMapProfile *profile,
                KeepProfileTileset *tileset,
                JsonObject *theirs,
                JsonObject *ours)
{
  double cell = keep_tiled_get_number (theirs, "tile", -1);

  if (cell >= 0 && cell < tileset->n_cells)
    json_object_set_int_member (ours, "tile",
                                keep_map_profile_ensure_id (profile, tileset, (guint32) cell));
  keep_tiled_remove (theirs, "tile");
}

static void
import_tiles (KeepMapProfile *profile,
              KeepProfileTileset *tileset,
              JsonObject *theirs,
              JsonObject *set)
{
  KEEP_TILED_FOREACH (marked, theirs, "wangtiles")
    {
      gint64 cell = keep_tiled_get_int (marked, "tileid");
      JsonObject *entry = g_hash_table_lookup (tileset->entries, GUINT_TO_POINTER (cell));
      JsonObject *tile;

      if (cell < 0 || cell >= tileset->n_cells)
        continue;
      tile = keep_tiled_append (set, "tiles");
      json_object_set_int_member (tile, "id",
                                  keep_map_profile_ensure_id (profile, tileset, (guint32) cell));
      keep_tiled_put (tile, "terrains", keep_tiled_take (marked, "wangid"));
      keep_tiled_copy_member (tile, "weight", keep_tiled_get_object (entry, "tiled"),
                              "probability");
      keep_tiled_remove (marked, "tileid");
      keep_tiled_put_object (tile, "tiled", json_object_ref (marked));
    }
}

/* Returns the set, which the profile has as @name. */
static JsonObject *
import_set (KeepMapProfile *profile,
            KeepProfileTileset *tileset,
            const char *name,
            JsonObject *theirs,
            JsonObject *transformations)
{
  JsonObject *set =
      keep_tiled_ensure_object (keep_tiled_ensure_object (profile->json, "terrainSets"), name);
  const char *type = keep_tiled_get_text (theirs, "type", "");
  g_autoptr (JsonObject) allowed = keep_tiled_copy (transformations, "");
  JsonObject *transform = json_object_new ();

  json_object_set_string_member (set, "type",
                                 keep_is_one_of (type, "corner edge") ? type : "mixed");
  keep_member_pairs_import (set_pairs, theirs, set);
  import_picture (profile, tileset, theirs, set);
  keep_member_pairs_import (transform_pairs, allowed, transform);
  keep_tiled_put_object (set, "transform", transform);
  KEEP_TILED_FOREACH (color, theirs, "colors")
    {
      JsonObject *terrain = keep_tiled_append (set, "terrains");

      keep_member_pairs_import (terrain_pairs, color, terrain);
      import_picture (profile, tileset, color, terrain);
      keep_tiled_import_rest (color, terrain, NULL);
    }
  import_tiles (profile, tileset, theirs, set);
  keep_tiled_remove (theirs, keep_tiled_is_text (theirs, "name", name)
                                 ? "type colors wangtiles name"
                                 : "type colors wangtiles");
  json_object_set_string_member (theirs, HOME, tileset->name);
  keep_tiled_import_rest (theirs, set, NULL);
  return set;
}

static gboolean
is_from (JsonObject *set, const char *tileset)
{
  return tileset != NULL &&
         keep_tiled_is_text (keep_tiled_get_object (set, "tiled"), HOME, tileset);
}

/* Returns whether @set had any. */
static gboolean
remove_tiles (const KeepMapProfile *self, JsonObject *set, const KeepProfileTileset *tileset)
{
  JsonArray *tiles = keep_tiled_get_list (set, "tiles");
  guint n_tiles = keep_tiled_count (set, "tiles");
  guint32 cell;

  for (guint i = n_tiles; i-- > 0;)
    {
      JsonNode *id =
          keep_tiled_get (keep_tiled_as_object (json_array_get_element (tiles, i)), "id");

      if (keep_tiled_is_number (id) &&
          keep_map_profile_find_cell (self, json_node_get_int (id), &cell) == tileset)
        json_array_remove_element (tiles, i);
    }
  return keep_tiled_count (set, "tiles") < n_tiles;
}

/* The number in @set of the terrain that has @number in @old. Tiled may have renamed, added or
 * removed one. */
static gint64
find_terrain (JsonObject *set, JsonObject *old, gint64 number)
{
  guint index = (guint) number - 1;
  JsonObject *terrain = number > 0 ? keep_tiled_next (old, "terrains", &index) : NULL;
  gint64 found = 0;

  if (terrain == NULL)
    return 0;
  KEEP_TILED_FOREACH (each, set, "terrains")
    {
      const char *name = keep_tiled_get_text (each, "name", "");

      if (++found == number && (keep_tiled_is_text (terrain, "name", name) || *name == '\0' ||
                                keep_tiled_find (old, "terrains", "name", name) == NULL))
        return found;
    }
  found = 0;
  KEEP_TILED_FOREACH (each, set, "terrains")
    {
      found++;
      if (keep_tiled_is_text (terrain, "name", keep_tiled_get_text (each, "name", "")))
        return found;
    }
  keep_tiled_add (set, "terrains", keep_tiled_copy (terrain, ""));
  return found + 1;
}

/* Tiled has a set in one tileset, so one of ours goes out as a piece in each. @set is one such
 * piece, and gets the tiles that @old has in the others. */
static void
join_pieces (JsonObject *set, JsonObject *old)
{
  JsonObject *rest = keep_tiled_get_object (set, "tiled");

  KEEP_TILED_FOREACH (tile, old, "tiles")
    {
      for (guint i = 0; i < keep_tiled_count (tile, "terrains"); i++)
        {
          JsonNode *spot = json_array_get_element (keep_tiled_get_list (tile, "terrains"), i);

          if (keep_tiled_is_number (spot))
            json_node_set_int (spot, find_terrain (set, old, json_node_get_int (spot)));
        }
      keep_tiled_add (set, "tiles", json_object_ref (tile));
    }
  if (!keep_tiled_has (set, "tile"))
    keep_tiled_copy_member (set, "tile", old, "tile");
  keep_tiled_remove (rest, HOME);
  keep_tiled_copy_member (rest, HOME, keep_tiled_get_object (old, "tiled"), HOME);
}

/* Takes the tiles of @tileset out of the profile's sets. Returns by Tiled's name for it the
 * profile's, of each set that has others left. */
static JsonObject *
remove_pieces (KeepMapProfile *self, KeepProfileTileset *tileset)
{
  JsonObject *sets = keep_tiled_get_object (self->json, "terrainSets");
  JsonObject *left = json_object_new ();

  KEEP_TILED_FOREACH_MEMBER (member, sets)
    {
      g_autofree char *name = g_strdup (member);
      JsonObject *set = keep_tiled_get_object (sets, name);

      if (!remove_tiles (self, set, tileset) && !is_from (set, tileset->name))
        continue;
      if (keep_tiled_count (set, "tiles") == 0)
        json_object_remove_member (sets, name);
      else
        json_object_set_string_member (
            left, keep_tiled_get_text (keep_tiled_get_object (set, "tiled"), "name", name), name);
    }
  return left;
}

/* Moves the Wang sets of @theirs to the profile, in place of those that came from it before, or
 * went out in it. The entries of its tiles must be there already. */
void
keep_map_profile_import_terrains (KeepMapProfile *self,
                                  KeepProfileTileset *tileset,
                                  JsonObject *theirs)
{
  g_autoptr (JsonObject) left = remove_pieces (self, tileset);

  KEEP_TILED_FOREACH (piece, theirs, "wangsets")
    {
      g_autofree char *their_name = g_strdup (keep_tiled_get_text (piece, "name", ""));
      g_autoptr (JsonNode) known = keep_tiled_take (left, their_name);
      g_autofree char *name =
          known != NULL ? json_node_dup_string (known)
                        : keep_map_profile_dup_free_name (self, "terrainSets", their_name);
      g_autoptr (JsonNode) old =
          keep_tiled_take (keep_tiled_get_object (self->json, "terrainSets"), name);
      JsonObject *set = import_set (self, tileset, name, piece,
                                    keep_tiled_get_object (theirs, "transformations"));

      if (old != NULL)
        join_pieces (set, keep_tiled_as_object (old));
    }
  if (keep_tiled_count (theirs, "wangsets") > 0)
    keep_tiled_remove (theirs, "transformations");
  keep_tiled_remove (theirs, "wangsets");
}

/* A tileset that is being exported. */
typedef struct
{
  JsonObject *json;
  GHashTable *tiles; /* of its list, by id */
  KeepRenumberFunc find_cell;
  gpointer user_data;
} Target;

/* -1 unless the member is a tile of the tileset. */
static gint64
find_cell (const Target *self, JsonObject *owner, const char *member)
{
  const char *text = keep_tiled_get_text (owner, member, NULL);

  if (!keep_tiled_has (owner, member))
    return -1;
  return self->find_cell (text != NULL ? keep_tile_from_text (text)
                                       : keep_tiled_get_int (owner, member),
                          self->user_data);
}

/* Tiled has a weight for each tile, whichever set it is in. */
static void
export_weight (const Target *self, gint64 cell, double weight)
{
  JsonObject *tile = g_hash_table_lookup (self->tiles, GUINT_TO_POINTER (cell));

  if (weight == keep_tiled_get_number (tile, "probability", 1))
    return;
  if (tile == NULL)
    {
      tile = keep_tiled_append (self->json, "tiles");
      json_object_set_int_member (tile, "id", cell);
      g_hash_table_insert (self->tiles, GUINT_TO_POINTER (cell), tile);
    }
  keep_tiled_set_number (tile, "probability", weight);
}

/* Tiled refuses a whole tileset for one terrain that its set lacks. */
static void
export_tile (const Target *self, JsonObject *tile, guint n_terrains, JsonObject *theirs)
{
  gint64 cell = find_cell (self, tile, "id");
  JsonObject *marked;

  if (cell < 0)
    return;
  marked = keep_tiled_copy (keep_tiled_get_object (tile, "tiled"), "wangid");
  json_object_set_int_member (marked, "tileid", cell);
  for (guint i = 0; i < 8; i++)
    {
      JsonNode *spot = i < keep_tiled_count (tile, "terrains")
                           ? json_array_get_element (keep_tiled_get_list (tile, "terrains"), i)
                           : NULL;
      gint64 terrain = keep_tiled_is_number (spot) ? json_node_get_int (spot) : 0;

      json_array_add_int_element (keep_tiled_ensure_list (marked, "wangid"),
                                  terrain > 0 && terrain <= n_terrains ? terrain : 0);
    }
  keep_tiled_add (theirs, "wangtiles", marked);
  export_weight (self, cell, keep_tiled_get_number (tile, "weight", 1));
}

static JsonObject *
export_set (const Target *self, const char *name, JsonObject *set)
{
  JsonObject *theirs = keep_tiled_export_rest (set, NULL);

  keep_tiled_remove (theirs, HOME " colors wangtiles");
  if (!keep_tiled_has (theirs, "name"))
    json_object_set_string_member (theirs, "name", name);
  json_object_set_string_member (theirs, "type", keep_tiled_get_text (set, "type", "corner"));
  json_object_set_int_member (theirs, "tile", find_cell (self, set, "tile"));
  keep_member_pairs_export (set_pairs, set, theirs);
  keep_tiled_ensure_list (theirs, "colors");
  keep_tiled_ensure_list (theirs, "wangtiles");
  KEEP_TILED_FOREACH (terrain, set, "terrains")
    {
      JsonObject *color = keep_tiled_export_rest (terrain, NULL);

      json_object_set_string_member (
          color, "color",
          usual_colors[keep_tiled_count (theirs, "colors") % G_N_ELEMENTS (usual_colors)]);
      keep_member_pairs_export (terrain_pairs, terrain, color);
      json_object_set_int_member (color, "tile", find_cell (self, terrain, "tile"));
      keep_tiled_add (theirs, "colors", color);
    }
  KEEP_TILED_FOREACH (tile, set, "tiles")
    export_tile (self, tile, keep_tiled_count (theirs, "colors"), theirs);
  return theirs;
}

/* Gives the tileset @theirs each terrain set that has a tile in it, or came from the profile's
 * tileset @name, which may be NULL. @func gives a tile's cell in it, by its id. */
void
keep_map_profile_export_terrains (const KeepMapProfile *self,
                                  const char *name,
                                  JsonObject *theirs,
                                  KeepRenumberFunc func,
                                  gpointer user_data)
{
  JsonObject *sets = keep_tiled_get_object (self->json, "terrainSets");
  g_autoptr (GHashTable) tiles = g_hash_table_new (NULL, NULL);
  Target target = { theirs, tiles, func, user_data };

  KEEP_TILED_FOREACH (tile, theirs, "tiles")
    g_hash_table_insert (tiles, GUINT_TO_POINTER (keep_tiled_get_int (tile, "id")), tile);
  KEEP_TILED_FOREACH_MEMBER (set_name, sets)
    {
      JsonObject *set = keep_tiled_get_object (sets, set_name);
      g_autoptr (JsonObject) exported = export_set (&target, set_name, set);

      if (keep_tiled_count (exported, "wangtiles") == 0 && !is_from (set, name))
        continue;
      keep_tiled_add (theirs, "wangsets", g_steal_pointer (&exported));
      if (keep_tiled_has (set, "transform"))
        keep_member_pairs_export (transform_pairs, keep_tiled_get_object (set, "transform"),
                                  keep_tiled_ensure_object (theirs, "transformations"));
    }
}
