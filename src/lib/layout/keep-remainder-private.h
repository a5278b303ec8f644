/* All of a game's save that is neither a tile nor a record, as JSON that can be compared and
 * merged: its hollow header and, under `@within`, the other members of its chunks and cells. Those
 * are named by their place, since their index changes when a cell is added. */

#pragma once

#include "layout/keep-game-text-private.h"

char *keep_dup_game_remainder (KeepSnapshot *snapshot, GError **error);
GHashTable *keep_place_game_extras (KeepSnapshot *snapshot, GError **error);
KeepSharedText *
keep_apply_game_remainder (KeepSnapshot *snapshot, KeepJson remainder, GError **error);
KeepSharedText *
keep_apply_past_game_remainder (KeepSnapshot *snapshot, KeepJson remainder, GError **error);
