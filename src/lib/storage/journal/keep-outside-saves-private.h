#pragma once

#include "storage/journal/keep-outside-saves.h"

/* A room as it was read from its file. */
typedef struct
{
  KeepSnapshot *snapshot;
  guint64 version;
  gint64 since; /* a time at which the file had it */
} KeepSeenRoom;

void keep_journal_add_outside_save (const char *path, KeepSeenRoom before, KeepSeenRoom after);
void keep_journal_catch_up (const char *path,
                            const char *room_id,
                            KeepProfile *profile,
                            gboolean has_lock);
void keep_journal_renew_copy (const char *path, KeepProfile *profile);
