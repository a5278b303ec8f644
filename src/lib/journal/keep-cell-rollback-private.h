/* The part of a rollback that is about cells. It works chunk by chunk. */

#pragma once

#include "edit/keep-transaction.h"
#include "journal/keep-verdict-private.h"

typedef struct _KeepCellRollback KeepCellRollback;

KeepCellRollback *keep_cell_rollback_new (void);
void keep_cell_rollback_free (KeepCellRollback *self);
void keep_cell_rollback_mark (KeepCellRollback *self, const KeepJournalEntry *chosen);
void
keep_cell_rollback_add (KeepCellRollback *self, const KeepJournalEntry *entry, KeepMaker maker);
gboolean keep_cell_rollback_apply (KeepCellRollback *self,
                                   KeepTransaction *transaction,
                                   GArray *leftovers,
                                   KeepProgress *progress,
                                   GError **error);
