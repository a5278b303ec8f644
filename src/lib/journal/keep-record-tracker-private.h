/* Follows a room's records through its journal, in either direction, and so gives the whole text
 * and the handle of the record that an entry is about. */

#pragma once

#include "model/keep-room-private.h"
#include "storage/journal/keep-journal-entry.h"

typedef struct _KeepRecordTracker KeepRecordTracker;

KeepRecordTracker *keep_record_tracker_new (KeepSnapshot *room);
void keep_record_tracker_free (KeepRecordTracker *self);
gboolean keep_record_tracker_step (KeepRecordTracker *self,
                                   const KeepJournalDetails *details,
                                   KeepSide side,
                                   KeepRecordChange *change,
                                   GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KeepRecordTracker, keep_record_tracker_free)
