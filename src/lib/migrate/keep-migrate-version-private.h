#pragma once

#include "migrate/keep-migrate-private.h"

gint64 keep_profile_get_terrain_goal (KeepProfile *self);
gboolean keep_snapshot_depends_on_version (KeepSnapshot *self, gboolean *depends, GError **error);
gboolean keep_snapshot_ask_for_version (KeepSnapshot *self, GError **error);
gboolean keep_snapshot_require_unmigrated (KeepSnapshot *self, GError **error);
gboolean keep_snapshot_require_version (KeepSnapshot *self, GError **error);
gboolean keep_transaction_put_version (KeepTransaction *self, gint64 version, GError **error);
gint64 keep_snapshot_find_certain_version (KeepSnapshot *self);
