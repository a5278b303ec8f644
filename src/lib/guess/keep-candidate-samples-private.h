/* A candidate's sampled cells, laid out as it would draw them. */

#pragma once

#include "guess/keep-candidate-private.h"

const GArray *keep_candidate_get_samples (KeepCandidate *self);
KeepLocation *keep_candidate_locate_cells (const KeepCandidate *self);
GArray *keep_candidate_place_samples (KeepCandidate *self);
KeepRect keep_candidate_measure (KeepCandidate *self);
gboolean keep_candidate_has_air (const KeepCandidate *self);
KeepSky keep_candidate_find_sky (KeepCandidate *self);
