/* How records' positions relate to the terrain: their units, and which way its lines run. */

#pragma once

#include "guess/keep-guess-private.h"

void keep_guess_find_units (KeepGuess *self);
gboolean keep_guess_order_by_records (KeepGuess *self);
