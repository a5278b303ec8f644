/* A game may keep the records of one kind in several lists, such as one for each chunk. A record
 * names its home by a pointer, whose indexes may mean another list in another version. */

#pragma once

#include "model/keep-snapshot.h"

typedef struct _KeepHomes KeepHomes;

KeepHomes *keep_homes_new (KeepSnapshot *snapshot, GError **error);
void keep_homes_free (KeepHomes *self);
gboolean keep_homes_check_alike (const KeepHomes *self, const KeepHomes *other, GError **error);
char *keep_homes_dup_moved (const KeepHomes *from, const KeepHomes *to, KeepJson record);
char *keep_homes_dup_strict (KeepHomes *const sides[2], KeepJson record);
gboolean keep_homes_check_record (const KeepHomes *self, const char *record, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KeepHomes, keep_homes_free)
