/* What a room's header says to a host: whether it is saved, which entities are, and its map. */

#pragma once

#include "edit/keep-transaction-private.h"
#include "model/keep-snapshot-private.h"

/* Which of the entities that the game puts are saved. Each includes those before it. */
typedef enum
{
  KEEP_FILTER_TERRAIN,
  KEEP_FILTER_PLACED,
  KEEP_FILTER_EVERYTHING,
} KeepSaveFilter;

KeepJson keep_snapshot_find_setting (KeepSnapshot *snapshot, const char *pointer);
gboolean keep_header_is_persistent (const char *text);
gboolean keep_require_save_filter (KeepJson persist, GError **error);
KeepSaveFilter keep_save_filter_read (KeepJson persist);

gboolean keep_require_map (KeepSnapshot *snapshot, GPtrArray *log, GError **error);
KeepJson keep_snapshot_find_map_package (KeepSnapshot *snapshot, KeepProfile *profile);
GHashTable *keep_snapshot_dup_map_nodes (KeepSnapshot *snapshot, KeepProfile *profile);
gboolean keep_resource_is_on_map (KeepSnapshot *snapshot, KeepJson resource, GHashTable *nodes);
