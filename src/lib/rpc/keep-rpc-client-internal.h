#pragma once

#include "rpc/keep-rpc-client.h"

char *keep_rpc_client_locate_socket (const char *folder);
