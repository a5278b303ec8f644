/* Makes each list of records in a game's text hold what the snapshot has. */

#pragma once

#include "layout/keep-game-writer-private.h"

GHashTable *keep_record_lists_new (void);
void keep_pass_note_list (KeepPass *self);
void keep_pass_visit_record (KeepWalk *walk, const KeepKindLayout *kind, KeepJson value);
gboolean keep_pass_write_records (KeepPass *self, GError **error);
GPtrArray *keep_pass_list_pointers (KeepPass *self, KeepKind kind);
