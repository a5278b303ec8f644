/* Sets of cells, as sorted runs. */

#include "config.h"

#include "base/keep-region.h"

struct _KeepRegion
{
  GArray *runs; /* sorted, and none touches another */
  KeepRect bounds;
  gint64 n_cells;
};

static int
compare_runs (gconstpointer a, gconstpointer b)
{
  const KeepRun *first = a;
  const KeepRun *second = b;

  if (first->y != second->y)
    return first->y < second->y ? -1 : 1;
  return (first->start > second->start) - (first->start < second->start);
}

/**
 * keep_region_new:
 * @runs: (transfer full) (element-type KeepRun): in any order; they may overlap
 *
 * Returns: (transfer full): their cells
 */
KeepRegion *
keep_region_new (GArray *runs)
{
  KeepRegion *self = g_atomic_rc_box_new0 (KeepRegion);
  KeepRun *all = (KeepRun *) runs->data;
  guint count = 0;

  g_array_sort (runs, compare_runs);
  for (guint i = 0; i < runs->len; i++)
    if (count > 0 && all[count - 1].y == all[i].y && all[count - 1].end >= all[i].start)
      all[count - 1].end = MAX (all[count - 1].end, all[i].end);
    else if (all[i].start < all[i].end)
      all[count++] = all[i];
  for (guint i = 0; i < count; i++)
    {
      KeepRect cells = { all[i].start, all[i].y, all[i].end - all[i].start, 1 };

      self->bounds = keep_rect_union (self->bounds, cells);
      self->n_cells += cells.width;
    }
  self->runs = g_array_set_size (runs, count);
  return self;
}

/**
 * keep_region_ref:
 * @self: a region
 *
 * Adds a reference.
 *
 * Returns: (transfer full): @self
 */
KeepRegion *
keep_region_ref (const KeepRegion *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  return g_atomic_rc_box_acquire ((KeepRegion *) self);
}

static void
clear_region (gpointer self)
{
  g_array_unref (((KeepRegion *) self)->runs);
}

/**
 * keep_region_unref:
 * @self: (transfer full): a region
 *
 * Drops a reference.
 */
void
keep_region_unref (KeepRegion *self)
{
  g_return_if_fail (self != NULL);

  g_atomic_rc_box_release_full (self, clear_region);
}

G_DEFINE_BOXED_TYPE (KeepRegion,
                     keep_region,
                     (GBoxedCopyFunc) keep_region_ref,
                     (GBoxedFreeFunc) keep_region_unref)

/**
 * keep_region_get_runs: (skip)
 *
 * Returns: (array length=n_runs): row by row, from left to right
 */
const KeepRun *
keep_region_get_runs (const KeepRegion *self, guint *n_runs)
{
  *n_runs = self->runs->len;
  return (const KeepRun *) self->runs->data;
}

KeepRect
keep_region_get_bounds (const KeepRegion *self)
{
  return self->bounds;
}

/**
 * keep_region_count:
 * @self: a region
 *
 * Counts the region's cells.
 *
 * Returns: their number
 */
gint64
keep_region_count (const KeepRegion *self)
{
  g_return_val_if_fail (self != NULL, 0);

  return self->n_cells;
}

/* The first run that holds the cell or comes after it. */
static guint
find_run (const KeepRegion *self, gint64 x, gint64 y)
{
  guint first = 0;

  for (guint end = self->runs->len; first < end;)
    {
      guint middle = first + (end - first) / 2;
      const KeepRun *run = &g_array_index (self->runs, KeepRun, middle);

      if (run->y < y || (run->y == y && run->end <= x))
        first = middle + 1;
      else
        end = middle;
    }
  return first;
}

/**
 * keep_region_contains:
 * @self: a region
 * @x: the column
 * @y: the row
 *
 * Looks for one cell.
 *
 * Returns: whether it is in the region
 */
gboolean
keep_region_contains (const KeepRegion *self, gint64 x, gint64 y)
{
  g_return_val_if_fail (self != NULL, FALSE);

  guint index = find_run (self, x, y);

  return index < self->runs->len && g_array_index (self->runs, KeepRun, index).y == y &&
         g_array_index (self->runs, KeepRun, index).start <= x;
}

/* Appends the pieces of @run that lie inside @other, or those outside it. */
static void
split_run (KeepRun run, const KeepRegion *other, gboolean wants_inside, GArray *pieces)
{
  for (guint i = find_run (other, run.start, run.y); i < other->runs->len; i++)
    {
      KeepRun cut = g_array_index (other->runs, KeepRun, i);
      KeepRun inside = { run.y, MAX (run.start, cut.start), MIN (run.end, cut.end) };
      KeepRun before = { run.y, run.start, cut.start };

      if (cut.y != run.y || cut.start >= run.end)
        break;
      g_array_append_vals (pieces, wants_inside ? &inside : &before, 1);
      run.start = cut.end;
    }
  if (!wants_inside)
    g_array_append_val (pieces, run);
}

/**
 * keep_region_combine:
 * @self: a region
 * @op: how to combine them
 * @other: another region
 *
 * Adds, subtracts or intersects two regions.
 *
 * Returns: (transfer full): @self with, without or within @other
 */
KeepRegion *
keep_region_combine (const KeepRegion *self, KeepRegionOp op, const KeepRegion *other)
{
  g_return_val_if_fail (self != NULL, NULL);
  g_return_val_if_fail (other != NULL, NULL);
  g_return_val_if_fail (op <= KEEP_REGION_INTERSECT, NULL);

  GArray *runs = keep_runs_new ();

  if (op == KEEP_REGION_ADD)
    {
      g_array_append_vals (runs, self->runs->data, self->runs->len);
      g_array_append_vals (runs, other->runs->data, other->runs->len);
    }
  else
    for (guint i = 0; i < self->runs->len; i++)
      split_run (g_array_index (self->runs, KeepRun, i), other, op == KEEP_REGION_INTERSECT, runs);
  return keep_region_new (runs);
}

/**
 * keep_region_translate:
 * @self: a region
 * @dx: how many columns to the right
 * @dy: how many rows down
 *
 * Moves a region.
 *
 * Returns: (transfer full): a copy that lies elsewhere
 */
KeepRegion *
keep_region_translate (const KeepRegion *self, gint64 dx, gint64 dy)
{
  g_return_val_if_fail (self != NULL, NULL);
  g_return_val_if_fail (dx >= -2 * KEEP_MAX_COORDINATE && dx <= 2 * KEEP_MAX_COORDINATE, NULL);
  g_return_val_if_fail (dy >= -2 * KEEP_MAX_COORDINATE && dy <= 2 * KEEP_MAX_COORDINATE, NULL);

  GArray *runs = keep_runs_new ();

  for (guint i = 0; i < self->runs->len; i++)
    {
      KeepRun run = g_array_index (self->runs, KeepRun, i);

      g_array_append_vals (runs, &(KeepRun){ run.y + dy, run.start + dx, run.end + dx }, 1);
    }
  return keep_region_new (runs);
}
