/* A view's layers to pixels, with what lies behind them and the lines and highlights on them. */

#include "config.h"

#include <math.h>

#include "layout/keep-game-text-private.h"
#include "render/keep-render-private.h"

#define SKY_COLOR 0xff9fd3f0
#define PIT_COLOR 0xff17151c
#define VOID_COLOR 0xff2b2a31
#define EDIT_COLOR 0xffff2d95
#define HOLE_COLOR 0xff00e0ff
#define CHUNK_BORDER_COLOR 0xffffd23f

#define DIMMED_OPACITY 0.3
/* In pixels per tile. */
#define LEAST_SCALE_FOR_LINES 6
/* In the interface's pixels. */
#define HALO 2

/* What one sample gets besides its tiles. */
typedef struct
{
  guint32 background;
  guint32 veil;
  guint32 outline; /* 0 for none */
} Trim;

/* What decides the background. */
typedef struct
{
  const KeepView *view;
  KeepViewpoint viewpoint;
  KeepRect world;
  gboolean is_complete;
  gboolean has_layers;
} Setting;

static gint64
cell_at (gint64 pixel, double scale)
{
  return (gint64) floor (((double) pixel + 0.5) / scale);
}

/* Fills a slice per pixel, and returns the first cell to sample. Samples lie on
 * multiples of the stride, so that neighbouring views agree. */
