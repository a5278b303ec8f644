/* A database as one save left it. It reads rows when they are asked for, and gives only those that
 * this save's summaries name. Any thread may use it.
 *
 * Before our next save replaces a row, it hands the old one to the revision, which so stays whole.
 * Another program's save does not, and reading what that replaced is %KEEP_ERROR_CHANGED. */

#pragma once

#include "model/keep-snapshot.h"
#include "storage/sqlite/keep-connection-private.h"
#include "storage/sqlite/keep-row-cache-private.h"

typedef struct _KeepRetired KeepRetired;

typedef struct
{
  KeepRow *header;
  char *header_text;
  KeepHeaderMetadata metadata;
  KeepSummary *contents;
  KeepRowCache *cache;
  KeepRetired *retired;

  GRecMutex lock; /* for the connection */
  KeepConnection *connection;
  guint n_holds;

  GMutex encoded_lock;
  GHashTable *encoded; /* chunks that are ready for the next save */
} KeepRevision;

KeepRevision *keep_revision_new (KeepConnection *connection,
                                 KeepRow *header,
                                 KeepSummary *contents,
                                 KeepRowCache *cache);
void keep_revision_free (KeepRevision *self);
void keep_revision_retire (KeepRevision *self, KeepRowType type, gint64 number, KeepRow *row);
void keep_revision_precede (KeepRevision *self, KeepRevision *next);
gboolean keep_revision_hold (KeepRevision *self, GError **error);
void keep_revision_release (KeepRevision *self);
void keep_revision_disconnect (KeepRevision *self);
void keep_set_database_changed (GError **error, const char *path);
KeepDecoded *
keep_revision_peek (KeepRevision *self, KeepRowType type, const KeepRowReference *reference);
KeepDecoded *keep_revision_load (KeepRevision *self,
                                 KeepRowType type,
                                 const KeepRowReference *reference,
                                 GError **error);
gboolean keep_revision_find_record (KeepRevision *self,
                                    KeepHandle handle,
                                    KeepRecord **record,
                                    GError **error);
void keep_revision_move_to_file (KeepRevision *self);

/* keep-encoding.c */
GHashTable *keep_encoded_table_new (void);
GBytes *keep_revision_encode (KeepRevision *self, const KeepChunk *chunk);
guint keep_revision_encode_ahead (KeepRevision *self, KeepSnapshot *snapshot, guint most);
