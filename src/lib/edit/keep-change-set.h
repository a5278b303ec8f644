#pragma once

#include "model/keep-room.h"

G_BEGIN_DECLS

/**
 * KeepChangeSet:
 *
 * One reversible change to a room: each chunk, record and header that it touched,
 * as it was before and as it is after.
 */
typedef struct _KeepChangeSet KeepChangeSet;

#define KEEP_TYPE_CHANGE_SET (keep_change_set_get_type ())
KEEP_API GType keep_change_set_get_type (void);

KEEP_API void keep_change_set_free (KeepChangeSet *self);
KEEP_API const char *keep_change_set_get_label (const KeepChangeSet *self);
KEEP_API gboolean keep_change_set_is_empty (const KeepChangeSet *self);
KEEP_API guint64 keep_change_set_count_cells (const KeepChangeSet *self);
KEEP_API guint keep_change_set_count_records (const KeepChangeSet *self);
KEEP_API gboolean keep_change_set_undo (const KeepChangeSet *self, KeepRoom *room, GError **error);
KEEP_API gboolean keep_change_set_redo (const KeepChangeSet *self, KeepRoom *room, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KeepChangeSet, keep_change_set_free)

G_END_DECLS

#ifdef KEEP_COMPILATION
#include "edit/keep-change-set-internal.h"
#endif
