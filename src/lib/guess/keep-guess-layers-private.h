/* The layers that go with the chosen terrain: other grids, other fields of its cells, the rest of
 * its stacks, and its cells at other heights. */

#pragma once

#include "guess/keep-guess-private.h"

void keep_guess_find_layers (KeepGuess *self);
