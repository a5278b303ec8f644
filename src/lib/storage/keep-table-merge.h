#pragma once

#include "model/keep-snapshot.h"

G_BEGIN_DECLS

/**
 * KeepTableMerge:
 *
 * Merges the tables, indexes, views and triggers that people have added to a database. It is made
 * before the merged room is saved, and applied after that.
 */
typedef struct _KeepTableMerge KeepTableMerge;

KeepTableMerge *
keep_table_merge_new (KeepSnapshot *base, const char *ours, KeepSnapshot *theirs, GError **error);
void keep_table_merge_free (KeepTableMerge *self);
GStrv keep_table_merge_apply (KeepTableMerge *self,
                              const char *path,
                              KeepProfile *profile,
                              GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KeepTableMerge, keep_table_merge_free)

G_END_DECLS
