/* Writes our own format: a member or record per line, each with its tokens as they were. */

#pragma once

#include "layout/keep-room-text-private.h"

gboolean keep_snapshot_has_bulk_member (KeepSnapshot *self, const char *name);
char *keep_snapshot_dup_bulk_text (KeepSnapshot *self, const char *name, GError **error);
