#pragma once

#include "storage/journal/keep-journal-save-private.h"
#include "storage/sqlite/keep-database-private.h"

typedef struct
{
  KeepSnapshot *snapshot;
  KeepProgress *progress;
  KeepConnection *connection;
  KeepRevision *old; /* NULL for a new database */
  gint64 rev;
  KeepHeaderMetadata metadata;
  KeepSummary *contents;
  GHashTable *changed_summaries; /* by number */
  GHashTable *open_groups;       /* the number of one that has room, by its note */
  guint64 last_group;
  GPtrArray *deferred; /* rows that a unique index objects to until the others are written */
  guint64 n_done;
  guint64 n_rows;
  KeepRow *header;
  KeepJournalSave *journal; /* borrowed; may be NULL */
} KeepWriter;

KeepWriter keep_writer_start (KeepSnapshot *snapshot, KeepRevision *old, KeepProgress *progress);
void keep_writer_clear (KeepWriter *self);
gboolean keep_writer_put_everything (KeepWriter *self, GError **error);
gboolean keep_writer_put_changes (KeepWriter *self, GError **error);
gboolean keep_writer_move_record (KeepWriter *self, KeepRecord *record, GError **error);
gboolean keep_writer_commit (KeepWriter *self, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (KeepWriter, keep_writer_clear)
