#pragma once

#include "formats/tiled/keep-export-tilesets-private.h"
#include "formats/tiled/keep-tiled-private.h"

void keep_export_stream_init (KeepExportStream *self, KeepFolder *folder, const char *path);
void keep_export_stream_clear (KeepExportStream *self);
gboolean keep_export_stream_flush (KeepExportStream *self, GError **error);
void keep_export_stream_set_packing (KeepExportStream *self, gboolean is_on);
gboolean keep_export_stream_copy (KeepExportStream *self, KeepExportStream *other, GError **error);
gboolean keep_export_stream_finish (KeepExportStream *self, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (KeepExportStream, keep_export_stream_clear)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (KeepExportTilesets, keep_export_tilesets_clear)
