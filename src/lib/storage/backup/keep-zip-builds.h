#pragma once

#include "storage/backup/keep-zip-plan.h"

GStrv keep_zip_restore_builds (const KeepZipPlan *plan, GError **error);
char *keep_zip_dup_other_builds_folder (const KeepZipPlan *plan);
gboolean keep_zip_tally_builds (const KeepZipPlan *plan,
                                KeepProfile *profile,
                                GHashTable *tally,
                                GError **error);
