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
  gboolean has_ground;
  guint32 background;    /* the room's own */
  gboolean veils_layers; /* else only the ground is veiled outside the room */
} Setting;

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

  if (!self->has_ground)
    return trim;
  if ((flags & KEEP_SHOW_NO_GROUND) != 0)
    return (Trim){ is_hole && (sample & KEEP_SAMPLE_MAIN_EDIT) != 0 ? PIT_COLOR : 0 };

  trim.background = keep_over (self->background, get_background (self, x, y, sample));
  if ((!is_edit || !self->veils_layers) && is_outside (self, x, y))
    trim.veil = keep_fade ((flags & KEEP_SHOW_DARK) != 0 ? 0xff1e1e22 : 0xffebebeb, 150);
  if (!self->veils_layers)
    trim = (Trim){ keep_over (trim.veil, trim.background) | 0xff000000 };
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

/* Light on a dark ground, dark on a light one, and grey where the ground is another plane's. */
static guint32
get_grid_color (guint32 pixel)
{
  if (pixel < 0x80000000)
    return 0x60202020;
  return (pixel & 0xff00) < 0x5000 ? 0x28282828 : 0x38000000;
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
        pixel = keep_over (get_grid_color (pixel), pixel);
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

/* Whether some layer can rightly show outside the room, where no cell of it is. */
static gboolean
has_free_layers (KeepSnapshot *snapshot)
{
  guint n_layers;
  const KeepLayerInfo *layers = keep_snapshot_get_layers (snapshot, &n_layers);

  for (guint i = 0; i < n_layers; i++)
    if (layers[i].type > KEEP_LAYER_GROUP || keep_layer_style_has_parallax (&layers[i].shown) ||
        !keep_vector_equal (layers[i].shown.offset, (KeepVector){ 0 }))
      return TRUE;
  return snapshot->look.has_render_order;
}

static gboolean
shows_outside (const Setting *self, const KeepSheet *sheet)
{
  return is_outside (self, sheet->columns[0].cell, sheet->rows[0].cell) ||
         is_outside (self, sheet->columns[self->view->width - 1].cell,
                     sheet->rows[self->view->height - 1].cell);
}

/* @pixels start out transparent. */
static gboolean
draw_exactly (
    const KeepDrawing *drawing, const KeepView *view, guint32 *pixels, gsize pitch, GError **error)
{
  KeepSnapshot *snapshot = drawing->snapshot;
  KeepSheet sheet = { snapshot, view, pixels, pitch, .motion = drawing->motion };
  Setting setting = { view,
                      keep_base_get_viewpoint (snapshot->base),
                      keep_base_add_sky (snapshot->base, keep_base_get_extent (snapshot->base)),
                      holds_all_terrain (snapshot),
                      snapshot->layers->len > 0,
                      drawing->plane->has_ground,
                      keep_premultiply (snapshot->look.background),
                      !has_free_layers (snapshot) };
  gboolean has_lines = (view->flags & (KEEP_SHOW_GRID | KEEP_SHOW_CHUNK_BORDERS)) != 0;
  gboolean has_veil;
  gboolean is_drawn;

  keep_sheet_lay_out (&sheet);
  /* A veil depends on the edits in all layers, covered or not. */
  has_veil = (view->flags & KEEP_SHOW_EDITS) != 0 ||
             (setting.veils_layers && shows_outside (&setting, &sheet));
  is_drawn = keep_draw_stack (drawing, &sheet, has_veil, error);
  if (is_drawn && (has_lines || (setting.has_ground && (has_veil || !sheet.is_opaque))))
    finish_sheet (&sheet, &setting);
  keep_sheet_clear_layout (&sheet);
  return is_drawn;
}

static gboolean
is_highlight (guint32 pixel)
{
  return pixel == EDIT_COLOR || pixel == HOLE_COLOR;
}

/* A highlighted pixel spreads over its neighbours, or a lone edit would be too small to see. */
static gboolean
draw_with_halos (
    const KeepDrawing *drawing, const KeepView *view, guint32 *pixels, gsize pitch, GError **error)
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
                     view->time,
                     view->aspect };
  g_autofree guint32 *plain = g_new0 (guint32, (gsize) wider.width * wider.height);

  if (!draw_exactly (drawing, &wider, plain, wider.width, error))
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
    const KeepDrawing *drawing, const KeepView *view, guint32 *pixels, gsize pitch, GError **error)
{
  gboolean needs_halos = (view->flags & KEEP_SHOW_EDITS) != 0 && view->scale < view->density;

  return (needs_halos ? draw_with_halos : draw_exactly) (drawing, view, pixels, pitch, error);
}
