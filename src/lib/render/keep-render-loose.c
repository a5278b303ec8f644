/* The tiles whose pictures do not just fill their cells, such as walls that overlap, row by row. */

#include "config.h"

#include "model/keep-snapshot-private.h"
#include "render/keep-render-private.h"

static void
draw_tile (cairo_t *cr, const KeepView *view, KeepProfile *profile, KeepTile tile, KeepBox cell)
{
  const KeepTileType *type = tile != KEEP_TILE_NONE ? keep_profile_find_type (profile, tile) : NULL;
  gboolean is_turned = (tile & profile->flip_diagonal) != 0;
  const KeepSprite *picture;
  KeepBox box;

  if (type == NULL || type->loose.texture == NULL)
    return;
  picture = &type->loose;
  box = (KeepBox){ cell.x + picture->left,
                   cell.y + picture->top + (is_turned ? picture->height - picture->width : 0),
                   is_turned ? picture->height : picture->width,
                   is_turned ? picture->width : picture->height };
  box = keep_view_to_pixels (view, box);
  cairo_save (cr);
  cairo_translate (cr, box.x + box.width / 2, box.y + box.height / 2);
  cairo_scale (cr, (tile & profile->flip_x) != 0 ? -1 : 1, (tile & profile->flip_y) != 0 ? -1 : 1);
  if (is_turned)
    {
      cairo_transform (cr, &(cairo_matrix_t){ .yx = 1, .xy = 1 });
      box = (KeepBox){ .width = box.height, .height = box.width };
    }
  keep_draw_sprite (cr, picture,
                    (KeepBox){ -box.width / 2, -box.height / 2, box.width, box.height });
  cairo_restore (cr);
}

gboolean
keep_draw_loose_tiles (KeepSnapshot *snapshot, const KeepView *view, cairo_t *cr, GError **error)
{
  KeepRect cells = keep_rect_intersection (
      keep_rect_grow (keep_view_get_cells (view), snapshot->profile->tile_reach),
      KEEP_RECT_EVERYWHERE);
  KeepGrid grid = { (gint32) cells.x, (gint32) cells.y, 1, (gint32) cells.width,
                    (gint32) cells.height };
  g_autofree KeepTile *tiles = NULL;

  if (snapshot->profile->tile_reach == 0 || view->scale < KEEP_LEAST_SCALE_FOR_TEXTURES ||
      keep_rect_is_empty (cells))
    return TRUE;
  tiles = g_new (KeepTile, keep_grid_get_size (&grid));
  if (!((view->flags & KEEP_SHOW_BASE_ONLY) != 0
            ? keep_snapshot_read_base
            : keep_snapshot_read_tiles) (snapshot, &grid, tiles, error))
    return FALSE;
  for (gint64 y = 0; y < cells.height; y++)
    for (gint64 x = 0; x < cells.width; x++)
      draw_tile (cr, view, snapshot->profile, tiles[y * cells.width + x],
                 (KeepBox){ (double) (cells.x + x), (double) (cells.y + y) });
  return TRUE;
}
