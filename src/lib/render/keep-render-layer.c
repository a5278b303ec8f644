/* One layer's tiles to pixels. */

#include "config.h"

#include "model/keep-snapshot-private.h"
#include "render/keep-scaled-look-private.h"
#include "terrain/keep-tiles-private.h"

#define CACHE_BITS 9

typedef struct
{
  const KeepSheet *sheet;
  const KeepLayerInfo *layer;
  gboolean is_our_backdrop;
  KeepGrid grid;         /* the sheet's, and the cells whose tiles can change its looks */
  KeepTile *bases;       /* NULL where the layer has none */
  KeepTile *edits;       /* likewise */
  KeepLookFinder finder; /* has no looks where every tile is drawn alone */
  KeepScaledLook *looks; /* of each sample in the row that is being drawn */
  KeepScaledLook *parts; /* KEEP_MOST_LOOK_PARTS for each of those */
  guint32 *times_left;   /* until each one's next frame */
  gboolean row_moves;    /* some of those looks are animated */
  KeepScaledLook cache[1 << CACHE_BITS];
} Painter;

static void
free_painter (Painter *self)
{
  keep_look_finder_clear (&self->finder);
  g_free (self->bases);
  g_free (self->edits);
  g_free (self->looks);
  g_free (self->parts);
  g_free (self->times_left);
  g_free (self);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Painter, free_painter)

static KeepScaledLook
find_brush (const Painter *self, KeepTile tile)
{
  KeepProfile *profile = self->sheet->snapshot->profile;
  KeepTileLook look = { 0 };
  KeepScaledLook scaled;

  if (self->is_our_backdrop &&
      (tile == TILE_AIR || tile == TILE_DIRT_WALL || tile == TILE_STONE_WALL))
    look = keep_profile_find_our_look (profile, tile);
  else if (tile != self->layer->clear_tile)
    look = keep_profile_find_look (profile, self->layer->layer, tile);
  scaled = keep_scale_look (profile, tile, look, self->sheet->view->scale);
  if (look.is_loose && scaled.picture != NULL)
    scaled = (KeepScaledLook){ tile };
  scaled.flags = KEEP_SAMPLE_EDIT |
                 (self->layer->layer == KEEP_MAIN_LAYER ? KEEP_SAMPLE_MAIN_EDIT : 0) |
                 (look.color != 0 || look.texture != NULL ? KEEP_SAMPLE_FILLED_EDIT : 0) |
                 (look.is_sky ? KEEP_SAMPLE_SKY : 0);
  return scaled;
}

static inline const KeepScaledLook *
get_brush (Painter *self, KeepTile tile)
{
  KeepScaledLook *cached =
      &self->cache[(guint32) ((guint32) tile * 0x9e3779b9) >> (32 - CACHE_BITS)];

  if (cached->tile != tile || cached->flags == 0)
    *cached = find_brush (self, tile);
  return cached;
}

/* Finds the plain look of each sample in a row, and sets its KeepSampleFlags. */
static void
prepare_row (Painter *self, gint32 row)
{
  gint32 n_columns = self->sheet->grid.columns;
  gint32 margin = (self->grid.columns - n_columns) / 2;
  gsize first = (gsize) (row + margin) * self->grid.columns + margin;
  guint8 *samples = self->sheet->samples + (gsize) row * n_columns;

  for (gint32 i = 0; i < n_columns; i++)
    {
      KeepTile base = self->bases != NULL ? self->bases[first + i] : KEEP_TILE_NONE;
      KeepTile edit = self->edits != NULL ? self->edits[first + i] : KEEP_TILE_NONE;
      KeepTile tile = edit != KEEP_TILE_NONE ? edit : base;

      if (tile == KEEP_TILE_NONE)
        {
          self->looks[i] = (KeepScaledLook){ 0 };
          continue;
        }
      self->looks[i] = *get_brush (self, tile);
      samples[i] |= (base != KEEP_TILE_NONE ? KEEP_SAMPLE_BASE : 0) |
                    (edit != KEEP_TILE_NONE ? self->looks[i].flags : 0);
    }
}

/* A tile's own picture is left out where keep_draw_loose_tiles() draws it. */
static KeepScaledLook
scale_part (Painter *self, const KeepPlacedPicture *part, guint32 *time_left)
{
  const KeepView *view = self->sheet->view;

  if (part->picture == NULL ||
      (part->tile != KEEP_TILE_NONE && get_brush (self, part->tile)->picture == NULL))
    return *get_brush (self, part->tile);
  return keep_scale_placed_picture (part, view->scale, view->time, time_left);
}

/* Replaces the plain looks of a row where the neighbours or the time give others. */
static void
follow_neighbours (Painter *self, gint32 row)
{
  const KeepGrid *grid = &self->sheet->grid;
  KeepCellLook look;

  self->row_moves = FALSE;
  for (gint32 i = 0; i < grid->columns; i++)
    {
      KeepScaledLook *parts = self->parts + (gsize) i * KEEP_MOST_LOOK_PARTS;

      self->times_left[i] = G_MAXUINT32;
      if (!keep_look_finder_find (&self->finder, grid->x + i, grid->y + row, &look))
        continue;
      if (look.n_parts == 1 && look.parts[0].dx == 0)
        self->looks[i] = scale_part (self, &look.parts[0], &self->times_left[i]);
      else
        {
          for (guint j = 0; j < look.n_parts; j++)
            parts[j] = scale_part (self, &look.parts[j], &self->times_left[i]);
          self->looks[i].n_parts = look.n_parts;
        }
      self->row_moves |= self->times_left[i] != G_MAXUINT32;
    }
}

