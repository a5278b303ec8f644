#pragma once

#include "storage/sqlite/keep-revision-private.h"

GHashTable *keep_encoded_table_new (void);
GBytes *keep_revision_encode (KeepRevision *self, const KeepChunk *chunk);
guint keep_revision_encode_ahead (KeepRevision *self, KeepSnapshot *snapshot, guint most);
