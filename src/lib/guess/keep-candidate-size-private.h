/* How wide a grid is: by the members that say so, or by where its lines repeat. */

#pragma once

#include "guess/keep-candidate-private.h"

gboolean keep_candidate_find_size (KeepCandidate *self);
void keep_candidate_find_stride (KeepCandidate *self);
GArray *keep_candidate_list_strides (KeepCandidate *self);
guint keep_find_number (KeepBranch *from, const char *needed, const char *allowed);
KeepBranch *keep_find_number_field (KeepBranch *cells, const char *words, const char *fillers);
gboolean keep_is_square (guint64 length);
