#pragma once

#include "base/keep-progress.h"

G_BEGIN_DECLS

/**
 * KeepRpcClient:
 *
 * A connection to the server that holds a rooms folder. It belongs to one thread at a time.
 */
typedef struct _KeepRpcClient KeepRpcClient;

KEEP_API KeepRpcClient *keep_rpc_client_new (const char *folder, GError **error);
KEEP_API char *keep_rpc_client_locate_socket (const char *folder);
KEEP_API void keep_rpc_client_free (KeepRpcClient *self);
KEEP_API char *keep_rpc_client_call (KeepRpcClient *self,
                                     const char *method,
                                     const char *params,
                                     KeepProgress *progress,
                                     GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KeepRpcClient, keep_rpc_client_free)

G_END_DECLS
