/* A database as one save left it. It reads rows when they are asked for, and gives only those that
 * this save's summaries name. Any thread may use it.
 *
 * Before our next save replaces a row, it hands the old one to the edition, which so stays whole.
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
  KeepFacts facts;
  KeepSummary *contents;
  KeepRowCache *cache;
  KeepRetired *retired;

  GRecMutex lock; /* for the connection */
  KeepConnection *connection;
  guint n_holds;

  GMutex encoded_lock;
  GHashTable *encoded; /* chunks that are ready for the next save */
} KeepEdition;

KeepEdition *keep_edition_new (KeepConnection *connection,
                               KeepRow *header,
                               KeepSummary *contents,
                               KeepRowCache *cache);
void keep_edition_free (KeepEdition *self);
void keep_edition_retire (KeepEdition *self, KeepRowType type, gint64 number, KeepRow *row);
void keep_edition_precede (KeepEdition *self, KeepEdition *next);
gboolean keep_edition_hold (KeepEdition *self, GError **error);
void keep_edition_release (KeepEdition *self);
void keep_edition_disconnect (KeepEdition *self);
void keep_set_database_changed (GError **error, const char *path);
KeepDecoded *keep_edition_peek (KeepEdition *self, KeepRowType type, const KeepMention *mention);
KeepDecoded *
keep_edition_load (KeepEdition *self, KeepRowType type, const KeepMention *mention, GError **error);
gboolean keep_edition_find_record (KeepEdition *self,
                                   KeepHandle handle,
                                   KeepRecord **record,
                                   GError **error);
void keep_edition_move_to_file (KeepEdition *self);

/* keep-encoding.c */
GHashTable *keep_encoded_table_new (void);
GBytes *keep_edition_encode (KeepEdition *self, const KeepChunk *chunk);
guint keep_edition_encode_ahead (KeepEdition *self, KeepSnapshot *snapshot, guint most);
