#pragma once

#include "repair/tree/keep-partial-node-private.h"

gboolean keep_tree_salvage_run (KeepTreeSalvage *self, GError **error);
void keep_tree_salvage_clear (KeepTreeSalvage *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (KeepTreeSalvage, keep_tree_salvage_clear)
