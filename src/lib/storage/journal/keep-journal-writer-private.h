/* Gathers the entries of one save, in their order. */

#pragma once

#include "storage/journal/keep-journal-buffer-private.h"
#include "storage/journal/keep-segment-encoder-private.h"

typedef struct _KeepJournalWriter KeepJournalWriter;

KeepJournalWriter *keep_journal_writer_new (KeepSnapshot *room, gint64 at);
void keep_journal_writer_free (KeepJournalWriter *self);
void keep_journal_writer_set_author (KeepJournalWriter *self, KeepAuthor author, gboolean is_game);
gboolean keep_journal_writer_add_unsaved (KeepJournalWriter *self,
                                          KeepSnapshot *saved,
                                          KeepProgress *progress,
                                          GError **error);
gboolean keep_journal_writer_add_buffers (KeepJournalWriter *self,
                                          GPtrArray *buffers,
                                          KeepSnapshot *saved,
                                          GError **error);
gboolean keep_journal_writer_add_difference (KeepJournalWriter *self,
                                             KeepSnapshot *after,
                                             KeepProgress *progress,
                                             GError **error);
gboolean keep_journal_writer_is_empty (KeepJournalWriter *self);
KeepSegmentEncoder *keep_journal_writer_finish (KeepJournalWriter *self, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KeepJournalWriter, keep_journal_writer_free)
