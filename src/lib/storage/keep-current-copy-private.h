/* A room's content as it is now, with what is needed to take its journal along. */

#pragma once

#include "storage/journal/keep-carried-journal.h"

typedef struct
{
  const char *path;
  GBytes *content;
  GBytes *stored; /* the file's, if a server may have changed the room since; else NULL */
} KeepCurrentCopy;

KeepCurrentCopy keep_current_copy_read (const char *path,
                                        gboolean as_stored,
                                        KeepProgress *progress,
                                        GError **error);
void keep_current_copy_clear (KeepCurrentCopy *self);
KeepCarriedJournal *keep_current_copy_dup_journal (const KeepCurrentCopy *self, KeepSnapshot *room);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (KeepCurrentCopy, keep_current_copy_clear)
