#pragma once

#include "check/keep-checker-private.h"

gboolean keep_check_game_text (KeepChecker *self, KeepProgress *progress, GError **error);
