/* Making or changing a terrain set by marking its tiles. */

#include "config.h"

#include <math.h>

#include "base/keep-error-private.h"
#include "profile/keep-terrain-marking.h"
#include "profile/keep-terrain-set-private.h"
#include "json/keep-json-private.h"

#define MOST_STEPS 100

/* Strong colours that little art has, so that marks stand out. */
static const guint32 colors[] = { 0xffe01b24, 0xfff6d32d, 0xffc061cb, 0xff00d5e0,
                                  0xffff7800, 0xffffffff, 0xff1c71d8, 0xff33d17a };

static void
clear_terrain (gpointer data)
{
  g_free (((KeepMarkedTerrain *) data)->name);
}

static void
append_terrain (KeepTerrainMarking *self, KeepJson json)
{
  guint index = self->terrains->len;
  g_autofree char *color = keep_json_dup_string (keep_json_member (json, "color"));
  KeepMarkedTerrain terrain = { keep_json_dup_string (keep_json_member (json, "name")),
                                colors[index % G_N_ELEMENTS (colors)],
                                json.text != NULL ? (gssize) index : -1 };
  guint64 rgb;

  if (terrain.name == NULL)
    terrain.name = g_strdup_printf (_ ("Terrain %u"), index + 1);
  if (color != NULL && *color == '#' &&
      g_ascii_string_to_unsigned (color + 1, 16, 0, 0xffffff, &rgb, NULL))
    terrain.color = 0xff000000 | rgb;
  g_array_append_val (self->terrains, terrain);
}

static void
append_tile (KeepTerrainMarking *self, KeepMarkedTile tile)
{
  g_hash_table_insert (self->positions, g_memdup2 (&tile.tile, sizeof tile.tile),
                       GUINT_TO_POINTER (self->tiles->len));
  g_array_append_val (self->tiles, tile);
}

/* @set is its JSON in the profile, or absent for a new one. That starts with two terrains. */
KeepTerrainMarking *
keep_terrain_marking_new (KeepJson set)
{
  KeepTerrainMarking *self = g_new (KeepTerrainMarking, 1);
  KeepJsonIter iter;

  *self = (KeepTerrainMarking){ keep_terrain_set_type_from_json (set),
                                g_array_new (FALSE, FALSE, sizeof (KeepMarkedTerrain)),
                                g_array_new (FALSE, FALSE, sizeof (KeepMarkedTile)),
                                FALSE,
                                g_strndup (set.text, set.length),
                                g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL),
                                g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref) };
  g_array_set_clear_func (self->terrains, clear_terrain);
  for (iter = keep_json_iter (keep_json_member (set, "terrains")); keep_json_iter_next (&iter);)
    append_terrain (self, iter.value);
  while (set.text == NULL && self->terrains->len < 2)
    append_terrain (self, KEEP_JSON_NONE);
  for (iter = keep_json_iter (keep_json_member (set, "tiles")); keep_json_iter_next (&iter);)
    {
      KeepMarkedTile tile = { keep_tile_from_json (keep_json_member (iter.value, "id")),
                              keep_wang_from_json (keep_json_member (iter.value, "terrains")), 1 };

      for (guint spot = 0; spot < KEEP_N_SPOTS; spot++)
        if (keep_wang_get (tile.wang, spot) > self->terrains->len)
          tile.wang = keep_wang_set (tile.wang, spot, 0);
      keep_json_get_double (keep_json_member (iter.value, "weight"), &tile.weight);
      if (tile.tile != KEEP_TILE_NONE && keep_terrain_marking_find_tile (self, tile.tile) == NULL)
        append_tile (self, tile);
    }
  return self;
}

void
keep_terrain_marking_free (KeepTerrainMarking *self)
{
  g_free (self->set);
  g_array_unref (self->terrains);
  g_array_unref (self->tiles);
  g_hash_table_unref (self->positions);
  g_ptr_array_unref (self->earlier);
  g_free (self);
}

gboolean
keep_terrain_marking_add_terrain (KeepTerrainMarking *self, GError **error)
{
  if (self->terrains->len >= KEEP_MAX_TERRAINS)
    return keep_fail (error, KEEP_ERROR_LIMIT, _ ("A terrain set can have at most %d terrains"),
                      KEEP_MAX_TERRAINS);
  append_terrain (self, KEEP_JSON_NONE);
  return TRUE;
}

/* Its marks go with it, and the later terrains move up. Undo stops here. */
void
keep_terrain_marking_remove_terrain (KeepTerrainMarking *self, guint terrain)
{
  g_array_remove_index (self->terrains, terrain - 1);
  g_ptr_array_set_size (self->earlier, 0);
  for (guint i = 0; i < self->tiles->len; i++)
    {
      KeepWangId *wang = &g_array_index (self->tiles, KeepMarkedTile, i).wang;

      for (guint spot = 0; spot < KEEP_N_SPOTS; spot++)
        {
          guint old = keep_wang_get (*wang, spot);

          *wang = keep_wang_set (*wang, spot, old == terrain ? 0 : old - (old > terrain));
        }
    }
}

/* The spot in whose direction a point lies, which counts from the tile's middle. */
guint
keep_terrain_marking_find_spot (const KeepTerrainMarking *self, double x, double y)
{
  double eighths = KEEP_N_SPOTS + atan2 (x, -y) * 4 / G_PI;

  if (self->type == KEEP_TERRAIN_MIXED)
    return (guint) lround (eighths) % KEEP_N_SPOTS;
  if (self->type == KEEP_TERRAIN_EDGES)
    return 2 * (guint) lround (eighths / 2) % KEEP_N_SPOTS;
  return (2 * (guint) (eighths / 2) + 1) % KEEP_N_SPOTS;
}

/* NULL if it was never marked. The result lasts until the next change. */
KeepMarkedTile *
keep_terrain_marking_find_tile (const KeepTerrainMarking *self, KeepTile tile)
{
  gpointer position;

  return g_hash_table_lookup_extended (self->positions, &tile, NULL, &position)
             ? &g_array_index (self->tiles, KeepMarkedTile, GPOINTER_TO_UINT (position))
             : NULL;
}

/* Gives a tile's @spots, a bit each, to @terrain. 0 clears them. */
void
keep_terrain_marking_mark (KeepTerrainMarking *self, KeepTile tile, guint spots, guint terrain)
{
  KeepMarkedTile *marked;

  if (keep_terrain_marking_find_tile (self, tile) == NULL)
    append_tile (self, (KeepMarkedTile){ tile, 0, 1 });
  self->is_marked = TRUE;
  marked = keep_terrain_marking_find_tile (self, tile);
  marked->wang = (marked->wang & ~keep_wang_fill (spots, 0xff)) | keep_wang_fill (spots, terrain);
}

/* The marks from now on are undone together. */
void
keep_terrain_marking_begin_step (KeepTerrainMarking *self)
{
  if (self->earlier->len == MOST_STEPS)
    g_ptr_array_remove_index (self->earlier, 0);
  g_ptr_array_add (self->earlier, g_array_copy (self->tiles));
}

/* FALSE if there is no step to undo. */
gboolean
keep_terrain_marking_undo (KeepTerrainMarking *self)
{
  g_autoptr (GArray) before = NULL;

  if (self->earlier->len == 0)
    return FALSE;
  before = g_ptr_array_steal_index (self->earlier, self->earlier->len - 1);
  for (guint i = 0; i < self->tiles->len; i++)
    g_array_index (self->tiles, KeepMarkedTile, i).wang =
        i < before->len ? g_array_index (before, KeepMarkedTile, i).wang : 0;
  return TRUE;
}
