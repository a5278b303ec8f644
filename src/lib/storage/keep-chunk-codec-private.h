#pragma once

#include "storage/keep-pack-private.h"

#define KEEP_MAX_PACKED_CHUNK ((gsize) 10 * KEEP_CHUNK_CELLS)

GByteArray *keep_chunk_pack (const KeepChunk *chunk);
KeepChunk *keep_chunk_unpack (KeepChunkKey key, GBytes *packed);
