#pragma once

#include "edit/keep-edit-layers.h"
#include "edit/keep-selection.h"

gboolean keep_transaction_add_typed_layer (
    KeepTransaction *self, KeepLayerType type, const char *id, const char *name, GError **error);
gboolean keep_transaction_set_layer_member (
    KeepTransaction *self, KeepLayer layer, const char *name, const char *json, GError **error);
gboolean keep_transaction_step_layer (KeepTransaction *self,
                                      KeepLayer layer,
                                      gboolean is_forward,
                                      GError **error);
gboolean keep_transaction_set_layer_group (KeepTransaction *self,
                                           KeepLayer layer,
                                           KeepLayer group,
                                           GError **error);
gboolean keep_transaction_set_parts_layer (KeepTransaction *self,
                                           const KeepPartRef *part,
                                           KeepLayer layer,
                                           GError **error);
