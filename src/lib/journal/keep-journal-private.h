#pragma once

#include "journal/keep-journal.h"
#include "storage/journal/keep-journal-folder-private.h"

struct _KeepJournal
{
  char *path;
  char *room_id; /* of a file with many */
  KeepProfile *profile;
  gboolean needs_room;
  KeepStore *store;   /* if the room was loaded here */
  KeepSnapshot *room; /* as it is stored at the journal's end; may be NULL */
  guint64 version;    /* of that */

  KeepJournalExtent extent;
  guint64 first_seq;
  /* What is missing before the first segment, and after the last. The type is 0 where nothing is.
   */
  KeepJournalEntry gaps[2];
};

/* The segments as they are now. No purge changes their files until it is cleared. */
typedef struct
{
  KeepFolder *folder; /* NULL if there is no journal */
  GArray *segments;
  gboolean is_damaged[2];
} KeepJournalListing;

gboolean keep_journal_list (KeepJournal *self, KeepJournalListing *listing, GError **error);
void keep_journal_listing_clear (KeepJournalListing *self);
KeepJournalEntry keep_journal_gap (guint64 seq, gint64 since, gint64 until, gboolean is_damage);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (KeepJournalListing, keep_journal_listing_clear)
