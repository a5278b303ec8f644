#pragma once

#include "storage/backup/keep-backup.h"

G_BEGIN_DECLS

KEEP_API char *keep_zip_create (const char *folder,
                                KeepProfile *profile,
                                const char *destination,
                                guint most,
                                GStrv *complaints,
                                KeepProgress *progress,
                                GError **error);
KEEP_API GPtrArray *
keep_list_zips (const char *folder, KeepProfile *profile, const char *destination);
KEEP_API GStrv keep_zip_list_rooms (const char *path, GStrv *ignored, GError **error);
KEEP_API GStrv keep_zip_restore_profile (const char *path, const char *folder, GError **error);

G_END_DECLS
