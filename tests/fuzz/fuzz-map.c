/* Any bytes as a Tiled map: imported, and brought back onto a room twice. It is built once for each
 * format, which MAP_NAME gives. */

#include "config.h"

#include <glib/gstdio.h>
#include <stdlib.h>

#include "formats/tiled/keep-tiled-private.h"
#include "fuzz.h"

/* An import visits each tile of a tileset, and a large one starves the fuzzer. */
#define MOST_TILES 256

static char *folder;
static char *map_path;
static char *room_path;

static void
remove_folder (void)
{
  g_unlink (map_path);
  g_rmdir (folder);
}

static void
make_folder (void)
{
  folder = g_dir_make_tmp ("fuzz-map-XXXXXX", NULL);
  map_path = g_build_filename (folder, MAP_NAME, NULL);
  room_path = g_build_filename (folder, "imported", "room.json", NULL);
  g_assert_cmpint (atexit (remove_folder), ==, 0);
}

static guint
count_tiles (const KeepTiledMap *map)
{
  guint count = 0;

  for (guint i = 0; i < map->tilesets->len; i++)
    count += g_array_index (map->tilesets, KeepMapTileset, i).n_tiles;
  return count;
}

static void
bring_back (const KeepTiledMap *map)
{
  static const char text[] = "{\"seed\":1,\"terrain\":[[0,0,3]],\"entities\":[]}";
  g_autoptr (GBytes) bytes = g_bytes_new_static (text, sizeof text - 1);
  g_autoptr (KeepRoom) room = keep_room_new_from_text (bytes, get_profile (), NULL, NULL);
  g_autoptr (KeepTransaction) transaction = keep_transaction_new (room, "", NULL);
  g_autoptr (GPtrArray) conflicts = keep_transaction_apply_map (transaction, map, NULL, NULL, NULL);
  g_autoptr (GPtrArray) later =
      conflicts != NULL ? keep_transaction_apply_map (transaction, map, NULL, NULL, NULL) : NULL;

  if (later != NULL)
    assert_round_trip (room);
}

int
LLVMFuzzerTestOneInput (const guint8 *data, size_t size)
{
  g_autoptr (KeepTiledMap) map = NULL;

  if (folder == NULL)
    make_folder ();
  get_profile ();
  /* Writing in place would leave the end of a longer input. */
  g_unlink (map_path);
  g_assert_true (g_file_set_contents_full (map_path, (const char *) data, (gssize) size,
                                           G_FILE_SET_CONTENTS_NONE, 0600, NULL));
  map = keep_tiled_map_load (map_path, NULL, NULL);
  if (map == NULL)
    return 0;
  if (count_tiles (map) <= MOST_TILES)
    keep_tiled_map_import (map, NULL, room_path, TRUE, NULL, NULL);
  bring_back (map);
  return 0;
}
