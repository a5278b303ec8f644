/* JSON-RPC 2.0. A message is one call or a batch of them, and is taken within one tick. */

#pragma once

#include "server/keep-call-private.h"

void keep_message_receive (KeepCaller *caller, GString *line, const GError *failure);
