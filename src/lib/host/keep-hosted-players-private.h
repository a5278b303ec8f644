/* What the protocol needs for players, beside the public calls. */

#pragma once

#include "host/keep-reply-private.h"

void keep_hosted_room_join_by_id (KeepHostedRoom *self, KeepJson id, KeepReply reply);
