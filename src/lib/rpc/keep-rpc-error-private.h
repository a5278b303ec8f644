/* How a GError crosses the protocol, and the error for a connection that has ended. */

#pragma once

#include "base/keep-error.h"
#include "json/keep-json.h"

/* JSON-RPC's own codes. */
#define KEEP_RPC_PARSE_ERROR (-32700)
#define KEEP_RPC_INVALID_REQUEST (-32600)
#define KEEP_RPC_METHOD_NOT_FOUND (-32601)
#define KEEP_RPC_INVALID_PARAMS (-32602)
#define KEEP_RPC_SERVER_ERROR (-32000)

int keep_error_get_rpc_code (const GError *error);
void keep_set_rpc_error (GError **error, KeepJson json);
void keep_set_server_gone (GError **error);
void keep_set_bad_answer (GError **error);
