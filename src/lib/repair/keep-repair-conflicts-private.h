#pragma once

#include "repair/keep-repair-private.h"

GBytes *keep_take_conflict_side (GBytes *text, gboolean theirs);
gboolean
keep_repair_select_second_document (KeepRepair *self, KeepSalvage *salvage, gboolean is_reported);
void keep_remove_blanked_lines (GString *text);
gboolean keep_repair_join_sides (KeepRepair *self,
                                 KeepTransaction *transaction,
                                 KeepSnapshot *theirs,
                                 GError **error);
