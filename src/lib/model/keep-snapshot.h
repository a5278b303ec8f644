#pragma once

#include "base/keep-progress.h"
#include "model/keep-base.h"
#include "model/keep-record.h"
#include "model/keep-version.h"
#include "profile/keep-layout.h"

G_BEGIN_DECLS

/**
 * KeepSnapshot:
 *
 * A room at one moment, and the way to read it. While you hold a reference it never
 * changes, so any thread may draw or save it while editing goes on.
 */
typedef struct _KeepSnapshot KeepSnapshot;

/**
 * KeepPlaced:
 * @bounds: the cells of the record and all that is nested in it
 */
typedef struct
{
  KeepRecord *record;
  KeepRect bounds;
} KeepPlaced;

/**
 * KeepSpot:
 * @bounds: as in #KeepPlaced
 *
 * Where a record is, which can be known without reading it.
 */
typedef struct
{
  KeepHandle handle;
  KeepRect bounds;
} KeepSpot;

typedef void (*KeepEditFunc) (gint32 x, gint32 y, KeepTile tile, gpointer user_data);

KEEP_API KeepSnapshot *keep_snapshot_ref (KeepSnapshot *self);
KEEP_API void keep_snapshot_unref (KeepSnapshot *self);

KEEP_API guint64 keep_snapshot_get_revision (KeepSnapshot *self);
KEEP_API KeepProfile *keep_snapshot_get_profile (KeepSnapshot *self);
KEEP_API KeepJson keep_snapshot_get_header (KeepSnapshot *self);
KEEP_API char *keep_snapshot_dup_title (KeepSnapshot *self);
KEEP_API gboolean keep_snapshot_has_our_base (KeepSnapshot *self);
KEEP_API KeepVersion keep_snapshot_get_version (KeepSnapshot *self);
KEEP_API const KeepBase *keep_snapshot_get_base (KeepSnapshot *self);
KEEP_API KeepJson keep_snapshot_get_seed (KeepSnapshot *self);
KEEP_API gboolean keep_snapshot_is_bulk_member (KeepSnapshot *self, KeepJson key, KeepJson value);
KEEP_API char *keep_snapshot_dup_remainder (KeepSnapshot *self, GError **error);

KEEP_API guint64 keep_snapshot_count_records (KeepSnapshot *self, KeepKind kind);
KEEP_API GPtrArray *keep_snapshot_list_records (KeepSnapshot *self, KeepKind kind, GError **error);
KEEP_API KeepRecord *
keep_snapshot_dup_record (KeepSnapshot *self, KeepHandle handle, GError **error);
KEEP_API GArray *
keep_snapshot_find_spots (KeepSnapshot *self, KeepKinds kinds, KeepRect cells, GError **error);
KEEP_API GArray *
keep_snapshot_find_records (KeepSnapshot *self, KeepKinds kinds, KeepRect cells, GError **error);

KEEP_API guint64 keep_snapshot_count_edits (KeepSnapshot *self);
KEEP_API gboolean keep_snapshot_is_pending (KeepSnapshot *self, KeepRect cells);
KEEP_API gboolean keep_snapshot_foreach_edit (KeepSnapshot *self,
                                              KeepLayer layer,
                                              KeepRect cells,
                                              KeepEditFunc func,
                                              gpointer user_data,
                                              GError **error);
KEEP_API gboolean keep_snapshot_read_edits (KeepSnapshot *self,
                                            const KeepGrid *grid,
                                            KeepTile *tiles,
                                            GError **error);
KEEP_API gboolean keep_snapshot_read_base (KeepSnapshot *self,
                                           const KeepGrid *grid,
                                           KeepTile *tiles,
                                           GError **error);
KEEP_API gboolean keep_snapshot_read_tiles (KeepSnapshot *self,
                                            const KeepGrid *grid,
                                            KeepTile *tiles,
                                            GError **error);

KEEP_API gboolean keep_snapshot_find_built (KeepSnapshot *self, KeepRect *bounds, GError **error);
KEEP_API gboolean keep_snapshot_find_home (KeepSnapshot *self, KeepRect *bounds, GError **error);
KEEP_API gboolean keep_snapshot_find_extent (KeepSnapshot *self, KeepRect *bounds, GError **error);
KEEP_API GArray *
keep_snapshot_list_used_tiles (KeepSnapshot *self, KeepLayer layer, GError **error);

KEEP_API GBytes *
keep_snapshot_dup_text (KeepSnapshot *self, KeepProgress *progress, GError **error);
KEEP_API char *keep_snapshot_dup_field (KeepSnapshot *self, KeepHandle handle, const char *pointer);
KEEP_API char *keep_snapshot_dup_record_pointer (KeepSnapshot *self, KeepKind kind, guint index);
KEEP_API char *keep_snapshot_dup_value (KeepSnapshot *self, const char *pointer, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KeepSnapshot, keep_snapshot_unref)

G_END_DECLS
