/* The tiles whose pictures do not just fill their cells, such as walls that overlap, row by row. */

#include "config.h"

#include "looks/keep-look-finder-private.h"
#include "model/keep-snapshot-private.h"
#include "render/keep-render-private.h"

static void
draw_tile (
    cairo_t *cr, const KeepSheet *sheet, KeepTile tile, const KeepTilePicture *frames, KeepBox cell)
{
  const KeepView *view = sheet->view;
  KeepProfile *profile = sheet->snapshot->profile;
  const KeepTileType *type = keep_profile_find_type (profile, tile);
  guint32 bits = keep_tile_is_text (tile) ? 0 : (guint32) tile;
  gboolean is_turned = (bits & profile->flip_diagonal) != 0;
  guint32 time_left = G_MAXUINT32;
  KeepSprite picture;
  KeepBox box;

  if (type == NULL || !keep_profile_is_loose (profile, type, tile))
    return;
  picture = type->in_cell;
  if (frames != NULL)
    picture.texture = keep_tile_picture_get_frame (frames, view->time, &time_left)->texture;
  box = (KeepBox){ cell.x + picture.left,
                   cell.y + picture.top + (is_turned ? picture.height - picture.width : 0),
                   is_turned ? picture.height : picture.width,
                   is_turned ? picture.width : picture.height };
  if (sheet->motion != NULL && time_left != G_MAXUINT32)
    keep_motion_add (
        sheet->motion,
        keep_rect_grow ((KeepRect){ (gint64) cell.x, (gint64) cell.y, 1, 1 }, profile->tile_reach),
        time_left);
  box = keep_view_to_pixels (view, box);
  cairo_save (cr);
  cairo_translate (cr, box.x + box.width / 2, box.y + box.height / 2);
  cairo_scale (cr, (bits & profile->flip_x) != 0 ? -1 : 1, (bits & profile->flip_y) != 0 ? -1 : 1);
  if (is_turned)
    {
      cairo_transform (cr, &(cairo_matrix_t){ .yx = 1, .xy = 1 });
      box = (KeepBox){ .width = box.height, .height = box.width };
    }
  keep_draw_sprite (cr, &picture,
                    (KeepBox){ -box.width / 2, -box.height / 2, box.width, box.height });
  cairo_restore (cr);
}

/* Only a tile's own look can be loose, and a set or a rule may have replaced that. */
static void
draw_cell (cairo_t *cr, const KeepSheet *sheet, const KeepLookFinder *finder, gint32 x, gint32 y)
{
  KeepTile tile = finder->tiles[keep_look_finder_get_index (finder, x, y)];
  KeepCellLook look;

  if (tile == finder->clear_tile)
    return;
  if (!keep_view_follows_neighbours (sheet->view, finder->profile) ||
      !keep_look_finder_find (finder, x, y, &look))
    draw_tile (cr, sheet, tile, NULL, (KeepBox){ x, y });
  else
    for (guint i = 0; i < look.n_parts; i++)
      draw_tile (cr, sheet, look.parts[i].tile, look.parts[i].picture, (KeepBox){ x, y });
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
  g_auto (KeepLookFinder) finder = { 0 };
  cairo_surface_t *surface;
  cairo_t *cr;

  if (profile->tile_reach == 0 || view->scale < KEEP_LEAST_SCALE_FOR_TEXTURES ||
      keep_rect_is_empty (cells))
    return TRUE;
  keep_look_finder_init_for_room (&finder, sheet->snapshot, layer->layer, cells);
  if (!keep_look_finder_read (
          &finder, sheet->snapshot,
          (view->flags & KEEP_SHOW_BASE_ONLY) != 0 ? KEEP_READ_BASE : KEEP_READ_TILES, error))
    return FALSE;

  surface = cairo_image_surface_create_for_data ((guchar *) sheet->pixels, CAIRO_FORMAT_ARGB32,
                                                 view->width, view->height, (int) sheet->pitch * 4);
  cr = cairo_create (surface);
  cairo_push_group (cr);
  for (gint64 y = cells.y; y < cells.y + cells.height; y++)
    for (gint64 x = cells.x; x < cells.x + cells.width; x++)
      draw_cell (cr, sheet, &finder, (gint32) x, (gint32) y);
  cairo_pop_group_to_source (cr);
  cairo_set_operator (cr, CAIRO_OPERATOR_DEST_OVER);
  cairo_paint_with_alpha (cr, opacity);
  cairo_destroy (cr);
  cairo_surface_destroy (surface);
  return TRUE;
}
