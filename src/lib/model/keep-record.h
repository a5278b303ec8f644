#pragma once

#include "profile/keep-kind.h"
#include "json/keep-json.h"

G_BEGIN_DECLS

#define KEEP_MAX_RECORD_SIZE ((gsize) 64 << 20)

/**
 * KeepRecord:
 *
 * One entry of a list of records, as its exact text. It never changes: an edit
 * puts another record under the same handle.
 */
typedef struct _KeepRecord KeepRecord;

KEEP_API KeepRecord *keep_record_ref (KeepRecord *self);
KEEP_API void keep_record_unref (KeepRecord *self);
KEEP_API KeepHandle keep_record_get_handle (const KeepRecord *self);
KEEP_API KeepKind keep_record_get_kind (const KeepRecord *self);
KEEP_API KeepJson keep_record_get_json (const KeepRecord *self);

KEEP_API gboolean keep_record_list_find (GPtrArray *records, KeepHandle handle, guint *index);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KeepRecord, keep_record_unref)

G_END_DECLS
