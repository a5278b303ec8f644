#include "config.h"

#include "base/keep-error-private.h"
#include "render/keep-scaled-look-private.h"
#include "settings/keep-look-settings.h"
#include "settings/keep-settings-edits.h"
#include "settings/keep-tile-ids.h"

/* The names in the `groups` of a profile's tiles, in the order in which they first appear. */
GStrv
keep_list_tile_groups (KeepJson text)
{
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();

  for (KeepJsonIter tile = keep_json_iter (keep_json_member (text, "tiles"));
       keep_json_iter_next (&tile);)
    for (KeepJsonIter group = keep_json_iter (keep_json_member (tile.value, "groups"));
         keep_json_iter_next (&group);)
      {
        char *name = keep_json_dup_string (group.value);

        if (name != NULL && g_hash_table_add (seen, name))
          g_strv_builder_add (names, name);
      }
  return g_strv_builder_end (names);
}

static gboolean
uses_set (KeepJson tile, const char *name)
{
  KeepJson set = keep_json_member (tile, "autoTile");

  return name != NULL ? keep_json_is_string (set, name) : set.text != NULL;
}

/* The tiles whose `autoTile` is the set of that name, or any set for NULL. */
GArray *
keep_list_auto_tile_users (KeepProfile *profile, KeepJson text, const char *name)
{
  GArray *tiles = g_array_new (FALSE, FALSE, sizeof (KeepTile));

  for (KeepJsonIter iter = keep_json_iter (keep_json_member (text, "tiles"));
       keep_json_iter_next (&iter);)
    if (uses_set (iter.value, name))
      {
        KeepTile id = keep_tile_from_json (keep_json_member (iter.value, "id"));

        if (id != KEEP_TILE_NONE)
          g_array_append_vals (tiles, &(KeepTile){ keep_profile_get_id_tile (profile, id) }, 1);
      }
  return tiles;
}

/* The tiles that paint a set of the game's own. */
GArray *
keep_list_own_auto_tiles (KeepProfile *profile)
{
  return keep_profile_get_path (profile) != NULL
             ? keep_list_auto_tile_users (profile, keep_profile_get_json (profile), NULL)
             : g_array_new (FALSE, FALSE, sizeof (KeepTile));
}

/* The masks that a set of its type can have, the fullest first. */
GArray *
keep_list_masks (KeepJson set)
{
  GArray *masks = g_array_new (FALSE, FALSE, sizeof (guint));

  for (KeepAutoTileType type = 0; type < KEEP_N_AUTO_TILE_TYPES; type++)
    if (keep_json_is_string (keep_json_member (set, "type"), keep_auto_tile_type_get_name (type)))
      for (guint mask = KEEP_N_MASKS; mask-- > 0;)
        if (keep_mask_is_possible (type, mask))
          g_array_append_val (masks, mask);
  return masks;
}

/* A set's `joins`, from a list of typed words. Those that are numbers are ids. */
char *
keep_dup_joins (KeepJson words)
{
  GString *list = g_string_new ("[");

  for (KeepJsonIter iter = keep_json_iter (words); keep_json_iter_next (&iter);)
    {
      g_autofree char *word = keep_json_dup_text (iter.value);
      gint64 id;

      if (g_ascii_string_to_signed (word, 10, G_MININT32, G_MAXUINT32, &id, NULL))
        keep_json_append (list, "~%l", id);
      else
        keep_json_append (list, "~%s", word);
    }
  return g_string_free (g_string_append_c (list, ']'), FALSE);
}

static cairo_surface_t *
render_shape (KeepProfile *profile, const char *const *shape, KeepTile tile, int cell_side)
{
  int columns = (int) strlen (shape[0]);
  int rows = (int) g_strv_length ((char **) shape);
  cairo_surface_t *preview =
      cairo_image_surface_create (CAIRO_FORMAT_ARGB32, columns * cell_side, rows * cell_side);
  cairo_t *cr = cairo_create (preview);
  g_auto (KeepLookFinder) finder = { 0 };
  KeepCellLook look;

  keep_look_finder_init (&finder, profile, KEEP_MAIN_LAYER, (KeepRect){ 0, 0, columns, rows });
  for (gsize i = 0; i < keep_grid_get_size (&finder.grid); i++)
    finder.tiles[i] = KEEP_TILE_NONE;
  for (int i = 0; i < columns * rows; i++)
    if (shape[i / columns][i % columns] == '#')
      finder.tiles[keep_look_finder_get_index (&finder, i % columns, i / columns)] = tile;
  keep_look_finder_prepare (&finder);

  for (int y = 0; y < rows; y++)
    for (int x = 0; x < columns; x++)
      {
        cairo_surface_t *cell;

        keep_look_finder_find_any (&finder, x, y, &look);
        cell = keep_render_look (profile, &look, 0, cell_side);
        cairo_set_source_surface (cr, cell, x * cell_side, y * cell_side);
        cairo_paint (cr);
        cairo_surface_destroy (cell);
      }
  cairo_destroy (cr);
  return preview;
}

