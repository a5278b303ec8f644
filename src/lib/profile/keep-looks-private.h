/* A profile's auto-tile sets, tile rules and animations, compiled. docs/auto-tiling.md says what
 * they mean, and data/js/tilekeep-looks.mjs reads them in the same way. */

#pragma once

#include "profile/keep-auto-tile-type.h"
#include "profile/keep-profile.h"
#include "profile/keep-texture-private.h"

/* How many cells away a tile can change a look. */
#define KEEP_MOST_LOOK_REACH 2
#define KEEP_MOST_VARIANTS 256
#define KEEP_MOST_RULES 256

/* The directions of a mask, clockwise as in Tiled. */
enum
{
  KEEP_NORTH = 1 << 0,
  KEEP_NORTH_EAST = 1 << 1,
  KEEP_EAST = 1 << 2,
  KEEP_SOUTH_EAST = 1 << 3,
  KEEP_SOUTH = 1 << 4,
  KEEP_SOUTH_WEST = 1 << 5,
  KEEP_WEST = 1 << 6,
  KEEP_NORTH_WEST = 1 << 7,
};

/* The way to the neighbour of each bit: across, and down. */
extern const gint8 keep_mask_steps[8][2];

#define KEEP_EDGES (KEEP_NORTH | KEEP_EAST | KEEP_SOUTH | KEEP_WEST)
#define KEEP_CORNERS (KEEP_EDGES << 1)
#define KEEP_N_MASKS 256

typedef struct
{
  gint32 cell;
  guint32 end; /* in milliseconds from the start of the first frame */
  const KeepTexture *texture;
} KeepTileFrame;

/* A cell of a tileset, or several in turn. */
typedef struct
{
  const char *tileset; /* interned */
  guint32 weight;
  guint n_frames;
  KeepTileFrame frames[];
} KeepTilePicture;

/* Pictures to choose from. */
typedef struct
{
  GPtrArray *pictures; /* NULL for none */
  guint32 total_weight;
} KeepVariants;

/* Which tiles pass, by the index of their KeepTileTraits. */
typedef struct
{
  GArray *bits;
  gboolean takes_any; /* but the empty tile */
  gboolean is_negated;
} KeepTileTest;

typedef struct _KeepTileTraits KeepTileTraits;

typedef struct
{
  KeepAutoTileType type;
  guint order;
  KeepTileTest *joins; /* its own tiles too */
  const KeepTileTraits *under;
  KeepVariants cells[KEEP_N_MASKS];
} KeepAutoTile;

/* What the looks know of a tile. All that the profile does not name here share one. */
struct _KeepTileTraits
{
  KeepTile type;
  guint index;
  const KeepAutoTile *set;
  const KeepTilePicture *picture; /* its own, if that is animated or comes from its set */
  GPtrArray *rules;               /* those whose middle takes it */
};

enum
{
  KEEP_TRAITS_EMPTY,
  KEEP_TRAITS_OTHER,
};

typedef struct
{
  int dx;
  int dy;
  const KeepTileTest *test;
} KeepPatternCell;

typedef struct
{
  const KeepTileTest *middle;
  GArray *around; /* of KeepPatternCell */
  GArray *layers; /* NULL for all */
  KeepVariants pictures;
  guint32 seed;
  double chance;
  gboolean flips_x;
  gboolean flips_y;
  gboolean replaces;
} KeepTileRule;

typedef struct
{
  GPtrArray *traits;
  GHashTable *traits_by_type;
  GPtrArray *sets;
  GPtrArray *rules;
  GPtrArray *tests;
  GPtrArray *pictures;
  int reach; /* at most KEEP_MOST_LOOK_REACH */
} KeepLooks;

static inline gboolean
keep_tile_test_lists (const KeepTileTest *self, guint index)
{
  return index / 8 < self->bits->len && (self->bits->data[index / 8] >> index % 8 & 1) != 0;
}

static inline gboolean
keep_tile_test_passes (const KeepTileTest *self, const KeepTileTraits *traits)
{
  guint index = traits->index;

  return ((self->takes_any && index != KEEP_TRAITS_EMPTY) || keep_tile_test_lists (self, index)) !=
         self->is_negated;
}

/* Keeps of the joined @neighbours what a set of that type tells apart. */
static inline guint
keep_reduce_mask (KeepAutoTileType type, guint neighbours)
{
  guint edges = neighbours & KEEP_EDGES;
  guint corners = neighbours & edges << 1 & (edges >> 1 | edges << 7);

  switch (type)
    {
    case KEEP_AUTO_TILE_EDGES:
      return edges;
    case KEEP_AUTO_TILE_CORNERS:
      return corners;
    case KEEP_AUTO_TILE_DUAL_GRID:
      return neighbours & KEEP_CORNERS;
    default:
      return edges | corners;
    }
}

/* Whether a cell can come to have the mask. */
static inline gboolean
keep_mask_is_possible (KeepAutoTileType type, guint mask)
{
  return mask < KEEP_N_MASKS && (mask != 0 || type != KEEP_AUTO_TILE_DUAL_GRID) &&
         keep_reduce_mask (type, type == KEEP_AUTO_TILE_CORNERS ? mask | KEEP_EDGES : mask) == mask;
}

/* keep-looks.c */
KeepLooks *keep_looks_new (void);
void keep_looks_free (KeepLooks *self);
KeepTileTraits *keep_looks_ensure_traits (KeepLooks *self, GHashTable *by_type, KeepTile type);
KeepTileTest *keep_looks_add_test (KeepLooks *self);
void keep_tile_test_add (KeepTileTest *self, guint index);
void keep_looks_inherit (KeepLooks *self, KeepTile type, const KeepTileTraits *model);
const KeepTilePicture *keep_variants_choose (const KeepVariants *self, guint32 hash);
const KeepTileFrame *
keep_tile_picture_get_frame (const KeepTilePicture *self, guint32 time, guint32 *time_left);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KeepLooks, keep_looks_free)
