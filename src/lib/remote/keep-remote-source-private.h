/* The source that reads a snapshot which the server holds, as its parts are needed. */

#pragma once

#include "model/keep-source-private.h"
#include "rpc/keep-rpc-client.h"

KeepSource *keep_remote_source_new (KeepRpcClient *client,
                                    KeepJson description,
                                    KeepProfile *profile,
                                    gsize cache_size,
                                    GError **error);
