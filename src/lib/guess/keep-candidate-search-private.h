/* Walks a file for its candidates, and says how much each looks like the terrain. */

#pragma once

#include "guess/keep-candidate-private.h"

GPtrArray *keep_find_candidates (KeepBranch *root);
gboolean keep_candidate_is_likely (const KeepCandidate *self);
char *keep_candidate_dup_given_name (const KeepCandidate *self);
gboolean keep_candidate_is_about_tiles (const KeepCandidate *self);
gboolean keep_candidate_goes_with (const KeepCandidate *self, const KeepCandidate *terrain);
