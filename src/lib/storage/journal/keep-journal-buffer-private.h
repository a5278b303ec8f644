/* The entries of a hosted room that wait for its next save. One thread has it at a time. */

#pragma once

#include "storage/journal/keep-describer-private.h"

typedef struct _KeepJournalBuffer KeepJournalBuffer;

/* An entry, with what is needed to learn the place of its record in the list. */
typedef struct
{
  KeepJournalEntry entry;
  KeepHandle handle; /* of a record that came or went; else 0 */
  gboolean is_removal;
} KeepPendingEntry;

KeepJournalBuffer *keep_journal_buffer_new (KeepProfile *profile);
void keep_journal_buffer_free (KeepJournalBuffer *self);
void keep_journal_buffer_add (KeepJournalBuffer *self,
                              const KeepChangeSet *changes,
                              KeepAuthor author,
                              gint64 at,
                              gboolean is_game);
gsize keep_journal_buffer_get_size (KeepJournalBuffer *self);
const GArray *keep_journal_buffer_finish (KeepJournalBuffer *self);
KeepAuthor keep_journal_buffer_get_header_author (KeepJournalBuffer *self);
KeepPendingEntry keep_pending_entry (const KeepJournalEntry *entry, const KeepRecordChange *change);
