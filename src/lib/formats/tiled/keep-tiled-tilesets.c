/* Tiled's tilesets as a profile's, and back. */

#include "config.h"

#include <math.h>

#include "formats/tiled/keep-map-profile-private.h"
#include "formats/tiled/keep-member-pairs-private.h"
#include "formats/tiled/keep-tiled-images-private.h"
#include "formats/tiled/keep-tiled-json-private.h"
#include "formats/tiled/keep-tiled-map-private.h"
#include "formats/tiled/keep-tiled-paths-private.h"
#include "formats/tiled/keep-tiled-properties-private.h"
#include "formats/tiled/keep-tiled-terrains-private.h"
#include "formats/tiled/keep-tiled-tiles-private.h"
#include "formats/tiled/keep-tiled-tilesets-private.h"
#include "formats/tiled/keep-tiled-tree-private.h"
#include "profile/keep-profile-private.h"

/* What follows from the image, or from the file that the tileset was in. */
#define DERIVED "firstgid type version tiledversion tilecount"
#define ORDER "tilekeep:order"
/* The members of ours that an import sets. */
#define TILESET_MEMBERS                                                                            \
  "image images colorKey tileWidth tileHeight margin spacing size offset anchor keepAspect "       \
  "properties tiled"
#define ENTRY_MEMBERS "name frames collision properties tiled"

static const KeepMemberPair sheet_pairs[] = {
  { "tilewidth", "tileWidth" },
  { "tileheight", "tileHeight" },
  { "margin", "margin", "0", KEEP_PAIR_SPELLED },
  { "spacing", "spacing", "0", KEEP_PAIR_SPELLED },
  { NULL },
};

/* Row by row. */
static const char *const alignments[] = { "topleft",    "top",    "topright",
                                          "left",       "center", "right",
                                          "bottomleft", "bottom", "bottomright" };

static const char *const rect_members[][2] = {
  { "x", "x" }, { "y", "y" }, { "width", "w" }, { "height", "h" }
};

/* Tiled scales the offset with a tile that it stretches over the cell. */
static double
get_offset_scale (const KeepMapProfile *profile, JsonObject *ours, int axis)
{
  double side = keep_tiled_get_number (ours, axis == 0 ? "tileWidth" : "tileHeight", 0);

  return !keep_tiled_has (ours, "size") && side > 0 ? profile->cell_size[axis] / side : 1;
}

static void
import_placement (const KeepMapProfile *profile, JsonObject *theirs, JsonObject *ours)
{
  JsonObject *offset = keep_tiled_get_object (theirs, "tileoffset");

  if (!keep_tiled_is_text (theirs, "tilerendersize", "grid"))
    json_object_set_string_member (ours, "size", "image");
  if (keep_tiled_is_on (offset, "x") || keep_tiled_is_on (offset, "y"))
    keep_tiled_set_pair (
        ours, "offset", "xy",
        keep_tiled_get_number (offset, "x", 0) * get_offset_scale (profile, ours, 0),
        keep_tiled_get_number (offset, "y", 0) * get_offset_scale (profile, ours, 1));
  if (keep_tiled_is_text (theirs, "fillmode", "preserve-aspect-fit"))
    json_object_set_boolean_member (ours, "keepAspect", TRUE);
  for (int i = 0; i < (int) G_N_ELEMENTS (alignments); i++)
    if (keep_tiled_is_text (theirs, "objectalignment", alignments[i]))
      keep_tiled_set_pair (ours, "anchor", "xy", i % 3 * 0.5, (i - i % 3) / 6.0);
  keep_tiled_remove (offset, "x y");
  keep_tiled_remove (theirs, keep_tiled_is_empty (offset)
                                 ? "tilerendersize fillmode objectalignment tileoffset"
                                 : "tilerendersize fillmode objectalignment");
}

