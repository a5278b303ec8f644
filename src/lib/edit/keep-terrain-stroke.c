/* Painting with a terrain: which spots a stroke takes, and which tiles that makes. */

#include "config.h"

#include <xxhash.h>

#include "base/keep-error-private.h"
#include "edit/keep-mender-private.h"
#include "edit/keep-terrain-stroke-private.h"
#include "edit/keep-transaction-private.h"

#define MOST_RIM_CELLS (1 << 20)

typedef struct
{
  KeepSnapshot *snapshot; /* not used once writing has begun */
  const KeepInk *ink;
  const KeepTerrainSet *set;
  KeepTile empty;
  KeepRegion *cells;
  KeepRegion *inner; /* those with all eight neighbours in the stroke, which need no search */
  KeepRegion *rim;   /* the others */
  KeepRegion *mended;
  KeepMender *mender;
} Stroke;

static void
clear_stroke (Stroke *self)
{
  g_clear_pointer (&self->mender, keep_mender_free);
  g_clear_pointer (&self->cells, keep_region_unref);
  g_clear_pointer (&self->inner, keep_region_unref);
  g_clear_pointer (&self->rim, keep_region_unref);
  g_clear_pointer (&self->mended, keep_region_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Stroke, clear_stroke)

/* Replaces *@self by its combination with @other, moved by @dx, @dy. */
static void
combine (KeepRegion **self, KeepRegionOp op, const KeepRegion *other, int dx, int dy)
{
  g_autoptr (KeepRegion) old = *self;
  g_autoptr (KeepRegion) moved = keep_region_translate (other, dx, dy);

  *self = keep_region_combine (old, op, moved);
}

/* Adds a cell wherever two touch only at a corner, since a road cannot pass there. */
static KeepRegion *
bridge_diagonals (const KeepRegion *region)
{
  KeepRegion *bridged = keep_region_ref (region);

  for (int dx = -1; dx <= 1; dx += 2)
    {
      g_autoptr (KeepRegion) gaps = keep_region_translate (region, 0, 1);

      combine (&gaps, KEEP_REGION_INTERSECT, region, dx, 0);
      combine (&gaps, KEEP_REGION_SUBTRACT, region, dx, 1);
      combine (&bridged, KEEP_REGION_ADD, gaps, 0, 0);
    }
  return bridged;
}

static KeepRegion *
find_inner_cells (const KeepRegion *region)
{
  KeepRegion *inner = keep_region_ref (region);

  for (int step = -1; step <= 1; step += 2)
    {
      combine (&inner, KEEP_REGION_INTERSECT, inner, step, 0);
      combine (&inner, KEEP_REGION_INTERSECT, inner, 0, step);
    }
  return inner;
}

/* Whether @ink joins cells, as a road does, rather than filling each of them. Then a stroke of one
 * cell is not the beginning of a longer one. */
gboolean
keep_ink_joins_cells (const KeepInk *ink, KeepProfile *profile)
{
  const KeepTerrainSet *set = keep_profile_find_terrain_set (profile, ink->terrain_set);

  return set != NULL && set->type != KEEP_TERRAIN_CORNERS && ink->terrain != 0;
}

/* In a mixed set the stroke also joins the cells that have its terrain. In an edge set that would
 * make a ladder of two roads side by side. */
static gboolean
is_joined (const Stroke *self, const KeepWangCell *cell)
{
  return keep_region_contains (self->cells, cell->x, cell->y) ||
         (self->set->type == KEEP_TERRAIN_MIXED &&
          keep_wang_find (cell->before, self->ink->terrain) != 0);
}

/* The spots of a cell that lie wholly between joined cells. */
static guint
find_joints (const Stroke *self, const KeepWangCell *cell)
{
  guint joints = self->set->type;
  KeepWangCell *sharers[3];
  guint spots[3];

  for (guint spot = 0; spot < KEEP_N_SPOTS; spot++)
    for (guint i = keep_mender_list_sharers (self->mender, cell, spot, sharers, spots); i-- > 0;)
      if (!is_joined (self, sharers[i]))
        joints &= ~(1U << spot);
  return joints;
}

static GPtrArray *
mend (Stroke *self, gboolean ignores_foreign, KeepProgress *progress, GError **error)
{
  gboolean joins = keep_ink_joins_cells (self->ink, self->snapshot->profile);
  g_autoptr (GPtrArray) cells = g_ptr_array_new ();
  guint n_runs;
  const KeepRun *runs = keep_region_get_runs (self->rim, &n_runs);

  g_clear_pointer (&self->mender, keep_mender_free);
  self->mender = keep_mender_new (self->snapshot, self->ink->layer, self->set, self->ink->terrain,
                                  self->inner, ignores_foreign);
  for (guint i = 0; i < n_runs; i++)
    for (gint64 x = runs[i].start; x < runs[i].end; x++)
      {
        g_ptr_array_add (cells, keep_mender_get_cell (self->mender, x, runs[i].y));
        keep_mender_take_cell (self->mender, cells->pdata[cells->len - 1]);
      }
  for (guint i = 0; i < cells->len; i++)
    {
      guint joints = joins ? find_joints (self, cells->pdata[i]) : 0;

      for (guint spot = 0; spot < KEEP_N_SPOTS; spot++)
        if (((joints != 0 ? joints : self->set->type) >> spot & 1) != 0)
          keep_mender_paint_spot (self->mender, cells->pdata[i], spot);
    }
  return keep_mender_mend (self->mender, progress, error);
}

/* A stroke within the room's size starts no transition beyond its edge. */
static gboolean
is_beyond_edge (const Stroke *self, const KeepWangCell *cell, KeepRect bounds)
{
  const KeepBase *base = self->snapshot->base;
  KeepRect room = keep_base_add_sky (base, keep_base_get_extent (base));

  return cell->is_foreign && !keep_rect_contains (room, cell->x, cell->y) &&
         keep_rect_covers (room, bounds);
}

/* Other tiles count as having no terrain if the set can lead to that. Else they stay as they are.
 */
static gboolean
find_mended_cells (Stroke *self, KeepProgress *progress, GError **error)
{
  KeepRect bounds = keep_region_get_bounds (self->cells);
  GPtrArray *changed = NULL;
  GArray *runs;

  if (keep_terrain_set_get_distance (self->set, self->ink->terrain, 0) != KEEP_NO_TRANSITION)
    changed = mend (self, FALSE, progress, NULL);
  if (changed == NULL)
    changed = mend (self, TRUE, progress, error);
  if (changed == NULL)
    return FALSE;

  runs = keep_runs_new ();
  for (guint i = 0; i < changed->len; i++)
    {
      const KeepWangCell *cell = changed->pdata[i];

      if (cell->wang != cell->before && !keep_region_contains (self->cells, cell->x, cell->y) &&
          !is_beyond_edge (self, cell, bounds))
        g_array_append_vals (runs, &(KeepRun){ cell->y, cell->x, (gint64) cell->x + 1 }, 1);
    }
  self->mended = keep_region_new (runs);
  return TRUE;
}

static gboolean
plan (Stroke *self, const KeepRegion *region, KeepProgress *progress, GError **error)
{
  guint terrain = self->ink->terrain;

  self->set = keep_profile_find_terrain_set (self->snapshot->profile, self->ink->terrain_set);
  if (self->set == NULL || terrain > self->set->n_terrains)
    return keep_fail (error, KEEP_ERROR_INVALID, _ ("The game has no such terrain"));
  if (!keep_rect_require_valid (keep_rect_grow (keep_region_get_bounds (region), KEEP_MENDER_REACH),
                                error) ||
      !keep_require_cell_limit (keep_region_count (region), error))
    return FALSE;

  self->empty = keep_snapshot_get_empty_tile (self->snapshot, self->ink->layer);
  self->cells = keep_ink_joins_cells (self->ink, self->snapshot->profile)
                    ? bridge_diagonals (region)
                    : keep_region_ref (region);
  self->inner = find_inner_cells (self->cells);
  self->rim = keep_region_combine (self->cells, KEEP_REGION_SUBTRACT, self->inner);
  if (keep_region_count (self->rim) > MOST_RIM_CELLS)
    return keep_fail (error, KEEP_ERROR_LIMIT,
                      _ ("The outline is longer than the limit of %d cells for a terrain"),
                      MOST_RIM_CELLS);
  if (terrain != 0 && keep_region_count (self->inner) > 0 &&
      keep_terrain_set_find_group (self->set, keep_wang_fill (self->set->type, terrain)) == NULL)
    return keep_fail (error, KEEP_ERROR_INVALID,
                      _ ("The terrain set “%s” has no tile that is all “%s”"),
                      g_quark_to_string (self->set->name), self->set->terrains[terrain].name);
  return find_mended_cells (self, progress, error);
}

/* A variant is picked by the cell's place, so that a stroke does not flicker where it overlaps. */
static void
add_cells (const Stroke *self, KeepEditBatch *batch, const KeepRegion *region, gboolean is_inner)
{
  const KeepWangGroup *group =
      keep_terrain_set_find_group (self->set, keep_wang_fill (self->set->type, self->ink->terrain));
  guint n_runs;
  const KeepRun *runs = keep_region_get_runs (region, &n_runs);

  for (guint i = 0; i < n_runs; i++)
    for (gint64 x = runs[i].start; x < runs[i].end; x++)
      {
        const gint64 place[] = { x, runs[i].y };

        if (!is_inner)
          group = keep_terrain_set_find_group (
              self->set, keep_mender_get_cell (self->mender, x, runs[i].y)->wang);
        keep_edit_batch_add (
            batch, self->ink->layer, (gint32) x, (gint32) runs[i].y,
            group != NULL
                ? keep_wang_group_pick (group, XXH32 (place, sizeof place, self->ink->seed))
                : self->empty);
      }
}

static gboolean
write_cells (KeepTransaction *transaction,
             const KeepRegion *region,
             gconstpointer data,
             GError **error)
{
  const Stroke *self = data;
  g_autoptr (KeepEditBatch) batch = keep_edit_batch_new ();
  g_autoptr (KeepRegion) inner = keep_region_combine (region, KEEP_REGION_INTERSECT, self->inner);
  g_autoptr (KeepRegion) others = keep_region_combine (region, KEEP_REGION_SUBTRACT, self->inner);

  if (keep_region_count (region) == 0)
    return TRUE;
  add_cells (self, batch, inner, TRUE);
  add_cells (self, batch, others, FALSE);
  return keep_transaction_finish_paint (transaction, batch, keep_region_get_bounds (region), error);
}

/* Paints @region with the ink's terrain, and mends its neighbours. Given a @refusal, what cannot be
 * painted is left out and told there, as in keep_transaction_paint_stroke(). */
gboolean
keep_transaction_paint_terrain (KeepTransaction *self,
                                const KeepRegion *region,
                                const KeepInk *ink,
                                KeepProgress *progress,
                                GError **refusal,
                                GError **error)
{
  g_auto (Stroke) stroke = { self->room->snapshot, ink };
  g_autoptr (GError) beyond_edge = NULL;

  if (keep_region_count (region) == 0)
    return TRUE;
  if (!plan (&stroke, region, progress, refusal != NULL ? refusal : error))
    return refusal != NULL;
  if (!(refusal != NULL ? keep_transaction_paint_what_fits (self, stroke.cells, ink->layer,
                                                            write_cells, &stroke, refusal, error)
                        : write_cells (self, stroke.cells, &stroke, error)))
    return FALSE;
  /* A stroke along the edge of a game's grid has neighbours that do not exist. */
  return keep_transaction_paint_what_fits (self, stroke.mended, ink->layer, write_cells, &stroke,
                                           &beyond_edge, error);
}
