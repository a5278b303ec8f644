/* What is drawn cell by cell: the tiles whose pictures do not just fill their cells, such as walls
 * that overlap, and collision shapes. */

#include "config.h"

#include <math.h>

#include "looks/keep-look-finder-private.h"
#include "model/keep-snapshot-private.h"
#include "render/keep-render-private.h"

typedef struct
{
  const KeepSheet *sheet;
  const KeepLookFinder *finder;
  KeepRect cells;
  cairo_t *cr;
  double opacity; /* of each tile */
} Painter;

/* From here on, the picture lies around the origin, not turned. Returns its box there. */
static KeepBox
enter_tile (const Painter *self, KeepTile tile, const KeepSprite *picture, gint32 x, gint32 y)
{
  KeepProfile *profile = self->sheet->snapshot->profile;
  double aspect = keep_profile_get_aspect (profile);
  guint32 bits = keep_tile_is_text (tile) ? 0 : (guint32) tile;
  gboolean is_turned = (bits & profile->flip_diagonal) != 0;
  double width = is_turned ? picture->height * aspect : picture->width;
  double height = is_turned ? picture->width / aspect : picture->height;
  KeepBox box = keep_view_to_pixels (
      self->sheet->view,
      (KeepBox){ x + picture->left, y + picture->top + (picture->height - height), width, height });

  cairo_save (self->cr);
  cairo_translate (self->cr, box.x + box.width / 2, box.y + box.height / 2);
  cairo_scale (self->cr, (bits & profile->flip_x) != 0 ? -1 : 1,
               (bits & profile->flip_y) != 0 ? -1 : 1);
  if (is_turned)
    {
      cairo_transform (self->cr, &(cairo_matrix_t){ .yx = 1, .xy = 1 });
      box = (KeepBox){ .width = box.height, .height = box.width };
    }
  return (KeepBox){ -box.width / 2, -box.height / 2, box.width, box.height };
}

static void
draw_tile (const Painter *self, KeepTile tile, const KeepTilePicture *frames, gint32 x, gint32 y)
{
  const KeepSheet *sheet = self->sheet;
  KeepProfile *profile = sheet->snapshot->profile;
  const KeepTileType *type = keep_profile_find_type (profile, tile);
  guint32 time_left = G_MAXUINT32;
  KeepSprite picture;
  KeepBox box;

  if (type == NULL || !keep_profile_is_loose (profile, type, tile))
    return;
  picture = type->in_cell;
  if (frames != NULL)
    picture.texture = keep_tile_picture_get_frame (frames, sheet->view->time, &time_left)->texture;
  if (sheet->motion != NULL && time_left != G_MAXUINT32)
    keep_motion_add (sheet->motion, keep_rect_grow ((KeepRect){ x, y, 1, 1 }, profile->tile_reach),
                     time_left);
  box = enter_tile (self, tile, &picture, x, y);
  keep_draw_faded_sprite (self->cr, &picture, box, self->opacity);
  cairo_restore (self->cr);
}

static KeepTile
get_tile (const Painter *self, gint64 x, gint64 y)
{
  KeepTile tile =
      self->finder->tiles[keep_look_finder_get_index (self->finder, (gint32) x, (gint32) y)];

  return tile != self->finder->clear_tile ? tile : KEEP_TILE_NONE;
}

/* Only a tile's own look can be loose, and a set or a rule may have replaced that. */
static void
draw_cell (const Painter *self, gint32 x, gint32 y)
{
  KeepTile tile = get_tile (self, x, y);
  KeepCellLook look;

  if (tile == KEEP_TILE_NONE)
    return;
  if (!keep_view_follows_neighbours (self->sheet->view, self->finder->profile) ||
      !keep_look_finder_find (self->finder, x, y, &look))
    draw_tile (self, tile, NULL, x, y);
  else
    for (guint i = 0; i < look.n_parts; i++)
      draw_tile (self, look.parts[i].tile, look.parts[i].picture, x, y);
}

/* The first pixel of the view that shows @cell or a later one. */
static int
find_first_pixel (gint64 cell, double scale, gint64 origin, int size)
{
  return (int) CLAMP (ceil ((double) cell * scale - 0.5) - (double) origin, 0, size);
}

/* Lays one cell of @plain over the sheet. */
static void
copy_cell (const KeepSheet *sheet, const KeepSheet *plain, gint64 column, gint64 row)
{
  const KeepView *view = sheet->view;
  double row_scale = keep_view_get_row_scale (view);
  int left = find_first_pixel (column, view->scale, view->x, view->width);
  int right = find_first_pixel (column + 1, view->scale, view->x, view->width);
  int bottom = find_first_pixel (row + 1, row_scale, view->y, view->height);

  for (int y = find_first_pixel (row, row_scale, view->y, view->height); y < bottom; y++)
    for (int x = left; x < right; x++)
      sheet->pixels[y * sheet->pitch + x] =
          keep_over (plain->pixels[y * plain->pitch + x], sheet->pixels[y * sheet->pitch + x]);
}

