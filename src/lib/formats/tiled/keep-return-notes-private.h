#pragma once

#include "formats/tiled/keep-tiled-private.h"

void keep_return_read_notes (KeepReturn *self, KeepJson header);
gboolean keep_return_write_note (KeepReturn *self, KeepTransaction *room, GError **error);
gboolean
keep_return_is_from_other_copy (const KeepReturn *self, JsonObject *object, const char *identity);
void keep_return_note_added (const KeepReturn *self,
                             const char *identity,
                             JsonObject *object,
                             KeepKind kind,
                             const char *text);
void keep_return_note_changed (const KeepReturn *self, GPtrArray *records, KeepSnapshot *edited);
KeepSnapshot *keep_return_dup_last (const KeepReturn *self, GError **error);
