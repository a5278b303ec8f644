#pragma once

#include "repair/tree/keep-partial-node-private.h"

KeepJson keep_partial_node_get_room_id (const KeepPartialNode *self, const KeepTreeSalvage *tree);
GHashTable *keep_partial_node_list_room_ids (const KeepPartialNode *self,
                                             const KeepTreeSalvage *tree);
GBytes *keep_align_rooms (const KeepLayout *layout, KeepJson old, KeepJson salvaged);
