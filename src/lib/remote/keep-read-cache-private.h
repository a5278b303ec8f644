/* The chunks and records that have been fetched of one snapshot, up to a number of bytes. Any
 * thread may use it. */

#pragma once

#include "model/keep-chunk-private.h"
#include "model/keep-record.h"

typedef enum
{
  KEEP_CACHED_CHUNK,
  KEEP_CACHED_SKETCH,
  KEEP_CACHED_RECORD,
} KeepCachedType;

typedef struct _KeepReadCache KeepReadCache;

KeepReadCache *keep_read_cache_new (gsize limit);
void keep_read_cache_free (KeepReadCache *self);
gpointer keep_read_cache_dup (KeepReadCache *self, KeepCachedType type, gconstpointer key);
gboolean keep_read_cache_has (KeepReadCache *self, KeepCachedType type, gconstpointer key);
void keep_read_cache_put (KeepReadCache *self, KeepCachedType type, gpointer item);
