#pragma once

#include "storage/backup/keep-zip.h"

char *keep_zip_create_hosted (const char *folder,
                              KeepProfile *profile,
                              const char *destination,
                              guint most,
                              GStrv *complaints,
                              KeepProgress *progress,
                              GError **error);
