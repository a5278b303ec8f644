/* One layer's tiles to pixels. Each pixel takes one texel of one cell, with no smoothing
 * between them, which keeps every zoom crisp and lets pieces of a view join exactly. */

#include "config.h"

#include <math.h>

#include "model/keep-snapshot-private.h"
#include "render/keep-render-private.h"
#include "terrain/keep-tiles-private.h"

#define CACHE_BITS 9
/* In 256ths. */
#define TINT 44

/* A tile's look at one scale. */
typedef struct
{
  KeepTile tile;
  const KeepPicture *picture; /* NULL for a plain colour */
  guint32 color;
  guint32 tint;
  guint8 flip_x;
  guint8 flip_y;
  guint8 flip_diagonal;
  guint8 flags; /* the KeepSampleFlags that it gives as an edit */
} ScaledLook;

typedef struct
{
  const KeepSheet *sheet;
  const KeepLayerInfo *layer;
  gboolean is_our_backdrop;
  const KeepTile *bases; /* NULL where the layer has none */
  const KeepTile *edits; /* likewise */
  ScaledLook cache[1 << CACHE_BITS];
} Painter;

static inline guint32
apply_tint (guint32 color, guint32 tint)
{
  return tint == 0
             ? color
             : (color & 0xff000000) |
                   ((keep_fade (color, 256 - TINT) + keep_fade (tint, (color >> 24) * TINT >> 8)) &
                    0xffffff);
}

static ScaledLook
scale_look (KeepProfile *profile, KeepTile tile, KeepTileLook look, double scale)
{
  guint32 bits = keep_tile_is_text (tile) ? 0 : (guint32) tile;
  gboolean has_picture = look.texture != NULL && scale >= KEEP_LEAST_SCALE_FOR_TEXTURES;

  return (ScaledLook){ tile,
                       has_picture ? keep_texture_pick (look.texture, scale) : NULL,
                       apply_tint (look.color, look.tint),
                       look.tint,
                       (bits & profile->flip_x) != 0,
                       (bits & profile->flip_y) != 0,
                       (bits & profile->flip_diagonal) != 0 };
}

/* As in Tiled, the diagonal flip comes first; sampling undoes them in reverse. */
static inline guint32
sample_picture (const ScaledLook *scaled, guint32 u, guint32 v)
{
  const KeepPicture *picture = scaled->picture;
  guint32 across = scaled->flip_x ? 0xffff - u : u;
  guint32 down = scaled->flip_y ? 0xffff - v : v;

  u = scaled->flip_diagonal ? down : across;
  v = scaled->flip_diagonal ? across : down;
  return apply_tint (
      picture->pixels[(v * picture->height >> 16) * picture->width + (u * picture->width >> 16)],
      scaled->tint);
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
  ScaledLook scaled =
      scale_look (profile, tile, keep_profile_find_look (profile, KEEP_MAIN_LAYER, tile), size);

  for (int y = 0; y < size; y++)
    for (int x = 0; x < size; x++)
      *pixels++ = scaled.picture == NULL ? scaled.color
                                         : sample_picture (&scaled, (2 * x + 1) * 0x8000 / size,
                                                           (2 * y + 1) * 0x8000 / size);
  cairo_surface_mark_dirty (surface);
  return surface;
}

static ScaledLook
find_brush (const Painter *self, KeepTile tile)
{
  KeepProfile *profile = self->sheet->snapshot->profile;
  KeepTileLook look = { 0 };
  ScaledLook scaled;

  if (self->is_our_backdrop &&
      (tile == TILE_AIR || tile == TILE_DIRT_WALL || tile == TILE_STONE_WALL))
    look = keep_profile_find_our_look (profile, tile);
  else if (tile != self->layer->clear_tile)
    look = keep_profile_find_look (profile, self->layer->layer, tile);
  scaled = scale_look (profile, tile, look, self->sheet->view->scale);
  if (look.loose != NULL && scaled.picture != NULL)
    scaled = (ScaledLook){ tile };
  scaled.flags = KEEP_SAMPLE_EDIT |
                 (self->layer->layer == KEEP_MAIN_LAYER ? KEEP_SAMPLE_MAIN_EDIT : 0) |
                 (look.color != 0 || look.texture != NULL ? KEEP_SAMPLE_FILLED_EDIT : 0) |
                 (look.is_sky ? KEEP_SAMPLE_SKY : 0);
  return scaled;
}

