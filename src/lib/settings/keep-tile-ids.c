/* Which ids a new tileset can give its cells, so that no room looks any different for it. */

#include "config.h"

#include <glib/gstdio.h>

#include "base/keep-error-private.h"
#include "model/keep-statistics.h"
#include "profile/keep-profile-private.h"
#include "settings/keep-tile-ids.h"
#include "storage/file/keep-room-files.h"
#include "storage/keep-store.h"

/* A round start leaves room for a sheet to grow, and shows the cell in the id's last digits. */
#define ROUND_ID 1000
/* The rooms beside the open one are read until they have come to this. */
#define MOST_NEIGHBOUR_BYTES ((goffset) 64 << 20)

static void
add_ids (GArray *ids, KeepProfile *profile, const GArray *tiles)
{
  for (guint i = 0; i < tiles->len; i++)
    {
      KeepTile id = keep_profile_get_tile_id (profile, g_array_index (tiles, KeepTile, i));

      if (!keep_tile_is_text (id))
        g_array_append_val (ids, id);
    }
}

static gboolean
add_used_ids (GArray *ids, KeepSnapshot *snapshot, GError **error)
{
  g_autoptr (GArray) used = keep_snapshot_list_used_tiles (snapshot, KEEP_ALL_LAYERS, error);

  if (used != NULL)
    add_ids (ids, keep_snapshot_get_profile (snapshot), used);
  return used != NULL;
}

/* What does not load as a room is passed over. */
static void
add_neighbours_ids (GArray *ids,
                    KeepProfile *profile,
                    const char *room_path,
                    KeepProgress *progress)
{
  g_autofree char *folder = g_path_get_dirname (room_path);
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  goffset budget = MOST_NEIGHBOUR_BYTES;

  for (const char *name; dir != NULL && (name = g_dir_read_name (dir)) != NULL &&
                         keep_progress_report (progress, 0, NULL);)
    {
      g_autofree char *path = g_build_filename (folder, name, NULL);
      g_autoptr (KeepStore) store = NULL;
      g_autoptr (KeepRoom) room = NULL;
      GStatBuf info;

      if (!keep_path_names_room (name) || g_str_equal (path, room_path) ||
          g_stat (path, &info) != 0 || !S_ISREG (info.st_mode) || info.st_size > budget)
        continue;
      budget -= info.st_size;
      store = keep_store_new (path);
      room = keep_store_load (store, profile, progress, NULL);
      if (room != NULL)
        add_used_ids (ids, keep_room_get_snapshot (room), NULL);
    }
}

static int
compare_ids (gconstpointer a, gconstpointer b)
{
  return (*(const KeepTile *) a > *(const KeepTile *) b) -
         (*(const KeepTile *) a < *(const KeepTile *) b);
}

void
keep_sort_ids (GArray *ids)
{
  g_array_sort (ids, compare_ids);
}

/* The ids that the profile knows, or that the room or those beside it hold, in rising order.
 * @room_path is NULL for an untitled room. */
GArray *
keep_list_taken_ids (KeepSnapshot *snapshot,
                     const char *room_path,
                     KeepProgress *progress,
                     GError **error)
{
  KeepProfile *profile = keep_snapshot_get_profile (snapshot);
  g_autoptr (GArray) known = keep_profile_list_tiles (profile);
  g_autoptr (GArray) ids = g_array_new (FALSE, FALSE, sizeof (KeepTile));

  add_ids (ids, profile, known);
  /* A tileset whose image is missing has no tiles for now. */
  for (guint i = 0; i < keep_profile_count_tilesets (profile); i++)
    if (keep_profile_get_tileset (profile, i)->first_id >= 0)
      g_array_append_vals (ids, &keep_profile_get_tileset (profile, i)->first_id, 1);
  if (!add_used_ids (ids, snapshot, error))
    return NULL;
  if (room_path != NULL)
    add_neighbours_ids (ids, profile, room_path, progress);
  keep_sort_ids (ids);
  return g_steal_pointer (&ids);
}

guint
keep_count_taken_ids (const GArray *taken, gint64 first, gint64 n_ids)
{
  guint count = 0;

  for (guint i = 0; i < taken->len; i++)
    {
      KeepTile id = g_array_index (taken, KeepTile, i);

      count += id >= first && id < first + n_ids &&
               (i == 0 || id != g_array_index (taken, KeepTile, i - 1));
    }
  return count;
}

/* The first multiple of @unit from which @n_ids are free. */
static gint64
find_gap (const GArray *taken, gint64 n_ids, gint64 unit)
{
  gint64 first = unit;

  for (guint i = 0; i < taken->len && g_array_index (taken, KeepTile, i) < first + n_ids; i++)
    first = MAX (first, (g_array_index (taken, KeepTile, i) / unit + 1) * unit);
  return first;
}

/* -1 if the field `type` has no room for so many. */
gint64
keep_propose_first_id (KeepProfile *profile, const GArray *taken, gint64 n_ids)
{
  for (gint64 unit = ROUND_ID; unit > 0; unit /= 10)
    if (find_gap (taken, n_ids, unit) + n_ids - 1 <= profile->type_field.mask)
      return find_gap (taken, n_ids, unit);
  return -1;
}

/* Whether the tileset of this name, which may be a new one, can have these ids. */
gboolean
keep_require_free_ids (
    KeepProfile *profile, const char *tileset, gint64 first, gint64 n_ids, GError **error)
{
  if (n_ids > KEEP_MOST_SHEET_TILES)
    return keep_fail (error, KEEP_ERROR_LIMIT,
                      _ ("The tileset has more than the limit of %d cells that are tiles"),
                      KEEP_MOST_SHEET_TILES);
  if (first < 0 || first + n_ids - 1 > profile->type_field.mask)
    return keep_fail (error, KEEP_ERROR_LIMIT,
                      _ ("This game’s saved values end at %u, which leaves no room for %d cells"),
                      profile->type_field.mask, (int) n_ids);
  for (guint i = 0; profile->path != NULL && i < keep_profile_count_tilesets (profile); i++)
    {
      const KeepTileset *other = keep_profile_get_tileset (profile, i);

      if (other->first_id >= 0 && g_strcmp0 (other->name, tileset) != 0 &&
          first < other->first_id + (gint64) other->columns * other->rows &&
          other->first_id < first + n_ids)
        return keep_fail (error, KEEP_ERROR_INVALID,
                          _ ("The tileset “%s” has some of these saved values"), other->name);
    }
  return TRUE;
}
