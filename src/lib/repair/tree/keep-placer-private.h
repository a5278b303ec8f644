/* Tries the places that a fragment may have. */

#pragma once

#include "repair/tree/keep-partial-node-private.h"

#define KEEP_MOST_PLACED_DEPTH 64

typedef struct
{
  KeepValueShape *shape; /* of the innermost level that is kept */
  guint level;           /* its index in the fragment */
  guint shared;          /* the depth of the innermost container that the hole lies in */
  KeepRange n_lost;      /* whole items of that container */
} KeepPlacement;

gboolean keep_place_fragment (const KeepTreeSalvage *self,
                              const KeepFragment *fragment,
                              KeepPartialNode *open,
                              const char *end,
                              KeepPlacement *placement);

typedef enum
{
  KEEP_SIZE_WRONG,
  KEEP_SIZE_UNRELATED, /* bytes were removed or put in, so their number says nothing */
  KEEP_SIZE_NEAR,
  KEEP_SIZE_RIGHT,
} KeepSizeFit;

typedef struct
{
  const KeepFragment *fragment;
  gboolean is_trial;
  KeepPartialNode *open[KEEP_MOST_PLACED_DEPTH + 1]; /* by depth */
  guint n_open;
  const char *end; /* of what was kept before */
  guint level;

  /* The place that is being tried. */
  KeepValueShape *path[KEEP_MOST_PLACED_DEPTH + 1];
  guint depth;    /* of its innermost level that can be kept */
  int recognised; /* the depth of the innermost level whose items fit well; else -1 */
  guint top;      /* the index that the fragment's level at the root has, or would have */

  KeepPlacement best;
  int best_rank;
  guint n_best;
  guint n_possible;
  gboolean is_contested; /* it may also lie within one cell or record */
} KeepPlacer;

static inline const KeepFragmentLevel *
keep_placer_get_level (const KeepPlacer *self, guint depth)
{
  return keep_fragment_get_level (self->fragment, self->top - depth);
}

static inline gboolean
keep_placer_is_last (const KeepPlacer *self, const KeepFragmentLevel *level)
{
  return level == keep_fragment_get_level (self->fragment, self->fragment->closing->len - 1);
}

/* The container that opens at the end of @level; NULL if none does. */
static inline const KeepFragmentLevel *
keep_placer_get_opened (const KeepPlacer *self, const KeepFragmentLevel *level)
{
  return keep_placer_is_last (self, level) && self->fragment->opened->len > 0
             ? &g_array_index (self->fragment->opened, KeepFragmentLevel, 0)
             : NULL;
}

static inline const char *
keep_placer_get_start (const KeepPlacer *self)
{
  const KeepFragmentLevel *level = keep_placer_get_level (self, self->depth);
  const KeepFragmentLevel *opened = keep_placer_get_opened (self, level);

  return level->span.text ?: level->closer ?: opened != NULL ? opened->label.text ?: opened->opener : NULL;
}
