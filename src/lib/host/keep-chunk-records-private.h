/* A chunk's record, which holds its components and its frozen base. All of this runs on the room's
 * worker. */

#pragma once

#include "host/keep-room-content-private.h"

gboolean keep_require_chunk (KeepChunkKey key, GError **error);
KeepGrid keep_chunk_key_get_grid (KeepChunkKey key);
gboolean keep_chunk_record_find (KeepRoomContent *content,
                                 KeepChunkKey key,
                                 KeepRecord **record,
                                 GError **error);
gboolean keep_chunk_record_set_component (KeepRoomContent *content,
                                          KeepTransaction *transaction,
                                          KeepChunkKey key,
                                          const char *component,
                                          const char *json,
                                          GString *result,
                                          GError **error);
gboolean keep_chunk_record_freeze_base (KeepRoomContent *content,
                                        KeepTransaction *transaction,
                                        KeepChunkKey key,
                                        GError **error);
