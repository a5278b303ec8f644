#pragma once

#include "widgets/keep-editor.h"

#define KEEP_TYPE_GUESS_ROW (keep_guess_row_get_type ())
G_DECLARE_FINAL_TYPE (KeepGuessRow, keep_guess_row, KEEP, GUESS_ROW, AdwComboRow)

void keep_guess_row_show (KeepGuessRow *self, KeepGuess *guess, KeepGuessChoice choice);
