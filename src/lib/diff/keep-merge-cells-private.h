#pragma once

#include "diff/keep-merge-private.h"

void keep_merger_add_cell_conflict (KeepMerger *self,
                                    KeepLayer layer,
                                    KeepRect cells,
                                    const KeepTile tiles[2]);
gboolean keep_merger_merge_cells (KeepMerger *self, KeepProgress *progress, GError **error);
