/* Which of a profile's layouts a file has, and which of its rooms is meant. */

#pragma once

#include "layout/keep-room-text-private.h"

KeepSource *keep_read_room (
    GBytes *text, KeepProfile *profile, const char *room, KeepProgress *progress, GError **error);
gboolean keep_require_room (KeepJson header, GError **error);