/* The shape of a set's preview, painted with @tile. @cell_side is in pixels. */
cairo_surface_t *
keep_render_auto_tile (KeepProfile *profile, KeepTile tile, int cell_side)
{
  return render_shape (profile, keep_get_set_preview_shape (), tile, cell_side);
}

/* A small patch with its edges, since the tile's own look is only the plain inside. */
cairo_surface_t *
keep_render_auto_tile_icon (KeepProfile *profile, KeepTile tile, int size)
{
  static const char *const shape[] = { "....", ".##.", ".##.", "....", NULL };
  cairo_surface_t *patch = render_shape (profile, shape, tile, size);
  cairo_surface_t *icon = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, size, size);
  cairo_t *cr = cairo_create (icon);

  /* A quarter of a cell stays around it, for edges that reach beyond their tiles. */
  cairo_scale (cr, 1 / 2.5, 1 / 2.5);
  cairo_set_source_surface (cr, patch, -0.75 * size, -0.75 * size);
  cairo_paint (cr);
  cairo_destroy (cr);
  cairo_surface_destroy (patch);
  return icon;
}

/* NULL if the sheet has no such cell. @tileset may be NULL. */
cairo_surface_t *
keep_render_sheet_cell (const KeepTileset *tileset, gint64 cell, int size)
{
  GdkPixbuf *image = tileset != NULL ? keep_tileset_get_image (tileset) : NULL;
  cairo_surface_t *surface;
  KeepRect box;

  if (image == NULL || cell < 0 || cell >= (gint64) tileset->columns * tileset->rows)
    return NULL;
  box = keep_sheet_grid_get_cell (&tileset->grid, (int) (cell % tileset->columns),
                                  (int) (cell / tileset->columns));
  surface = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, size, size);
  for (gint64 y = 0; y < size; y++)
    for (gint64 x = 0; x < size; x++)
      {
        const guint8 *rgba = gdk_pixbuf_read_pixels (image) +
                             (box.y + y * box.height / size) * gdk_pixbuf_get_rowstride (image) +
                             (box.x + x * box.width / size) * 4;
        guint32 argb = rgba[3];

        for (int channel = 0; channel < 3; channel++)
          argb = argb << 8 | rgba[channel] * rgba[3] / 255;
        memcpy (cairo_image_surface_get_data (surface) +
                    y * cairo_image_surface_get_stride (surface) + x * 4,
                &argb, sizeof argb);
      }
  cairo_surface_mark_dirty (surface);
  return surface;
}

/* A round one, which no sheet grows into. The text may have entries that @profile lacks yet. */
static gboolean
find_new_id (KeepProfileEdit *self, KeepProfile *profile, KeepTile *id, GError **error)
{
  g_autoptr (GArray) taken = keep_profile_list_tiles (profile);

  for (guint i = 0; i < taken->len; i++)
    g_array_index (taken, KeepTile, i) =
        keep_profile_get_tile_id (profile, g_array_index (taken, KeepTile, i));
  for (KeepJsonIter iter =
           keep_json_iter (keep_json_member (keep_profile_edit_get_json (self), "tiles"));
       keep_json_iter_next (&iter);)
    if (keep_json_get_int (keep_json_member (iter.value, "id"), id) && keep_tile_is_valid (*id))
      g_array_append_val (taken, *id);
  keep_sort_ids (taken);
  *id = keep_propose_first_id (profile, taken, 1);
  return *id > 0 || keep_fail (error, KEEP_ERROR_LIMIT,
                               _ ("No saved value is left for a new tile. Choose one that the game "
                                  "has"));
}

static gboolean
require_pictures (const KeepSetProposal *proposal, GError **error)
{
  g_autoptr (GArray) cells = keep_set_proposal_list_cells (proposal);

  return cells->len > 0 || keep_fail (error, KEEP_ERROR_INVALID, _ ("All those cells are blank"));
}