/* An animation that the layers in front cover does not count. */
static void
note_motion (const Painter *self, int y)
{
  const KeepSheet *sheet = self->sheet;
  const guint32 *pixels = sheet->pixels + y * sheet->pitch;

  for (int x = 0; x < sheet->view->width; x++)
    {
      guint32 *time_left = &self->times_left[sheet->columns[x].sample];

      if (*time_left == G_MAXUINT32 || pixels[x] >= 0xff000000)
        continue;
      keep_motion_add (sheet->motion,
                       (KeepRect){ sheet->columns[x].cell, sheet->rows[y].cell, 1, 1 }, *time_left);
      *time_left = G_MAXUINT32;
    }
}

/* Returns whether the row is opaque now. */
static gboolean
draw_row (const Painter *self, int y, guint32 alpha)
{
  const KeepSheet *sheet = self->sheet;
  guint32 *pixels = sheet->pixels + y * sheet->pitch;
  const KeepSlice *columns = sheet->columns;
  const KeepScaledLook *looks = self->looks;
  guint32 down = sheet->rows[y].within;
  int width = sheet->view->width;
  guint32 common = G_MAXUINT32;

  for (int x = 0; x < width; x++)
    {
      const KeepScaledLook *scaled = &looks[columns[x].sample];
      guint32 color;

      if (pixels[x] >= 0xff000000)
        continue;
      color = scaled->n_parts == 0
                  ? keep_scaled_look_sample (scaled, columns[x].within, down)
                  : keep_scaled_look_sample_parts (self->parts + (gsize) columns[x].sample *
                                                                     KEEP_MOST_LOOK_PARTS,
                                                   scaled->n_parts, columns[x].within, down);
      if (alpha < 255)
        color = keep_scale_color (color, alpha);
      pixels[x] = pixels[x] == 0 ? color : keep_over (pixels[x], color);
      common &= pixels[x];
    }
  return common >= 0xff000000;
}

static gboolean
has_edits (const KeepSheet *sheet, const KeepGrid *grid)
{
  g_autoptr (GArray) chunks = NULL;

  if ((sheet->view->flags & KEEP_SHOW_BASE_ONLY) != 0)
    return FALSE;
  /* An error here is ignored, since reading the layer then fails in the same way, and reports
   * it. */
  chunks =
      keep_snapshot_list_chunks (sheet->snapshot, grid->layer, keep_grid_get_rect (grid), NULL);
  return chunks == NULL || chunks->len > 0;
}

static gboolean
read_layer (Painter *self, GError **error)
{
  KeepSnapshot *snapshot = self->sheet->snapshot;
  const KeepGrid *grid = &self->grid;

  if ((self->sheet->view->flags & KEEP_SHOW_NO_GROUND) == 0 &&
      (grid->layer == KEEP_MAIN_LAYER || keep_base_has_layer (snapshot->base, grid->layer)))
    self->bases = g_new (KeepTile, keep_grid_get_size (grid));
  if (has_edits (self->sheet, grid))
    self->edits = g_new (KeepTile, keep_grid_get_size (grid));
  return (self->bases == NULL || keep_snapshot_read_base (snapshot, grid, self->bases, error)) &&
         (self->edits == NULL || keep_snapshot_read_edits (snapshot, grid, self->edits, error));
}

static void
prepare_finder (Painter *self)
{
  gsize n_columns = self->sheet->grid.columns;

  for (gsize i = 0; i < keep_grid_get_size (&self->grid); i++)
    self->finder.tiles[i] =
        self->edits != NULL && (self->edits[i] != KEEP_TILE_NONE || self->bases == NULL)
            ? self->edits[i]
            : self->bases[i];
  keep_look_finder_prepare (&self->finder);
  self->parts = g_new (KeepScaledLook, n_columns * KEEP_MOST_LOOK_PARTS);
  self->times_left = g_new (guint32, n_columns);
}

static Painter *
new_painter (const KeepSheet *sheet, const KeepLayerInfo *layer)
{
  KeepGenerator *generator = keep_base_get_generator (sheet->snapshot->base);
  Painter *self = g_new (Painter, 1);

  *self = (Painter){ sheet, layer,
                     generator != NULL && keep_generator_has_our_backdrop (generator, layer->layer),
                     sheet->grid, .looks = g_new0 (KeepScaledLook, sheet->grid.columns) };
  self->grid.layer = layer->layer;
  if (keep_view_follows_neighbours (sheet->view, sheet->snapshot->profile))
    {
      keep_look_finder_init_for_room (&self->finder, sheet->snapshot, layer->layer,
                                      keep_grid_get_rect (&sheet->grid));
      self->grid = self->finder.grid;
    }
  return self;
}

/* Lays the layer under what the sheet has. */
gboolean
keep_draw_layer (KeepSheet *sheet, const KeepLayerInfo *layer, double opacity, GError **error)
{
  g_autoptr (Painter) painter = new_painter (sheet, layer);

  if (!read_layer (painter, error))
    return FALSE;
  if (painter->bases == NULL && painter->edits == NULL)
    return TRUE;
  if (painter->finder.looks != NULL)
    prepare_finder (painter);

  sheet->is_opaque = TRUE;
  for (int y = 0; y < sheet->view->height; y++)
    {
      gboolean starts_row = y == 0 || sheet->rows[y].sample != sheet->rows[y - 1].sample;

      if (starts_row)
        prepare_row (painter, sheet->rows[y].sample);
      if (starts_row && painter->finder.looks != NULL)
        follow_neighbours (painter, sheet->rows[y].sample);
      if (painter->row_moves && sheet->motion != NULL)
        note_motion (painter, y);
      sheet->is_opaque &= draw_row (painter, y, keep_opacity_to_alpha (opacity));
    }
  return TRUE;
}
