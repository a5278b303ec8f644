#pragma once

#include "model/keep-room.h"

G_BEGIN_DECLS

KEEP_API KeepRoom *
keep_load_whole (const char *path, KeepProfile *profile, KeepProgress *progress, GError **error);
KEEP_API gboolean keep_write_copy (KeepSnapshot *snapshot,
                                   const char *path,
                                   gboolean may_replace,
                                   KeepProgress *progress,
                                   GError **error);

G_END_DECLS

#ifdef KEEP_COMPILATION
#include "storage/keep-copy-internal.h"
#endif
