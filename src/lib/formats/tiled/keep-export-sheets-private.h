#pragma once

#include "formats/tiled/keep-tiled-private.h"

KeepExportSheets *keep_export_sheets_new (KeepProfile *profile,
                                          const KeepMapProfile *tree,
                                          guint32 first_gid,
                                          const char *path);
void keep_export_sheets_free (KeepExportSheets *self);
guint32 keep_export_sheets_find_tile (KeepExportSheets *self, KeepTile tile);
guint32
keep_export_sheets_find_look (KeepExportSheets *self, KeepTile tile, const KeepCellLook *look);
guint32 *keep_export_sheets_merge (KeepExportSheets *self, const KeepExportSheets *other);
gboolean keep_export_sheets_require_fit (const KeepExportSheets *self, GError **error);
void
keep_export_sheets_describe (const KeepExportSheets *self, const char *folder, JsonArray *list);
gboolean keep_export_sheets_write (const KeepExportSheets *self,
                                   KeepFolder *folder,
                                   KeepProgress *progress,
                                   GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KeepExportSheets, keep_export_sheets_free)
