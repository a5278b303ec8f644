/* Walks a file for its records: in lists, in keyed objects, or alone. */

#pragma once

#include "guess/keep-guess-private.h"

void keep_guess_find_kinds (KeepGuess *self);
char *keep_dup_free_name (const char *wanted, GHashTable *taken);
