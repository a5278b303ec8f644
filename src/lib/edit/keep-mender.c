/* Makes the cells around a stroke of terrain fit it.
 *
 * Painting a spot changes it in all cells that share it, so neighbours always agree. But it can
 * leave a cell broken, with terrains that no tile has. Rings of in-between terrains mend most of
 * those. The others are mended one at a time, each by a search that breaks no other cell. A search
 * stays near the stroke and has a budget, so the time grows only with the stroke's outline. */

#include "config.h"

#include "base/keep-error-private.h"
#include "edit/keep-mender-private.h"
#include "edit/keep-transaction-private.h"

#define BLOCK_SIDE 8
#define MOST_RADIUS 8
/* How many tiles one search may try. */
#define MOST_TRIALS 2000
/* How many all of a stroke's searches may try in vain, since the user waits for a refusal. A longer
 * outline has more hard places. */
#define MOST_VAIN_TRIALS 36000
#define VAIN_TRIALS_PER_CELL 32
/* A cell that cannot be mended is put off, since mending others may help it. */
#define MOST_PUT_OFF 16

typedef struct
{
  gint64 key;
  KeepWangCell cells[BLOCK_SIDE * BLOCK_SIDE];
} Block;

typedef struct
{
  KeepWangCell *cell;
  KeepWangCell before;
} Step;

typedef struct
{
  const KeepWangGroup *group;
  guint cost;
} Choice;

struct _KeepMender
{
  KeepSnapshot *snapshot;
  KeepLayer layer;
  const KeepTerrainSet *set;
  guint terrain;
  const KeepRegion *inner;
  gboolean ignores_foreign;

  GHashTable *blocks;
  GPtrArray *changed;
  GError *read_error;
  gint64 vain_trials_left;

  /* The search under way. */
  GArray *trail;
  KeepWangCell *target; /* what the radius counts from; NULL for the whole stroke */
  int radius;
  int trials_left;
};

/* Where each spot lies, from its cell's middle. */
static const int spot_x[KEEP_N_SPOTS] = { 0, 1, 1, 1, 0, -1, -1, -1 };
static const int spot_y[KEEP_N_SPOTS] = { -1, -1, 0, 1, 1, 1, 0, -1 };
static const guint spot_at[3][3] = { { 7, 0, 1 }, { 6, 0, 2 }, { 5, 4, 3 } };

static guint
hash_block (gconstpointer key)
{
  return (guint) (*(const gint64 *) key >> 32) * 0x9e3779b1U + (guint) * (const gint64 *) key;
}

/* The cells of @inner are all @terrain, and are left to the caller. */
KeepMender *
keep_mender_new (KeepSnapshot *snapshot,
                 KeepLayer layer,
                 const KeepTerrainSet *set,
                 guint terrain,
                 const KeepRegion *inner,
                 gboolean ignores_foreign)
{
  KeepMender *self = g_new (KeepMender, 1);

  *self = (KeepMender){ snapshot, layer, set, terrain, inner, ignores_foreign };
  self->blocks = g_hash_table_new_full (hash_block, g_int64_equal, g_free, NULL);
  self->changed = g_ptr_array_new ();
  self->trail = g_array_new (FALSE, FALSE, sizeof (Step));
  return self;
}

void
keep_mender_free (KeepMender *self)
{
  g_hash_table_unref (self->blocks);
  g_ptr_array_unref (self->changed);
  g_array_unref (self->trail);
  g_clear_error (&self->read_error);
  g_free (self);
}

/* keep_snapshot_read_tiles() would look through all the room's changed chunks for each block. */
static void
read_tiles (KeepMender *self, const KeepGrid *grid, KeepTile *tiles)
{
  g_autoptr (KeepChunk) chunk = keep_snapshot_dup_chunk (
      self->snapshot, keep_chunk_key_in (self->layer, grid->x, grid->y), &self->read_error);

  if (chunk == NULL || !keep_snapshot_read_base (self->snapshot, grid, tiles, &self->read_error))
    return;
  for (int i = 0; i < BLOCK_SIDE * BLOCK_SIDE; i++)
    {
      KeepTile edit =
          keep_chunk_get_tile (chunk, grid->x + i % BLOCK_SIDE, grid->y + i / BLOCK_SIDE);

      if (edit != KEEP_TILE_NONE)
        tiles[i] = edit;
    }
}

