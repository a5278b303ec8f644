/* Players that have no list or object of their own. */

#pragma once

#include "guess/keep-guess-private.h"

KeepGuessedKind *keep_find_loose_player (KeepGuess *self);
KeepGuessedKind *keep_find_marked_players (const KeepGuessedKind *kind);
