#pragma once

#include "formats/tiled/keep-tiled-private.h"

gint64 keep_export_tilesets_find_id_gid (KeepTile id, gpointer tilesets);
KeepExportTilesets *keep_export_tilesets_new (const KeepExportContent *room, const char *path);
void keep_export_tilesets_free (KeepExportTilesets *self);
void keep_export_tilesets_find_row (KeepExportTilesets *self,
                                    const KeepLookFinder *finder,
                                    KeepRect cells,
                                    guint32 *gids);
gboolean keep_export_tilesets_require_fit (const KeepExportTilesets *self, GError **error);
JsonArray *keep_export_tilesets_dup_list (const KeepExportTilesets *self,
                                          const char *folder,
                                          JsonObject *digests);
gboolean keep_export_tilesets_write_sheets (const KeepExportTilesets *self,
                                            KeepProgress *progress,
                                            GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KeepExportTilesets, keep_export_tilesets_free)
