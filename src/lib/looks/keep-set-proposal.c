#include "config.h"

#include "looks/keep-block-colors-private.h"
#include "looks/keep-set-proposal.h"
#include "profile/keep-looks-private.h"

/* How much more often the plainest full picture is chosen than all other full ones together. */
#define PLAIN_ODDS 4

static double
get_fit (const KeepSetProposal *proposal, const KeepArrangement *arrangement)
{
  return keep_measure_block (proposal->tileset, proposal->block, arrangement).fit;
}

static int
compare_fits (gconstpointer a, gconstpointer b, gpointer proposal)
{
  double first = get_fit (proposal, *(const KeepArrangement *const *) a);
  double second = get_fit (proposal, *(const KeepArrangement *const *) b);

  return (first < second) - (first > second);
}

/* The arrangements of the block's size, starting with the one that its pictures look most like. */
GPtrArray *
keep_rank_arrangements (const KeepTileset *tileset, KeepRect block)
{
  GPtrArray *ranked = g_ptr_array_new ();
  guint n_arrangements;
  const KeepArrangement *arrangements = keep_get_arrangements (&n_arrangements);

  if (block.x < 0 || block.y < 0 || block.x + block.width > tileset->columns ||
      block.y + block.height > tileset->rows)
    return ranked;
  for (guint i = 0; i < n_arrangements; i++)
    if (keep_arrangement_fits (&arrangements[i], block))
      g_ptr_array_add (ranked, (gpointer) &arrangements[i]);
  g_ptr_array_sort_with_data (ranked, compare_fits, &(KeepSetProposal){ tileset, block });
  return ranked;
}

static int
get_cell (const KeepSetProposal *self, KeepRect block, int column, int row)
{
  return (int) ((block.y + row) * self->tileset->columns + block.x + column);
}

static guint
get_full_mask (const KeepSetProposal *self)
{
  return keep_reduce_mask (self->arrangement->type, KEEP_EDGES | KEEP_CORNERS);
}

/* A cell that is all ground is left out of a set by corners. A lone tile would vanish under it. */
static void
add_cell (const KeepSetProposal *self, GArray *cells, int cell, guint mask)
{
  gboolean is_blank;

  keep_measure_unrest (self->tileset, cell, &is_blank);
  if (!is_blank && (mask != 0 || (get_full_mask (self) & KEEP_EDGES) != 0))
    g_array_append_vals (cells, &(KeepSetCell){ cell, mask, 1 }, 1);
}

static guint
read_corners (const KeepSetProposal *self, const KeepBlockColors *colors, int cell)
{
  guint mask = 0;

  for (guint corner = KEEP_NORTH_EAST; corner <= KEEP_NORTH_WEST; corner <<= 2)
    if (keep_block_colors_rate_direction (colors, self->tileset, cell, corner) >= 0)
      mask |= corner;
  return mask;
}

/* The four cells show either a hole in their middle, or a piece of one at each outer corner. */
static void
add_inner_corners (const KeepSetProposal *self, const KeepBlockColors *colors, GArray *cells)
{
  static const guint middle[] = { KEEP_SOUTH_EAST, KEEP_SOUTH_WEST, KEEP_NORTH_EAST,
                                  KEEP_NORTH_WEST };
  double lead = 0;

  for (int i = 0; i < 4; i++)
    {
      int cell = get_cell (self, self->inner_corners, i % 2, i / 2);

      lead += keep_block_colors_rate_direction (colors, self->tileset, cell, middle[3 - i]) -
              keep_block_colors_rate_direction (colors, self->tileset, cell, middle[i]);
    }
  for (int i = 0; i < 4; i++)
    add_cell (self, cells, get_cell (self, self->inner_corners, i % 2, i / 2),
              get_full_mask (self) & ~middle[lead >= 0 ? i : 3 - i]);
}

/* It comes first, and so also stands for the set in the palette. */
static void
favour_plainest (const KeepSetProposal *self, GArray *cells)
{
  double least = G_MAXDOUBLE;
  guint n_full = 0;
  guint plainest = 0;
  KeepSetCell favourite;

  for (guint i = 0; i < cells->len; i++)
    {
      const KeepSetCell *cell = &g_array_index (cells, KeepSetCell, i);
      gboolean is_blank;
      double unrest;

      if (cell->mask != get_full_mask (self))
        continue;
      n_full++;
      unrest = keep_measure_unrest (self->tileset, cell->cell, &is_blank);
      plainest = unrest < least ? i : plainest;
      least = MIN (least, unrest);
    }
  if (n_full < 2)
    return;
  favourite = g_array_index (cells, KeepSetCell, plainest);
  favourite.weight = PLAIN_ODDS * (n_full - 1);
  g_array_prepend_val (g_array_remove_index (cells, plainest), favourite);
}

/* The cells of the sheet that it takes, as KeepSetCell. Blank ones are left out. */
GArray *
keep_set_proposal_list_cells (const KeepSetProposal *self)
{
  KeepBlockColors colors = keep_measure_block (self->tileset, self->block, self->arrangement);
  GArray *cells = g_array_new (FALSE, FALSE, sizeof (KeepSetCell));
  gboolean is_large_patch =
      self->arrangement->columns == 0 && MAX (self->block.width, self->block.height) > 3;

  for (int row = 0; row < self->block.height; row++)
    for (int column = 0; column < self->block.width; column++)
      {
        int cell = get_cell (self, self->block, column, row);
        int mask = keep_arrangement_get_mask (self->arrangement, self->block, column, row);

        if (is_large_patch && mask == KEEP_CORNERS)
          mask = (int) read_corners (self, &colors, cell);
        if (mask >= 0)
          add_cell (self, cells, cell, mask);
      }
  if (!keep_rect_is_empty (self->inner_corners))
    add_inner_corners (self, &colors, cells);
  favour_plainest (self, cells);
  return cells;
}

