#pragma once

#include "storage/sqlite/keep-connection-private.h"

gboolean
keep_connection_begin_writing (KeepConnection *self, KeepProgress *progress, GError **error);
gboolean keep_connection_commit (KeepConnection *self, GError **error);
