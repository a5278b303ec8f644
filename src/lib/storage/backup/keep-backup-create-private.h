#pragma once

#include "storage/backup/keep-backup.h"

typedef enum
{
  KEEP_BACK_UP_ANY_JSON = 1 << 0,  /* without this, JSON that is no room is KEEP_ERROR_NOT_A_ROOM */
  KEEP_BACK_UP_AS_STORED = 1 << 1, /* no server is asked for its unsaved changes */
} KeepBackUpFlags;

gboolean keep_back_up_file (const char *room_path,
                            KeepProfile *profile,
                            KeepBackUpFlags flags,
                            KeepProgress *progress,
                            GError **error);
