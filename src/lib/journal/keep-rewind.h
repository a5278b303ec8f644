/* A room of its own, which is wound back and forth through its journal by change sets. It belongs
 * to one thread at a time. */

#pragma once

#include "journal/keep-journal.h"

typedef struct _KeepRewind KeepRewind;

KeepRewind *keep_rewind_new (KeepJournal *journal);
void keep_rewind_free (KeepRewind *self);
KeepChangeSet *
keep_rewind_seek (KeepRewind *self, gint64 at, KeepProgress *progress, GError **error);
KeepRoom *keep_rewind_get_room (KeepRewind *self);

KeepRoom *
keep_journal_load_at (KeepJournal *journal, gint64 at, KeepProgress *progress, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KeepRewind, keep_rewind_free)
