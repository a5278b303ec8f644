/* A journal's entries in words. All of it is translated and printable, with secrets masked. */

#pragma once

#include "profile/keep-profile.h"
#include "storage/journal/keep-journal-entry.h"

/* What changed, in one line without the time and the author; also of a gap. @details is NULL for
 * cells and gaps. @profile names the kinds of records. */
char *keep_journal_entry_describe (const KeepJournalEntry *self,
                                   const KeepJournalDetails *details,
                                   KeepProfile *profile);
char *keep_journal_details_dup_title (const KeepJournalDetails *self, KeepProfile *profile);
char *keep_dup_cells_title (KeepLayer layer, KeepRect cells);
char *keep_author_dup_shown (const char *name);
const char *keep_operation_get_title (KeepOperation operation);
