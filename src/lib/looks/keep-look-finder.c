/* A look follows only from the tiles near a cell and from hashes of its place.
 * data/js/tilekeep-looks.mjs does the same, and games rely on the two agreeing. */

#include "config.h"

#include "looks/keep-look-finder-private.h"
#include "model/keep-snapshot-private.h"
#include "profile/keep-profile-private.h"
#include "terrain/keep-noise-private.h"
#include "terrain/keep-tiles-private.h"

#define CACHE_BITS 8

/* What a hash of a place decides. */
enum
{
  FOR_VARIANT,
  FOR_CHANCE,
  FOR_FLIPS,
  FOR_RULE_VARIANT,
};

/* A cell whose look is being found. */
typedef struct
{
  const KeepLookFinder *finder;
  gint32 x;
  gint32 y;
  KeepTile tile;
  const KeepTileTraits *const *traits; /* its own, among the finder's */
  KeepCellLook *look;
  gboolean *varies; /* set when its place chooses among a set's variants */
} Cell;

/* Then fill the tiles and call keep_look_finder_prepare(), or call keep_look_finder_read(). */
void
keep_look_finder_init (KeepLookFinder *self, KeepProfile *profile, KeepLayer layer, KeepRect cells)
{
  const KeepLooks *looks = keep_profile_get_looks (profile);
  const KeepLayerLayout *layout = keep_layout_find_layer (profile->layout, layer);
  int reach = looks != NULL ? looks->reach : 0;

  *self = (KeepLookFinder){
    profile,
    looks,
    { (gint32) cells.x - reach, (gint32) cells.y - reach, 1, (gint32) cells.width + 2 * reach,
      (gint32) cells.height + 2 * reach, layer },
    layout != NULL && layer != KEEP_MAIN_LAYER ? layout->empty : KEEP_TILE_NONE,
  };
  self->tiles = g_new (KeepTile, keep_grid_get_size (&self->grid));
}

void
keep_look_finder_init_for_room (KeepLookFinder *self,
                                KeepSnapshot *snapshot,
                                KeepLayer layer,
                                KeepRect cells)
{
  KeepGenerator *generator = keep_base_get_generator (snapshot->base);

  keep_look_finder_init (self, snapshot->profile, layer, cells);
  self->is_our_backdrop = generator != NULL && keep_generator_has_our_backdrop (generator, layer);
}

void
keep_look_finder_clear (KeepLookFinder *self)
{
  g_clear_pointer (&self->tiles, g_free);
  g_clear_pointer (&self->traits, g_free);
}

static gboolean
is_empty (const KeepLookFinder *self, KeepTile tile)
{
  KeepTileLook look;

  if (tile == KEEP_TILE_NONE || tile == self->clear_tile ||
      (self->is_our_backdrop && tile == TILE_AIR))
    return TRUE;
  look = keep_profile_find_look (self->profile, self->grid.layer, tile);
  return look.texture == NULL && look.color == 0;
}

/* A wall of our backdrop, whose number the palette gives to another tile. */
static gboolean
is_foreign_wall (const KeepLookFinder *self, KeepTile tile)
{
  return self->is_our_backdrop && (tile == TILE_DIRT_WALL || tile == TILE_STONE_WALL) &&
         keep_profile_find_look (self->profile, self->grid.layer, tile).texture !=
             keep_profile_find_our_look (self->profile, tile).texture;
}

static const KeepTileTraits *
find_traits (const KeepLookFinder *self, KeepTile tile)
{
  const KeepTileTraits *traits;

  if (is_empty (self, tile))
    return self->looks->traits->pdata[KEEP_TRAITS_EMPTY];
  traits = g_hash_table_lookup (self->looks->traits_by_type,
                                &(KeepTile){ keep_profile_get_tile_id (self->profile, tile) });
  return traits == NULL || is_foreign_wall (self, tile)
             ? self->looks->traits->pdata[KEEP_TRAITS_OTHER]
             : traits;
}

static gboolean
is_dual_grid (const KeepAutoTile *set)
{
  return set != NULL && set->type == KEEP_AUTO_TILE_DUAL_GRID;
}

