#pragma once

#include "formats/tiled/keep-tiled-private.h"

void keep_append_base64 (GString *out, const guchar *data, gsize size, int state[2]);
KeepCellWriter *keep_cell_writer_new (const KeepExportContent *room,
                                      KeepExportTilesets *tilesets,
                                      KeepExportStream *out);
void keep_cell_writer_free (KeepCellWriter *self);
gboolean keep_cell_writer_write_layer (KeepCellWriter *self,
                                       JsonObject *json,
                                       KeepLayer layer,
                                       KeepProgress *progress,
                                       GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KeepCellWriter, keep_cell_writer_free)
