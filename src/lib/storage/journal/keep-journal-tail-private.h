/* The end of a journal, at which saves are added. */

#pragma once

#include "storage/journal/keep-journal-folder-private.h"
#include "storage/journal/keep-segment-encoder-private.h"

typedef struct
{
  KeepFolder *folder;
  KeepSegmentHead last; /* all zeros if there is none */
  gboolean is_new_file; /* the save that was added has begun one */

  /*< private >*/
  KeepJournalFile file;
  guint64 next_seq;
  guint64 end;    /* of the file's last save */
  gboolean grows; /* whether the file takes another */
} KeepJournalTail;

gboolean keep_journal_tail_open (KeepJournalTail *self,
                                 const char *room_path,
                                 const char *room_id,
                                 guint64 version,
                                 GError **error);
void keep_journal_tail_clear (KeepJournalTail *self);
gboolean keep_journal_tail_add (KeepJournalTail *self,
                                KeepSegmentEncoder *encoder,
                                KeepSegmentHead model,
                                int room_fd,
                                GError **error);
void keep_journal_tail_mark (KeepJournalTail *self, guint64 mark);
void keep_journal_tail_take_back (KeepJournalTail *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (KeepJournalTail, keep_journal_tail_clear)
