/* The palette and the sprites that are cut from a profile's tilesets. */

#include "config.h"

#include <math.h>

#include "base/keep-error-private.h"
#include "profile/keep-former-names-private.h"
#include "profile/keep-profile-private.h"
#include "terrain/keep-tiles-private.h"

#define MOST_SPRITE_TILES 64

static KeepTileset *
find_tileset (KeepProfile *self, KeepJson owner)
{
  g_autofree char *name = keep_json_dup_string (keep_json_member (owner, "tileset"));

  return (KeepTileset *) keep_profile_find_tileset (self, name);
}

static gint64
get_cell (KeepJson owner)
{
  gint64 cell = 0;

  keep_json_get_int (keep_json_member (owner, "cell"), &cell);
  return cell;
}

/* @name is one of the tilesets. NULL if its image did not load, or has no such cell. */
const KeepTexture *
keep_profile_cut_cell (KeepProfile *self, const char *name, gint64 cell, KeepJson place)
{
  return keep_tileset_cut ((KeepTileset *) keep_profile_find_tileset (self, name), self, cell,
                           place);
}

/* The picture of a tile or sprite: a cell of a tileset, or an image of its own. */
const KeepTexture *
keep_profile_read_texture (KeepProfile *self, KeepJson owner)
{
  KeepJson reference = keep_json_member (owner, "tileset");
  g_autofree char *name = keep_json_dup_string (reference);
  KeepTileset *tileset = find_tileset (self, owner);

  if (name == NULL)
    return keep_profile_load_picture (self, owner);
  if (tileset == NULL)
    {
      keep_profile_complain (self, reference, _ ("The profile has no tileset called “%s”"), name);
      return NULL;
    }
  return keep_tileset_cut (tileset, self, get_cell (owner), owner);
}

static const KeepTexture *
borrow_texture (KeepProfile *self, KeepJson like)
{
  gint64 number = 0;
  const KeepTileType *ours =
      keep_json_get_int (like, &number) ? keep_profile_find_type (self->fallback, number) : NULL;

  if (ours == NULL)
    keep_profile_complain (self, like, _ ("There is no such built-in tile"));
  return ours != NULL ? ours->texture : NULL;
}

static double
get_number (KeepJson json, const char *pointer, double usual)
{
  keep_json_get_double (keep_json_lookup (json, pointer), &usual);
  return usual;
}

static KeepTileType *
add_type (KeepProfile *self, KeepTile id)
{
  KeepTileType *type = g_new0 (KeepTileType, 1);

  type->type = id;
  g_ptr_array_add (self->palette, type);
  g_hash_table_add (self->types, type);
  return type;
}

/* @tileset is NULL for a picture that is no cell of one. */
static void
set_picture (KeepTileType *type, const KeepTexture *texture, KeepTileset *tileset, gint64 cell)
{
  const KeepTileType *rival =
      tileset != NULL ? g_hash_table_lookup (tileset->types, GINT_TO_POINTER (cell)) : NULL;

  if (type->tileset != NULL &&
      g_hash_table_lookup (type->tileset->types, GINT_TO_POINTER (type->cell)) == type)
    g_hash_table_remove (type->tileset->types, GINT_TO_POINTER (type->cell));
  type->texture = texture;
  type->tileset = texture != NULL ? tileset : NULL;
  type->cell = (int) cell;
  /* A cell stands for the first entry that simply shows it, or else for its own id. */
  if (type->tileset != NULL &&
      (rival == NULL || rival == type ||
       (rival->entry.text == NULL && keep_json_member (type->entry, "autoTile").text == NULL)))
    g_hash_table_insert (tileset->types, GINT_TO_POINTER (cell), type);
}

/* Makes every cell a tile, if the tileset has a `firstId`. */
static void
read_cell_tiles (KeepProfile *self, KeepTileset *tileset, KeepJson json)
{
  KeepJson setting = keep_json_member (json, "firstId");
  gint64 count = G_MAXINT64;
  gint64 n_cells = (gint64) tileset->columns * tileset->rows;
  gint64 first = -1;
  gboolean overlaps = FALSE;

  if (!keep_json_get_int (setting, &first) || first < 0)
    return;
  keep_json_get_int (keep_json_member (json, "tileCount"), &count);
  n_cells = CLAMP (count, 0, n_cells);
  if (n_cells > KEEP_MOST_SHEET_TILES)
    {
      keep_profile_complain (self, setting,
                             _ ("The tileset has more than the limit of %d cells that are tiles"),
                             KEEP_MOST_SHEET_TILES);
      return;
    }
  if (first > self->type_field.mask - n_cells + 1)
    {
      keep_profile_complain (self, setting,
                             _ ("The ids of the tileset’s cells do not fit in the field “type”"));
      return;
    }

  tileset->first_id = first;
  for (gint64 cell = 0; cell < n_cells; cell++)
    {
      KeepTileType *type;

      if (tileset->is_collection &&
          !g_hash_table_contains (tileset->textures, GINT_TO_POINTER (cell)))
        continue;
      if (g_hash_table_contains (self->types, &(KeepTile){ first + cell }))
        {
          overlaps = TRUE;
          continue;
        }
      type = add_type (self, first + cell);
      set_picture (type, keep_tileset_cut (tileset, self, cell, setting), tileset, cell);
      keep_profile_place_tile (self, type, &tileset->placement);
    }
  if (overlaps)
    keep_profile_complain (self, setting, _ ("An earlier tileset has some of the same ids"));
}

static void
read_tileset (KeepProfile *self, const KeepJsonIter *member)
{
  KeepTileset *tileset = keep_tileset_load (self, member->value);

  tileset->name = keep_json_dup_string (member->key);
  g_ptr_array_add (self->tilesets, tileset);
  read_cell_tiles (self, tileset, member->value);
}

