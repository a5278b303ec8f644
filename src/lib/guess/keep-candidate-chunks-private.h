/* Whether the holders of cells are chunks of one world, where each lies, and how large they are. */

#pragma once

#include "guess/keep-candidate-private.h"

gboolean keep_candidate_match_chunks (KeepCandidate *self, KeepBranch *branch);