static Block *
read_block (KeepMender *self, gint64 key, gint32 x, gint32 y)
{
  KeepGrid grid = { x, y, 1, BLOCK_SIDE, BLOCK_SIDE, self->layer };
  KeepTile tiles[BLOCK_SIDE * BLOCK_SIDE] = { 0 };
  Block *block = g_new0 (Block, 1);

  if (self->read_error == NULL)
    read_tiles (self, &grid, tiles);
  block->key = key;
  for (int i = 0; i < BLOCK_SIDE * BLOCK_SIDE; i++)
    {
      KeepWangCell *cell = &block->cells[i];

      *cell = (KeepWangCell){ x + i % BLOCK_SIDE, y + i / BLOCK_SIDE };
      if (keep_region_contains (self->inner, cell->x, cell->y))
        cell->before = keep_wang_fill (self->set->type, self->terrain);
      else
        cell->is_foreign = !keep_terrain_set_read_tile (self->set, tiles[i], &cell->before);
      cell->is_ignored = cell->is_foreign && self->ignores_foreign;
      cell->wang = cell->before;
    }
  g_hash_table_add (self->blocks, block);
  return block;
}

/* A failure to read is told by keep_mender_mend(). */
KeepWangCell *
keep_mender_get_cell (KeepMender *self, gint64 x, gint64 y)
{
  gint64 column = x & (BLOCK_SIDE - 1);
  gint64 row = y & (BLOCK_SIDE - 1);
  gint64 key = (gint64) ((guint64) (y - row) << 32 | (guint32) (x - column));
  Block *block = g_hash_table_lookup (self->blocks, &key);

  if (block == NULL)
    block = read_block (self, key, (gint32) (x - column), (gint32) (y - row));
  return &block->cells[row * BLOCK_SIDE + column];
}

/* Lists the other cells that touch a spot, and which of their spots it is. Returns their number. */
guint
keep_mender_list_sharers (KeepMender *self,
                          const KeepWangCell *cell,
                          guint spot,
                          KeepWangCell *sharers[3],
                          guint spots[3])
{
  guint count = 0;

  for (int down = 0; down <= ABS (spot_y[spot]); down++)
    for (int across = down == 0; across <= ABS (spot_x[spot]); across++)
      {
        int dx = across * spot_x[spot];
        int dy = down * spot_y[spot];

        sharers[count] = keep_mender_get_cell (self, (gint64) cell->x + dx, (gint64) cell->y + dy);
        spots[count++] = spot_at[1 + spot_y[spot] - 2 * dy][1 + spot_x[spot] - 2 * dx];
      }
  return count;
}

static void
list_cell (KeepMender *self, KeepWangCell *cell)
{
  if (!cell->is_listed)
    g_ptr_array_add (self->changed, cell);
  cell->is_listed = true;
}

/* A cell without any terrain can be left empty. */
static bool
lacks_tile (KeepMender *self, KeepWangId wang)
{
  return wang != 0 && keep_terrain_set_find_group (self->set, wang) == NULL;
}

/* Makes a cell part of the stroke. A foreign one starts with the terrains of its neighbours. */
void
keep_mender_take_cell (KeepMender *self, KeepWangCell *cell)
{
  KeepWangCell *sharers[3];
  guint spots[3];

  for (guint spot = 0; cell->is_foreign && spot < KEEP_N_SPOTS; spot++)
    for (guint i = keep_mender_list_sharers (self, cell, spot, sharers, spots); i-- > 0;)
      if (!sharers[i]->is_foreign)
        cell->wang = keep_wang_set (cell->wang, spot, keep_wang_get (sharers[i]->wang, spots[i]));
  cell->is_ignored = false;
  list_cell (self, cell);
}

