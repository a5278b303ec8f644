#pragma once

#include "edit/keep-transaction.h"

G_BEGIN_DECLS

gboolean keep_snapshot_count_orphans (
    KeepSnapshot *self, const char *owner, guint *count, KeepProgress *progress, GError **error);
gboolean keep_transaction_change_owner (KeepTransaction *self,
                                        const char *old_owner,
                                        const char *new_owner,
                                        guint *count,
                                        KeepProgress *progress,
                                        GError **error);

G_END_DECLS
