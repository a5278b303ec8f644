#pragma once

#include "edit/keep-selection.h"
#include "profile/keep-blueprint.h"

G_BEGIN_DECLS

/* A room's records by their ids. It never changes, and may be asked about a later snapshot: it then
 * lacks new records, but gives no wrong one. */
typedef struct _KeepIdIndex KeepIdIndex;

KeepIdIndex *keep_id_index_new (KeepSnapshot *snapshot, KeepProgress *progress, GError **error);
KeepIdIndex *keep_id_index_ref (KeepIdIndex *self);
void keep_id_index_unref (KeepIdIndex *self);
gboolean keep_id_index_equal (const KeepIdIndex *self, const KeepIdIndex *other);
const KeepPartRef *keep_id_index_locate (KeepIdIndex *self, const char *id, const char *blueprint);
const KeepPartRef *keep_id_index_find (
    KeepIdIndex *self, KeepSnapshot *snapshot, const char *id, const char *blueprint, char **title);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KeepIdIndex, keep_id_index_unref)

G_END_DECLS
