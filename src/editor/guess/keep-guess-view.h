#pragma once

#include "widgets/keep-editor.h"

/* The layout of a guess that has found nothing. */
#define KEEP_NO_LAYOUT "{}"

#define KEEP_TYPE_GUESS_VIEW (keep_guess_view_get_type ())
G_DECLARE_FINAL_TYPE (KeepGuessView, keep_guess_view, KEEP, GUESS_VIEW, AdwBin)

GtkWidget *keep_guess_view_new (KeepRoom *room);
KeepGuess *keep_guess_view_get_guess (KeepGuessView *self);
