/* Which form of a layer a branch has, if any; and the forms that are grids. */

#pragma once

#include "guess/keep-candidate-private.h"

KeepCandidate *keep_candidate_match (KeepBranch *holder);
