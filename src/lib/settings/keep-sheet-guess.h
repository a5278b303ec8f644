#pragma once

#include "profile/keep-tileset.h"

typedef struct
{
  KeepSheetGrid grid;
  const char *color_key; /* "#rrggbb" that seems to stand for transparent; NULL for none */
} KeepSheetGuess;

KeepSheetGuess keep_guess_sheet (GdkPixbuf *image);
