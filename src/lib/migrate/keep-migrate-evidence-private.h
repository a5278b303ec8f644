#pragma once

#include "migrate/keep-migrate-private.h"

/* Whether something without a version has been migrated already. */
typedef enum
{
  KEEP_DOUBT_NONE, /* it has not, or a second run would change nothing */
  KEEP_DOUBT_POSSIBLE,
  KEEP_DOUBT_LIKELY,
} KeepDoubt;

GArray *keep_profile_list_steps (KeepProfile *self,
                                 const char *subject,
                                 gboolean is_component,
                                 gint64 version);
gboolean
keep_migration_may_have_run (const KeepMigration *migration, KeepProfile *profile, KeepJson object);
gboolean keep_snapshot_weigh_records (KeepSnapshot *self,
                                      const KeepMigration *migration,
                                      KeepDoubt *doubt,
                                      GError **error);
