#pragma once

#include "diff/keep-restore.h"

gboolean keep_require_restore_within_room (KeepSnapshot *before,
                                           KeepSnapshot *after,
                                           KeepSnapshot *backup,
                                           KeepRestoreFlags flags,
                                           KeepProgress *progress,
                                           GError **error);
