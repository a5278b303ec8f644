#pragma once

#include "formats/tiled/keep-tiled-private.h"

KeepMapNote *keep_map_note_new (JsonObject *json, KeepEditBatch *cells);
void keep_map_note_free (KeepMapNote *self);
gboolean keep_header_has_games_tiled (KeepJson header);
const char *keep_header_locate_notes (KeepJson header);
GPtrArray *keep_map_notes_read (KeepJson header, const KeepTiledMap *map);
gboolean keep_return_write_note (KeepReturn *self,
                                 const KeepMapNote *previous,
                                 gboolean corrects_it,
                                 KeepTransaction *room,
                                 GError **error);
gboolean keep_return_is_from_other_copy (const KeepReturn *self, const char *identity);
gboolean keep_return_had_object (const KeepReturn *self, const char *identity, JsonObject *object);
void keep_return_note_added (const KeepReturn *self,
                             const char *identity,
                             JsonObject *object,
                             KeepKind kind,
                             const char *text);
void keep_return_note_changed (const KeepReturn *self, GPtrArray *records, KeepSnapshot *edited);
gboolean
keep_return_read_last_cells (const KeepReturn *self, KeepSnapshot *erased, KeepEditBatch *batch);
KeepSnapshot *keep_return_dup_last (const KeepReturn *self, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KeepMapNote, keep_map_note_free)
