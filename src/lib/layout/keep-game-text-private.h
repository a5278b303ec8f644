/* Reading and writing a save in a game's own layout. */

#pragma once

#include "layout/keep-walk-private.h"
#include "model/keep-game-text-private.h"
#include "model/keep-snapshot-private.h"

/* keep-walk-cells.c */
const char *keep_game_text_find_home (const KeepGameText *self, KeepKind kind, KeepRect cell);

/* keep-room-reader.c */
KeepGameText *keep_game_text_new (GRefString *text, KeepLayout *layout, GError **error);

/* keep-game-writer.c */
GRefString *keep_write_game_text (KeepSnapshot *snapshot, KeepProgress *progress, GError **error);
GPtrArray *keep_list_game_pointers (KeepSnapshot *snapshot);

/* keep-remainder.c */
char *keep_dup_game_remainder (KeepSnapshot *snapshot, GError **error);
GHashTable *keep_place_game_extras (KeepSnapshot *snapshot, GError **error);
GRefString *keep_apply_game_remainder (KeepSnapshot *snapshot, KeepJson remainder, GError **error);
