#pragma once

#include "model/keep-snapshot.h"

/* Where a snapshot or a record comes from. Handles and revisions mean the same only within one
 * lineage: a room as it was loaded, with its edits, forks and saves. */
typedef struct
{
  guint lineage; /* 0 if it is not known */
  guint room;    /* a hash of the room's name, which other loads of that room share */
} KeepOrigin;

KeepOrigin keep_origin_new (KeepSnapshot *snapshot);
gboolean keep_snapshots_share_lineage (KeepSnapshot *a, KeepSnapshot *b);
gboolean keep_fail_other_room (GError **error, const char *name);
gboolean keep_snapshot_require_seed_of (KeepSnapshot *self, KeepSnapshot *room, GError **error);
gboolean keep_snapshot_require_backup_of (KeepSnapshot *self, KeepSnapshot *room, GError **error);

/* keep-record.c */
KeepRecord *keep_record_note_origin (KeepRecord *self, KeepOrigin origin);
KeepOrigin keep_record_get_origin (const KeepRecord *self);
