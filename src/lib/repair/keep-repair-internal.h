#pragma once

#include "repair/keep-repair.h"

#define KEEP_N_NOTE_KINDS (KEEP_NOTE_QUESTION + 1)

KeepStore *keep_repair_dup_store (KeepRepair *self);
void keep_repair_claim_id (KeepRepair *self, GHashTable *claims);
const char *keep_note_kind_get_name (KeepNoteKind kind);
const char *keep_note_kind_get_title (KeepNoteKind kind);
KeepRepairChoices keep_repair_choices_copy (const KeepRepairChoices *self);
void keep_repair_choices_clear (KeepRepairChoices *self);
