#pragma once

#include "model/keep-snapshot.h"

G_BEGIN_DECLS

KEEP_API gboolean keep_tiled_export (KeepSnapshot *snapshot,
                                     KeepRect cells,
                                     const char *path,
                                     KeepProgress *progress,
                                     GError **error);

G_END_DECLS