static gboolean
require_filled (KeepProfile *profile, KeepTile tile, GError **error)
{
  return tile != 0 || keep_profile_has_games_layout (profile) ||
         keep_fail (error, KEEP_ERROR_INVALID, _ ("The value 0 means an empty cell"));
}

/* Adds the set, and makes it the look of @tile, or of a new tile for KEEP_TILE_NONE. Returns that
 * tile. */
KeepTile
keep_profile_edit_add_auto_tile (KeepProfileEdit *self,
                                 KeepProfile *profile,
                                 const KeepSetProposal *proposal,
                                 const char *name,
                                 KeepTile tile)
{
  g_autofree char *set = keep_set_proposal_dup_json (proposal);
  g_autofree char *quoted = keep_json_quote (name);
  g_autofree char *tile_name = NULL;
  GError *error = NULL;
  KeepTile id = 0;

  if (!require_pictures (proposal, &error) || !require_filled (profile, tile, &error) ||
      (tile == KEEP_TILE_NONE && !find_new_id (self, profile, &id, &error)))
    {
      keep_profile_edit_fail (self, error);
      return KEEP_TILE_NONE;
    }
  if (tile == KEEP_TILE_NONE)
    tile = keep_profile_get_id_tile (profile, id);
  tile_name = keep_dup_tile_setting (profile, keep_profile_edit_get_json (self), tile, "name");
  keep_profile_edit_add_named (self, "/autoTiles", name, set);
  if (tile_name == NULL)
    keep_profile_edit_set_tile_setting (self, profile, tile, "name", quoted);
  keep_profile_edit_set_tile_setting (self, profile, tile, "autoTile", quoted);
  return tile;
}

/* The picture that a tile has only through its set; else NULL. */
static const KeepTilePicture *
find_borrowed_picture (KeepProfile *profile, KeepTile tile)
{
  const KeepLooks *looks = keep_profile_get_looks (profile);
  const KeepTileType *type = keep_profile_find_type (profile, tile);
  const KeepTileTraits *traits =
      looks != NULL && type != NULL ? g_hash_table_lookup (looks->traits_by_type, type) : NULL;

  return traits != NULL && type->tileset == NULL ? traits->picture : NULL;
}

/* Its tiles stay, with the picture that they had in the palette. */
void
keep_profile_edit_remove_auto_tile (KeepProfileEdit *self, KeepProfile *profile, const char *name)
{
  g_autofree char *pointer = keep_dup_item_pointer ("autoTiles", name);
  g_autoptr (GArray) tiles =
      keep_list_auto_tile_users (profile, keep_profile_edit_get_json (self), name);

  for (guint i = 0; i < tiles->len; i++)
    {
      KeepTile tile = g_array_index (tiles, KeepTile, i);
      const KeepTilePicture *picture = find_borrowed_picture (profile, tile);

      if (picture != NULL)
        keep_profile_edit_set_tile_cell (self, profile, tile, picture->tileset,
                                         picture->frames[0].cell);
      keep_profile_edit_set_tile_setting (self, profile, tile, "autoTile", NULL);
    }
  keep_profile_edit_remove (self, pointer);
}

/* The block's cells become the tile's frames, row by row. A single cell ends its animation. */
void
keep_profile_edit_set_tile_frames (KeepProfileEdit *self,
                                   KeepProfile *profile,
                                   KeepTile tile,
                                   const KeepTileset *tileset,
                                   KeepRect block)
{
  g_autoptr (GString) frames = g_string_new ("[");
  gint64 first = block.y * tileset->columns + block.x;
  int cell = 0;

  if (block.width * block.height > KEEP_MOST_FRAMES)
    {
      keep_profile_edit_fail (self, g_error_new (KEEP_ERROR, KEEP_ERROR_LIMIT,
                                                 _ ("An animation may have at most %d frames"),
                                                 KEEP_MOST_FRAMES));
      return;
    }
  for (gint64 i = 0; i < block.width * block.height; i++)
    keep_json_append (frames, "~%l", first + i / block.width * tileset->columns + i % block.width);
  if (keep_profile_find_tile_cell (profile, tile, &cell) != tileset)
    keep_profile_edit_set_tile_cell (self, profile, tile, tileset->name, (int) first);
  keep_profile_edit_set_tile_setting (
      self, profile, tile, "frames",
      block.width * block.height > 1 ? g_string_append_c (frames, ']')->str : NULL);
}
