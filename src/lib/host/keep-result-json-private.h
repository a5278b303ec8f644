/* The parts that results and notifications are made of. They embed a save's own text, so they do
 * not pass through json-glib. All of this runs on the room's worker. */

#pragma once

#include "host/keep-room-content-private.h"

void keep_append_record (GString *out, KeepRoomContent *content, KeepHandle handle, KeepJson json);
void keep_append_header (GString *out, KeepSnapshot *snapshot);
void keep_append_map (GString *out, KeepRoomContent *content);
gboolean keep_append_edits (
    GString *out, KeepSnapshot *snapshot, KeepLayer layer, KeepRect cells, GError **error);
