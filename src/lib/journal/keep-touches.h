/* Who changed a cell or a record, and when. */

#pragma once

#include "journal/keep-journal.h"

/* One change, or a gap in which some may be missing. */
typedef struct
{
  guint64 seq;
  gint64 at;
  char *by;   /* as the journal has it; NULL for a gap */
  char *text; /* what was done, with secrets masked */
  KeepOperation operation;
} KeepTouch;

typedef struct
{
  gint64 x;
  gint64 y;
  KeepRecord *record; /* as it is at @until; may be NULL */
  gint64 until;
  guint most;
} KeepTouchQuery;

GPtrArray *keep_journal_list_touches (KeepJournal *self,
                                      const KeepTouchQuery *query,
                                      KeepProgress *progress,
                                      GError **error);
