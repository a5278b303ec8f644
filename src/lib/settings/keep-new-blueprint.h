#pragma once

#include "model/keep-figure.h"

gboolean keep_part_holds_goods (const KeepPart *self);
char *keep_part_dup_blueprint (const KeepPart *self,
                               const char *name,
                               gboolean copies_goods,
                               GError **error);