static gint32
cut_slices (KeepSlice *slices, gint64 first_pixel, int n_pixels, double scale, gint32 stride)
{
  gint64 limit = KEEP_MAX_COORDINATE;
  gint64 first_sample =
      keep_floor_div (CLAMP (cell_at (first_pixel, scale), -limit, limit), stride);

  for (int i = 0; i < n_pixels; i++)
    {
      gint64 cell = cell_at (first_pixel + i, scale);
      gint64 before = cell_at (first_pixel + i - 1, scale);

      slices[i] = (KeepSlice){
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

/* Whether a game's save holds all of its terrain, so that a missing cell is not an unknown one. */
static gboolean
holds_all_terrain (KeepSnapshot *snapshot)
{
  const KeepLayerLayout *layer =
      keep_layout_find_layer (snapshot->profile->layout, KEEP_MAIN_LAYER);

  if (layer == NULL || keep_base_get_generator (snapshot->base) != NULL)
    return FALSE;
  return keep_base_get_status (snapshot->base) == KEEP_BASE_EXACT ||
         (layer->cells->chunks == NULL && snapshot->game_text->cells[layer->cells->number].is_grid);
}

/* What shows through an empty cell. A hole must look unlike ground that nobody touched. */
static guint32
get_background (const Setting *self, gint64 x, gint64 y, KeepSampleFlags sample)
{
  gboolean is_known = (sample & (KEEP_SAMPLE_BASE | KEEP_SAMPLE_MAIN_EDIT)) != 0;

  if (!self->has_layers)
    return get_neutral (self->view, 0, 0);
  if (self->viewpoint == KEEP_VIEW_SIDE
          ? is_known || self->is_complete
          : self->viewpoint == KEEP_VIEW_UNKNOWN && (sample & KEEP_SAMPLE_SKY) != 0)
    return SKY_COLOR;
  if ((sample & KEEP_SAMPLE_MAIN_EDIT) != 0 || (self->viewpoint == KEEP_VIEW_TOP && is_known))
    return PIT_COLOR;
  return self->is_complete ? VOID_COLOR : get_neutral (self->view, x, y);
}

static gboolean
is_outside (const Setting *self, gint64 x, gint64 y)
{
  return !keep_rect_is_empty (self->world) && !keep_rect_contains (self->world, x, y);
}

static Trim
find_trim (const Setting *self, gint64 x, gint64 y, KeepSampleFlags sample)
{
  KeepShowFlags flags = self->view->flags;
  gboolean is_edit = (sample & KEEP_SAMPLE_EDIT) != 0;
  gboolean is_hole = (sample & KEEP_SAMPLE_FILLED_EDIT) == 0;
  gboolean is_close = self->view->scale >= LEAST_SCALE_FOR_LINES;
  guint32 highlight = is_hole ? HOLE_COLOR : EDIT_COLOR;
  Trim trim = { 0 };

  if ((flags & KEEP_SHOW_NO_GROUND) != 0)
    return (Trim){ is_hole && (sample & KEEP_SAMPLE_MAIN_EDIT) != 0 ? PIT_COLOR : 0 };

  trim.background = get_background (self, x, y, sample);
  if (!is_edit && is_outside (self, x, y))
    trim.veil = keep_fade ((flags & KEEP_SHOW_DARK) != 0 ? 0xff1e1e22 : 0xffebebeb, 150);
  if ((flags & KEEP_SHOW_EDITS) == 0)
    return trim;

  if (is_edit)
    {
      trim.veil = is_close ? keep_fade (highlight, 70) : highlight;
      trim.outline = is_close ? highlight : 0;
    }
  else
    trim.veil = keep_over (0x70000000, trim.veil);
  return trim;
}

static void
finish_row (const KeepSheet *sheet, const Trim *trims, const KeepSlice *row, guint32 *pixels)
{
  const KeepView *view = sheet->view;
  gboolean has_grid = (view->flags & KEEP_SHOW_GRID) != 0 && view->scale >= LEAST_SCALE_FOR_LINES;
  gboolean has_borders =
      (view->flags & KEEP_SHOW_CHUNK_BORDERS) != 0 && view->scale * 64 >= LEAST_SCALE_FOR_LINES;

  for (int i = 0; i < view->width; i++)
    {
      const KeepSlice *column = &sheet->columns[i];
      const Trim *trim = &trims[i];
      guint32 pixel = pixels[i];

      if (pixel >= 0xff000000 && trim->veil == 0 && !has_grid && !has_borders)
        continue;
      pixel = keep_over (trim->veil, keep_over (pixel, trim->background));
      if (trim->outline != 0 &&
          (column->is_first || column->is_last || row->is_first || row->is_last))
        pixel = trim->outline;
      else if (has_borders && (column->starts_chunk || row->starts_chunk))
        pixel = keep_over (keep_fade (CHUNK_BORDER_COLOR, 200), pixel);
      else if (has_grid && (column->is_first || row->is_first))
        pixel = keep_over ((pixel & 0xff00) < 0x5000 ? 0x28282828 : 0x38000000, pixel);
      pixels[i] = pixel | (trim->background & 0xff000000);
    }
}

static void
finish_sheet (const KeepSheet *sheet, const Setting *setting)
{
  const KeepSlice *columns = sheet->columns;
  g_autofree Trim *trims = g_new (Trim, sheet->view->width);

  for (int y = 0; y < sheet->view->height; y++)
    {
      const KeepSlice *row = &sheet->rows[y];
      const guint8 *samples = sheet->samples + (gsize) row->sample * sheet->grid.columns;

      for (int x = 0; (y == 0 || row->is_first) && x < sheet->view->width; x++)
        trims[x] = x == 0 || columns[x].is_first
                       ? find_trim (setting, columns[x].cell, row->cell, samples[columns[x].sample])
                       : trims[x - 1];
      finish_row (sheet, trims, row, sheet->pixels + y * sheet->pitch);
    }
}

static double
get_opacity (const KeepView *view, const KeepLayerInfo *layer)
{
  gboolean is_chosen = layer->layer == view->layer;

  if ((view->flags & KEEP_SHOW_ONE_LAYER) != 0)
    return is_chosen;
  if (!layer->look.is_visible)
    return 0;
  return layer->look.opacity *
         ((view->flags & KEEP_SHOW_DIM_OTHERS) != 0 && !is_chosen ? DIMMED_OPACITY : 1);
}

static void
lay_out_samples (KeepSheet *sheet)
{
  const KeepView *view = sheet->view;
  KeepGrid *grid = &sheet->grid;

  /* The small addition keeps a scale of one third from becoming a stride of two or four. Rounding
   * down is sharper, but now and then skips a sample, so it is not used while edits are
   * highlighted. */
  grid->stride =
      (gint32) fmin (fmax ((view->flags & KEEP_SHOW_EDITS) != 0 ? ceil (1 / view->scale - 1e-6)
                                                                : 1 / view->scale + 1e-6,
                           1),
                     KEEP_MAX_COORDINATE / 4.0);
  grid->x = cut_slices (sheet->columns, view->x, view->width, view->scale, grid->stride);
  grid->y = cut_slices (sheet->rows, view->y, view->height, view->scale, grid->stride);
  grid->columns = sheet->columns[view->width - 1].sample + 1;
  grid->rows = sheet->rows[view->height - 1].sample + 1;
}

/* @pixels start out transparent. */
static gboolean
draw_exactly (KeepSnapshot *snapshot,
              const KeepView *view,
              guint32 *pixels,
              gsize pitch,
              KeepMotion *motion,
              GError **error)
{
  g_autofree KeepSlice *columns = g_new0 (KeepSlice, view->width);
  g_autofree KeepSlice *rows = g_new0 (KeepSlice, view->height);
  g_autofree guint8 *samples = NULL;
  KeepSheet sheet = { snapshot, view, pixels, pitch, columns, rows, motion };
  Setting setting = { view, keep_base_get_viewpoint (snapshot->base),
                      keep_base_add_sky (snapshot->base, keep_base_get_extent (snapshot->base)),
                      holds_all_terrain (snapshot), snapshot->layers->len > 0 };
  /* A veil depends on the edits in all layers, covered or not. */
  gboolean has_veil =
      (view->flags & KEEP_SHOW_EDITS) != 0 ||
      is_outside (&setting, cell_at (view->x, view->scale), cell_at (view->y, view->scale)) ||
      is_outside (&setting, cell_at (view->x + view->width - 1, view->scale),
                  cell_at (view->y + view->height - 1, view->scale));
  guint n_layers;
  const KeepLayerInfo *layers = keep_snapshot_get_layers (snapshot, &n_layers);

  lay_out_samples (&sheet);
  sheet.samples = samples = g_new0 (guint8, keep_grid_get_size (&sheet.grid));
  for (guint i = n_layers; i-- > 0 && (has_veil || !sheet.is_opaque);)
    {
      double opacity = get_opacity (view, &layers[i]);

      if (opacity > 0 && (!keep_draw_loose_tiles (&sheet, &layers[i], opacity, error) ||
                          !keep_draw_layer (&sheet, &layers[i], opacity, error)))
        return FALSE;
    }
  if (has_veil || !sheet.is_opaque ||
      (view->flags & (KEEP_SHOW_GRID | KEEP_SHOW_CHUNK_BORDERS)) != 0)
    finish_sheet (&sheet, &setting);
  return TRUE;
}

static gboolean
is_highlight (guint32 pixel)
{
  return pixel == EDIT_COLOR || pixel == HOLE_COLOR;
}

/* A highlighted pixel spreads over its neighbours, or a lone edit would be too small to see. */
static gboolean
draw_with_halos (KeepSnapshot *snapshot,
                 const KeepView *view,
                 guint32 *pixels,
                 gsize pitch,
                 KeepMotion *motion,
                 GError **error)
{
  int halo = (int) ceil (HALO * view->density);
  KeepView wider = { view->scale,
                     view->x - halo,
                     view->y - halo,
                     view->width + 2 * halo,
                     view->height + 2 * halo,
                     view->density,
                     view->flags,
                     view->layer,
                     view->time };
  g_autofree guint32 *plain = g_new0 (guint32, (gsize) wider.width * wider.height);

  if (!draw_exactly (snapshot, &wider, plain, wider.width, motion, error))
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
keep_draw_terrain (KeepSnapshot *snapshot,
                   const KeepView *view,
                   guint32 *pixels,
                   gsize pitch,
                   KeepMotion *motion,
                   GError **error)
{
  gboolean needs_halos = (view->flags & KEEP_SHOW_EDITS) != 0 && view->scale < view->density;

  return (needs_halos ? draw_with_halos : draw_exactly) (snapshot, view, pixels, pitch, motion,
                                                         error);
}
