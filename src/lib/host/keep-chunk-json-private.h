/* A chunk, as the game is told of it. This runs on the room's worker. */

#pragma once

#include "host/keep-room-codecs-private.h"

gboolean keep_read_stored_chunk_flags (KeepRoomContent *content,
                                       KeepChunkKey key,
                                       KeepChunkFlags *flags,
                                       GError **error);
gboolean
keep_append_chunk_flags (GString *out, KeepRoomContent *content, KeepChunkKey key, GError **error);
gboolean keep_append_chunk (GString *out,
                            KeepRoomContent *content,
                            KeepRoomCodecs *codecs,
                            KeepChunkKey key,
                            GError **error);
