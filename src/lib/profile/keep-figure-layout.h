/* Where records keep how they are drawn: in our own member, or where a game's layout says. */

#pragma once

#include "profile/keep-layout.h"

/* No game has a member of this name by chance. */
#define KEEP_FIGURE_MEMBER "tilekeep"
#define KEEP_FIGURE_POINTER "/" KEEP_FIGURE_MEMBER

/* The values of a figure that a game's save may have too. */
typedef enum
{
  KEEP_FIGURE_WIDTH,
  KEEP_FIGURE_HEIGHT,
  KEEP_FIGURE_POINTS,
  KEEP_FIGURE_ROTATION,
  KEEP_FIGURE_FLIP_X,
  KEEP_FIGURE_FLIP_Y,
  KEEP_FIGURE_ORDER,
  KEEP_FIGURE_VISIBLE,
  KEEP_FIGURE_LOCKED,
  KEEP_N_FIGURE_VALUES
} KeepFigureValue;

typedef struct
{
  char *pointers[KEEP_N_FIGURE_VALUES]; /* NULL for a value that has no place */
  double units_per_turn;                /* below 0 if angles run anticlockwise */
  char *shape;                          /* that all the kind's records have; may be NULL */
  gboolean is_centred;
  gboolean is_games;
} KeepFigureLayout;

const KeepFigureLayout *keep_get_own_figure_layout (void);
const KeepFigureLayout *keep_profile_get_figure_layout (KeepProfile *self, KeepKind kind);
gboolean keep_figure_layout_is_empty (const KeepFigureLayout *self);
gboolean
keep_figure_layout_require (const KeepFigureLayout *self, KeepFigureValue value, GError **error);