/* Changes a spot in each cell that has it, and adds those that it did change to @queue. */
static void
set_spot (KeepMender *self, KeepWangCell *cell, guint spot, guint terrain, GPtrArray *queue)
{
  KeepWangCell *cells[4] = { cell };
  guint spots[4] = { spot };

  for (guint i = 1 + keep_mender_list_sharers (self, cell, spot, cells + 1, spots + 1); i-- > 0;)
    {
      if (cells[i]->is_ignored)
        continue;
      if (terrain == self->terrain)
        cells[i]->locked |= 1 << spots[i];
      if (keep_wang_get (cells[i]->wang, spots[i]) == terrain)
        continue;
      cells[i]->wang = keep_wang_set (cells[i]->wang, spots[i], terrain);
      list_cell (self, cells[i]);
      if (queue != NULL)
        g_ptr_array_add (queue, cells[i]);
    }
}

/* Gives a spot the stroke's terrain for good. */
void
keep_mender_paint_spot (KeepMender *self, KeepWangCell *cell, guint spot)
{
  set_spot (self, cell, spot, self->terrain, NULL);
}

/* Surrounds the stroke with rings of in-between terrains, until no cell skips one. */
static void
lay_rings (KeepMender *self)
{
  g_autoptr (GPtrArray) queue = g_ptr_array_copy (self->changed, NULL, NULL);

  for (guint i = 0; i < queue->len; i++)
    {
      KeepWangCell *cell = queue->pdata[i];
      guint nearest = KEEP_NO_TRANSITION;

      for (guint spot = 0; spot < KEEP_N_SPOTS; spot++)
        if ((self->set->type >> spot & 1) != 0)
          nearest = MIN (nearest, keep_terrain_set_get_distance (self->set, self->terrain,
                                                                 keep_wang_get (cell->wang, spot)));
      for (guint spot = 0; spot < KEEP_N_SPOTS; spot++)
        {
          guint old = keep_wang_get (cell->wang, spot);
          guint new = keep_terrain_set_find_between (self->set, self->terrain, old, nearest + 1);

          if ((self->set->type >> spot & 1) != 0 && new != old)
            set_spot (self, cell, spot, new, queue);
        }
    }
}

/* Changes a cell in a way that take_back() can undo. */
static void
settle (KeepMender *self, KeepWangCell *cell, KeepWangId wang, guint spots)
{
  g_array_append_vals (self->trail, &(Step){ cell, *cell }, 1);
  if (wang != cell->wang)
    cell->is_broken = lacks_tile (self, wang);
  cell->wang = wang;
  cell->locked |= spots;
  cell->n_choices = 0;
}

static void
take_back (KeepMender *self, guint n_steps)
{
  for (guint i = self->trail->len; i-- > n_steps;)
    {
      Step *step = &g_array_index (self->trail, Step, i);

      /* No search changes it, and it is slow to measure. */
      step->before.remoteness = step->cell->remoteness;
      *step->cell = step->before;
    }
  g_array_set_size (self->trail, n_steps);
}

/* Gives a cell its terrains, and passes them on. A neighbour that disagreed before the stroke is
 * left alone, unless that very spot changes. */
static gboolean
try_tile (KeepMender *self, KeepWangCell *cell, KeepWangId wang)
{
  KeepWangCell *sharers[3];
  guint spots[3];

  for (guint spot = 0; spot < KEEP_N_SPOTS; spot++)
    {
      guint terrain = keep_wang_get (wang, spot);

      if (((self->set->type & ~cell->locked) >> spot & 1) == 0)
        continue;
      for (guint i = keep_mender_list_sharers (self, cell, spot, sharers, spots); i-- > 0;)
        {
          KeepWangId wanted = keep_wang_set (sharers[i]->wang, spots[i], terrain);
          gboolean differs = wanted != sharers[i]->wang;

          if (sharers[i]->is_ignored || (differs && terrain == keep_wang_get (cell->wang, spot)))
            continue;
          if (differs && (sharers[i]->locked >> spots[i] & 1) != 0)
            return FALSE;
          settle (self, sharers[i], wanted, 1 << spots[i]);
        }
    }
  settle (self, cell, wang, self->set->type);
  return TRUE;
}

