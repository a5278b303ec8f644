#pragma once

#include "build/keep-build.h"
#include "edit/keep-rearrange-private.h"
#include "model/keep-figure.h"

/* A rectangle of cells that is flipped or turned onto another. */
typedef struct
{
  KeepTurn turn;
  KeepRect from;
  KeepRect to;
} KeepTurning;

KeepRect keep_turning_move_cell (const KeepTurning *self, gint64 x, gint64 y);
KeepShift keep_turning_shift_part (const KeepPart *part,
                                   const KeepPart *parent,
                                   KeepShift parents_shift,
                                   gpointer data);
void keep_turning_rewrite_part (
    const KeepPart *part, KeepShift shift, char **text, gpointer data, GError **error);
char *keep_swap_sides (char *text);

/* keep-figure-turn.c */
gboolean keep_turn_is_quarter (KeepTurn turn);
KeepVector keep_turn_vector (KeepTurn turn, KeepVector vector);
KeepVector keep_figure_find_turned_origin (const KeepFigure *self, KeepTurn turn);
void keep_figure_put_turned (const KeepFigure *self, KeepTurn turn, char **text, GError **error);
