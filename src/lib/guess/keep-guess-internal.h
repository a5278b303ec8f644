/* What the editor lets a user correct in a guess. */

#pragma once

#include "guess/keep-guess.h"

G_BEGIN_DECLS

/**
 * KeepGuessChoice:
 * @KEEP_GUESS_CHOICE_TERRAIN: where the terrain is; the last option is “nowhere”. It resets the
 * others
 * @KEEP_GUESS_CHOICE_ORDER: rows or columns
 * @KEEP_GUESS_CHOICE_WIDTH: the length of a flat list's rows or columns, a number
 * @KEEP_GUESS_CHOICE_TILE: which member of a cell is its tile
 * @KEEP_GUESS_CHOICE_UNITS: the units to a tile in records' positions, a number
 * @KEEP_GUESS_CHOICE_Y_UP: whether y grows downwards or upwards
 *
 * What a user may correct in a guess.
 */
typedef enum
{
  KEEP_GUESS_CHOICE_TERRAIN,
  KEEP_GUESS_CHOICE_ORDER,
  KEEP_GUESS_CHOICE_WIDTH,
  KEEP_GUESS_CHOICE_TILE,
  KEEP_GUESS_CHOICE_UNITS,
  KEEP_GUESS_CHOICE_Y_UP,
} KeepGuessChoice;

#define KEEP_N_GUESS_CHOICES (KEEP_GUESS_CHOICE_Y_UP + 1)

GStrv keep_guess_list_options (KeepGuess *self, KeepGuessChoice choice);
guint keep_guess_get_option (KeepGuess *self, KeepGuessChoice choice);
void keep_guess_set_option (KeepGuess *self, KeepGuessChoice choice, guint option);
guint keep_guess_get_number (KeepGuess *self, KeepGuessChoice choice);
void keep_guess_set_number (KeepGuess *self, KeepGuessChoice choice, guint number);

G_END_DECLS
