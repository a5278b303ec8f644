/* What a database's rows were decoded into, up to a number of bytes. Any thread may use it, and its
 * lock is never held during a read from the disk. */

#pragma once

#include "storage/sqlite/keep-row-private.h"

typedef struct
{
  gint64 number;
  gint64 type;
} KeepRowKey;

typedef struct
{
  KeepRowKey key;
  guint64 checksum;
  gint64 parent;
  union
  {
    gpointer content;
    KeepSummary *summary;
    KeepChunk *chunk;
    KeepRecord *record;
  };
  gsize size;
  GList link;
} KeepDecoded;

typedef struct _KeepRowCache KeepRowCache;

guint keep_row_key_hash (gconstpointer data);
gboolean keep_row_key_equal (gconstpointer a, gconstpointer b);
KeepDecoded *keep_decoded_new (const KeepRow *row, gpointer content);
void keep_decoded_unref (KeepDecoded *self);
KeepRowCache *keep_row_cache_new (gsize limit);
KeepRowCache *keep_row_cache_ref (KeepRowCache *self);
void keep_row_cache_unref (KeepRowCache *self);
KeepDecoded *keep_row_cache_dup (KeepRowCache *self, KeepRowType type, gint64 number);
void keep_row_cache_put (KeepRowCache *self, KeepDecoded *entry);
gsize keep_row_cache_get_size (KeepRowCache *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KeepDecoded, keep_decoded_unref)
