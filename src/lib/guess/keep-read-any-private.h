#pragma once

#include "model/keep-source-private.h"

KeepSource *keep_read_any_room (
    GBytes *text, KeepProfile *profile, const char *room, KeepProgress *progress, GError **error);
