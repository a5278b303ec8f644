#pragma once

#include "formats/tiled/keep-tiled-private.h"

gint64 keep_export_tilesets_find_id_gid (KeepTile id, gpointer tilesets);
KeepExportTilesets *keep_export_tilesets_new (const KeepExportContent *room, const char *path);
void keep_export_tilesets_free (KeepExportTilesets *self);
gboolean keep_export_tilesets_read_band (const KeepExportTilesets *self,
                                         KeepSnapshot *snapshot,
                                         KeepLayer layer,
                                         KeepBand *band,
                                         GError **error);
void keep_export_tilesets_number_band (KeepExportTilesets *self, KeepBand *band);
void keep_band_clear (KeepBand *self);
gboolean keep_export_tilesets_require_fit (const KeepExportTilesets *self, GError **error);
JsonArray *keep_export_tilesets_dup_list (const KeepExportTilesets *self,
                                          const char *folder,
                                          JsonObject *contents);
gboolean keep_export_tilesets_write_sheets (const KeepExportTilesets *self,
                                            KeepFolder *folder,
                                            KeepProgress *progress,
                                            GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KeepExportTilesets, keep_export_tilesets_free)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (KeepBand, keep_band_clear)
