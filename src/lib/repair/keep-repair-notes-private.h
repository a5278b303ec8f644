#pragma once

#include "repair/keep-repair-private.h"

KeepRepairNote *keep_repair_add_note (KeepRepair *self, KeepNoteKind kind, const char *format, ...)
    G_GNUC_PRINTF (3, 4);
void keep_note_set_choice (KeepRepairNote *self, KeepChoice choice, const char *subject);
void keep_note_set_text (KeepRepairNote *self, KeepJson text, gboolean starts_anywhere);
void keep_note_free (KeepRepairNote *self);
void keep_repair_describe_salvage (KeepRepair *self, KeepSalvage *salvage, const char *origin);
