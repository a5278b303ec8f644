#pragma once

#include "storage/backup/keep-zip.h"

char *keep_zips_locate_outside (KeepProfile *profile, const char *destination);
char *keep_zips_dup_prefix (const char *folder, gboolean is_shared);
