#pragma once

#include "edit/keep-transaction.h"
#include "model/keep-layers.h"

G_BEGIN_DECLS

KEEP_API gboolean keep_transaction_add_layer (KeepTransaction *self,
                                              const char *id,
                                              const char *name,
                                              GError **error);
KEEP_API gboolean keep_transaction_remove_layer (KeepTransaction *self,
                                                 KeepLayer layer,
                                                 GError **error);
KEEP_API gboolean keep_transaction_move_layer (KeepTransaction *self,
                                               KeepLayer layer,
                                               guint position,
                                               GError **error);
KEEP_API gboolean keep_transaction_set_layer_id (KeepTransaction *self,
                                                 KeepLayer layer,
                                                 const char *id,
                                                 GError **error);
KEEP_API gboolean keep_transaction_set_layer_name (KeepTransaction *self,
                                                   KeepLayer layer,
                                                   const char *name,
                                                   GError **error);
KEEP_API gboolean keep_transaction_set_layer_look (KeepTransaction *self,
                                                   KeepLayer layer,
                                                   const KeepLayerLook *look,
                                                   GError **error);

G_END_DECLS

#ifdef KEEP_COMPILATION
#include "edit/keep-edit-layers-internal.h"
#endif
