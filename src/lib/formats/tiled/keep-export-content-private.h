#pragma once

#include "formats/tiled/keep-tiled-private.h"

gboolean keep_header_is_imported (KeepJson header);
JsonObject *keep_layer_info_dup_entry (const KeepLayerInfo *layer, KeepJson header);
void keep_object_space_init (KeepObjectSpace *self,
                             KeepProfile *profile,
                             const KeepMapProfile *tree,
                             KeepRect cells);
void keep_object_space_clear (KeepObjectSpace *self);
gboolean keep_export_content_init (KeepExportContent *self,
                                   KeepSnapshot *snapshot,
                                   KeepRect cells,
                                   GError **error);
gboolean keep_export_content_find_file (const KeepExportContent *self, const char *name);
void keep_export_content_clear (KeepExportContent *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (KeepObjectSpace, keep_object_space_clear)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (KeepExportContent, keep_export_content_clear)
