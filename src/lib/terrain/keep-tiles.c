#include "config.h"

#include <glib/gi18n-lib.h>

#include "terrain/keep-terrain.h"
#include "terrain/keep-tiles-private.h"

/**
 * keep_tile_parse:
 * @text: a tile as typed: in decimal, or in hexadecimal after "0x"
 * @tile: (out):
 *
 * Returns: whether @text is a tile
 */
gboolean
keep_tile_parse (const char *text, KeepTile *tile)
{
  g_autofree char *digits = g_strstrip (g_strdup (text));
  gboolean is_hex = g_ascii_strncasecmp (digits, "0x", 2) == 0;

  return g_ascii_string_to_signed (is_hex ? digits + 2 : digits, is_hex ? 16 : 10, G_MININT32,
                                   G_MAXUINT32, tile, NULL);
}

/* The names are here, not in the built-in profile, so that they can be translated. */
const char *
keep_builtin_tile_name (guint32 tile)
{
  static const char *const names[N_TILES] = {
    [TILE_AIR] = N_ ("Empty"),
    [TILE_GRASS] = N_ ("Grass"),
    [TILE_DIRT] = N_ ("Dirt"),
    [TILE_PLANKS] = N_ ("Planks"),
    [TILE_STONE] = N_ ("Stone"),
    [TILE_BRICKS] = N_ ("Bricks"),
    [TILE_SAND] = N_ ("Sand"),
    [TILE_CLAY] = N_ ("Clay"),
    [TILE_SLATE] = N_ ("Slate"),
    [TILE_COAL] = N_ ("Coal"),
    [TILE_COPPER] = N_ ("Copper"),
    [TILE_GOLD] = N_ ("Gold"),
    [TILE_CRYSTAL] = N_ ("Crystal"),
    [TILE_BEDROCK] = N_ ("Bedrock"),
    [TILE_WATER] = N_ ("Water"),
    [TILE_LAVA] = N_ ("Lava"),
    [TILE_TRUNK] = N_ ("Trunk"),
    [TILE_LEAVES] = N_ ("Leaves"),
    [TILE_TUFT] = N_ ("Tall grass"),
    [TILE_FLOWERS] = N_ ("Flowers"),
    [TILE_GLASS] = N_ ("Glass"),
    [TILE_ROOF] = N_ ("Roof"),
    [TILE_LADDER] = N_ ("Ladder"),
    [TILE_SANDSTONE] = N_ ("Sandstone"),
    [TILE_DEEP_WATER] = N_ ("Deep water"),
    [TILE_MEADOW] = N_ ("Meadow"),
    [TILE_BLOSSOMS] = N_ ("Blossoms"),
    [TILE_STEPPE] = N_ ("Steppe"),
    [TILE_FOREST] = N_ ("Forest"),
    [TILE_PINES] = N_ ("Pines"),
    [TILE_SCREE] = N_ ("Scree"),
    [TILE_MOUNTAIN] = N_ ("Mountain"),
    [TILE_SNOW] = N_ ("Snow"),
    [TILE_BEACH] = N_ ("Beach"),
    [TILE_DIRT_WALL] = N_ ("Dirt wall"),
    [TILE_STONE_WALL] = N_ ("Stone wall"),
    [TILE_PLANK_WALL] = N_ ("Plank wall"),
    [TILE_BRICK_WALL] = N_ ("Brick wall"),
    [TILE_PLASTER_WALL] = N_ ("Plaster wall"),
    [TILE_WINDOW] = N_ ("Window"),
    [TILE_FENCE] = N_ ("Fence"),
    [TILE_BEAM] = N_ ("Beam"),
    [TILE_PLATFORM] = N_ ("Platform"),
    [TILE_RAIL] = N_ ("Rail"),
    [TILE_ROPE] = N_ ("Rope"),
    [TILE_CANVAS] = N_ ("Sailcloth"),
    [TILE_CLOUD] = N_ ("Cloud"),
    [TILE_VINE] = N_ ("Vine"),
    [TILE_BUSH] = N_ ("Bush"),
    [TILE_LANTERN] = N_ ("Lantern"),
    [TILE_PATH] = N_ ("Footpath"),
    [TILE_FIELD] = N_ ("Farmland"),
    [TILE_LILY_PADS] = N_ ("Lily pads"),
  };

  return tile < N_TILES ? _ (names[tile]) : NULL;
}
