#pragma once

#include "base/keep-region.h"
#include "model/keep-snapshot.h"

G_BEGIN_DECLS

KEEP_API gboolean keep_snapshot_check_cells_plain (KeepSnapshot *self,
                                                   const KeepRegion *region,
                                                   GError **error);

G_END_DECLS