void
keep_look_finder_prepare (KeepLookFinder *self)
{
  gsize n_cells = keep_grid_get_size (&self->grid);
  struct
  {
    KeepTile tile;
    const KeepTileTraits *traits;
  } cache[1 << CACHE_BITS] = { 0 };

  if (self->looks == NULL)
    return;
  self->traits = g_new (const KeepTileTraits *, n_cells);
  for (gsize i = 0; i < n_cells; i++)
    {
      KeepTile tile = self->tiles[i];
      guint slot = (guint32) ((guint32) tile * 0x9e3779b9) >> (32 - CACHE_BITS);

      if (cache[slot].traits == NULL || cache[slot].tile != tile)
        {
          cache[slot].tile = tile;
          cache[slot].traits = find_traits (self, tile);
          self->has_dual_grid |= is_dual_grid (cache[slot].traits->set);
        }
      self->traits[i] = cache[slot].traits;
    }
}

gboolean
keep_look_finder_read (KeepLookFinder *self,
                       KeepSnapshot *snapshot,
                       KeepReadMode mode,
                       GError **error)
{
  if (!(mode == KEEP_READ_BASE ? keep_snapshot_read_base : keep_snapshot_read_tiles) (
          snapshot, &self->grid, self->tiles, error))
    return FALSE;
  keep_look_finder_prepare (self);
  return TRUE;
}

static inline const KeepTileTraits *
get_neighbour (const Cell *self, int dx, int dy)
{
  return self->traits[(gssize) dy * self->finder->grid.columns + dx];
}

/* Whether all eight neighbours are like the cell, as they are in most places. */
static inline gboolean
is_among_equals (const Cell *self)
{
  const KeepTileTraits *own = *self->traits;
  const KeepTileTraits *const *above = self->traits - self->finder->grid.columns;
  const KeepTileTraits *const *below = self->traits + self->finder->grid.columns;

  return self->traits[-1] == own && self->traits[1] == own && above[-1] == own && above[0] == own &&
         above[1] == own && below[-1] == own && below[0] == own && below[1] == own;
}

static void
add_part (const Cell *self, KeepPlacedPicture part)
{
  self->look->parts[self->look->n_parts++] = part;
}

static KeepPlacedPicture
place_own (const KeepProfile *profile, KeepTile tile, const KeepTilePicture *picture)
{
  guint32 bits = keep_tile_is_text (tile) ? 0 : (guint32) tile;

  return (KeepPlacedPicture){ picture, tile, .flip_x = (bits & profile->flip_x) != 0,
                              .flip_y = (bits & profile->flip_y) != 0,
                              .flip_diagonal = (bits & profile->flip_diagonal) != 0 };
}

static void
add_own (const Cell *self)
{
  if ((*self->traits)->index != KEEP_TRAITS_EMPTY)
    add_part (self, place_own (self->finder->profile, self->tile, (*self->traits)->picture));
}

static void
add_under (const Cell *self, const KeepTileTraits *under)
{
  if (under != NULL)
    add_part (self, (KeepPlacedPicture){ under->picture, keep_profile_get_id_tile (
                                                             self->finder->profile, under->type) });
}

static const KeepTilePicture *
choose_picture (const Cell *self, const KeepAutoTile *set, guint mask, int right, int down)
{
  const KeepVariants *variants = &set->cells[mask];

  if (variants->pictures != NULL && variants->pictures->len == 1)
    return variants->pictures->pdata[0];
  *self->varies |= variants->pictures != NULL;
  return keep_variants_choose (variants, keep_hash (FOR_VARIANT, self->x + right, self->y + down));
}

static guint
find_joined (const Cell *self, const KeepAutoTile *set)
{
  guint joined = 0;

  if (is_among_equals (self))
    return KEEP_EDGES | KEEP_CORNERS;
  for (int i = 0; i < 8; i++)
    if (keep_tile_test_passes (set->joins,
                               get_neighbour (self, keep_mask_steps[i][0], keep_mask_steps[i][1])))
      joined |= 1U << i;
  return joined;
}

/* The four cells around the corner of @self that lies @right and @down, each 0 or 1, in the order
 * of a mask's corners. */
static void
get_corner_cells (const Cell *self, int right, int down, const KeepTileTraits *cells[4])
{
  cells[0] = get_neighbour (self, right, down - 1);
  cells[1] = get_neighbour (self, right, down);
  cells[2] = get_neighbour (self, right - 1, down);
  cells[3] = get_neighbour (self, right - 1, down - 1);
}

