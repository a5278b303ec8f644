#pragma once

#include "base/keep-progress.h"

G_BEGIN_DECLS

#define KEEP_TYPE_GUESS (keep_guess_get_type ())
KEEP_API
G_DECLARE_FINAL_TYPE (KeepGuess, keep_guess, KEEP, GUESS, GObject)

KEEP_API KeepGuess *keep_guess_new (GBytes *text, KeepProgress *progress, GError **error);

KEEP_API gboolean keep_guess_is_save (KeepGuess *self);
KEEP_API gboolean keep_guess_has_terrain (KeepGuess *self);
KEEP_API char *keep_guess_dup_layout (KeepGuess *self);
KEEP_API GStrv keep_guess_list_findings (KeepGuess *self);
KEEP_API GStrv keep_guess_list_doubts (KeepGuess *self);

G_END_DECLS

#ifdef KEEP_COMPILATION
#include "guess/keep-guess-internal.h"
#endif
