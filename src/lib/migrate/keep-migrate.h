#pragma once

#include "edit/keep-transaction.h"

G_BEGIN_DECLS

KEEP_API gint64 keep_snapshot_get_terrain_version (KeepSnapshot *self);
KEEP_API gboolean keep_transaction_set_terrain_version (KeepTransaction *self,
                                                        gint64 version,
                                                        GError **error);

KEEP_API GStrv keep_transaction_migrate (KeepTransaction *self,
                                         KeepProgress *progress,
                                         GError **error);
KEEP_API GStrv keep_transaction_migrate_from (KeepTransaction *self,
                                              gint64 version,
                                              KeepProgress *progress,
                                              GError **error);
KEEP_API gboolean keep_transaction_catch_up (KeepTransaction *self,
                                             KeepSnapshot *other,
                                             KeepProgress *progress,
                                             GError **error);

KEEP_API gboolean keep_snapshot_check_can_enter (KeepSnapshot *self,
                                                 KeepSnapshot *target,
                                                 GError **error);
KEEP_API KeepSnapshot *keep_snapshot_dup_migrated (KeepSnapshot *self,
                                                   KeepSnapshot *target,
                                                   KeepProgress *progress,
                                                   GError **error);

G_END_DECLS
