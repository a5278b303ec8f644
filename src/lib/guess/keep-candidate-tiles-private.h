/* Which field of a cell is its tile, and which tile stands for nothing. */

#pragma once

#include "guess/keep-candidate-private.h"

gboolean keep_candidate_choose_tile (KeepCandidate *self);
GPtrArray *keep_candidate_list_tile_fields (const KeepCandidate *self);
int keep_score_tile_field (KeepBranch *field, KeepBranch *cells);
gboolean keep_field_varies (KeepBranch *field, KeepBranch *cells);
KeepJson keep_find_empty_tile (const KeepBranch *tiles, double *share);
