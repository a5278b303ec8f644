/* A game may keep the records of one kind in several lists, such as one for each chunk. A record
 * names its list by a pointer, and an index in that may mean another list in another version of the
 * save. This translates such pointers. */

#pragma once

#include "model/keep-snapshot.h"

typedef struct _KeepListMap KeepListMap;

KeepListMap *keep_list_map_new (KeepSnapshot *snapshot, GError **error);
void keep_list_map_free (KeepListMap *self);
gboolean
keep_list_map_require_alike (const KeepListMap *self, const KeepListMap *other, GError **error);
char *keep_list_map_dup_moved (const KeepListMap *from, const KeepListMap *to, KeepJson record);
char *keep_list_map_dup_strict (KeepListMap *const sides[2], KeepJson record);
gboolean keep_list_map_require_record (const KeepListMap *self, const char *record, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KeepListMap, keep_list_map_free)