static void
export_placement (const KeepMapProfile *profile, JsonObject *ours, JsonObject *theirs)
{
  JsonObject *offset = keep_tiled_get_object (ours, "offset");
  JsonObject *anchor = keep_tiled_get_object (ours, "anchor");
  int column = (int) (2 * CLAMP (keep_tiled_get_number (anchor, "x", 0), 0, 1) + 0.5);
  int row = (int) (2 * CLAMP (keep_tiled_get_number (anchor, "y", 1), 0, 1) + 0.5);

  if (!keep_tiled_has (ours, "size") && keep_tiled_has (ours, "tiled"))
    json_object_set_string_member (theirs, "tilerendersize", "grid");
  if (offset != NULL)
    keep_tiled_set_pair (
        theirs, "tileoffset", "xy",
        round (keep_tiled_get_number (offset, "x", 0) / get_offset_scale (profile, ours, 0)),
        round (keep_tiled_get_number (offset, "y", 0) / get_offset_scale (profile, ours, 1)));
  if (keep_tiled_is_on (ours, "keepAspect"))
    json_object_set_string_member (theirs, "fillmode", "preserve-aspect-fit");
  if (anchor != NULL)
    json_object_set_string_member (theirs, "objectalignment", alignments[3 * row + column]);
}

/* A tile of a collection, with the rectangle that it takes of its image. */
static void
import_picture (KeepMapProfile *profile, JsonObject *tile, JsonObject *tileset)
{
  g_autoptr (JsonObject) picture = json_object_new ();
  g_autofree char *cell = g_strdup_printf ("%u", (guint) keep_tiled_get_int (tile, "id"));
  const double whole[] = { 0, 0, keep_tiled_get_number (tile, "imagewidth", 0),
                           keep_tiled_get_number (tile, "imageheight", 0) };
  JsonObject *rect;
  gboolean is_part = FALSE;

  if (!keep_map_profile_import_image (profile, tile, picture))
    return;
  rect = keep_tiled_ensure_object (picture, "rect");
  for (int i = 0; i < 4; i++)
    {
      keep_tiled_set_number (rect, rect_members[i][1],
                             keep_tiled_get_number (tile, rect_members[i][0], whole[i]));
      is_part |= keep_tiled_get_number (rect, rect_members[i][1], 0) != whole[i];
    }
  if (!is_part)
    keep_tiled_remove (picture, "rect");
  keep_tiled_remove (tile, "x y width height");
  json_object_set_object_member (keep_tiled_ensure_object (tileset, "images"), cell,
                                 g_steal_pointer (&picture));
}

static void
import_tile (KeepMapProfile *profile, KeepProfileTileset *tileset, JsonObject *tile)
{
  gint64 cell = keep_tiled_get_int (tile, "id");
  g_autoptr (JsonObject) members = NULL;
  JsonObject *entry;

  if (cell < 0 || keep_tiled_find_property (tile, KEEP_PROPERTY_LOOK) != NULL)
    return;
  if (keep_tiled_has (tileset->json, "images"))
    import_picture (profile, tile, tileset->json);
  keep_tiled_remove (tile, "id");
  members = keep_tiled_import_tile (tile);
  if (keep_tiled_is_empty (members))
    return;
  entry = keep_map_profile_ensure_entry (profile, tileset, (guint32) cell);
  if (keep_tiled_has (members, "frames"))
    {
      json_object_set_string_member (entry, "tileset", tileset->name);
      json_object_set_int_member (entry, "cell", cell);
    }
  KEEP_TILED_FOREACH_MEMBER (name, members)
    keep_tiled_put (entry, name, json_node_copy (keep_tiled_get (members, name)));
}

/* A tileset whose tiles were rearranged lists them all, in the order in which Tiled shows them. */
static void
note_order (JsonObject *theirs, guint32 n_tiles)
{
  g_autoptr (JsonArray) order = json_array_new ();
  gboolean is_rising = TRUE;
  gint64 last = -1;

  KEEP_TILED_FOREACH (tile, theirs, "tiles")
    {
      is_rising &= keep_tiled_get_int (tile, "id") > last;
      last = keep_tiled_get_int (tile, "id");
      json_array_add_int_element (order, last);
    }
  if (!is_rising && (!keep_tiled_has (theirs, "image") || json_array_get_length (order) >= n_tiles))
    json_object_set_array_member (theirs, ORDER, g_steal_pointer (&order));
}

