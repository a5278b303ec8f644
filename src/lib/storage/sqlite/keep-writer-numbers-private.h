#pragma once

#include "storage/sqlite/keep-writer-private.h"

KeepHeaderMetadata keep_gather_header_metadata (KeepSnapshot *snapshot, KeepRevision *old);
gboolean
keep_writer_number_chunk (KeepWriter *self, KeepChunkKey key, gint64 *number, GError **error);
gint64 keep_writer_number_record (KeepWriter *self, KeepHandle handle);
