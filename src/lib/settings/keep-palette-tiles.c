/* What a palette needs: finding tiles by their words, and making a block of a sheet a stamp. */

#include "config.h"

#include "build/keep-build-private.h"
#include "migrate/keep-migrate.h"
#include "settings/keep-palette-tiles.h"

static gboolean
holds (const char *text, const char *folded_word)
{
  g_autofree char *folded = text != NULL ? g_utf8_casefold (text, -1) : NULL;

  return folded != NULL && strstr (folded, folded_word) != NULL;
}

static gboolean
matches (KeepProfile *profile, KeepTile tile, const char *word)
{
  const KeepTileType *type = keep_profile_find_type (profile, tile);
  g_autofree char *value = keep_tile_is_text (tile) || g_ascii_isdigit (*word) || *word == '-'
                               ? keep_tile_dup_text (tile)
                               : NULL;

  if (keep_tile_is_text (tile) ? holds (value, word)
                               : value != NULL && g_str_has_prefix (value, word))
    return TRUE;
  if (type == NULL)
    return FALSE;
  for (KeepJsonIter iter = keep_json_iter (keep_json_member (type->entry, "groups"));
       keep_json_iter_next (&iter);)
    {
      g_autofree char *group = keep_json_dup_string (iter.value);

      if (holds (group, word))
        return TRUE;
    }
  return holds (type->name, word);
}

/* The first @most of @tiles that have each word of @query in their name or a group, or at the start
 * of their number. Case does not count. */
GArray *
keep_search_tiles (KeepProfile *profile, const GArray *tiles, const char *query, guint most)
{
  g_autofree char *folded = g_utf8_casefold (query, -1);
  g_auto (GStrv) words = g_strsplit (folded, " ", -1);
  GArray *found = g_array_new (FALSE, FALSE, sizeof (KeepTile));

  for (guint i = 0; i < tiles->len && found->len < most; i++)
    {
      KeepTile tile = g_array_index (tiles, KeepTile, i);
      char **word = words;

      while (*word != NULL && (**word == '\0' || matches (profile, tile, *word)))
        word++;
      if (*word == NULL)
        g_array_append_val (found, tile);
    }
  return found;
}

/* Whether a cell of one of the game's own sheets stands for the tile. */
gboolean
keep_profile_lays_out_tile (KeepProfile *profile, KeepTile tile)
{
  const KeepTileType *type = keep_profile_find_type (profile, tile);

  return type != NULL && type->tileset != NULL && profile->path != NULL &&
         g_hash_table_contains (profile->types, type) &&
         g_hash_table_lookup (type->tileset->types, GINT_TO_POINTER (type->cell)) == type;
}

gboolean
keep_tileset_has_tiles (const KeepTileset *tileset)
{
  return g_hash_table_size (tileset->types) > 0;
}

static gboolean
is_blank (const KeepTexture *texture)
{
  const KeepPicture *picture = keep_texture_pick (texture, G_MAXINT);

  for (int i = 0; i < picture->width * picture->height; i++)
    if (picture->pixels[i] != 0)
      return FALSE;
  return TRUE;
}

/* A build always has the main layer. */
static KeepBuildLayer *
add_only_layer (KeepBuild *self, KeepLayer layer)
{
  KeepBuildLayer *main = keep_build_add_layer (self, KEEP_MAIN_LAYER);

  return layer == KEEP_MAIN_LAYER ? main : keep_build_add_layer (self, layer);
}

/* The tiles of a block of cells, on one layer. Cells that are blank or no tile are left out, so
 * they erase nothing. NULL if that leaves none. */
KeepBuild *
keep_build_new_for_block (KeepSnapshot *snapshot,
                          KeepLayer layer,
                          const KeepTileset *tileset,
                          KeepRect block)
{
  KeepProfile *profile = keep_snapshot_get_profile (snapshot);
  g_autoptr (KeepBuild) self = keep_build_allocate (profile, block.width, block.height);
  GArray *cells = add_only_layer (self, layer)->cells;

  self->terrain_version = keep_snapshot_get_terrain_version (snapshot);
  for (gint32 y = 0; y < block.height; y++)
    for (gint32 x = 0; x < block.width; x++)
      {
        const KeepTileType *type = g_hash_table_lookup (
            tileset->types, GINT_TO_POINTER ((block.y + y) * tileset->columns + block.x + x));

        if (type != NULL && !is_blank (type->texture))
          g_array_append_vals (
              cells,
              &(KeepBuildCell){ (gint32) (x + keep_build_get_bounds (self, 0, 0).x),
                                (gint32) (y + keep_build_get_bounds (self, 0, 0).y),
                                keep_profile_get_id_tile (profile, type->type) },
              1);
      }
  return cells->len > 0 ? g_steal_pointer (&self) : NULL;
}

/* A block's build, with its tiles on another layer. */
KeepBuild *
keep_build_dup_on_layer (const KeepBuild *self, KeepLayer layer)
{
  KeepBuild *moved = keep_build_allocate (self->profile, self->width, self->height);
  GArray *cells = add_only_layer (moved, layer)->cells;

  moved->terrain_version = self->terrain_version;
  for (guint i = 0; i < self->layers->len; i++)
    {
      const GArray *own = ((const KeepBuildLayer *) self->layers->pdata[i])->cells;

      g_array_append_vals (cells, own->data, own->len);
    }
  return moved;
}
