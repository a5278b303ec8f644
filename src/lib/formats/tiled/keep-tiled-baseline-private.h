#pragma once

#include "formats/tiled/keep-tiled-private.h"

char *keep_export_content_dup_baseline (const KeepExportContent *self,
                                        const char *path,
                                        JsonObject *tilesets,
                                        KeepProgress *progress,
                                        GError **error);
gboolean keep_baseline_unpack (const char *base64, GBytes **text, GBytes **chunks);
guint64 keep_tiled_map_hash_baseline (const KeepTiledMap *self);
gboolean keep_tiled_map_is_old_export (const KeepTiledMap *self);
gboolean keep_baseline_init (KeepBaseline *self,
                             const KeepTiledMap *map,
                             KeepSnapshot *target,
                             GError **error);
GPtrArray *keep_baseline_list_records (const KeepBaseline *self);
void keep_baseline_clear (KeepBaseline *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (KeepBaseline, keep_baseline_clear)
