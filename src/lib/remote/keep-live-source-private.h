/* One revision of a live room, as the source of a room of ours. */

#pragma once

#include "storage/keep-stored-source-private.h"

KeepSource *keep_live_source_new (KeepSnapshot *snapshot, KeepSourceIdentity identity);
