/* A *candidate* is a part of a file that could be a tile layer, and how it would be read. */

#pragma once

#include "base/keep-rect.h"
#include "guess/keep-locator-private.h"

#define KEEP_TERRAIN_WORDS                                                                         \
  "tile terrain map grid block cell chunk board ground floor wall platform layer tilemap maze "    \
  "field hex hexagon square voxel matrix layout tiledata mapdata worldmap gamemap dungeon land "   \
  "soil plot brick solid obstacle rect"
#define KEEP_BACKGROUND_WORDS "background bg back backdrop"
#define KEEP_CONTENT_WORDS "data tile cell grid block"
#define KEEP_CHUNK_WORDS "chunk region sector section chunkdata"
#define KEEP_LAYER_WORDS "layer tilemap plane"
#define KEEP_ROOM_WORDS "room level map floor stage world scene area zone board dungeon screen"

/* Some more than are usually drawn, and few enough to choose among. */
#define KEEP_MOST_GUESSED_LAYERS 16

/* A longer list in a cell's place is a line, or something else. */
#define KEEP_LONGEST_TUPLE 6

/* Unless the cells have their own place first, which no line has. */
#define KEEP_LONGEST_PLACED_TUPLE 16

#define KEEP_FEWEST_FLAT_CELLS 9
#define KEEP_SHORTEST_LINE 3

typedef enum
{
  KEEP_CELLS_NESTED,
  KEEP_CELLS_FLAT,
  KEEP_CELLS_RUNS,
  KEEP_CELLS_INDEXED,
  KEEP_CELLS_LISTED,
  KEEP_CELLS_KEYED,
} KeepCellForm;

typedef struct
{
  KeepBranch *branch; /* NULL if there are no chunks */
  KeepBranch *lines;  /* where chunks lie in a list of lists */
  KeepKeyForm key;
  KeepLocator locator;
  double units; /* the units to a tile in their places; 0 if those count chunks */
  guint width;  /* of chunks whose cells give their place */
  guint height;
  gboolean is_absolute;
  gboolean is_size_sure;
  gboolean lines_are_columns; /* if the locator says so */
} KeepChunking;

typedef struct
{
  KeepCellForm form;
  KeepBranch *holder; /* what holds the cells or their lines, in one chunk */
  KeepBranch *lines;
  KeepBranch *cells;
  KeepBranch *tile;   /* the cells themselves, or a field of theirs */
  KeepBranch *number; /* a run's count, or a cell's index */
  KeepBranch *rect_width;
  KeepBranch *rect_height;
  KeepKeyForm key;
  guint n_after_level; /* how many numbers follow the layer's, in a key that has three */
  KeepLocator locator;
  double units;         /* to a tile, along x */
  double aspect;        /* how many times as many there are along y */
  gboolean has_vectors; /* its places are objects of x, y and z, as a 3D engine writes them */
  guint stack_depth;    /* 0 unless cells are stacks */

  /* A grid is @length cells in lines of @stride. Where cells give their place, columns mean that
   * y comes first. */
  guint64 length;
  guint stride;
  gboolean is_in_columns;
  KeepBranch *width; /* the members that give the size */
  KeepBranch *height;

  KeepChunking chunks;
  KeepBranch *rooms;

  double score;
  gboolean is_order_sure;
  gboolean is_stride_sure;
  gboolean is_settled;
  GArray *dots;
} KeepCandidate;

/* A sampled cell. @along counts within its line, and in a flat list from the start. */
typedef struct
{
  gint64 along;
  gint64 line;
  guint tile; /* a hash; 0 for none */
  guint cell; /* which specimen of the cells */
  guint holder;
} KeepDot;

/* The same cell in the world. */
typedef struct
{
  gint64 x;
  gint64 y;
  guint tile;
} KeepPlacedDot;

typedef enum
{
  KEEP_SKY_NONE,
  KEEP_SKY_AT_LOW_X,
  KEEP_SKY_AT_HIGH_X,
  KEEP_SKY_AT_LOW_Y,
  KEEP_SKY_AT_HIGH_Y,
} KeepSky;

