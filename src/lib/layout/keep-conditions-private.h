/* A layout's `where`: which cells are of a layer, and which records of a kind. */

#pragma once

#include "profile/keep-layout-private.h"

gboolean keep_condition_holds (const KeepCondition *self, KeepJson value);
const KeepKindLayout *keep_step_find_kind (const KeepStep *self, KeepJson record);
gboolean
keep_kind_layout_meet_conditions (const KeepKindLayout *self, char **record, GError **error);
