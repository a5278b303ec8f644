/* Reading a room's journal, as far as it went when it was opened. Once it is open, any threads may
 * read it at once. */

#pragma once

#include "storage/journal/keep-carried-journal.h"
#include "storage/journal/keep-journal-entry.h"
#include "storage/keep-store.h"

typedef struct _KeepJournal KeepJournal;

KeepJournal *keep_journal_new (const char *path, KeepProfile *profile);
KeepJournal *keep_journal_new_for_room (KeepStore *store, KeepRoom *room);
KeepJournal *keep_journal_ref (KeepJournal *self);
void keep_journal_unref (KeepJournal *self);
gboolean keep_journal_open (KeepJournal *self, KeepProgress *progress, GError **error);

/* What is known once it is open. */
typedef struct
{
  gboolean exists;
  gboolean has_creation; /* it goes back to when the room was made */
  gint64 start;          /* without a journal, when the room was last written */
  gint64 whole_since;    /* from then on no change is missing, as far as the heads tell */
  gint64 end;            /* the time of its last change, or its start */
  guint64 last_seq;
  guint64 size; /* in bytes */
} KeepJournalExtent;

const KeepJournalExtent *keep_journal_get_extent (KeepJournal *self);
KeepSnapshot *keep_journal_get_room (KeepJournal *self);
KeepCarriedJournal *keep_journal_carry (KeepJournal *self);
gboolean keep_journal_read (KeepJournal *self,
                            const KeepJournalFilter *filter,
                            KeepJournalFunc func,
                            gpointer user_data,
                            KeepProgress *progress,
                            GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KeepJournal, keep_journal_unref)
