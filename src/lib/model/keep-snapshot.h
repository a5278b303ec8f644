#pragma once

#include "base/keep-progress.h"
#include "model/keep-base.h"
#include "model/keep-record.h"
#include "profile/keep-layout.h"

G_BEGIN_DECLS

/**
 * KeepSnapshot:
 *
 * A room at one moment, and the way to read it. While you hold a reference it never
 * changes, so any thread may draw or save it while editing goes on.
 */
typedef struct _KeepSnapshot KeepSnapshot;

#define KEEP_TYPE_SNAPSHOT (keep_snapshot_get_type ())
KEEP_API GType keep_snapshot_get_type (void);

/**
 * KeepReadMode:
 * @KEEP_READ_TILES: the base with the overlay on it, as a player sees it
 * @KEEP_READ_BASE: only the base
 * @KEEP_READ_EDITS: only the overlay
 *
 * What to read of a tile layer.
 *
 * Since: 0.2
 */
typedef enum
{
  KEEP_READ_TILES,
  KEEP_READ_BASE,
  KEEP_READ_EDITS,
} KeepReadMode;

KEEP_API KeepSnapshot *keep_snapshot_ref (KeepSnapshot *self);
KEEP_API void keep_snapshot_unref (KeepSnapshot *self);

KEEP_API guint64 keep_snapshot_get_revision (KeepSnapshot *self);
KEEP_API KeepProfile *keep_snapshot_get_profile (KeepSnapshot *self);
KEEP_API gboolean keep_snapshot_is_read_only (KeepSnapshot *self);
KEEP_API KeepBaseStatus keep_snapshot_probe_base (KeepSnapshot *self, char **reason);
KEEP_API char *keep_snapshot_dup_title (KeepSnapshot *self);

KEEP_API guint64 keep_snapshot_count_records (KeepSnapshot *self, KeepKind kind);
KEEP_API GPtrArray *keep_snapshot_list_records (KeepSnapshot *self, KeepKind kind, GError **error);
KEEP_API GList *keep_snapshot_dup_records (KeepSnapshot *self, KeepKind kind, GError **error);
KEEP_API KeepRecord *
keep_snapshot_dup_record (KeepSnapshot *self, KeepHandle handle, GError **error);

KEEP_API guint64 keep_snapshot_count_edits (KeepSnapshot *self);
KEEP_API gboolean
keep_snapshot_read_tile (KeepSnapshot *self, gint32 x, gint32 y, KeepTile *tile, GError **error);
KEEP_API gint64 *keep_snapshot_read_rect (KeepSnapshot *self,
                                          KeepLayer layer,
                                          const KeepRect *cells,
                                          KeepReadMode mode,
                                          gsize *n_tiles,
                                          GError **error);
KEEP_API gboolean keep_snapshot_read_tiles (KeepSnapshot *self,
                                            const KeepGrid *grid,
                                            KeepTile *tiles,
                                            GError **error);

KEEP_API gboolean keep_snapshot_find_built (KeepSnapshot *self, KeepRect *bounds, GError **error);
KEEP_API gboolean keep_snapshot_find_home (KeepSnapshot *self, KeepRect *bounds, GError **error);
KEEP_API gboolean keep_snapshot_find_extent (KeepSnapshot *self, KeepRect *bounds, GError **error);

KEEP_API GBytes *
keep_snapshot_dup_text (KeepSnapshot *self, KeepProgress *progress, GError **error);
KEEP_API char *keep_snapshot_dup_field (KeepSnapshot *self, KeepHandle handle, const char *pointer);
KEEP_API char *keep_snapshot_dup_record_pointer (KeepSnapshot *self, KeepKind kind, guint index);
KEEP_API char *keep_snapshot_dup_value (KeepSnapshot *self, const char *pointer, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KeepSnapshot, keep_snapshot_unref)

G_END_DECLS

#ifdef KEEP_COMPILATION
#include "model/keep-snapshot-internal.h"
#endif
