/* The tiles whose pictures do not just fill their cells, such as walls that overlap, row by row. */

#include "config.h"

#include "model/keep-snapshot-private.h"
#include "render/keep-render-private.h"

static void
draw_tile (cairo_t *cr, const KeepView *view, KeepProfile *profile, KeepTile tile, KeepBox cell)
{
  const KeepTileType *type = keep_profile_find_type (profile, tile);
  guint32 bits = keep_tile_is_text (tile) ? 0 : (guint32) tile;
  gboolean is_turned = (bits & profile->flip_diagonal) != 0;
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
  cairo_scale (cr, (bits & profile->flip_x) != 0 ? -1 : 1, (bits & profile->flip_y) != 0 ? -1 : 1);
  if (is_turned)
    {
      cairo_transform (cr, &(cairo_matrix_t){ .yx = 1, .xy = 1 });
      box = (KeepBox){ .width = box.height, .height = box.width };
    }
  keep_draw_sprite (cr, picture,
                    (KeepBox){ -box.width / 2, -box.height / 2, box.width, box.height });
  cairo_restore (cr);
}

/* They go under what the sheet has, so they are drawn before their layer's other tiles. */
gboolean
keep_draw_loose_tiles (const KeepSheet *sheet,
                       const KeepLayerInfo *layer,
                       double opacity,
                       GError **error)
{
  const KeepView *view = sheet->view;
  KeepProfile *profile = sheet->snapshot->profile;
  KeepRect cells = keep_rect_intersection (
      keep_rect_grow (keep_view_get_cells (view), profile->tile_reach), KEEP_RECT_EVERYWHERE);
  KeepGrid grid = { (gint32) cells.x,     (gint32) cells.y,      1,
                    (gint32) cells.width, (gint32) cells.height, layer->layer };
  g_autofree KeepTile *tiles = NULL;
  cairo_surface_t *surface;
  cairo_t *cr;

  if (profile->tile_reach == 0 || view->scale < KEEP_LEAST_SCALE_FOR_TEXTURES ||
      keep_rect_is_empty (cells))
    return TRUE;
  tiles = g_new (KeepTile, keep_grid_get_size (&grid));
  if (!((view->flags & KEEP_SHOW_BASE_ONLY) != 0
            ? keep_snapshot_read_base
            : keep_snapshot_read_tiles) (sheet->snapshot, &grid, tiles, error))
    return FALSE;

  surface = cairo_image_surface_create_for_data ((guchar *) sheet->pixels, CAIRO_FORMAT_ARGB32,
                                                 view->width, view->height, (int) sheet->pitch * 4);
  cr = cairo_create (surface);
  cairo_push_group (cr);
  for (gint64 y = 0; y < cells.height; y++)
    for (gint64 x = 0; x < cells.width; x++)
      if (tiles[y * cells.width + x] != layer->clear_tile)
        draw_tile (cr, view, profile, tiles[y * cells.width + x],
                   (KeepBox){ (double) (cells.x + x), (double) (cells.y + y) });
  cairo_pop_group_to_source (cr);
  cairo_set_operator (cr, CAIRO_OPERATOR_DEST_OVER);
  cairo_paint_with_alpha (cr, opacity);
  cairo_destroy (cr);
  cairo_surface_destroy (surface);
  return TRUE;
}
