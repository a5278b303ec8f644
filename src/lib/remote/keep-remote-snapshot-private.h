/* A snapshot that the server holds for us, and the requests that read it. Any thread may use it. */

#pragma once

#include "rpc/keep-rpc-client.h"

typedef struct _KeepRemoteSnapshot KeepRemoteSnapshot;

KeepRemoteSnapshot *keep_remote_snapshot_new (KeepRpcClient *client, gint64 number);
void keep_remote_snapshot_free (KeepRemoteSnapshot *self);
GBytes *keep_remote_snapshot_read (KeepRemoteSnapshot *self,
                                   const char *method,
                                   const char *more_params,
                                   GError **error);
