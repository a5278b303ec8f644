/* Asking a journal about a record or an item, as well as by author, time and place. */

#pragma once

#include "journal/keep-journal.h"

typedef struct
{
  KeepJournalFilter filter; /* the newest comes first, whatever this says */
  const char *id;           /* unless NULL, only records with this id, as a text or a number */
  /* Unless NULL, only this record, which need not have an id. It is as the journal's room has it,
   * and @profile is that room's. */
  const KeepRecord *record;
  KeepProfile *profile;
  const char *item; /* unless NULL, only records that gained or lost some of it */
} KeepLogQuery;

typedef struct
{
  const KeepJournalEntry *entry;
  const KeepJournalDetails *details; /* NULL for cells and gaps */
  /* How much the room's total of the query's item rose at this time. Of the entries that share the
   * time, only one has this. */
  double rise;
} KeepLogMatch;

/* Returns whether to go on. The match lasts only for the call. */
typedef gboolean (*KeepLogFunc) (const KeepLogMatch *match, gpointer user_data);

gboolean keep_journal_query (KeepJournal *self,
                             const KeepLogQuery *query,
                             KeepLogFunc func,
                             gpointer user_data,
                             KeepProgress *progress,
                             GError **error);
KeepRecord *keep_snapshot_dup_record_at (KeepSnapshot *self, const char *pointer, GError **error);
