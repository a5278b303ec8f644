#pragma once

#include "edit/keep-transaction.h"

G_BEGIN_DECLS

GHashTable *keep_find_renamed_blueprints (KeepProfile *before, KeepProfile *after);
gboolean keep_transaction_rename_blueprints (KeepTransaction *self,
                                             GHashTable *names,
                                             guint *n_changed,
                                             KeepProgress *progress,
                                             GError **error);

G_END_DECLS
