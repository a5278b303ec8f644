#pragma once

#include "model/keep-snapshot.h"
#include "query/keep-column.h"
#include "query/keep-filter.h"

G_BEGIN_DECLS

KEEP_API KeepRecord *
keep_snapshot_find_named (KeepSnapshot *self, const char *name, GError **error);
KEEP_API GPtrArray *keep_snapshot_query_records (KeepSnapshot *self,
                                                 const char *kind,
                                                 const KeepFilter *filter,
                                                 const char *column,
                                                 gboolean descending,
                                                 KeepProgress *progress,
                                                 GError **error);

G_END_DECLS

#ifdef KEEP_COMPILATION
#include "query/keep-query-internal.h"
#endif
