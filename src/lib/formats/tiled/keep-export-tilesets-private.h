#pragma once

#include "formats/tiled/keep-tiled-private.h"
#include "looks/keep-look-finder-private.h"

KeepGrid keep_get_band (KeepRect cells, gint64 top);
int keep_profile_get_map_tile_side (KeepProfile *profile, gboolean is_height);
char *
keep_record_dup_object (const KeepRecord *record, KeepProfile *profile, KeepRect cells, guint id);
void keep_export_tilesets_init (KeepExportTilesets *self, KeepProfile *profile);
void keep_export_tilesets_clear (KeepExportTilesets *self);
guint32 keep_export_tilesets_find_gid (KeepExportTilesets *self, KeepLayer layer, KeepTile tile);
guint32 keep_export_tilesets_find_look_gid (KeepExportTilesets *self,
                                            KeepTile tile,
                                            const KeepCellLook *look);
gboolean keep_export_tilesets_require_fit (const KeepExportTilesets *self, GError **error);
gboolean
keep_export_tilesets_write_sheet (const KeepExportTilesets *self, const char *path, GError **error);
char *keep_export_tilesets_dup_json (const KeepExportTilesets *self, const char *sheet_path);
