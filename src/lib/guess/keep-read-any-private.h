#pragma once

#include "guess/keep-guess.h"
#include "model/keep-source-private.h"

KeepSource *keep_read_any_room (
    GBytes *text, KeepProfile *profile, const char *room, KeepProgress *progress, GError **error);
char *keep_guess_dup_saved_layout (KeepGuess *self, KeepProfile *profile);