static guint
get_corner_mask (const KeepAutoTile *set, const KeepTileTraits *const cells[4])
{
  guint mask = 0;

  for (int i = 0; i < 4; i++)
    if (cells[i]->set == set || keep_tile_test_passes (set->joins, cells[i]))
      mask |= KEEP_NORTH_EAST << 2 * i;
  return mask;
}

/* The first dual grid among @cells that comes after @previous. */
static const KeepAutoTile *
find_next_dual_grid (const KeepTileTraits *const cells[4], const KeepAutoTile *previous)
{
  const KeepAutoTile *next = NULL;

  for (int i = 0; i < 4; i++)
    {
      const KeepAutoTile *set = cells[i]->set;

      if (is_dual_grid (set) && (previous == NULL || set->order > previous->order) &&
          (next == NULL || set->order < next->order))
        next = set;
    }
  return next;
}

static inline void
add_quarter (const Cell *self, const KeepAutoTile *set, guint mask, int right, int down)
{
  const KeepTilePicture *picture = choose_picture (self, set, mask, right, down);

  if (picture != NULL)
    add_part (self, (KeepPlacedPicture){ picture, KEEP_TILE_NONE, (gint8) (2 * right - 1),
                                         (gint8) (2 * down - 1) });
}

/* A cell that a dual grid joins keeps its own look. */
static void
add_corner (const Cell *self, int right, int down)
{
  const KeepTileTraits *own = *self->traits;
  const KeepTileTraits *cells[4];

  get_corner_cells (self, right, down, cells);
  for (const KeepAutoTile *set = NULL; (set = find_next_dual_grid (cells, set)) != NULL;)
    if (own->set == set || !keep_tile_test_passes (set->joins, own))
      add_quarter (self, set, get_corner_mask (set, cells), right, down);
}

static gboolean
has_every_corner (const Cell *self, const KeepAutoTile *set)
{
  const KeepTileTraits *cells[4];

  if (is_among_equals (self))
    return set->cells[KEEP_CORNERS].pictures != NULL;
  for (int corner = 0; corner < 4; corner++)
    {
      get_corner_cells (self, corner % 2, corner / 2, cells);
      if (set->cells[get_corner_mask (set, cells)].pictures == NULL)
        return FALSE;
    }
  return TRUE;
}

static void
add_ground (const Cell *self)
{
  const KeepAutoTile *set = (*self->traits)->set;
  const KeepTilePicture *picture = NULL;

  if (set != NULL && !is_dual_grid (set))
    picture =
        choose_picture (self, set, keep_reduce_mask (set->type, find_joined (self, set)), 0, 0);
  if (set != NULL)
    add_under (self, set->under);
  if (picture != NULL)
    add_part (self, (KeepPlacedPicture){ picture, KEEP_TILE_NONE });
  else if (!is_dual_grid (set) || !has_every_corner (self, set))
    add_own (self);
  if (!self->finder->has_dual_grid)
    return;
  if (!is_among_equals (self))
    for (int corner = 0; corner < 4; corner++)
      add_corner (self, corner % 2, corner / 2);
  else if (is_dual_grid (set))
    for (int corner = 0; corner < 4; corner++)
      add_quarter (self, set, KEEP_CORNERS, corner % 2, corner / 2);
}

static gboolean
is_for_layer (const KeepTileRule *rule, KeepLayer layer)
{
  for (guint i = 0; rule->layers != NULL && i < rule->layers->len; i++)
    if (g_array_index (rule->layers, KeepLayer, i) == layer)
      return TRUE;
  return rule->layers == NULL;
}

static gboolean
fits (const Cell *self, const KeepTileRule *rule, gboolean flip_x, gboolean flip_y)
{
  for (guint i = 0; i < rule->around->len; i++)
    {
      const KeepPatternCell *cell = &g_array_index (rule->around, KeepPatternCell, i);

      if (!keep_tile_test_passes (cell->test, get_neighbour (self, flip_x ? -cell->dx : cell->dx,
                                                             flip_y ? -cell->dy : cell->dy)))
        return FALSE;
    }
  return TRUE;
}

static guint32
roll (const Cell *self, const KeepTileRule *rule, guint32 purpose)
{
  return keep_hash (rule->seed * 4 + purpose, self->x, self->y);
}

