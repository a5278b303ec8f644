/* A brush that strays over the edge of a game's grid paints up to the edge. */

#include "config.h"

#include "edit/keep-stroke.h"
#include "edit/keep-terrain-stroke-private.h"
#include "edit/keep-transaction-private.h"

/* Each refused cell costs a trial, and a wide brush far outside the grid must stay quick. */
#define MOST_TRIALS 512

/* A call that fails spoils its transaction, so it is tried in a fork. */
static gboolean
try_paint (KeepRoom *room,
           const KeepRegion *region,
           KeepPaintFunc func,
           gconstpointer data,
           GError **error)
{
  g_autoptr (KeepRoom) fork = keep_room_fork (room);
  g_autoptr (KeepTransaction) trial = keep_transaction_new (fork, "", error);

  return trial != NULL && func (trial, region, data, error);
}

static void
add_cell (gint32 x, gint32 y, KeepTile tile, gpointer runs)
{
  g_array_append_vals (runs, &(KeepRun){ y, x, (gint64) x + 1 }, 1);
}

/* Picks a part of a region that the layout refused as a whole: the cells that have a tile, since
 * those mostly fit, or else half of the region. */
static KeepRegion *
split (KeepSnapshot *snapshot, const KeepRegion *region, KeepLayer layer)
{
  KeepRect half = keep_region_get_bounds (region);
  GArray *runs = keep_runs_new ();
  g_autoptr (KeepRegion) tiled = NULL;
  g_autoptr (KeepRegion) part = NULL;
  g_autoptr (KeepRegion) box = NULL;

  keep_snapshot_foreach_edit (snapshot, layer, half, add_cell, runs, NULL);
  tiled = keep_region_new (runs);
  part = keep_region_combine (region, KEEP_REGION_INTERSECT, tiled);
  if (keep_region_count (part) > 0 && keep_region_count (part) < keep_region_count (region))
    return g_steal_pointer (&part);
  *(half.width > half.height ? &half.width : &half.height) /= 2;
  box = keep_region_new_shape (KEEP_SHAPE_RECTANGLE, half, NULL);
  return keep_region_combine (region, KEEP_REGION_INTERSECT, box);
}

/* Calls @func for those parts of @region that a game's layout takes. @refusal tells why it did not
 * take the others. */
gboolean
keep_transaction_paint_what_fits (KeepTransaction *self,
                                  const KeepRegion *region,
                                  KeepLayer layer,
                                  KeepPaintFunc func,
                                  gconstpointer data,
                                  GError **refusal,
                                  GError **error)
{
  g_autoptr (GPtrArray) parts = g_ptr_array_new_with_free_func ((GDestroyNotify) keep_region_unref);

  if (!keep_profile_has_games_layout (self->room->snapshot->profile) ||
      !keep_rect_require_valid (keep_region_get_bounds (region), NULL))
    return func (self, region, data, error);

  g_ptr_array_add (parts, keep_region_ref (region));
  for (guint i = 0; i < MIN (parts->len, MOST_TRIALS); i++)
    {
      const KeepRegion *part = parts->pdata[i];
      KeepRegion *first;

      if (try_paint (self->room, part, func, data, *refusal == NULL ? refusal : NULL))
        {
          if (!func (self, part, data, error))
            return FALSE;
        }
      else if (keep_region_count (part) > 1)
        {
          first = split (self->room->snapshot, part, layer);
          g_ptr_array_add (parts, first);
          g_ptr_array_add (parts, keep_region_combine (part, KEEP_REGION_SUBTRACT, first));
        }
    }
  return TRUE;
}

static gboolean
paint_tiles (KeepTransaction *self, const KeepRegion *region, gconstpointer ink, GError **error)
{
  return keep_transaction_paint_region (self, region, ink, NULL, error);
}

/**
 * keep_transaction_paint_stroke:
 * @refusal: (out) (nullable): why some cells were left out, if any were
 *
 * As keep_transaction_paint_region(), but cells that a game's layout refuses are left out, and the
 * transaction stays sound. So is a terrain that its set has no fitting tiles for.
 *
 * Returns: whether the rest was done
 */
gboolean
keep_transaction_paint_stroke (KeepTransaction *self,
                               const KeepRegion *region,
                               const KeepInk *ink,
                               GError **refusal,
                               GError **error)
{
  *refusal = NULL;
  if (ink->terrain_set != 0)
    return keep_transaction_paint_terrain (self, region, ink, self->progress, refusal, error);
  return keep_transaction_paint_what_fits (self, region, ink->layer, paint_tiles, ink, refusal,
                                           error);
}
