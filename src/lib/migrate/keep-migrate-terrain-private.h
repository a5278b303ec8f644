#pragma once

#include "migrate/keep-migrate-private.h"

gboolean keep_migrate_terrain (KeepMigrator *self, GError **error);
gboolean keep_snapshot_may_be_remapped (KeepSnapshot *self, gboolean *may_be, GError **error);
gboolean keep_snapshot_has_remapped_tiles (KeepSnapshot *self, gboolean *has_any, GError **error);
