/* Which of a profile's tilesets each tileset of a map is, and what the profile takes from it. */

#include "config.h"

#include "formats/tiled/keep-map-profile-private.h"
#include "formats/tiled/keep-tiled-map-private.h"
#include "formats/tiled/keep-tiled-merge-private.h"
#include "formats/tiled/keep-tiled-pair-tilesets-private.h"
#include "formats/tiled/keep-tiled-paths-private.h"
#include "formats/tiled/keep-tiled-tilesets-private.h"
#include "formats/tiled/keep-tiled-tree-private.h"
#include "profile/keep-profile-private.h"

/* Ways to tell which of the profile's tilesets one of the map is, the surest first. An import knows
 * only the first two, since other maps may have other tilesets of one name or image. */
enum
{
  BY_SOURCE,
  BY_CONTENT,
  BY_NAME_AND_IMAGE,
  BY_IMAGE,
  BY_NAME,
  N_WAYS
};

/* What a tileset of the map would be in a profile of its own. */
typedef struct
{
  char *source; /* from the profile's base; NULL if it is in the map */
  char *digest;
  JsonObject *json;
  JsonObject *content; /* as an export would have it */
} Trial;

static void
clear_trial (gpointer data)
{
  Trial *self = data;

  g_free (self->source);
  g_free (self->digest);
  g_clear_pointer (&self->json, json_object_unref);
  g_clear_pointer (&self->content, json_object_unref);
}

static Trial
try_tileset (const KeepMapProfile *profile, const KeepMapTileset *source)
{
  g_autoptr (KeepMapProfile) own =
      keep_map_profile_new_empty (profile->folder, profile->base, profile->cell_size);
  KeepProfileTileset *tileset = keep_map_profile_add_tileset (own, source);

  keep_map_profile_fill_tileset (own, tileset, source);
  return (Trial){ source->source != NULL ? keep_path_dup_relative (source->source, profile->base)
                                         : NULL,
                  keep_map_profile_dup_digest (own, tileset), json_object_ref (tileset->json),
                  keep_map_profile_export_tileset (own, tileset) };
}

static gboolean
has_same_image (const KeepMapProfile *profile, JsonObject *a, JsonObject *b)
{
  g_autofree char *first =
      keep_path_dup_moved (keep_tiled_get_text (a, "image", ""), profile->folder, NULL);
  g_autofree char *second =
      keep_path_dup_moved (keep_tiled_get_text (b, "image", ""), profile->folder, NULL);

  return *first != '\0' && g_str_equal (first, second) &&
         keep_tiled_get_number (a, "tileWidth", profile->cell_size[0]) ==
             keep_tiled_get_number (b, "tileWidth", profile->cell_size[0]);
}

static gboolean
matches (const KeepMapProfile *profile,
         const KeepProfileTileset *tileset,
         const KeepMapTileset *source,
         const Trial *trial,
         int way)
{
  JsonObject *rest = keep_tiled_get_object (tileset->json, "tiled");
  gboolean has_name =
      keep_tiled_is_text (source->json, "name", keep_tiled_get_text (rest, "name", tileset->name));

  if (way == BY_SOURCE)
    return trial->source != NULL && keep_tiled_is_text (rest, "source", trial->source);
  if (way == BY_CONTENT)
    return trial->source == NULL && !keep_tiled_has (rest, "source") &&
           keep_tiled_is_text (rest, "digest", trial->digest);
  return (way == BY_IMAGE || has_name) &&
         (way == BY_NAME || has_same_image (profile, tileset->json, trial->json));
}

static gboolean
is_taken (const KeepMapTiles *self, const KeepProfileTileset *tileset)
{
  for (guint i = 0; i < self->map->tilesets->len; i++)
    if (self->tilesets[i] == tileset)
      return TRUE;
  return FALSE;
}

/* The loose ways are only for tilesets that the export had, which are in @exported. */
static KeepProfileTileset *
find_match (
    const KeepMapTiles *self, guint index, const Trial *trial, JsonObject *exported, int way)
{
  for (guint i = 0; i < self->profile->tilesets->len; i++)
    {
      KeepProfileTileset *tileset = self->profile->tilesets->pdata[i];

      if ((way < BY_NAME_AND_IMAGE || keep_tiled_has (exported, tileset->name) ||
           (exported != NULL && way < BY_NAME)) &&
          matches (self->profile, tileset, keep_tiled_map_get_tileset (self->map, index), trial,
                   way) &&
          !is_taken (self, tileset))
        return tileset;
    }
  return NULL;
}

/* The last tileset can go on counting where it ends. */
static void
grow (KeepMapProfile *profile, KeepProfileTileset *tileset, guint32 n_cells)
{
  tileset->n_cells = MAX (tileset->n_cells, n_cells);
  if (n_cells <= tileset->n_ids || !keep_tiled_has (tileset->json, "tileCount") ||
      tileset->first_id + tileset->n_ids <= profile->last_id)
    return;
  tileset->n_ids = n_cells;
  profile->last_id = tileset->first_id + n_cells - 1;
  json_object_set_int_member (tileset->json, "tileCount", n_cells);
}

/* An imported tileset follows what Tiled changed in it: since the export, or else since its import,
 * unless it was changed here too. */
