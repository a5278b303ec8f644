/* The part of a rollback that is about values that are neither tiles nor records. */

#pragma once

#include "edit/keep-transaction.h"
#include "journal/keep-verdict-private.h"

GArray *keep_header_entries_new (void);
void keep_header_entries_add (GArray *self, const KeepJournalEntry *entry, KeepMaker maker);
gboolean keep_header_entries_roll_back (const GArray *self,
                                        KeepSnapshot *base,
                                        KeepTransaction *transaction,
                                        GArray *leftovers,
                                        GError **error);
gboolean keep_transaction_spare_used_layers (KeepTransaction *self,
                                             KeepSnapshot *before,
                                             KeepSnapshot *after,
                                             GArray *leftovers,
                                             GError **error);
