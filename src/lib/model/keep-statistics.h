#pragma once

#include "model/keep-snapshot.h"

G_BEGIN_DECLS

/**
 * KeepChunkLoad:
 * @n_records: those that have their position in it
 */
typedef struct
{
  KeepRect cells;
  guint64 n_edits;
  guint64 n_records;
} KeepChunkLoad;

GArray *keep_snapshot_list_chunk_loads (KeepSnapshot *self, GError **error);
char *keep_snapshot_dup_statistics (KeepSnapshot *self, GError **error);

G_END_DECLS
