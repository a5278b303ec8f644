/* What a journal must know of a save in a game's own layout. */

#pragma once

#include "model/keep-snapshot.h"
#include "storage/journal/keep-journal-entry.h"

gboolean keep_snapshot_has_runs (KeepSnapshot *self);
gboolean keep_journal_entry_may_change_extras (const KeepJournalEntry *self, KeepSnapshot *room);
gboolean keep_snapshot_agrees_with_guess (KeepSnapshot *self, GBytes *bytes, const char *path);
gboolean keep_pointer_is_in_other_room (const char *pointer, KeepProfile *profile);
