/* What a profile says of a tile: its name, its look, and whether it is solid. */

#include "config.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <xxhash.h>

#include "base/keep-text.h"
#include "profile/keep-profile-private.h"
#include "terrain/keep-tiles-private.h"

/**
 * keep_profile_has_own_palette:
 *
 * Returns: %FALSE if the tiles' names and looks are ours, and so only guesses for a game's room
 */
gboolean
keep_profile_has_own_palette (KeepProfile *self)
{
  return self->path != NULL && self->palette->len > 0;
}

static KeepProfile *
get_builtin (KeepProfile *self)
{
  return self->fallback != NULL ? self->fallback : self;
}

/* Never in a game's layout, since the built-in palette would misname the game's numbers. */
gboolean
keep_profile_uses_built_in_tiles (KeepProfile *self)
{
  return (self->path == NULL || self->has_built_in_tiles) && !keep_profile_has_games_layout (self);
}

/* The palette's entry for an `id`: the game's own, or else ours. */
static const KeepTileType *
look_up_type (KeepProfile *self, KeepTile id)
{
  const KeepTileType *type = self->path != NULL ? g_hash_table_lookup (self->types, &id) : NULL;

  return type == NULL && keep_profile_uses_built_in_tiles (self)
             ? g_hash_table_lookup (get_builtin (self)->types, &id)
             : type;
}

static void
append_tiles (KeepProfile *self, const GPtrArray *palette, GArray *tiles)
{
  for (guint i = 0; i < palette->len; i++)
    {
      const KeepTileType *type = palette->pdata[i];
      KeepTile tile = keep_profile_get_id_tile (self, type->type);

      if (look_up_type (self, type->type) == type &&
          (tile != 0 || keep_profile_has_games_layout (self)))
        g_array_append_val (tiles, tile);
    }
}

/**
 * keep_profile_list_tiles:
 *
 * Returns: (transfer full) (element-type KeepTile): the palette, without the empty tile. A game's
 *   own layout has only the profile's.
 */
GArray *
keep_profile_list_tiles (KeepProfile *self)
{
  GArray *tiles = g_array_new (FALSE, FALSE, sizeof (KeepTile));

  append_tiles (self, self->palette, tiles);
  if (self->fallback != NULL)
    append_tiles (self, self->fallback->palette, tiles);
  return tiles;
}

/* The part of a packed tile that the palette names. Not for a text tile. */
guint32
keep_profile_get_tile_type (KeepProfile *self, KeepTile tile)
{
  return ((guint32) tile >> self->type_field.shift) & self->type_field.mask;
}

/* The palette's entry for a tile, if it has one. */
const KeepTileType *
keep_profile_find_type (KeepProfile *self, KeepTile tile)
{
  KeepTile type = keep_tile_is_text (tile) ? tile : keep_profile_get_tile_type (self, tile);

  return tile != KEEP_TILE_NONE ? look_up_type (self, type) : NULL;
}

/* NULL if every tile is drawn alone, and none moves. They come with the palette. */
const KeepLooks *
keep_profile_get_looks (KeepProfile *self)
{
  if (keep_profile_uses_built_in_tiles (self))
    return self->mixed_looks != NULL ? self->mixed_looks : get_builtin (self)->looks;
  return self->path != NULL ? self->looks : NULL;
}

static double
get_fraction (guint32 number, guint32 step)
{
  return (guint32) (number * step) / 4294967296.0;
}

/* The same on every machine, and never so dark or pale that it looks empty. Hue, saturation and
 * value go round by irrational steps, which keeps any few neighbouring numbers far apart. */
guint32
keep_invent_color (KeepTile tile)
{
  KeepJson text = keep_tile_get_text_json (tile);
  guint32 number = text.text != NULL ? XXH32 (text.text, text.length, 0) : (guint32) tile;
  double hue = 6 * get_fraction (number, 0x9e3779b9);
  double saturation = 0.3 + 0.4 * get_fraction (number, 0xbb67ae85);
  double value = 0.55 + 0.37 * get_fraction (number, 0x6a09e667);
  guint32 color = 0xff;

  for (int channel = 5; channel > 0; channel -= 2)
    {
      double sector = fmod (channel + hue, 6);
      double share = fmax (0, fmin (fmin (sector, 4 - sector), 1));

      color = color << 8 | (guint32) lround (255 * value * (1 - saturation * share));
    }
  return color;
}

static KeepTileLook
get_type_look (const KeepTileType *type)
{
  return (KeepTileLook){ type->texture, type->is_loose,
                         type->color == 0 && type->texture != NULL
                             ? keep_texture_get_mean (type->texture)
                             : type->color };
}

/* Whether the picture of @tile, which has that @type, does not just fill its cell. A picture that
 * is turned no longer fits a cell that is not square. */
gboolean
keep_profile_is_loose (KeepProfile *self, const KeepTileType *type, KeepTile tile)
{
  return type->is_loose ||
         (self->tile_height != self->tile_size && type->in_cell.texture != NULL &&
          !keep_tile_is_text (tile) && ((guint32) tile & self->flip_diagonal) != 0);
}

/* The look of a built-in tile, under any palette. */
KeepTileLook
keep_profile_find_our_look (KeepProfile *self, KeepTile tile)
{
  const KeepTileType *type = g_hash_table_lookup (get_builtin (self)->types, &tile);

  return type != NULL ? get_type_look (type) : (KeepTileLook){ 0 };
}

static KeepTileHint
read_hint (KeepTile tile)
{
  g_autofree char *name = keep_tile_dup_text (tile);

  return keep_read_tile_name (name);
}