static gboolean
apply_rule (const Cell *self, const KeepTileRule *rule, KeepPlacedPicture *part)
{
  guint8 ways[4];
  guint n_ways = 0;
  guint8 way;

  if ((rule->chance < 1 && roll (self, rule, FOR_CHANCE) >= rule->chance * 0x1p32) ||
      !is_for_layer (rule, self->finder->grid.layer))
    return FALSE;
  for (way = 0; way < 4; way++)
    if ((rule->flips_x || way % 2 == 0) && (rule->flips_y || way / 2 == 0) &&
        fits (self, rule, way % 2, way / 2))
      ways[n_ways++] = way;
  if (n_ways == 0)
    return FALSE;

  way = ways[roll (self, rule, FOR_FLIPS) % n_ways];
  *part = (KeepPlacedPicture){ keep_variants_choose (&rule->pictures,
                                                     roll (self, rule, FOR_RULE_VARIANT)),
                               KEEP_TILE_NONE, .flip_x = way % 2, .flip_y = way / 2 };
  return TRUE;
}

static const KeepTileRule *
find_rule (const Cell *self, KeepPlacedPicture *part)
{
  const GPtrArray *rules = (*self->traits)->rules;

  for (guint i = 0; i < rules->len; i++)
    if (apply_rule (self, rules->pdata[i], part))
      return rules->pdata[i];
  return NULL;
}

/* Far quicker to tell than the look itself. The finder must have looks. */
void
keep_look_finder_find_cause (const KeepLookFinder *self, gint32 x, gint32 y, KeepLookCause *cause)
{
  gsize index = keep_look_finder_get_index (self, x, y);
  Cell cell = { self, x, y, self->tiles[index], self->traits + index };
  KeepPlacedPicture decoration = { 0 };

  cause->tile = cell.tile;
  cause->rule = find_rule (&cell, &decoration);
  cause->decoration = decoration.picture;
  cause->flip_x = decoration.flip_x;
  cause->flip_y = decoration.flip_y;
  if (self->looks->reach == 0)
    memset (cause->around, 0, sizeof cause->around);
  else
    for (gssize row = 0; row < 3; row++)
      memcpy (cause->around[row], cell.traits + (row - 1) * self->grid.columns - 1,
              sizeof *cause->around);
}

/* As keep_look_finder_find(). Sets @varies if another cell with that @cause may look different. */
gboolean
keep_look_finder_follow_cause (const KeepLookFinder *self,
                               gint32 x,
                               gint32 y,
                               const KeepLookCause *cause,
                               KeepCellLook *look,
                               gboolean *varies)
{
  Cell cell = { self, x,     y, cause->tile, self->traits + keep_look_finder_get_index (self, x, y),
                look, varies };
  const KeepTileTraits *traits = *cell.traits;

  *varies = FALSE;
  if (cause->rule == NULL && traits->set == NULL && traits->picture == NULL &&
      (!self->has_dual_grid || is_among_equals (&cell)))
    return FALSE;

  look->n_parts = 0;
  if (cause->rule == NULL || !cause->rule->replaces)
    add_ground (&cell);
  if (cause->rule != NULL)
    add_part (&cell, (KeepPlacedPicture){ cause->decoration, KEEP_TILE_NONE,
                                          .flip_x = cause->flip_x, .flip_y = cause->flip_y });
  return look->n_parts > 1 || (look->n_parts == 1 && (look->parts[0].picture != NULL ||
                                                      look->parts[0].tile != cell.tile));
}

/* Returns FALSE, and may leave @look unset, where the cell has just the palette's picture. */
gboolean
keep_look_finder_find (const KeepLookFinder *self, gint32 x, gint32 y, KeepCellLook *look)
{
  KeepLookCause cause;
  gboolean varies;

  if (self->looks == NULL)
    return FALSE;
  keep_look_finder_find_cause (self, x, y, &cause);
  return keep_look_finder_follow_cause (self, x, y, &cause, look, &varies);
}

/* As keep_look_finder_find(), but sets @look for a plain cell too. */
void
keep_look_finder_find_any (const KeepLookFinder *self, gint32 x, gint32 y, KeepCellLook *look)
{
  KeepTile tile = self->tiles[keep_look_finder_get_index (self, x, y)];

  if (keep_look_finder_find (self, x, y, look))
    return;
  look->n_parts = is_empty (self, tile) ? 0 : 1;
  look->parts[0] = place_own (self->profile, tile, NULL);
}
