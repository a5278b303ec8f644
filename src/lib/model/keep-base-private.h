#pragma once

#include "model/keep-base.h"

KeepBase *keep_base_new (KeepJson header, KeepProfile *profile);
KeepBase *keep_base_ref (KeepBase *self);
void keep_base_unref (KeepBase *self);
gboolean keep_base_has_layer (const KeepBase *self, KeepLayer layer);
gboolean keep_base_equal (const KeepBase *a, const KeepBase *b);

gboolean keep_read_seed (KeepJson value, guint64 *seed);
gboolean keep_seed_is_rounded (KeepJson value);
gboolean keep_read_frozen_base (KeepJson runs, KeepTile *tiles);
char *keep_seed_to_json (const char *typed);
