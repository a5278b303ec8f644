#pragma once

#include "model/keep-snapshot.h"

G_BEGIN_DECLS

/**
 * KeepFilter:
 *
 * A question about records, such as `owner:p-ana and item:wood > 100`. The language
 * is described in docs/commands.md.
 */
typedef struct _KeepFilter KeepFilter;

#define KEEP_TYPE_FILTER (keep_filter_get_type ())
KEEP_API GType keep_filter_get_type (void);

KEEP_API KeepFilter *keep_filter_new (const char *expression, GError **error);
KEEP_API void keep_filter_free (KeepFilter *self);
KEEP_API gboolean keep_filter_matches (const KeepFilter *self,
                                       const KeepRecord *record,
                                       KeepProfile *profile);
KEEP_API gboolean keep_filter_check_for_change (const KeepFilter *self,
                                                KeepSnapshot *snapshot,
                                                KeepProgress *progress,
                                                GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KeepFilter, keep_filter_free)

G_END_DECLS
