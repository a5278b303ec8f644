/* The forms of a layer whose cells say where they lie: in their key, or in their members. */

#pragma once

#include "guess/keep-candidate-private.h"

gboolean keep_candidate_match_keyed (KeepCandidate *self);
gboolean keep_candidate_match_listed (KeepCandidate *self);
gboolean keep_candidate_match_pairs (KeepCandidate *self);
