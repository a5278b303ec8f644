#pragma once

#include "storage/backup/keep-zip.h"

GStrv keep_zip_restore_builds (const char *zip, const char *folder, GError **error);