/* A change costs by the transitions that it spans, which leads through in-between terrains. Where
 * that leaves a choice, the stroke's terrain spreads rather than gives way. */
static guint
get_cost (KeepMender *self, KeepWangId from, KeepWangId to)
{
  guint cost = 0;

  for (guint spot = 0; spot < KEEP_N_SPOTS; spot++)
    {
      guint old = keep_wang_get (from, spot);
      guint new = keep_wang_get (to, spot);

      if (old != new)
        cost += 4 * keep_terrain_set_get_distance (self->set, old, new) +
                (old == self->terrain ? 8 : 0) - (new == self->terrain ? 1 : 0);
    }
  return cost;
}

/* Counts the tiles that keep a cell's locked spots, and adds them to @choices unless it is NULL. */
static guint
list_choices (KeepMender *self, const KeepWangCell *cell, GArray *choices)
{
  static const KeepWangGroup blank = { .weight = 1 };
  KeepWangId mask = keep_wang_fill (cell->locked, 0xff);
  guint n_groups = self->set->groups->len;
  guint count = 0;

  for (guint i = 0; i < n_groups + !self->ignores_foreign; i++)
    {
      const KeepWangGroup *group = i < n_groups ? self->set->groups->pdata[i] : &blank;

      if (((group->wang ^ cell->wang) & mask) != 0)
        continue;
      count++;
      if (choices != NULL)
        g_array_append_vals (choices, &(Choice){ group, get_cost (self, cell->wang, group->wang) },
                             1);
    }
  return count;
}

static int
compare_choices (gconstpointer a, gconstpointer b)
{
  const Choice *first = a;
  const Choice *second = b;

  if (first->cost != second->cost)
    return first->cost < second->cost ? -1 : 1;
  return (first->group->weight < second->group->weight) -
         (first->group->weight > second->group->weight);
}

/* Looks through ever larger squares around @cell, as far as a search can go. */
static int
measure_distance (KeepMender *self, const KeepWangCell *cell)
{
  for (int radius = 0; radius <= MOST_RADIUS; radius++)
    for (int dy = -radius; dy <= radius; dy++)
      for (int dx = -radius; dx <= radius; dx += ABS (dy) == radius ? 1 : 2 * radius)
        if (keep_mender_get_cell (self, (gint64) cell->x + dx, (gint64) cell->y + dy)->is_in_stroke)
          return radius;
  return MOST_RADIUS + 1;
}

static gboolean
is_near_stroke (KeepMender *self, KeepWangCell *cell)
{
  if (cell->remoteness == 0)
    cell->remoteness = 1 + measure_distance (self, cell);
  return cell->remoteness - 1 <= self->radius;
}

static gboolean
is_in_reach (KeepMender *self, KeepWangCell *cell)
{
  if (self->target == NULL)
    return is_near_stroke (self, cell);
  return MAX (ABS (cell->x - self->target->x), ABS (cell->y - self->target->y)) <= self->radius;
}

/* Finds the cell with the fewest choices among those that the search has broken, or NULL if there
 * is none. FALSE at a dead end. */
static gboolean
find_next_cell (KeepMender *self, KeepWangCell **next)
{
  guint fewest = G_MAXUINT;

  *next = NULL;
  for (guint i = 0; i < self->trail->len; i++)
    {
      KeepWangCell *cell = g_array_index (self->trail, Step, i).cell;

      if (!cell->is_broken)
        continue;
      if (cell->n_choices == 0 && (cell->is_waiting || is_in_reach (self, cell)))
        cell->n_choices = list_choices (self, cell, NULL);
      if (cell->n_choices == 0)
        return FALSE;
      if (!cell->is_waiting && cell->n_choices < fewest)
        {
          fewest = cell->n_choices;
          *next = cell;
        }
    }
  return TRUE;
}

