#pragma once

#include "repair/keep-repair-private.h"

gboolean keep_repair_choose_copy (KeepRepair *self, KeepSnapshot *ours, GError **error);
gboolean keep_repair_migrate_copy (KeepRepair *self,
                                   KeepSnapshot *target,
                                   KeepSnapshot **migrated,
                                   GError **error);
gboolean
keep_repair_settle_version (KeepRepair *self, KeepTransaction *transaction, GError **error);
void keep_repair_note_copy (KeepRepair *self);
void keep_repair_note_taken (KeepRepair *self, const char *pointer);
gboolean keep_repair_offer (KeepRepair *self, const char *list, const char *what);