/* Finds the look of each sample in a row, and sets its KeepSampleFlags. */
static void
prepare_row (Painter *self, gint32 row, ScaledLook *looks)
{
  gsize first = (gsize) row * self->sheet->grid.columns;
  guint8 *samples = self->sheet->samples + first;

  for (gint32 i = 0; i < self->sheet->grid.columns; i++)
    {
      KeepTile base = self->bases != NULL ? self->bases[first + i] : KEEP_TILE_NONE;
      KeepTile edit = self->edits != NULL ? self->edits[first + i] : KEEP_TILE_NONE;
      KeepTile tile = edit != KEEP_TILE_NONE ? edit : base;
      ScaledLook *cached =
          &self->cache[(guint32) ((guint32) tile * 0x9e3779b9) >> (32 - CACHE_BITS)];

      if (tile == KEEP_TILE_NONE)
        {
          looks[i] = (ScaledLook){ 0 };
          continue;
        }
      if (cached->tile != tile || cached->flags == 0)
        *cached = find_brush (self, tile);
      looks[i] = *cached;
      samples[i] |= (base != KEEP_TILE_NONE ? KEEP_SAMPLE_BASE : 0) |
                    (edit != KEEP_TILE_NONE ? cached->flags : 0);
    }
}

/* Returns whether the row is opaque now. */
static gboolean
draw_row (const KeepSheet *sheet, const ScaledLook *looks, int y, guint32 amount)
{
  guint32 *pixels = sheet->pixels + y * sheet->pitch;
  const KeepSlice *columns = sheet->columns;
  guint32 down = sheet->rows[y].within;
  int width = sheet->view->width;
  guint32 common = G_MAXUINT32;

  for (int x = 0; x < width; x++)
    {
      const ScaledLook *scaled = &looks[columns[x].sample];
      guint32 color;

      if (pixels[x] >= 0xff000000)
        continue;
      color = scaled->picture != NULL ? sample_picture (scaled, columns[x].within, down)
                                      : scaled->color;
      if (amount < 256)
        color = keep_fade (color, amount);
      pixels[x] = pixels[x] == 0 ? color : keep_over (pixels[x], color);
      common &= pixels[x];
    }
  return common >= 0xff000000;
}

static gboolean
has_edits (const KeepSheet *sheet, KeepLayer layer)
{
  g_autoptr (GArray) chunks = NULL;

  if ((sheet->view->flags & KEEP_SHOW_BASE_ONLY) != 0)
    return FALSE;
  /* An error here is ignored, since reading the layer then fails in the same way, and reports
   * it. */
  chunks =
      keep_snapshot_list_chunks (sheet->snapshot, layer, keep_grid_get_rect (&sheet->grid), NULL);
  return chunks == NULL || chunks->len > 0;
}

/* Lays the layer under what the sheet has. */
gboolean
keep_draw_layer (KeepSheet *sheet, const KeepLayerInfo *layer, double opacity, GError **error)
{
  KeepSnapshot *snapshot = sheet->snapshot;
  KeepGenerator *generator = keep_base_get_generator (snapshot->base);
  KeepGrid grid = sheet->grid;
  g_autofree KeepTile *bases = NULL;
  g_autofree KeepTile *edits = NULL;
  g_autofree ScaledLook *looks = NULL;
  g_autofree Painter *painter = NULL;

  grid.layer = layer->layer;
  if ((sheet->view->flags & KEEP_SHOW_NO_GROUND) == 0 &&
      (grid.layer == KEEP_MAIN_LAYER || keep_base_has_layer (snapshot->base, grid.layer)))
    bases = g_new (KeepTile, keep_grid_get_size (&grid));
  if (has_edits (sheet, grid.layer))
    edits = g_new (KeepTile, keep_grid_get_size (&grid));
  if ((bases != NULL && !keep_snapshot_read_base (snapshot, &grid, bases, error)) ||
      (edits != NULL && !keep_snapshot_read_edits (snapshot, &grid, edits, error)))
    return FALSE;
  if (bases == NULL && edits == NULL)
    return TRUE;

  looks = g_new0 (ScaledLook, grid.columns);
  painter = g_new (Painter, 1);
  *painter =
      (Painter){ sheet, layer,
                 generator != NULL && keep_generator_has_our_backdrop (generator, grid.layer),
                 bases, edits };
  sheet->is_opaque = TRUE;
  for (int y = 0; y < sheet->view->height; y++)
    {
      if (y == 0 || sheet->rows[y].sample != sheet->rows[y - 1].sample)
        prepare_row (painter, sheet->rows[y].sample, looks);
      sheet->is_opaque &= draw_row (sheet, looks, y, (guint32) lround (opacity * 256));
    }
  return TRUE;
}
