#pragma once

#include "rpc/keep-rpc-client.h"
#include "json/keep-json.h"

/* One request, from its sending until its answer has been read. */
typedef struct _KeepRpcCall KeepRpcCall;

/* Runs on the client's own thread. @method is NULL once the server has gone away. */
typedef void (*KeepRpcNotifyFunc) (const char *method, gpointer user_data);

char *keep_rpc_client_locate_socket (const char *folder);
int keep_count_rpc_clients (void);
void keep_rpc_client_set_notify_func (KeepRpcClient *self,
                                      KeepRpcNotifyFunc func,
                                      gpointer user_data,
                                      GDestroyNotify destroy);
void keep_rpc_client_notify (KeepRpcClient *self, const char *method, const char *params);
KeepRpcCall *keep_rpc_client_send (KeepRpcClient *self,
                                   const char *method,
                                   const char *params,
                                   GCancellable *cancellable,
                                   GError **error);
gboolean keep_rpc_call_wait (KeepRpcCall *self,
                             gint64 end_time,
                             GCancellable *cancellable,
                             KeepJson *result,
                             GError **error);
void keep_rpc_call_free (KeepRpcCall *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KeepRpcCall, keep_rpc_call_free)
