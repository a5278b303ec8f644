/* Base and overlay to pixels. Each pixel takes one texel of one cell, with no smoothing
 * between them, which keeps every zoom crisp and lets pieces of a view join exactly. */

#include "config.h"

#include <math.h>

#include "render/keep-render-private.h"

#define SKY_COLOR 0xff9fd3f0
#define CAVE_COLOR 0xff221c26
#define PIT_COLOR 0xff17151c
#define EDIT_COLOR 0xffff2d95
#define HOLE_COLOR 0xff00e0ff
#define CHUNK_BORDER_COLOR 0xffffd23f

/* In pixels per tile. */

#define LEAST_SCALE_FOR_LINES 6
/* In the interface's pixels. */
#define HALO 2

typedef struct
{
  const KeepPicture *picture; /* NULL for a plain colour */
  guint32 color;
  gboolean flip_x;
  gboolean flip_y;
  gboolean flip_diagonal;
  gboolean is_loose; /* drawn afterwards, since it does not just fill its cell */
} Look;

/* What one column, or one row, of pixels shows. */
typedef struct
{
  gint64 cell;
  gint32 sample;
  guint32 within; /* how far into the cell, in 65536ths */
  gboolean is_first;
  gboolean is_last;
  gboolean starts_chunk;
} Slice;

/* One sample, ready to be spread over its pixels. */
typedef struct
{
  Look look;
  guint32 backdrop;
  guint32 veil;    /* laid over the tile */
  guint32 outline; /* 0 for none */
} Cell;

typedef struct
{
  const KeepView *view;
  KeepProfile *profile;
  const KeepBase *base;
  KeepGrid grid;
  const KeepTile *bases;
  const KeepTile *edits;
  const gint32 *horizons;
  KeepTile last_tile;
  Look last_look;
} Painter;

/* Scales all four channels by @amount 256ths. */
static inline guint32
fade (guint32 color, guint32 amount)
{
  return (((color & 0xff00ff) * amount >> 8) & 0xff00ff) |
         (((color >> 8) & 0xff00ff) * amount & 0xff00ff00);
}

static inline guint32
over (guint32 top, guint32 bottom)
{
  return top + fade (bottom, 256 - (top >> 24));
}

static Look
find_look (KeepProfile *profile, KeepTile tile, double scale)
{
  const KeepTileType *type = keep_profile_find_type (profile, tile);
  guint32 number = keep_profile_get_tile_type (profile, tile);
  Look look = { .flip_x = (tile & profile->flip_x) != 0,
                .flip_y = (tile & profile->flip_y) != 0,
                .flip_diagonal = (tile & profile->flip_diagonal) != 0 };

  if (type == NULL)
    look.color = number != 0 ? keep_invent_color (number) : 0;
  else if (type->texture != NULL && scale >= KEEP_LEAST_SCALE_FOR_TEXTURES)
    look.picture = keep_texture_pick (type->texture, scale);
  else
    look.color = type->color;
  look.is_loose = look.picture != NULL && type->loose.texture != NULL;
  return look;
}

/* As in Tiled, the diagonal flip comes first; sampling undoes them in reverse. */
static inline guint32
sample_look (const Look *look, guint32 u, guint32 v)
{
  const KeepPicture *picture = look->picture;
  guint32 across = look->flip_x ? 0xffff - u : u;
  guint32 down = look->flip_y ? 0xffff - v : v;

  if (picture == NULL)
    return look->color;
  u = look->flip_diagonal ? down : across;
  v = look->flip_diagonal ? across : down;
  return picture->pixels[(v * picture->height >> 16) * picture->width + (u * picture->width >> 16)];
}

/**
 * keep_render_tile:
 *
 * Returns: (transfer full): a square picture of one tile, for a palette
 */
cairo_surface_t *
keep_render_tile (KeepProfile *profile, KeepTile tile, int size)
{
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, size, size);
  guint32 *pixels = (guint32 *) cairo_image_surface_get_data (surface);
  Look look = find_look (profile, tile, size);

  for (int y = 0; y < size; y++)
    for (int x = 0; x < size; x++)
      *pixels++ = sample_look (&look, (2 * x + 1) * 0x8000 / size, (2 * y + 1) * 0x8000 / size);
  cairo_surface_mark_dirty (surface);
  return surface;
}

static gint64
cell_at (gint64 pixel, double scale)
{
  return (gint64) floor (((double) pixel + 0.5) / scale);
}

/* Fills a slice per pixel, and returns the first cell to sample. Samples lie on
 * multiples of the stride, so that neighbouring views agree. */
