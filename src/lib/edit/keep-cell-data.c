/* A game's cell may hold more than its tile, such as a chest's items. Only the tile can travel. */

#include "config.h"

#include "base/keep-error-private.h"
#include "edit/keep-cell-data.h"
#include "layout/keep-game-text-private.h"
#include "model/keep-layers.h"

static const char *
get_member_name (const char *name)
{
  return strrchr (name, '/') + 1;
}

/* How many cells have each member, by its name. */
static GHashTable *
count_members (GHashTable *places)
{
  GHashTable *counts = g_hash_table_new (g_str_hash, g_str_equal);
  GHashTableIter iter;
  gpointer name;

  for (g_hash_table_iter_init (&iter, places); g_hash_table_iter_next (&iter, &name, NULL);)
    {
      char *member = (char *) get_member_name (name);
      guint count = GPOINTER_TO_UINT (g_hash_table_lookup (counts, member));

      g_hash_table_insert (counts, member, GUINT_TO_POINTER (count + 1));
    }
  return counts;
}

/**
 * keep_snapshot_check_cells_plain:
 *
 * A cell is plain unless it has a member that most cells lack, or a list or an object with
 * something in it. Locked layers do not count.
 *
 * Returns: whether the tiles of @region can be taken elsewhere with nothing lost
 */
gboolean
keep_snapshot_check_cells_plain (KeepSnapshot *self, const KeepRegion *region, GError **error)
{
  g_autoptr (GHashTable) places = NULL;
  g_autoptr (GHashTable) counts = NULL;
  g_autofree char *remainder = NULL;
  guint n_layers;
  guint64 n_cells;

  keep_snapshot_get_layers (self, &n_layers);
  if (n_layers == 0 || !keep_profile_has_games_layout (keep_snapshot_get_profile (self)))
    return TRUE;
  places = keep_place_game_extras (self, error);
  remainder = places != NULL ? keep_snapshot_dup_remainder (self, error) : NULL;
  if (remainder == NULL)
    return FALSE;
  counts = count_members (places);
  n_cells = keep_snapshot_count_edits (self) / n_layers;

  for (KeepJsonIter iter = keep_json_iter (
           keep_json_member ((KeepJson){ remainder, strlen (remainder) }, "@within"));
       keep_json_iter_next (&iter);)
    {
      g_autofree char *name = keep_json_dup_string (iter.key);
      const KeepChunkKey *cell = name != NULL ? g_hash_table_lookup (places, name) : NULL;

      if (cell == NULL || !keep_region_contains (region, cell->x, cell->y) ||
          keep_snapshot_get_layer (self, cell->layer)->look.is_locked)
        continue;
      if (keep_json_count (iter.value) > 0 ||
          GPOINTER_TO_UINT (g_hash_table_lookup (counts, get_member_name (name))) <= n_cells / 2)
        return keep_fail (error, KEEP_ERROR_INVALID,
                          _ ("The cell %d, %d also holds “%s”, which would be lost, since only "
                             "tiles can be moved. Leave that cell out"),
                          cell->x, cell->y, get_member_name (name));
    }
  return TRUE;
}
