/* What one write of a room adds to its journal. The journal is written first, and under the room's
 * lock. Its failure never stops the write, and leaves a gap. All of these take NULL for @self. */

#pragma once

#include "model/keep-change-causes-private.h"
#include "model/keep-snapshot.h"
#include "storage/journal/keep-author.h"

typedef struct _KeepJournalSave KeepJournalSave;

KeepJournalSave *keep_journal_save_new_for_changes (const char *path,
                                                    KeepSnapshot *room,
                                                    KeepSnapshot *written,
                                                    KeepAuthor author,
                                                    GPtrArray *buffers,
                                                    KeepProgress *progress);
KeepJournalSave *keep_journal_save_new_for_replacement (const char *path,
                                                        KeepSnapshot *replaced,
                                                        KeepSnapshot *written,
                                                        KeepAuthor author,
                                                        KeepProgress *progress);
void keep_journal_save_free (KeepJournalSave *self);
void keep_journal_save_set_creates (KeepJournalSave *self);
void keep_journal_save_set_contents (KeepJournalSave *self, GBytes *before, GBytes *after);
GError *keep_journal_save_steal_error (KeepJournalSave *self);

void keep_journal_save_prepare (KeepJournalSave *self, guint64 before, guint64 after, int room_fd);
void keep_journal_save_finish (KeepJournalSave *self, gboolean is_written);

KeepAuthor keep_author_for_causes (const char *name, KeepChangeCauses causes);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KeepJournalSave, keep_journal_save_free)
