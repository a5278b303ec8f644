/* The forms of a layer that count equal neighbours: through the whole grid, or within each line. */

#pragma once

#include "guess/keep-candidate-private.h"

gboolean keep_candidate_match_runs (KeepCandidate *self);
gboolean keep_candidate_match_lines_of_runs (KeepCandidate *self);