/* Tiled drops what it does not know when it saves, so @theirs gets that back from @ours. */
static void
restore_unknown (JsonObject *ours, JsonObject *theirs)
{
  JsonObject *rest = keep_tiled_get_object (ours, "tiled");

  KEEP_TILED_FOREACH_MEMBER (name, rest)
    if (!keep_tiled_has (theirs, name) &&
        !keep_is_one_of (
            name, KEEP_TILED_KNOWN_REST
            " " ORDER
            " source digest animation backgroundcolor transformations imagewidth imageheight"))
      keep_tiled_copy_member (theirs, name, rest, name);
}

/* Makes @tileset, with its tiles and terrain sets, what @source is. Its ids stay, and so does what
 * Tiled has no place for. */
void
keep_map_profile_fill_tileset (KeepMapProfile *self,
                               KeepProfileTileset *tileset,
                               const KeepMapTileset *source)
{
  g_autoptr (JsonObject) theirs = keep_tiled_copy (source->json, DERIVED);
  g_autoptr (GList) entries = g_hash_table_get_values (tileset->entries);
  JsonObject *ours = tileset->json;

  keep_tiled_move_paths (theirs, "tileset", NULL, self->base);
  note_order (theirs, source->n_tiles);
  restore_unknown (ours, theirs);
  keep_tiled_remove (ours, TILESET_MEMBERS);
  KEEP_TILED_FOREACH (tile, theirs, "tiles")
    restore_unknown (
        g_hash_table_lookup (tileset->entries, GUINT_TO_POINTER (keep_tiled_get_int (tile, "id"))),
        tile);
  for (const GList *link = entries; link != NULL; link = link->next)
    keep_tiled_remove (link->data, ENTRY_MEMBERS);
  if (keep_map_profile_import_image (self, theirs, ours))
    keep_member_pairs_import (sheet_pairs, theirs, ours);
  else
    {
      keep_tiled_ensure_object (ours, "images");
      keep_tiled_remove (theirs, !keep_tiled_is_on (theirs, "margin") &&
                                         !keep_tiled_is_on (theirs, "spacing")
                                     ? "margin spacing"
                                     : "");
    }
  import_placement (self, theirs, ours);
  KEEP_TILED_FOREACH (tile, theirs, "tiles")
    import_tile (self, tileset, tile);
  keep_map_profile_import_terrains (self, tileset, theirs);
  keep_tiled_remove (theirs,
                     keep_tiled_is_text (theirs, "name", tileset->name) ? "tiles name" : "tiles");
  keep_tiled_import_rest (theirs, ours, NULL);
  keep_tiled_ensure_object (ours, "tiled");
}

/* Adds an empty tileset for @source, with ids that no other has. */
KeepProfileTileset *
keep_map_profile_add_tileset (KeepMapProfile *self, const KeepMapTileset *source)
{
  g_autofree char *name = keep_map_profile_dup_free_name (
      self, "tilesets", keep_tiled_get_text (source->json, "name", ""));
  JsonObject *json =
      keep_tiled_ensure_object (keep_tiled_ensure_object (self->json, "tilesets"), name);

  json_object_set_int_member (json, "firstId",
                              keep_map_profile_find_free_id (self, source->first_gid));
  json_object_set_int_member (json, "tileCount", source->n_tiles);
  return keep_map_profile_index_tileset (self, name, json, source->n_tiles);
}

/* The tileset's own members. */
static JsonObject *
export_frame (const KeepMapProfile *profile, JsonObject *ours)
{
  JsonObject *theirs = keep_tiled_export_rest (ours, NULL);
  double width = keep_tiled_get_number (ours, "tileWidth", profile->cell_size[0]);

  keep_tiled_remove (theirs, "source digest tiles wangsets");
  if (!keep_tiled_has (ours, "images"))
    {
      keep_map_profile_export_image (profile, ours, theirs);
      keep_tiled_set_number (theirs, "tilewidth", width);
      keep_tiled_set_number (theirs, "tileheight", width);
      keep_member_pairs_export (sheet_pairs, ours, theirs);
    }
  export_placement (profile, ours, theirs);
  return theirs;
}

/* One more than the highest cell of one of the profile's tilesets, by its images as they are now.
 */
