#pragma once

#include "migrate/keep-migrate.h"

gboolean
keep_transaction_set_terrain_version (KeepTransaction *self, gint64 version, GError **error);
gboolean keep_transaction_catch_up (KeepTransaction *self,
                                    KeepSnapshot *other,
                                    KeepProgress *progress,
                                    GError **error);
gboolean keep_snapshot_require_can_enter (KeepSnapshot *self, KeepSnapshot *target, GError **error);
KeepSnapshot *keep_snapshot_dup_migrated (KeepSnapshot *self,
                                          KeepSnapshot *target,
                                          KeepProgress *progress,
                                          GError **error);