/* With @plain, the tiles that fill their cells take their turns among the others. */
static void
draw_in_order (const Painter *self, const KeepSheet *plain)
{
  const KeepRoomLook *look = &self->sheet->snapshot->look;
  KeepRect cells = self->cells;
  KeepRect seen = keep_view_get_cells (self->sheet->view);

  for (gint64 i = 0; i < cells.height; i++)
    for (gint64 j = 0; j < cells.width; j++)
      {
        gint64 x = cells.x + (look->goes_left ? cells.width - 1 - j : j);
        gint64 y = cells.y + (look->goes_up ? cells.height - 1 - i : i);

        if (plain != NULL && keep_rect_contains (seen, x, y))
          copy_cell (self->sheet, plain, x, y);
        draw_cell (self, (gint32) x, (gint32) y);
      }
}

static void
draw_collisions (const Painter *self)
{
  KeepRect cells = self->cells;

  for (gint64 y = cells.y; y < cells.y + cells.height; y++)
    for (gint64 x = cells.x; x < cells.x + cells.width; x++)
      {
        KeepTile tile = get_tile (self, x, y);
        const KeepTileType *type = keep_profile_find_type (self->sheet->snapshot->profile, tile);

        if (type == NULL || type->in_cell.collision.text == NULL)
          continue;
        keep_draw_collision (self->cr, &type->in_cell,
                             enter_tile (self, tile, &type->in_cell, (gint32) x, (gint32) y),
                             self->sheet->view->density);
        cairo_restore (self->cr);
      }
}

static gboolean
shows_collision (const KeepView *view)
{
  return (view->flags & KEEP_SHOW_COLLISION) != 0 && !keep_view_shows_only_dots (view);
}

/* A set may draw a loose tile under others, so with sets any cell may have one. */
static gboolean
may_have_loose_tiles (const KeepLookFinder *finder)
{
  KeepTile previous = KEEP_TILE_NONE;

  for (gsize i = 0; i < keep_grid_get_size (&finder->grid); previous = finder->tiles[i++])
    {
      KeepTile tile = finder->tiles[i];
      const KeepTileType *type =
          tile != previous ? keep_profile_find_type (finder->profile, tile) : NULL;

      if (type != NULL && (keep_profile_is_loose (finder->profile, type, tile) ||
                           (finder->looks != NULL && finder->looks->sets->len > 0)))
        return TRUE;
    }
  return FALSE;
}

/* Without a render order, the loose tiles lie over the plain ones, and fade as one picture. */
static void
draw_cells (KeepSheet *sheet,
            KeepSheet *plain,
            const KeepLookFinder *finder,
            KeepRect cells,
            double opacity)
{
  gboolean has_order = sheet->snapshot->look.has_render_order;
  KeepSheet own = keep_sheet_new_blank (sheet);
  Painter painter = { &own, finder, cells, keep_sheet_begin_cairo (&own), has_order ? opacity : 1 };

  draw_in_order (&painter, has_order ? plain : NULL);
  if (shows_collision (sheet->view))
    draw_collisions (&painter);
  cairo_destroy (painter.cr);
  keep_sheet_lay_under (
      sheet, &own, has_order ? KEEP_NO_TINT : keep_opacity_to_alpha (opacity) << 24 | 0xffffff);
  if (!has_order)
    keep_sheet_lay_under (sheet, plain, KEEP_NO_TINT);
  g_free (own.pixels);
}

/* Lays a tile layer under what the sheet has. */
gboolean
keep_draw_tiles (KeepSheet *sheet, const KeepLayerInfo *layer, double opacity, GError **error)
{
  const KeepView *view = sheet->view;
  KeepProfile *profile = sheet->snapshot->profile;
  KeepRect cells = keep_rect_intersection (
      keep_rect_grow (keep_view_get_cells (view), profile->tile_reach), KEEP_RECT_EVERYWHERE);
  g_auto (KeepLookFinder) finder = { 0 };
  gboolean is_drawn;
  KeepSheet plain;

  if ((profile->tile_reach == 0 && !shows_collision (view)) || opacity == 0 ||
      view->scale < KEEP_LEAST_SCALE_FOR_TEXTURES || keep_rect_is_empty (cells))
    return keep_draw_layer (sheet, layer, opacity, error);
  keep_look_finder_init_for_room (&finder, sheet->snapshot, layer->layer, cells);
  if (!keep_look_finder_read (
          &finder, sheet->snapshot,
          (view->flags & KEEP_SHOW_BASE_ONLY) != 0 ? KEEP_READ_BASE : KEEP_READ_TILES, error))
    return FALSE;
  if (!shows_collision (view) && !may_have_loose_tiles (&finder))
    return keep_draw_layer (sheet, layer, opacity, error);

  plain = keep_sheet_new_blank (sheet);
  is_drawn = keep_draw_layer (&plain, layer, opacity, error);
  if (is_drawn)
    draw_cells (sheet, &plain, &finder, cells, opacity);
  g_free (plain.pixels);
  return is_drawn;
}
