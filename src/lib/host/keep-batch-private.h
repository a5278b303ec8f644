/* A batch is one room's share of a JSON-RPC message, or of a tick's calls in C. Its changes are
 * made all or not at all. */

#pragma once

#include "host/keep-room-content-private.h"

void keep_batch_run (KeepTask *first, KeepRoomContent *content);