static gboolean
has_mask (const GArray *cells, guint mask)
{
  for (guint i = 0; i < cells->len; i++)
    if (g_array_index (cells, KeepSetCell, i).mask == mask)
      return TRUE;
  return FALSE;
}

static gboolean
needs_mask (const KeepSetProposal *self, guint mask)
{
  return keep_mask_is_possible (self->arrangement->type, mask) &&
         (mask != 0 || self->arrangement->type != KEEP_AUTO_TILE_CORNERS);
}

/* How many masks have no picture of their own. */
guint
keep_set_proposal_count_missing (const KeepSetProposal *self)
{
  g_autoptr (GArray) cells = keep_set_proposal_list_cells (self);
  guint n_missing = 0;

  for (guint mask = 0; mask < KEEP_N_MASKS; mask++)
    n_missing += needs_mask (self, mask) && !has_mask (cells, mask);
  return n_missing;
}

/* Whether its own block has none, so that it would gain from @inner_corners. */
gboolean
keep_set_proposal_lacks_inner_corners (const KeepSetProposal *self)
{
  g_autoptr (GArray) cells = keep_set_proposal_list_cells (
      &(KeepSetProposal){ self->tileset, self->block, self->arrangement });

  for (guint corner = KEEP_NORTH_EAST; corner <= KEEP_NORTH_WEST; corner <<= 2)
    if (has_mask (cells, get_full_mask (self) & ~corner))
      return FALSE;
  return self->arrangement->type != KEEP_AUTO_TILE_EDGES;
}

static KeepRect
get_bounds (const KeepSetProposal *self)
{
  return keep_rect_union (self->block, self->inner_corners);
}

int
keep_set_proposal_count_possible_frames (const KeepSetProposal *self)
{
  KeepRect bounds = get_bounds (self);

  return (int) MIN ((self->tileset->columns - bounds.x) / bounds.width, KEEP_MOST_FRAMES);
}

/* An edge matters more than a corner, and a border that does not belong more than a missing one. */
static int
get_distance (guint wanted, guint mask)
{
  return 5 * __builtin_popcount (wanted & ~mask & KEEP_EDGES) +
         4 * __builtin_popcount (mask & ~wanted & KEEP_EDGES) +
         2 * __builtin_popcount (wanted & ~mask & KEEP_CORNERS) +
         __builtin_popcount (mask & ~wanted & KEEP_CORNERS);
}

static guint
find_nearest_mask (const GArray *cells, guint wanted)
{
  guint nearest = g_array_index (cells, KeepSetCell, 0).mask;

  for (guint i = 1; i < cells->len; i++)
    if (get_distance (wanted, g_array_index (cells, KeepSetCell, i).mask) <
        get_distance (wanted, nearest))
      nearest = g_array_index (cells, KeepSetCell, i).mask;
  return nearest;
}

/* As keep_set_proposal_list_cells(), but by rising mask, and with the nearest pictures for the
 * masks that have none. */
GArray *
keep_set_proposal_list_pictures (const KeepSetProposal *self)
{
  g_autoptr (GArray) cells = keep_set_proposal_list_cells (self);
  GArray *pictures = g_array_new (FALSE, FALSE, sizeof (KeepSetCell));

  for (guint mask = 0; mask < KEEP_N_MASKS && cells->len > 0; mask++)
    {
      guint nearest = find_nearest_mask (cells, mask);

      for (guint i = 0; needs_mask (self, mask) && i < cells->len; i++)
        {
          const KeepSetCell *cell = &g_array_index (cells, KeepSetCell, i);

          if (cell->mask == nearest)
            g_array_append_vals (pictures, &(KeepSetCell){ cell->cell, mask, cell->weight }, 1);
        }
    }
  return pictures;
}

static void
append_variants (GString *out, const KeepSetCell *first, const KeepSetCell *end)
{
  g_autofree char *mask = g_strdup_printf ("%u", first->mask);

  keep_json_append (out, end - first > 1 ? "~%s:[" : "~%s:", mask);
  for (const KeepSetCell *cell = first; cell < end; cell++)
    {
      keep_json_append (out, cell > first ? "," : "");
      keep_json_append (out, cell->weight > 1 ? "{'cell':%d,'weight':%d}" : "%d", cell->cell,
                        cell->weight);
    }
  keep_json_append (out, end - first > 1 ? "]" : "");
}

/* The set, as a member of `autoTiles`. */
char *
keep_set_proposal_dup_json (const KeepSetProposal *self)
{
  g_autoptr (GArray) pictures = keep_set_proposal_list_pictures (self);
  const KeepSetCell *cells = (const KeepSetCell *) pictures->data;
  int n_frames = MIN (self->n_frames, keep_set_proposal_count_possible_frames (self));
  GString *out = g_string_new (NULL);

  keep_json_append (out, "{'type':%s,'tileset':%s",
                    keep_auto_tile_type_get_name (self->arrangement->type), self->tileset->name);
  if (self->joins != NULL)
    keep_json_append (out, ",'joins':[%s]", self->joins);
  for (int i = 0; n_frames > 1 && i < n_frames; i++)
    keep_json_append (out, i == 0 ? ",'frameOffsets':[%l" : ",%l", i * get_bounds (self).width);
  keep_json_append (out, n_frames > 1 ? "],'cells':{" : ",'cells':{");
  for (guint first = 0, end = 0; first < pictures->len; first = end)
    {
      while (end < pictures->len && cells[end].mask == cells[first].mask)
        end++;
      append_variants (out, cells + first, cells + end);
    }
  return g_string_free (g_string_append (out, "}}"), FALSE);
}
