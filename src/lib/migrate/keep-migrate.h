#pragma once

#include "edit/keep-transaction.h"

G_BEGIN_DECLS

KEEP_API gint64 keep_snapshot_get_terrain_version (KeepSnapshot *self);

KEEP_API GStrv keep_transaction_migrate (KeepTransaction *self,
                                         KeepProgress *progress,
                                         GError **error);
KEEP_API GStrv keep_transaction_migrate_from (KeepTransaction *self,
                                              gint64 version,
                                              KeepProgress *progress,
                                              GError **error);

G_END_DECLS

#ifdef KEEP_COMPILATION
#include "migrate/keep-migrate-internal.h"
#endif
