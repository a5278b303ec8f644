/* What a tileset says of one tile, as an entry of a profile's `tiles`, and back. */

#include "config.h"

#include "formats/tiled/keep-member-pairs-private.h"
#include "formats/tiled/keep-tiled-figures-private.h"
#include "formats/tiled/keep-tiled-properties-private.h"
#include "formats/tiled/keep-tiled-tiles-private.h"
#include "formats/tiled/keep-tiled-tree-private.h"

/* The limits of a profile's animations. */
#define MOST_FRAMES 256
#define LEAST_DURATION 10
#define MOST_DURATION 600000
#define USUAL_DURATION 200

static const KeepMemberPair tile_pairs[] = {
  { "type", "name", "\"\"" },
  { NULL },
};

static const KeepMemberPair shape_pairs[] = {
  { "name", "name", "\"\"", KEEP_PAIR_SPELLED },
  { "type", "type", "\"\"", KEEP_PAIR_SPELLED },
  { "x", "x", "0", KEEP_PAIR_SPELLED },
  { "y", "y", "0", KEEP_PAIR_SPELLED },
  { NULL },
};

/* Returns whether the frames say all that the animation does. */
static gboolean
import_frames (JsonObject *tile, JsonObject *entry)
{
  gboolean is_exact = keep_tiled_count (tile, "animation") <= MOST_FRAMES;

  KEEP_TILED_FOREACH (theirs, tile, "animation")
    if (keep_tiled_count (entry, "frames") < MOST_FRAMES)
      {
        JsonObject *frame = keep_tiled_append (entry, "frames");
        gint64 duration = keep_tiled_get_int (theirs, "duration");

        json_object_set_int_member (frame, "cell", keep_tiled_get_int (theirs, "tileid"));
        json_object_set_int_member (frame, "duration",
                                    CLAMP (duration, LEAST_DURATION, MOST_DURATION));
        is_exact &= duration == keep_tiled_get_int (frame, "duration") &&
                    json_object_get_size (theirs) <= 2;
      }
  return is_exact;
}

static void
import_collision (JsonObject *tile, JsonObject *entry)
{
  JsonObject *group = keep_tiled_get_object (tile, "objectgroup");

  KEEP_TILED_FOREACH (object, group, "objects")
    {
      JsonObject *shape = keep_tiled_append (entry, "collision");

      keep_tiled_import_figure (object, shape);
      keep_member_pairs_import (shape_pairs, object, shape);
      keep_tiled_import_rest (object, shape, NULL);
    }
  keep_tiled_remove (group, "objects type x y");
  if (keep_tiled_is_text (group, "name", ""))
    keep_tiled_remove (group, "name");
  if (keep_tiled_get_number (group, "opacity", 1) == 1 &&
      keep_tiled_get_number (group, "visible", 1) == 1)
    keep_tiled_remove (group, "opacity visible");
}

/* The members of an entry for @tile, which this changes, and whose id and image have been taken. */
JsonObject *
keep_tiled_import_tile (JsonObject *tile)
{
  JsonObject *entry = json_object_new ();

  keep_member_pairs_import (tile_pairs, tile, entry);
  if (import_frames (tile, entry))
    keep_tiled_remove (tile, "animation");
  import_collision (tile, entry);
  if (keep_tiled_get_number (tile, "probability", 1) == 1)
    keep_tiled_remove (tile, "probability");
  keep_tiled_import_rest (tile, entry, NULL);
  return entry;
}

/* An animation that passed the limits goes out as it came, unless its frames were changed. */
static void
export_frames (JsonObject *entry, JsonObject *tile)
{
  g_autoptr (JsonObject) imported = json_object_new ();
  double usual = keep_tiled_get_number (entry, "frameDuration", USUAL_DURATION);

  import_frames (tile, imported);
  if (keep_tiled_equal (keep_tiled_get (imported, "frames"), keep_tiled_get (entry, "frames")))
    return;
  keep_tiled_remove (tile, "animation");
  for (guint i = 0; i < keep_tiled_count (entry, "frames"); i++)
    {
      JsonNode *ours = json_array_get_element (keep_tiled_get_list (entry, "frames"), i);
      JsonObject *frame = keep_tiled_append (tile, "animation");

      json_object_set_int_member (frame, "tileid",
                                  keep_tiled_is_number (ours)
                                      ? json_node_get_int (ours)
                                      : keep_tiled_get_int (keep_tiled_as_object (ours), "cell"));
      keep_tiled_set_number (
          frame, "duration",
          keep_tiled_get_number (keep_tiled_as_object (ours), "duration", usual));
    }
}

static void
export_collision (JsonObject *entry, JsonObject *tile, const double cell_size[2])
{
  JsonObject *group;

  if (keep_tiled_count (entry, "collision") == 0 &&
      keep_tiled_get_object (tile, "objectgroup") == NULL)
    return;
  group = keep_tiled_ensure_object (tile, "objectgroup");
  json_object_set_string_member (group, "type", "objectgroup");
  keep_tiled_set_number (group, "opacity", keep_tiled_get_number (group, "opacity", 1));
  json_object_set_boolean_member (group, "visible",
                                  keep_tiled_get_number (group, "visible", 1) != 0);
  keep_tiled_ensure_list (group, "objects");
  KEEP_TILED_FOREACH (shape, entry, "collision")
    {
      JsonObject *object = keep_tiled_export_rest (shape, NULL);

      keep_member_pairs_export (shape_pairs, shape, object);
      keep_tiled_export_figure (shape, object, (KeepVector){ cell_size[0], cell_size[1] });
      keep_tiled_add (group, "objects", object);
    }
}

/* What a tileset says of the tile of @entry, which may be NULL, but for its id and its image. */
JsonObject *
keep_tiled_export_tile (JsonObject *entry, const double cell_size[2])
{
  JsonObject *tile = keep_tiled_export_rest (entry, NULL);

  keep_member_pairs_export (tile_pairs, entry, tile);
  export_frames (entry, tile);
  export_collision (entry, tile, cell_size);
  return tile;
}
