#pragma once

#include "edit/keep-change-set.h"

gsize keep_change_set_get_size (const KeepChangeSet *self);

KeepChangeSet *keep_snapshot_dup_unsaved (KeepSnapshot *self);
char *keep_change_set_dup_text (const KeepChangeSet *self);
KeepChangeSet *keep_change_set_parse (KeepJson json, GError **error);
