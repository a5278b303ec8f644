/* What other languages need through GObject introspection, which cannot pass a structure by value.
 */

#pragma once

#include "build/keep-build.h"
#include "check/keep-report.h"
#include "diff/keep-diff.h"
#include "formats/tiled/keep-tiled.h"
#include "model/keep-room.h"
#include "storage/backup/keep-backup.h"

G_BEGIN_DECLS

KEEP_API GType keep_backup_get_type (void);
KEEP_API GType keep_change_set_get_type (void);
KEEP_API GType keep_record_get_type (void);
KEEP_API GType keep_region_get_type (void);
KEEP_API GType keep_report_get_type (void);
KEEP_API GType keep_selection_get_type (void);
KEEP_API GType keep_snapshot_get_type (void);
KEEP_API GType keep_transaction_get_type (void);

KEEP_API gboolean keep_transaction_paint_cells (KeepTransaction *self,
                                                gint64 x,
                                                gint64 y,
                                                gint64 width,
                                                gint64 height,
                                                KeepTile tile,
                                                GError **error);
KEEP_API gboolean
keep_snapshot_read_tile (KeepSnapshot *self, gint32 x, gint32 y, KeepTile *tile, GError **error);
KEEP_API GStrv keep_snapshot_dup_layer_ids (KeepSnapshot *self);
KEEP_API GList *keep_snapshot_dup_records (KeepSnapshot *self, KeepKind kind, GError **error);
KEEP_API gboolean keep_transaction_paint_layer_cells (KeepTransaction *self,
                                                      KeepLayer layer,
                                                      gint64 x,
                                                      gint64 y,
                                                      gint64 width,
                                                      gint64 height,
                                                      KeepTile tile,
                                                      GError **error);
KEEP_API gboolean keep_snapshot_read_layer_tile (
    KeepSnapshot *self, KeepLayer layer, gint32 x, gint32 y, KeepTile *tile, GError **error);
KEEP_API GList *
keep_snapshot_dup_records_by_name (KeepSnapshot *self, const char *kind, GError **error);
KEEP_API char *keep_record_dup_text (const KeepRecord *self);

G_END_DECLS
