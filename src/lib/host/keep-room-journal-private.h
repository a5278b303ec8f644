/* What a hosted room's next save adds to its journal. It is the room's worker's. */

#pragma once

#include "storage/journal/keep-journal-buffer-private.h"

typedef struct
{
  KeepJournalBuffer *buffer; /* of the changes since the last save began; NULL before the first */
  GPtrArray *earlier;        /* those of the save under way, and of the saves that failed */
  gsize earlier_size;
  gboolean has_missed; /* a change since the last save began was not noted */
  gboolean had_missed; /* likewise, an earlier one */
} KeepRoomJournal;

void keep_room_journal_reset (KeepRoomJournal *self);
void keep_room_journal_skip (KeepRoomJournal *self);
void keep_room_journal_add (KeepRoomJournal *self,
                            KeepProfile *profile,
                            const KeepChangeSet *changes,
                            KeepAuthor author,
                            gint64 at,
                            gboolean is_game);
gsize keep_room_journal_get_size (const KeepRoomJournal *self);
GPtrArray *keep_room_journal_begin_save (KeepRoomJournal *self);
void keep_room_journal_mark_saved (KeepRoomJournal *self);
