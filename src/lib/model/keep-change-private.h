/* A chunk or a record before and after a change. Change sets are made of these, and so is the list
 * of what a snapshot has changed since its source. */

#pragma once

#include "base/keep-side.h"
#include "model/keep-chunk-private.h"
#include "model/keep-record.h"

typedef struct
{
  KeepChunkKey key;
  KeepChunk *side[2];
} KeepChunkChange;

typedef struct
{
  KeepHandle handle;
  KeepRecord *side[2]; /* NULL on a side where it does not exist */
  KeepRect bounds;     /* afterwards; only a snapshot works them out */
} KeepRecordChange;

typedef void (*KeepCellChangeFunc) (
    KeepLayer layer, gint32 x, gint32 y, KeepTile before, KeepTile after, gpointer user_data);

GHashTable *keep_chunk_changes_new (void);
KeepChunkChange *keep_chunk_changes_put (GHashTable *changes, KeepChunk *before, KeepChunk *after);
GHashTable *keep_record_changes_new (void);
KeepRecordChange *keep_record_changes_put (GHashTable *changes,
                                           KeepHandle handle,
                                           KeepRecord *before,
                                           KeepRecord *after);
KeepJson keep_record_change_get_json (const KeepRecordChange *self, KeepSide side);
gboolean keep_record_change_is_empty (const KeepRecordChange *self);
gboolean keep_chunk_change_is_empty (const KeepChunkChange *self);
void keep_chunk_change_foreach (const KeepChunkChange *self,
                                KeepCellChangeFunc func,
                                gpointer user_data);
