#pragma once

#include "repair/salvage/keep-salvage-private.h"

void
keep_salvage_add_layer_start (KeepSalvage *self, const KeepFragmentParser *parser, guint depth);
void keep_salvage_add_layer_end (KeepSalvage *self, const KeepFragmentParser *parser, guint index);
char *keep_layer_piece_dup_id (KeepSalvage *self, const KeepPiece *piece);
gboolean keep_edits_run_on (const char *end, const char *next);
