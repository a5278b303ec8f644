#pragma once

#include "profile/keep-kind.h"
#include "json/keep-json.h"

G_BEGIN_DECLS

/**
 * KEEP_MAX_RECORD_SIZE:
 *
 * The most bytes that a record may have.
 */
#define KEEP_MAX_RECORD_SIZE ((gsize) 64 << 20)

/**
 * KeepRecord:
 *
 * One entry of a list of records, as its exact text. It never changes: an edit
 * puts another record under the same handle.
 */
typedef struct _KeepRecord KeepRecord;

#define KEEP_TYPE_RECORD (keep_record_get_type ())
KEEP_API GType keep_record_get_type (void);

KEEP_API KeepRecord *keep_record_ref (KeepRecord *self);
KEEP_API void keep_record_unref (KeepRecord *self);
KEEP_API KeepHandle keep_record_get_handle (const KeepRecord *self);
KEEP_API KeepKind keep_record_get_kind (const KeepRecord *self);
KEEP_API KeepJson keep_record_get_json (const KeepRecord *self);
KEEP_API char *keep_record_dup_text (const KeepRecord *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KeepRecord, keep_record_unref)

G_END_DECLS

#ifdef KEEP_COMPILATION
#include "model/keep-record-internal.h"
#endif
