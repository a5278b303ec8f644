#pragma once

#include "model/keep-snapshot.h"
#include "query/keep-column.h"
#include "query/keep-filter.h"

G_BEGIN_DECLS

/**
 * KeepQuery:
 * @filter: (nullable):
 * @column: (nullable): `title`, `kind`, `x`, `y`, or a field such as `survival.health`; %NULL for
 *   the order of the file
 *
 * Which records a list shows, and in what order.
 */
typedef struct
{
  KeepKinds kinds;
  const KeepFilter *filter;
  const char *column;
  gboolean descending;
} KeepQuery;

KEEP_API GPtrArray *keep_snapshot_query (KeepSnapshot *self,
                                         const KeepQuery *query,
                                         KeepProgress *progress,
                                         GError **error);
KEEP_API KeepRecord *
keep_snapshot_find_named (KeepSnapshot *self, const char *name, GError **error);

G_END_DECLS
