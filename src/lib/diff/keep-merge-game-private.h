#pragma once

#include "diff/keep-merge-private.h"

typedef struct
{
  KeepCellExtras parties[3]; /* as they were before the merge; all empty if nothing is to do */
} KeepGameMerger;

gboolean keep_merger_begin_game (KeepMerger *self, KeepGameMerger *game, GError **error);
gboolean keep_merger_finish_game (KeepMerger *self, KeepGameMerger *game, GError **error);
void keep_game_merger_clear (KeepGameMerger *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (KeepGameMerger, keep_game_merger_clear)
