#pragma once

#include "model/keep-record.h"
#include "profile/keep-profile.h"
#include "storage/journal/keep-journal-entry.h"

/* No time in a journal is further from 1970, so that sums of two cannot overflow. */
#define KEEP_MOST_JOURNAL_TIME (G_GINT64_CONSTANT (1) << 47)
#define KEEP_MOST_JOURNAL_SEQ (G_GUINT64_CONSTANT (1) << 53)

KeepJournalRecord keep_journal_identify (const KeepRecord *record, KeepProfile *profile);
void keep_journal_details_write (const KeepJournalDetails *self, GByteArray *out);
gboolean keep_journal_entry_locate (KeepJournalEntry *self);

/* Whether the entry is kept only for the short time. */
static inline gboolean
keep_journal_entry_is_minor (const KeepJournalEntry *self)
{
  return self->type == KEEP_JOURNAL_MOVE || keep_author_is_cause (self->by);
}