static gboolean
search (KeepMender *self, KeepWangCell *cell)
{
  g_autoptr (GArray) choices = g_array_new (FALSE, FALSE, sizeof (Choice));
  guint n_steps = self->trail->len;
  KeepWangCell *next;

  list_choices (self, cell, choices);
  g_array_sort (choices, compare_choices);
  for (guint i = 0; i < choices->len && self->trials_left-- > 0; i++)
    {
      if (try_tile (self, cell, g_array_index (choices, Choice, i).group->wang) &&
          find_next_cell (self, &next) && (next == NULL || search (self, next)))
        return TRUE;
      take_back (self, n_steps);
    }
  return FALSE;
}

/* Keeps the search's terrains, and lifts its locks. */
static void
keep_steps (KeepMender *self)
{
  for (guint i = self->trail->len; i-- > 0;)
    {
      const Step *step = &g_array_index (self->trail, Step, i);

      step->cell->locked = step->before.locked;
      step->cell->is_waiting = step->cell->is_broken;
      if (step->cell->wang != step->cell->before)
        list_cell (self, step->cell);
    }
  g_array_set_size (self->trail, 0);
}

static gboolean
mend_within (KeepMender *self, KeepWangCell *cell, KeepWangCell *target, int most_radius)
{
  self->target = target;
  for (self->radius = 0; self->radius <= most_radius && self->vain_trials_left > 0; self->radius++)
    {
      self->trials_left = MOST_TRIALS;
      if (search (self, cell))
        {
          keep_steps (self);
          return TRUE;
        }
      self->vain_trials_left -= MOST_TRIALS - MAX (self->trials_left, 0);
    }
  return FALSE;
}

/* Where three terrains meet and no tile has all three, no change nearby can help. The meeting point
 * must move along the stroke until it cancels another. */
static gboolean
mend_cell (KeepMender *self, KeepWangCell *cell)
{
  return mend_within (self, cell, cell, 1) || mend_within (self, cell, NULL, MOST_RADIUS);
}

/* Returns: (transfer none): the cells of the stroke and those that it may have changed, each with
 * terrains that a tile has; NULL if the set's tiles do not allow that */
GPtrArray *
keep_mender_mend (KeepMender *self, KeepProgress *progress, GError **error)
{
  KeepWangCell *stuck = NULL;
  g_autoptr (GPtrArray) queue = NULL;
  guint n_put_off = 0;

  lay_rings (self);
  queue = g_ptr_array_copy (self->changed, NULL, NULL);
  self->vain_trials_left = MOST_VAIN_TRIALS + (gint64) VAIN_TRIALS_PER_CELL * queue->len;
  for (guint i = 0; i < queue->len; i++)
    {
      KeepWangCell *cell = queue->pdata[i];

      cell->is_in_stroke = true;
      cell->is_waiting = cell->is_broken = lacks_tile (self, cell->wang);
    }
  for (guint i = 0; i < queue->len && stuck == NULL && self->read_error == NULL; i++)
    {
      KeepWangCell *cell = queue->pdata[i];

      if (!keep_progress_report (progress, (double) i / queue->len, error))
        return NULL;
      if (!cell->is_broken || mend_cell (self, cell))
        continue;
      if (self->vain_trials_left > 0 && queue->pdata[queue->len - 1] != cell &&
          n_put_off++ < MOST_PUT_OFF)
        g_ptr_array_add (queue, cell);
      else
        stuck = cell;
    }
  if (self->read_error != NULL)
    g_propagate_error (error, g_steal_pointer (&self->read_error));
  else if (stuck != NULL)
    keep_set_error (error, KEEP_ERROR_INVALID,
                    _ ("The terrain set “%s” has no tiles that would fit at %d, %d"),
                    g_quark_to_string (self->set->name), stuck->x, stuck->y);
  else
    return self->changed;
  return NULL;
}
