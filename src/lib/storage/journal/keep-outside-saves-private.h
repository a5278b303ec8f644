#pragma once

#include "storage/journal/keep-author.h"
#include "storage/journal/keep-outside-saves.h"

/* A room as it was read from its file. */
typedef struct
{
  KeepSnapshot *snapshot;
  guint64 version;
  gint64 since; /* a time at which the file had it */
} KeepSeenRoom;

/* How to come by a room's lock. */
typedef enum
{
  KEEP_LOCK_HELD,
  KEEP_LOCK_TRY,
  KEEP_LOCK_AWAIT,
} KeepLockUse;

/* A save that has replaced a whole file. */
typedef struct
{
  GBytes *contents[2]; /* by side */
  KeepAuthor author;
  gint64 at;
  gint64 since; /* a time at which the file had the old content */
} KeepFileSave;

void keep_journal_add_outside_save (const char *path, KeepSeenRoom before, KeepSeenRoom after);
void keep_journal_catch_up (const char *path,
                            const char *room_id,
                            KeepProfile *profile,
                            KeepLockUse lock);
void
keep_journal_follow_own_save (const char *path, KeepProfile *profile, const KeepFileSave *save);