static gint32
cut_slices (Slice *slices, gint64 first_pixel, int n_pixels, double scale, gint32 stride)
{
  gint64 limit = KEEP_MAX_COORDINATE;
  gint64 first_sample =
      keep_floor_div (CLAMP (cell_at (first_pixel, scale), -limit, limit), stride);

  for (int i = 0; i < n_pixels; i++)
    {
      gint64 cell = cell_at (first_pixel + i, scale);
      gint64 before = cell_at (first_pixel + i - 1, scale);

      slices[i] = (Slice){
        .cell = cell,
        .sample = (gint32) (keep_floor_div (CLAMP (cell, -limit, limit), stride) - first_sample),
        .within =
            MIN (0xffff, (guint32) ((((double) (first_pixel + i) + 0.5) / scale - (double) cell) *
                                    0x10000)),
        .is_first = cell != before,
        .is_last = cell != cell_at (first_pixel + i + 1, scale),
        .starts_chunk = cell >> 6 != before >> 6,
      };
    }
  return (gint32) (first_sample * stride);
}

static guint32
get_neutral (const KeepView *view, gint64 x, gint64 y)
{
  gboolean is_odd = view->scale >= LEAST_SCALE_FOR_LINES && ((x ^ y) & 1) != 0;

  if ((view->flags & KEEP_SHOW_DARK) != 0)
    return is_odd ? 0xff45454b : 0xff404046;
  return is_odd ? 0xffd6d4d0 : 0xffdddbd8;
}

/* What shows through an empty cell. A hole must look unlike ground that nobody touched. */
static guint32
get_backdrop (
    const Painter *self, const Slice *column, const Slice *row, gboolean is_known, gboolean is_edit)
{
  KeepViewpoint viewpoint = keep_base_get_viewpoint (self->base);

  if (viewpoint == KEEP_VIEW_SIDE && (is_known || is_edit))
    return row->cell >= self->horizons[column->sample] ? CAVE_COLOR : SKY_COLOR;
  if (is_edit || (viewpoint == KEEP_VIEW_TOP && is_known))
    return PIT_COLOR;
  return get_neutral (self->view, column->cell, row->cell);
}

static gboolean
is_outside (const Painter *self, gint64 x, gint64 y)
{
  KeepRect world = keep_base_get_extent (self->base);

  /* The sky goes on for ever. */
  if (y < 0 && keep_base_get_viewpoint (self->base) == KEEP_VIEW_SIDE)
    y = 0;
  return !keep_rect_is_empty (world) && !keep_rect_contains (world, x, y);
}

static Cell
prepare_cell (Painter *self, const Slice *column, const Slice *row)
{
  gsize index = (gsize) row->sample * self->grid.columns + column->sample;
  gboolean is_known = self->bases[index] != KEEP_TILE_NONE;
  gboolean is_edit = self->edits != NULL && self->edits[index] != KEEP_TILE_NONE;
  KeepTile tile = is_known ? self->bases[index] : 0;
  gboolean is_close = self->view->scale >= LEAST_SCALE_FOR_LINES;
  Cell cell = { .backdrop = get_backdrop (self, column, row, is_known, is_edit) };

  if (is_edit)
    tile = self->edits[index];
  if (tile != self->last_tile)
    self->last_look = find_look (self->profile, tile, self->view->scale);
  self->last_tile = tile;
  cell.look = self->last_look.is_loose ? (Look){ 0 } : self->last_look;
  if ((self->view->flags & KEEP_SHOW_NO_GROUND) != 0)
    return is_edit ? (Cell){ cell.look, tile == 0 ? PIT_COLOR : 0 } : (Cell){ 0 };

  if (!is_edit && is_outside (self, column->cell, row->cell))
    cell.veil = fade ((self->view->flags & KEEP_SHOW_DARK) != 0 ? 0xff1e1e22 : 0xffebebeb, 150);
  if ((self->view->flags & KEEP_SHOW_EDITS) == 0)
    return cell;

  if (is_edit)
    {
      guint32 highlight = tile == 0 ? HOLE_COLOR : EDIT_COLOR;

      cell.veil = is_close ? fade (highlight, 70) : highlight;
      cell.outline = is_close ? highlight : 0;
    }
  else
    cell.veil = over (0x70000000, cell.veil);
  return cell;
}

static void
draw_row (const KeepView *view,
          const Cell *cells,
          const Slice *columns,
          const Slice *row,
          guint32 *pixels)
{
  gboolean has_grid = (view->flags & KEEP_SHOW_GRID) != 0 && view->scale >= LEAST_SCALE_FOR_LINES;
  gboolean has_borders =
      (view->flags & KEEP_SHOW_CHUNK_BORDERS) != 0 && view->scale * 64 >= LEAST_SCALE_FOR_LINES;

  for (int i = 0; i < view->width; i++)
    {
      const Slice *column = &columns[i];
      const Cell *cell = &cells[i];
      guint32 pixel =
          over (cell->veil,
                over (sample_look (&cell->look, column->within, row->within), cell->backdrop));

      if (cell->outline != 0 &&
          (column->is_first || column->is_last || row->is_first || row->is_last))
        pixel = cell->outline;
      else if (has_borders && (column->starts_chunk || row->starts_chunk))
        pixel = over (fade (CHUNK_BORDER_COLOR, 200), pixel);
      else if (has_grid && (column->is_first || row->is_first))
        pixel = over ((pixel & 0xff00) < 0x5000 ? 0x28282828 : 0x38000000, pixel);
      pixels[i] = pixel | (cell->backdrop & 0xff000000);
    }
}

