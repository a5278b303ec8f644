/* Keeps a journal within its limits, and merges the segments of many small saves. */

#pragma once

#include "profile/keep-profile.h"
#include "storage/journal/keep-journal-folder-private.h"

typedef struct
{
  gboolean is_on;
  gint64 age;       /* in milliseconds */
  gint64 minor_age; /* for causes and moves */
  guint64 size;     /* in bytes */
} KeepJournalLimits;

KeepJournalLimits keep_journal_limits_read (KeepProfile *profile);
gint64 keep_journal_limits_get_period (const KeepJournalLimits *self);
gboolean keep_journal_purge (
    KeepFolder *folder, const KeepJournalLimits *limits, gint64 now, int room_fd, GError **error);
