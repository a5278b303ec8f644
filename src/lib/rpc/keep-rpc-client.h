#pragma once

#include <gio/gio.h>

#include "base/keep-api.h"

G_BEGIN_DECLS

/**
 * KeepRpcClient:
 *
 * A connection to the server that holds a rooms folder, as `tilekeep ctl` makes one. Several
 * threads may call through it at once.
 *
 * Since: 0.2
 */
typedef struct _KeepRpcClient KeepRpcClient;

#define KEEP_TYPE_RPC_CLIENT (keep_rpc_client_get_type ())
KEEP_API GType keep_rpc_client_get_type (void);

KEEP_API KeepRpcClient *keep_rpc_client_new (const char *folder, GError **error);
KEEP_API KeepRpcClient *keep_rpc_client_ref (KeepRpcClient *self);
KEEP_API void keep_rpc_client_unref (KeepRpcClient *self);
KEEP_API char *keep_rpc_client_call (KeepRpcClient *self,
                                     const char *method,
                                     const char *params,
                                     GCancellable *cancellable,
                                     GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KeepRpcClient, keep_rpc_client_unref)

G_END_DECLS
