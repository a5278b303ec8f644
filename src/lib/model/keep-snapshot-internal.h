#pragma once

#include "model/keep-snapshot.h"
#include "model/keep-version.h"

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

KeepJson keep_snapshot_get_header (KeepSnapshot *self);
gboolean keep_snapshot_has_our_base (KeepSnapshot *self);
KeepVersion keep_snapshot_get_version (KeepSnapshot *self);
const KeepBase *keep_snapshot_get_base (KeepSnapshot *self);
KeepJson keep_snapshot_get_seed (KeepSnapshot *self);
gboolean keep_snapshot_is_bulk_member (KeepSnapshot *self, KeepJson key, KeepJson value);
char *keep_snapshot_dup_remainder (KeepSnapshot *self, GError **error);

gboolean keep_snapshot_find_whole (KeepSnapshot *self, KeepRect *bounds, GError **error);

/* Returns whether to go on. */
typedef gboolean (*KeepRecordVisitor) (KeepRecord *record, gpointer data);

GPtrArray *keep_snapshot_share_records (KeepSnapshot *self, KeepKind kind, GError **error);
gboolean keep_snapshot_visit_records (KeepSnapshot *self,
                                      KeepKind kind,
                                      guint64 *position,
                                      KeepRecordVisitor visit,
                                      gpointer data,
                                      GError **error);
GArray *
keep_snapshot_find_spots (KeepSnapshot *self, KeepKinds kinds, KeepRect cells, GError **error);
GArray *
keep_snapshot_find_records (KeepSnapshot *self, KeepKinds kinds, KeepRect cells, GError **error);

gboolean keep_snapshot_is_pending (KeepSnapshot *self, KeepRect cells);
gboolean keep_snapshot_foreach_edit (KeepSnapshot *self,
                                     KeepLayer layer,
                                     KeepRect cells,
                                     KeepEditFunc func,
                                     gpointer user_data,
                                     GError **error);
gboolean keep_snapshot_read_edits (KeepSnapshot *self,
                                   const KeepGrid *grid,
                                   KeepTile *tiles,
                                   GError **error);
gboolean
keep_snapshot_read_base (KeepSnapshot *self, const KeepGrid *grid, KeepTile *tiles, GError **error);

GArray *keep_snapshot_list_used_tiles (KeepSnapshot *self, KeepLayer layer, GError **error);
gboolean keep_snapshot_has_many_changed_records (KeepSnapshot *self);
char *keep_snapshot_dup_id (KeepSnapshot *self);
