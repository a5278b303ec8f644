#pragma once

#include "widgets/keep-editor.h"

#define KEEP_TYPE_REPAIR_VIEW (keep_repair_view_get_type ())
G_DECLARE_FINAL_TYPE (KeepRepairView, keep_repair_view, KEEP, REPAIR_VIEW, AdwBin)

void keep_repair_view_show (KeepRepairView *self, KeepRepair *repair);
KeepRepair *keep_repair_view_get_repair (KeepRepairView *self);
KeepRepairChoices keep_repair_view_copy_choices (KeepRepairView *self);
gboolean keep_repair_view_is_pending (KeepRepairView *self);
void keep_repair_view_forget_backup (KeepRepairView *self);
