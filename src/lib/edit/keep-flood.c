/* Finding cells by their tile, for the fill, the wand and replacing. Each search has a fence. */

#include "config.h"

#include "edit/keep-transaction-private.h"
#include "profile/keep-terrain-set.h"

typedef struct
{
  KeepTile tile;
  const KeepTerrainSet *set; /* NULL if only that very tile will do */
  KeepWangId wang;
} Wanted;

static gboolean
is_wanted (KeepTile tile, const Wanted *wanted)
{
  KeepWangId wang;

  return keep_tile_equal (tile, wanted->tile) ||
         (wanted->set != NULL && keep_terrain_set_read_tile (wanted->set, tile, &wang) &&
          wang == wanted->wang);
}

static void
append_matches (GArray *runs, KeepRun row, const KeepTile *tiles, const Wanted *wanted)
{
  for (gint64 x = row.start; x < row.end; x++)
    {
      KeepRun run = { row.y, x, x };

      while (x < row.end && is_wanted (tiles[x - row.start], wanted))
        run.end = ++x;
      if (run.end > run.start)
        g_array_append_val (runs, run);
    }
}

static KeepRegion *
find_matches (KeepSnapshot *self,
              KeepLayer layer,
              const KeepRegion *within,
              const Wanted *wanted,
              KeepProgress *progress,
              GError **error)
{
  g_autoptr (GArray) found = keep_runs_new ();
  guint n_runs;
  const KeepRun *runs = keep_region_get_runs (within, &n_runs);

  if (!keep_require_cell_limit (keep_region_count (within), error))
    return NULL;
  for (guint i = 0; i < n_runs; i++)
    {
      KeepGrid grid = keep_run_get_grid (runs[i]);
      g_autofree KeepTile *tiles = g_new (KeepTile, grid.columns);

      grid.layer = layer;
      if (!keep_progress_report (progress, (double) i / n_runs, error) ||
          !keep_snapshot_read_tiles (self, &grid, tiles, error))
        return NULL;
      append_matches (found, runs[i], tiles, wanted);
    }
  return keep_region_new (g_steal_pointer (&found));
}

/* The part of @within that is on the same side of the room's edge as the cell @x, @y. */
static KeepRegion *
stop_at_edge (KeepSnapshot *self, const KeepRegion *within, gint64 x, gint64 y)
{
  KeepRect room = keep_base_add_sky (self->base, keep_base_get_extent (self->base));
  KeepRect shared = keep_rect_intersection (room, keep_region_get_bounds (within));
  g_autoptr (KeepRegion) inside =
      keep_rect_is_empty (shared) ? NULL : keep_region_new_rect (&shared, NULL);

  if (inside == NULL)
    return keep_region_ref (within);
  return keep_region_combine (
      within, keep_rect_contains (room, x, y) ? KEEP_REGION_INTERSECT : KEEP_REGION_SUBTRACT,
      inside);
}

/**
 * keep_snapshot_find_tile:
 * @within: at most %KEEP_MAX_PAINT_CELLS cells
 * @progress: (nullable):
 *
 * Returns: (transfer full) (nullable): the cells of @layer that show @tile, as an edit or as the
 * base
 */
KeepRegion *
keep_snapshot_find_tile (KeepSnapshot *self,
                         KeepLayer layer,
                         const KeepRegion *within,
                         KeepTile tile,
                         KeepProgress *progress,
                         GError **error)
{
  return find_matches (self, layer, within, &(Wanted){ tile }, progress, error);
}

/**
 * keep_snapshot_find_alike:
 * @progress: (nullable):
 *
 * Returns: (transfer full) (nullable): as keep_snapshot_find_tile(), for the tile of one cell, and
 *   on that cell's side of the room's edge
 */
KeepRegion *
keep_snapshot_find_alike (KeepSnapshot *self,
                          KeepLayer layer,
                          const KeepRegion *within,
                          gint64 x,
                          gint64 y,
                          KeepProgress *progress,
                          GError **error)
{
  return keep_snapshot_find_fillable (self, &(KeepInk){ .layer = layer }, within, x, y, progress,
                                      error);
}

/**
 * keep_snapshot_find_fillable:
 * @progress: (nullable):
 *
 * Returns: (transfer full) (nullable): as keep_snapshot_find_alike(), on the ink's layer. To a
 *   terrain, the variants of a tile are alike.
 */
KeepRegion *
keep_snapshot_find_fillable (KeepSnapshot *self,
                             const KeepInk *ink,
                             const KeepRegion *within,
                             gint64 x,
                             gint64 y,
                             KeepProgress *progress,
                             GError **error)
{
  Wanted wanted = { .set = keep_profile_find_terrain_set (self->profile, ink->terrain_set) };
  g_autoptr (KeepRegion) fence = stop_at_edge (self, within, x, y);

  if (!keep_rect_require_valid ((KeepRect){ x, y, 1, 1 }, error) ||
      !keep_snapshot_read_tiles (self, &(KeepGrid){ (gint32) x, (gint32) y, 1, 1, 1, ink->layer },
                                 &wanted.tile, error))
    return NULL;
  if (wanted.set != NULL && !keep_terrain_set_read_tile (wanted.set, wanted.tile, &wanted.wang))
    wanted.set = NULL;
  return find_matches (self, ink->layer, fence, &wanted, progress, error);
}

static guint
find_root (guint *parents, guint index)
{
  while (parents[index] != index)
    index = parents[index] = parents[parents[index]];
  return index;
}

/**
 * keep_region_flood:
 *
 * Returns: (transfer full): the part of @self that a cell can reach without a diagonal step
 */
KeepRegion *
keep_region_flood (const KeepRegion *self, gint64 x, gint64 y)
{
  GArray *reached = keep_runs_new ();
  guint n_runs;
  const KeepRun *runs = keep_region_get_runs (self, &n_runs);
  g_autofree guint *parents = g_new0 (guint, n_runs + 1);
  guint start = n_runs;

  /* Each run joins the sets of those that it touches in the row above. */
  for (guint i = 0, above = 0; i < n_runs; i++)
    {
      KeepRun run = runs[i];

      parents[i] = i;
      while (runs[above].y < run.y - 1 ||
             (runs[above].y == run.y - 1 && runs[above].end <= run.start))
        above++;
      for (guint j = above; runs[j].y == run.y - 1 && runs[j].start < run.end; j++)
        parents[find_root (parents, j)] = i;
      if (run.y == y && run.start <= x && x < run.end)
        start = i;
    }
  for (guint i = 0; start < n_runs && i < n_runs; i++)
    if (find_root (parents, i) == find_root (parents, start))
      g_array_append_val (reached, runs[i]);
  return keep_region_new (reached);
}

/**
 * keep_region_reaches_edge:
 *
 * Returns: whether a cell of @self has a neighbour outside @within, so that a flood may have been
 *   stopped by its fence
 */
gboolean
keep_region_reaches_edge (const KeepRegion *self, const KeepRegion *within)
{
  static const int steps[][2] = { { 1, 0 }, { -1, 0 }, { 0, 1 }, { 0, -1 } };

  for (gsize i = 0; i < G_N_ELEMENTS (steps); i++)
    {
      g_autoptr (KeepRegion) moved = keep_region_translate (self, steps[i][0], steps[i][1]);
      g_autoptr (KeepRegion) outside = keep_region_combine (moved, KEEP_REGION_SUBTRACT, within);

      if (keep_region_count (outside) > 0)
        return TRUE;
    }
  return FALSE;
}