guint32
keep_map_profile_count_cells (const KeepMapProfile *self, JsonObject *json)
{
  g_autoptr (JsonObject) theirs = export_frame (self, json);
  gint64 n_cells = keep_tiled_measure_tileset (theirs, self->base);

  KEEP_TILED_FOREACH_MEMBER (cell, keep_tiled_get_object (json, "images"))
    n_cells = MAX (n_cells, MIN (g_ascii_strtoll (cell, NULL, 10), KEEP_MOST_SHEET_TILES) + 1);
  return (guint32) MIN (n_cells, KEEP_MOST_SHEET_TILES);
}

static void
export_tile (const KeepMapProfile *profile,
             const KeepProfileTileset *tileset,
             guint32 cell,
             gboolean is_wanted,
             JsonObject *theirs)
{
  JsonObject *entry = g_hash_table_lookup (tileset->entries, GUINT_TO_POINTER (cell));
  JsonObject *images = keep_tiled_get_object (tileset->json, "images");
  g_autofree char *number = images != NULL ? g_strdup_printf ("%u", cell) : NULL;
  JsonObject *picture = keep_tiled_get_object (images, number);
  g_autoptr (JsonObject) members =
      entry != NULL || picture != NULL ? keep_tiled_export_tile (entry, profile->cell_size) : NULL;
  JsonObject *tile;

  if (picture == NULL && keep_tiled_is_empty (members) && (!is_wanted || images != NULL))
    return;
  tile = keep_tiled_append (theirs, "tiles");
  json_object_set_int_member (tile, "id", cell);
  for (int i = 0; i < 4; i++)
    keep_tiled_copy_member (tile, rect_members[i][0], keep_tiled_get_object (picture, "rect"),
                            rect_members[i][1]);
  keep_map_profile_export_image (profile, picture, tile);
  KEEP_TILED_FOREACH_MEMBER (name, members)
    keep_tiled_put (tile, name, json_node_copy (keep_tiled_get (members, name)));
}

typedef struct
{
  const KeepMapProfile *profile;
  const KeepProfileTileset *tileset;
} Search;

static gint64
find_cell (KeepTile id, gpointer user_data)
{
  const Search *search = user_data;
  guint32 cell = 0;

  return keep_map_profile_find_cell (search->profile, id, &cell) == search->tileset ? (gint64) cell
                                                                                    : -1;
}

/* As Tiled has it, but for what its images tell. Its paths count from the profile's base. */
JsonObject *
keep_map_profile_export_tileset (const KeepMapProfile *self, const KeepProfileTileset *tileset)
{
  JsonObject *theirs = export_frame (self, tileset->json);
  g_autofree gboolean *is_listed = g_new0 (gboolean, tileset->n_cells + 1);

  if (!keep_tiled_has (theirs, "name"))
    json_object_set_string_member (theirs, "name", tileset->name);
  for (guint i = 0; i < keep_tiled_count (theirs, ORDER); i++)
    {
      JsonNode *listed = json_array_get_element (keep_tiled_get_list (theirs, ORDER), i);
      gint64 cell = keep_tiled_is_number (listed) ? json_node_get_int (listed) : -1;

      if (cell < 0 || cell >= tileset->n_cells || is_listed[cell])
        continue;
      export_tile (self, tileset, (guint32) cell, TRUE, theirs);
      is_listed[cell] = TRUE;
    }
  keep_tiled_remove (theirs, ORDER);
  for (guint32 cell = 0; cell < tileset->n_cells; cell++)
    if (!is_listed[cell])
      export_tile (self, tileset, cell, FALSE, theirs);
  keep_map_profile_export_terrains (self, tileset->name, theirs, find_cell,
                                    &(Search){ self, tileset });
  return theirs;
}

/* Tells one content of a tileset from another, whatever its ids and wherever the profile lies. */
char *
keep_map_profile_dup_digest (const KeepMapProfile *self, const KeepProfileTileset *tileset)
{
  g_autoptr (JsonObject) theirs = keep_map_profile_export_tileset (self, tileset);
  g_autofree char *json = keep_tiled_dup_json (theirs);

  return g_strdup_printf ("%016" G_GINT64_MODIFIER "x",
                          keep_json_digest (keep_json_wrap (json), NULL));
}