static inline gboolean
keep_candidate_is_flat (const KeepCandidate *self)
{
  return self->form >= KEEP_CELLS_FLAT && self->form <= KEEP_CELLS_INDEXED;
}

static inline gboolean
keep_candidate_has_runs (const KeepCandidate *self)
{
  return self->number != NULL && self->form != KEEP_CELLS_INDEXED;
}

static inline gboolean
keep_candidate_is_sparse (const KeepCandidate *self)
{
  return self->form >= KEEP_CELLS_LISTED;
}

static inline gboolean
keep_branch_is_named_terrain (const KeepBranch *holder)
{
  return keep_name_has_word (keep_branch_get_nearest_name (holder), KEEP_TERRAIN_WORDS);
}

/* keep-candidate-search.c */
GPtrArray *keep_find_candidates (KeepBranch *root);
gboolean keep_candidate_is_likely (const KeepCandidate *self);
char *keep_candidate_dup_given_name (const KeepCandidate *self);
gboolean keep_candidate_is_about_tiles (const KeepCandidate *self);
gboolean keep_candidate_goes_with (const KeepCandidate *self, const KeepCandidate *terrain);

/* keep-candidate-forms.c */
KeepCandidate *keep_candidate_match (KeepBranch *holder);
KeepBranch *keep_find_line (KeepBranch *lines);
void keep_candidate_free (KeepCandidate *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KeepCandidate, keep_candidate_free)

/* keep-candidate-runs.c */
gboolean keep_candidate_match_runs (KeepCandidate *self);
gboolean keep_candidate_match_lines_of_runs (KeepCandidate *self);

/* keep-candidate-sparse.c */
KeepLocation *keep_candidate_read_keys (const KeepCandidate *self);
gboolean keep_candidate_match_keyed (KeepCandidate *self);
gboolean keep_candidate_match_listed (KeepCandidate *self);
gboolean keep_candidate_match_pairs (KeepCandidate *self);

/* keep-candidate-chunks.c */
gboolean keep_candidate_match_chunks (KeepCandidate *self, KeepBranch *branch);
KeepLocation *keep_candidate_locate_chunks (const KeepCandidate *self);
void keep_candidate_get_chunk_size (const KeepCandidate *self, guint *width, guint *height);

/* keep-candidate-tiles.c */
gboolean keep_candidate_choose_tile (KeepCandidate *self);
GPtrArray *keep_candidate_list_tile_fields (const KeepCandidate *self);
int keep_score_tile_field (KeepBranch *field, KeepBranch *cells);
gboolean keep_field_varies (KeepBranch *field, KeepBranch *cells);
KeepJson keep_find_empty_tile (const KeepBranch *tiles, double *share);

/* keep-candidate-size.c */
gboolean keep_candidate_find_size (KeepCandidate *self);
void keep_candidate_find_stride (KeepCandidate *self);
GArray *keep_candidate_list_strides (KeepCandidate *self);
guint keep_find_number (KeepBranch *from, const char *needed, const char *allowed);
gboolean keep_field_is_whole (KeepBranch *field, double least);
KeepBranch *keep_find_number_field (KeepBranch *cells, const char *words, const char *fillers);
gboolean keep_is_square (guint64 length);
guint keep_branch_get_count (const KeepBranch *self);

/* keep-candidate-dots.c */
const GArray *keep_candidate_get_dots (KeepCandidate *self);
KeepLocation *keep_candidate_locate_cells (const KeepCandidate *self);
GArray *keep_candidate_place_dots (KeepCandidate *self);
KeepRect keep_candidate_measure (KeepCandidate *self);
gboolean keep_candidate_has_air (const KeepCandidate *self);
KeepSky keep_candidate_find_sky (KeepCandidate *self);

/* keep-candidate-order.c */
void keep_candidate_settle (KeepCandidate *self);
void keep_candidate_turn (KeepCandidate *self);
