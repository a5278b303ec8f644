/* Counts the goods in one room, or in all rooms of a file with many. With @with_records, each
 * record also counts as one of an item for which keep_item_is_entity() holds. */

#pragma once

#include "diff/keep-goods-private.h"
#include "model/keep-snapshot.h"

GHashTable *keep_tally_room (KeepSnapshot *snapshot, gboolean with_records);
GHashTable *keep_tally_file (KeepSnapshot *snapshot,
                             gboolean with_records,
                             KeepProgress *progress,
                             GError **error);