static gint32 *
find_horizons (const KeepBase *base, const KeepGrid *grid)
{
  KeepGenerator *generator = keep_base_get_generator (base);
  gint32 *horizons = g_new (gint32, grid->columns);

  for (gint32 i = 0; i < grid->columns; i++)
    horizons[i] = generator != NULL
                      ? keep_generator_find_horizon (generator, keep_base_get_world (base),
                                                     (gint32) (grid->x + (gint64) i * grid->stride))
                      : G_MAXINT32;
  return horizons;
}

static void
draw_rows (Painter *self, const Slice *columns, const Slice *rows, guint32 *pixels, gsize pitch)
{
  g_autofree Cell *cells = g_new (Cell, self->view->width);

  for (int y = 0; y < self->view->height; y++)
    {
      for (int x = 0; (y == 0 || rows[y].is_first) && x < self->view->width; x++)
        cells[x] = x == 0 || columns[x].is_first ? prepare_cell (self, &columns[x], &rows[y])
                                                 : cells[x - 1];
      draw_row (self->view, cells, columns, &rows[y], pixels + y * pitch);
    }
}

static gboolean
draw_exactly (
    KeepSnapshot *snapshot, const KeepView *view, guint32 *pixels, gsize pitch, GError **error)
{
  g_autofree Slice *columns = g_new0 (Slice, view->width);
  g_autofree Slice *rows = g_new0 (Slice, view->height);
  g_autofree KeepTile *bases = NULL;
  g_autofree KeepTile *edits = NULL;
  g_autofree gint32 *horizons = NULL;
  Painter painter = { view, keep_snapshot_get_profile (snapshot), keep_snapshot_get_base (snapshot),
                      .last_tile = KEEP_TILE_NONE };
  KeepGrid *grid = &painter.grid;

  /* The nudge keeps a scale of one third from becoming a stride of two or four. Rounding down is
   * sharper, but skips a sample now and then, and a highlighted edit must never be in that one. */
  grid->stride =
      (gint32) fmin (fmax ((view->flags & KEEP_SHOW_EDITS) != 0 ? ceil (1 / view->scale - 1e-6)
                                                                : 1 / view->scale + 1e-6,
                           1),
                     KEEP_MAX_COORDINATE / 4.0);
  grid->x = cut_slices (columns, view->x, view->width, view->scale, grid->stride);
  grid->y = cut_slices (rows, view->y, view->height, view->scale, grid->stride);
  grid->columns = columns[view->width - 1].sample + 1;
  grid->rows = rows[view->height - 1].sample + 1;

  bases = g_new (KeepTile, keep_grid_get_size (grid));
  if (!keep_snapshot_read_base (snapshot, grid, bases, error))
    return FALSE;
  if ((view->flags & KEEP_SHOW_BASE_ONLY) == 0)
    {
      edits = g_new (KeepTile, keep_grid_get_size (grid));
      if (!keep_snapshot_read_edits (snapshot, grid, edits, error))
        return FALSE;
    }

  horizons = find_horizons (painter.base, grid);
  painter.bases = bases;
  painter.edits = edits;
  painter.horizons = horizons;
  draw_rows (&painter, columns, rows, pixels, pitch);
  return TRUE;
}

static gboolean
is_highlight (guint32 pixel)
{
  return pixel == EDIT_COLOR || pixel == HOLE_COLOR;
}

/* A highlighted pixel spreads over its neighbours, or a lone edit would be too small to see. */
static gboolean
draw_with_halos (
    KeepSnapshot *snapshot, const KeepView *view, guint32 *pixels, gsize pitch, GError **error)
{
  int halo = (int) ceil (HALO * view->density);
  KeepView wider = {
    view->scale,   view->x - halo, view->y - halo, view->width + 2 * halo, view->height + 2 * halo,
    view->density, view->flags
  };
  g_autofree guint32 *plain = g_new (guint32, (gsize) wider.width * wider.height);

  if (!draw_exactly (snapshot, &wider, plain, wider.width, error))
    return FALSE;
  for (int y = 0; y < view->height; y++)
    memcpy (pixels + y * pitch, plain + (gsize) (y + halo) * wider.width + halo,
            view->width * sizeof *pixels);
  for (int y = 0; y < wider.height; y++)
    for (int x = 0; x < wider.width; x++)
      for (int row = MAX (y - 2 * halo, 0);
           is_highlight (plain[y * wider.width + x]) && row <= MIN (y, view->height - 1); row++)
        for (int column = MAX (x - 2 * halo, 0); column <= MIN (x, view->width - 1); column++)
          if (!is_highlight (pixels[row * pitch + column]))
            pixels[row * pitch + column] = plain[y * wider.width + x];
  return TRUE;
}

gboolean
keep_draw_terrain (
    KeepSnapshot *snapshot, const KeepView *view, guint32 *pixels, gsize pitch, GError **error)
{
  gboolean needs_halos = (view->flags & KEEP_SHOW_EDITS) != 0 && view->scale < view->density;

  return (needs_halos ? draw_with_halos : draw_exactly) (snapshot, view, pixels, pitch, error);
}
