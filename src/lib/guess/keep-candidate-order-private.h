/* Whether a candidate's lines are rows or columns. The kinds of evidence are tried from the
 * strongest down. */

#pragma once

#include "guess/keep-candidate-private.h"

void keep_candidate_find_order (KeepCandidate *self);
void keep_candidate_turn (KeepCandidate *self);
