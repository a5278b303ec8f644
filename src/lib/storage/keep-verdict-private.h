#pragma once

#include "storage/file/keep-room-bytes-private.h"
#include "storage/keep-verdict.h"

KeepSource *keep_decode_room_file (GBytes *bytes,
                                   const char *path,
                                   const KeepReading *reading,
                                   KeepProgress *progress,
                                   GError **error);
KeepVerdict keep_judge_bytes (GBytes *bytes,
                              const char *path,
                              KeepProfile *profile,
                              KeepRoom **room,
                              KeepProgress *progress,
                              GError **error);
KeepVerdict keep_judge_readable_bytes (GBytes *bytes,
                                       const char *path,
                                       KeepProfile *profile,
                                       KeepRoom **room,
                                       KeepProgress *progress,
                                       GError **error);
gboolean keep_require_intact (KeepSnapshot *snapshot, GError **error);
KeepRoom *keep_unwrap_room (KeepJson root, KeepProfile *profile);
void keep_explain_foreign_file (const char *path, KeepProfile *profile, GError **error);
void keep_note_room (const char *path, KeepSnapshot *snapshot);