static KeepTileLook
guess_look (KeepProfile *self, KeepTile tile)
{
  KeepTileHint hint = read_hint (tile);
  KeepTileLook look = { .color = hint.color };

  /* Our grass has soil under it, which suits only a view from the side. */
  if (hint.tile == TILE_GRASS &&
      !keep_json_is_string (keep_json_member (self->json, "view"), "side"))
    hint.tile = TILE_MEADOW;
  if (hint.tile >= 0)
    look = keep_profile_find_our_look (self, hint.tile);
  else if (hint.color == 0)
    return (KeepTileLook){ .color = keep_invent_color (tile) };
  look.tint = hint.is_plain ? 0 : keep_invent_color (tile);
  look.is_sky = hint.is_sky;
  return look;
}

/* 0 is a hole, unless the layout names another empty tile. */
static gboolean
is_hole (KeepProfile *self, KeepLayer layer, KeepTile tile)
{
  const KeepLayerLayout *layout = keep_layout_find_layer (self->layout, layer);

  if (layout != NULL && layout->empty != KEEP_TILE_NONE && layout->empty != 0)
    return tile == -1 && layout->empty == -1;
  return !keep_tile_is_text (tile) && keep_profile_get_tile_type (self, tile) == 0;
}

/* What the palette does not draw is guessed from the tile's name, or gets a colour of its own. */
KeepTileLook
keep_profile_find_look (KeepProfile *self, KeepLayer layer, KeepTile tile)
{
  const KeepTileType *type = keep_profile_find_type (self, tile);

  if (type != NULL && (type->texture != NULL || type->color != 0))
    {
      KeepTileLook look = get_type_look (type);

      look.is_loose = keep_profile_is_loose (self, type, tile);
      return look;
    }
  if (keep_tile_is_text (tile))
    return guess_look (self, tile);
  if (type == NULL && is_hole (self, layer, tile))
    return (KeepTileLook){ 0 };
  return (KeepTileLook){ .color = keep_invent_color (keep_profile_get_tile_type (self, tile)) };
}

static gboolean
is_empty (KeepProfile *self, KeepTile tile)
{
  return keep_tile_is_text (tile) ? read_hint (tile).tile == TILE_AIR
                                  : is_hole (self, KEEP_MAIN_LAYER, tile);
}

/**
 * keep_profile_knows_tile:
 * @self: a profile
 * @tile: a tile
 *
 * Looks a tile up in the palette.
 *
 * Returns: whether the tile is in the palette, or empty
 */
gboolean
keep_profile_knows_tile (KeepProfile *self, KeepTile tile)
{
  g_return_val_if_fail (self != NULL, FALSE);
  g_return_val_if_fail (keep_tile_exists (tile), FALSE);

  return keep_profile_find_type (self, tile) != NULL || is_empty (self, tile);
}

/**
 * keep_profile_is_solid:
 * @self: a profile
 * @tile: a tile
 *
 * Tells whether a tile blocks the way.
 *
 * Returns: whether the palette says so. It is never guessed from a name.
 */
gboolean
keep_profile_is_solid (KeepProfile *self, KeepTile tile)
{
  g_return_val_if_fail (self != NULL, FALSE);
  g_return_val_if_fail (keep_tile_exists (tile), FALSE);

  const KeepTileType *type = keep_profile_find_type (self, tile);

  return type != NULL && type->solid;
}

/**
 * keep_profile_describe_tile:
 * @self: a profile
 * @tile: a tile
 *
 * Names a tile for people.
 *
 * Returns: (transfer full): the tile's name, then each of its bit fields that is set, such as
 *   "Wall, flipX, damage 3". A text is its own name.
 */
char *
keep_profile_describe_tile (KeepProfile *self, KeepTile tile)
{
  g_return_val_if_fail (self != NULL, NULL);
  g_return_val_if_fail (keep_tile_exists (tile), NULL);

  const KeepTileType *type = keep_profile_find_type (self, tile);
  g_autofree char *typed = keep_tile_dup_text (tile);
  GString *text = g_string_new (NULL);

  if (type != NULL && type->name != NULL)
    g_string_append (text, type->name);
  else if (keep_tile_is_text (tile) && typed[strspn (typed, " ")] != '\0')
    g_string_append (text, typed);
  else if (is_empty (self, tile))
    g_string_append (text, _ ("Empty"));
  else if (tile < 0 && self->type_field.mask == G_MAXUINT32)
    g_string_append_printf (text, _ ("Tile %s"), typed);
  else
    g_string_append_printf (text, _ ("Tile %u"), keep_profile_get_tile_type (self, tile));

  for (guint i = 0; !keep_tile_is_text (tile) && i < self->fields->len; i++)
    {
      const KeepTileField *field = &g_array_index (self->fields, KeepTileField, i);
      guint32 value = ((guint32) tile >> field->shift) & field->mask;

      if (value != 0)
        g_string_append_printf (text, ", %s", field->name);
      if (value != 0 && field->mask > 1)
        g_string_append_printf (text, " %u", value);
    }
  return g_string_free (text, FALSE);
}

/**
 * keep_profile_dup_tile_label:
 * @self: a profile
 * @tile: a tile
 *
 * Names a tile for a list or a message.
 *
 * Returns: (transfer full): the tile's description, and its number or text if that differs;
 *   printable
 */
char *
keep_profile_dup_tile_label (KeepProfile *self, KeepTile tile)
{
  g_return_val_if_fail (KEEP_IS_PROFILE (self), NULL);
  g_return_val_if_fail (keep_tile_exists (tile), NULL);

  g_autofree char *name = keep_profile_describe_tile (self, tile);
  g_autofree char *typed = keep_tile_dup_text (tile);
  g_autofree char *label = g_strdup_printf ("%s (%s)", name, typed);

  return keep_text_dup_printable (
      keep_tile_is_text (tile) && (g_str_equal (name, typed) || *typed == '\0') ? name : label, -1);
}
