#pragma once

#include "repair/tree/keep-partial-node-private.h"

gboolean keep_tree_salvage_join (KeepTreeSalvage *self, GError **error);