/* An entry for a tile that a cell gives only adds to that. */
static KeepTileType *
start_entry (KeepProfile *self, KeepTile id, KeepJson json)
{
  KeepTileType *type = g_hash_table_lookup (self->types, &id);

  if (type != NULL && type->entry.text != NULL)
    keep_profile_complain (self, json, _ ("An earlier tile has the same id"));
  if (type == NULL || type->entry.text != NULL)
    type = add_type (self, id);
  type->entry = json;
  if (type->tileset != NULL)
    g_hash_table_insert (type->tileset->types, GINT_TO_POINTER (type->cell), type);
  return type;
}

static void
read_tile (KeepProfile *self, KeepJson json)
{
  KeepJson like = keep_json_member (json, "like");
  KeepTileType *type;
  KeepJson given = keep_json_member (json, "id");
  KeepTile id = keep_tile_from_json (given);
  KeepTilePlacement placement;

  if (id == KEEP_TILE_NONE ||
      (keep_json_get_kind (given) == KEEP_JSON_NUMBER && keep_tile_is_text (id)))
    return;
  if (!keep_tile_is_text (id) && ((guint32) id & ~self->type_field.mask) != 0)
    {
      keep_profile_complain (self, json, _ ("This tile’s id does not fit in the field “type”"));
      return;
    }

  type = start_entry (self, keep_tile_is_text (id) ? id : (guint32) id, json);
  type->name = self->path != NULL ? keep_json_dup_string (keep_json_member (json, "name"))
                                  : g_strdup (keep_builtin_tile_name (id));
  type->solid = keep_json_is_true (keep_json_member (json, "solid"));
  if (like.text != NULL)
    set_picture (type, borrow_texture (self, like), NULL, 0);
  else if (keep_json_member (json, "tileset").text != NULL ||
           keep_json_member (json, "image").text != NULL)
    set_picture (type, keep_profile_read_texture (self, json), find_tileset (self, json),
                 get_cell (json));
  keep_profile_read_color (self, keep_json_member (json, "color"), &type->color);
  placement = keep_tile_placement_read (self, json,
                                        type->tileset != NULL ? &type->tileset->placement : NULL);
  keep_profile_place_tile (self, type, &placement);
}

/* A sprite may span several cells, of which `cell` is the top left one. */
static const KeepTexture *
read_sprite_texture (KeepProfile *self, KeepJson json)
{
  const KeepTexture *first = keep_profile_read_texture (self, json);
  KeepTileset *tileset = find_tileset (self, json);
  KeepJson span = keep_json_member (json, "span");
  KeepRect block;

  if (first == NULL || tileset == NULL || span.text == NULL)
    return first;
  block =
      (KeepRect){ get_cell (json) % tileset->columns, get_cell (json) / tileset->columns, 1, 1 };
  keep_json_get_int (keep_json_member (span, "w"), &block.width);
  keep_json_get_int (keep_json_member (span, "h"), &block.height);
  return keep_tileset_cut_block (tileset, self, block, span);
}

static void
read_sprite (KeepProfile *self, const KeepJsonIter *member)
{
  KeepSprite sprite = { read_sprite_texture (self, member->value) };
  double aspect = keep_profile_get_aspect (self);

  if (sprite.texture == NULL)
    return;

  sprite.width = get_number (member->value, "/size/w", sprite.texture->width) / self->tile_size;
  sprite.height = get_number (member->value, "/size/h", sprite.texture->height) / self->tile_height;
  sprite.left = -fmin (fmax (get_number (member->value, "/anchor/x", 0.5), -1), 2) * sprite.width;
  sprite.top = -fmin (fmax (get_number (member->value, "/anchor/y", 0.5), -1), 2) * sprite.height;
  if (MIN (sprite.width, sprite.height) <= 0 ||
      MAX (sprite.width, sprite.height) > MOST_SPRITE_TILES)
    {
      keep_profile_complain (self, member->value,
                             _ ("A sprite must measure more than nothing and at most %d tiles"),
                             MOST_SPRITE_TILES);
      return;
    }

  self->sprite_reach =
      fmax (self->sprite_reach, 2 * fmax (sprite.width, sprite.height) * fmax (aspect, 1 / aspect));
  g_hash_table_insert (self->sprites, keep_json_dup_string (member->key),
                       g_memdup2 (&sprite, sizeof sprite));
  keep_index_former_names (self->sprites, member->value, &sprite, sizeof sprite);
}

void
keep_profile_load_art (KeepProfile *self)
{
  KeepJsonIter iter;

  self->loaded = g_hash_table_new_full (g_str_hash, g_str_equal, g_free,
                                        (GDestroyNotify) keep_art_image_unref);
  for (iter = keep_json_iter (keep_json_member (self->json, "tilesets"));
       keep_json_iter_next (&iter) && iter.key.text != NULL;)
    read_tileset (self, &iter);
  for (iter = keep_json_iter (keep_json_member (self->json, "tiles")); keep_json_iter_next (&iter);)
    read_tile (self, iter.value);
  for (iter = keep_json_iter (keep_json_member (self->json, "sprites"));
       keep_json_iter_next (&iter) && iter.key.text != NULL;)
    read_sprite (self, &iter);
  for (iter = keep_json_iter (keep_json_member (self->json, "images"));
       keep_json_iter_next (&iter) && iter.key.text != NULL;)
    g_hash_table_insert (self->images, keep_json_dup_string (iter.key),
                         (gpointer) keep_profile_load_picture (self, iter.value));
  g_clear_pointer (&self->loaded, g_hash_table_unref);
}
