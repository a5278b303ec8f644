#pragma once

#include "edit/keep-edit-layers.h"

gboolean keep_transaction_require_layer (KeepTransaction *self, KeepLayer layer, GError **error);
gboolean
keep_transaction_store_implied_layers (KeepTransaction *self, gboolean are_all, GError **error);
gboolean keep_transaction_move_layer_entry (KeepTransaction *self,
                                            KeepLayer layer,
                                            guint to,
                                            GError **error);
gboolean keep_transaction_finish_layers (KeepTransaction *self, GError **error);
gboolean keep_transaction_put_layer_group (KeepTransaction *self,
                                           KeepLayer layer,
                                           KeepLayer group,
                                           GError **error);
gboolean keep_transaction_put_layer_member (
    KeepTransaction *self, KeepLayer layer, const char *name, const char *json, GError **error);
