#pragma once

#include "repair/salvage/keep-salvage-private.h"

KeepJson keep_piece_get_entries (const KeepPiece *piece);
const char *keep_piece_get_end (const KeepPiece *piece);
void keep_salvage_classify (KeepSalvage *self);