static gboolean
is_outdated (const KeepMapProfile *profile,
             const KeepProfileTileset *tileset,
             const Trial *trial,
             JsonObject *exported)
{
  const char *imported =
      keep_tiled_get_text (keep_tiled_get_object (tileset->json, "tiled"), "digest", NULL);
  JsonObject *base = keep_tiled_get_object (exported, tileset->name);
  g_autofree char *present = NULL;

  if (imported == NULL || (base != NULL && keep_tiled_equal_objects (base, trial->content)))
    return FALSE;
  present = keep_map_profile_dup_digest (profile, tileset);
  return !g_str_equal (present, trial->digest) && (base != NULL || g_str_equal (present, imported));
}

/* Makes @tileset what @source is, but for what was changed here since it went out as @base, which
 * may be NULL. */
static void
update (KeepMapTiles *self,
        KeepProfileTileset *tileset,
        const KeepMapTileset *source,
        const Trial *trial,
        JsonObject *base)
{
  g_autoptr (JsonObject) ours =
      base != NULL ? keep_map_profile_export_tileset (self->profile, tileset) : NULL;
  g_autofree char *pointer = keep_json_pointer_append ("/tilesets", tileset->name);
  g_autoptr (JsonNode) sets =
      keep_tiled_copy_node (keep_tiled_get (self->profile->json, "terrainSets"));
  g_autoptr (JsonObject) merged = NULL;

  keep_map_profile_fill_tileset (self->profile, tileset, source);
  if (base == NULL || keep_tiled_equal_objects (base, ours))
    return;
  /* A set is known by the tiles that it had. */
  if (sets != NULL)
    keep_tiled_put (self->profile->json, "terrainSets", g_steal_pointer (&sets));
  merged = keep_tiled_dup_merged (base, ours, trial->content, pointer, self->conflicts);
  keep_tiled_move_paths (merged, "tileset", self->profile->base, NULL);
  keep_tiled_measure_tileset (merged, NULL);
  keep_map_profile_fill_tileset (self->profile, tileset,
                                 &(KeepMapTileset){ merged, .n_tiles = source->n_tiles });
}

static void
adopt (KeepMapTiles *self, guint index, const Trial *trial, JsonObject *exported)
{
  const KeepMapTileset *source = keep_tiled_map_get_tileset (self->map, index);
  gboolean is_new = self->tilesets[index] == NULL;
  KeepProfileTileset *tileset =
      is_new ? keep_map_profile_add_tileset (self->profile, source) : self->tilesets[index];
  JsonObject *rest;

  self->tilesets[index] = tileset;
  grow (self->profile, tileset, source->n_tiles);
  if (!is_new && !is_outdated (self->profile, tileset, trial, exported))
    return;
  update (self, tileset, source, trial, keep_tiled_get_object (exported, tileset->name));
  json_object_set_object_member (self->adopted, tileset->name, json_object_ref (trial->content));
  rest = keep_tiled_ensure_object (tileset->json, "tiled");
  if (trial->source != NULL)
    json_object_set_string_member (rest, "source", trial->source);
  json_object_set_string_member (rest, "digest", trial->digest);
}

/* A sheet that an export drew, or a tileset of an export of version 0.1. */
static gboolean
names_its_tiles (const KeepMapTileset *tileset)
{
  return keep_tiled_find_property (tileset->json, KEEP_PROPERTY_FIRST_TILE) != NULL ||
         keep_tiled_find_property (keep_tiled_next (tileset->json, "tiles", &(guint){ 0 }),
                                   KEEP_PROPERTY_TILE) != NULL;
}

/* Whether the profile can take more tiles. Its first would put the built-in ones out of use. */
static gboolean
can_extend (const KeepMapTiles *self)
{
  return self->profile->is_imported ||
         (self->profile->text != NULL && keep_profile_has_own_palette (self->rooms));
}

/* @exported is as for keep_map_tiles_init(). */
void
keep_map_tiles_pair_tilesets (KeepMapTiles *self, JsonObject *exported)
{
  guint n_tilesets = self->map->tilesets->len;
  g_autoptr (GArray) trials = g_array_new (FALSE, TRUE, sizeof (Trial));

  g_array_set_clear_func (g_array_set_size (trials, n_tilesets), clear_trial);
  for (guint i = 0; i < n_tilesets; i++)
    if (self->rooms == NULL || !names_its_tiles (keep_tiled_map_get_tileset (self->map, i)))
      g_array_index (trials, Trial, i) =
          try_tileset (self->profile, keep_tiled_map_get_tileset (self->map, i));
  for (int way = 0; way < N_WAYS; way++)
    for (guint i = 0; i < n_tilesets; i++)
      if (self->tilesets[i] == NULL && g_array_index (trials, Trial, i).json != NULL)
        self->tilesets[i] = find_match (self, i, &g_array_index (trials, Trial, i), exported, way);
  for (guint i = 0; i < n_tilesets; i++)
    if (g_array_index (trials, Trial, i).json != NULL &&
        (self->tilesets[i] != NULL || can_extend (self)))
      adopt (self, i, &g_array_index (trials, Trial, i), exported);
}
