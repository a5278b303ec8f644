/* A block: entries of one author that lie close together, packed so that they can be read alone. */

#pragma once

#include "storage/journal/keep-journal-entry-private.h"
#include "storage/keep-pack-private.h"

#define KEEP_MOST_BLOCK_ENTRIES 4096

/* What a segment's directory says of a block, from which a reader can tell whether it needs it. */
typedef struct
{
  const char *by;
  KeepOperation operation;
  KeepJournalTypes type;
  const char *layer; /* empty unless the entries are cells */
  KeepRect cells;
  guint n_entries;
  guint32 length; /* as it is stored */
} KeepBlockInfo;

void keep_block_info_pack (const KeepBlockInfo *self, GByteArray *out);
KeepBlockInfo keep_block_info_unpack (KeepUnpacker *in);

/* Seqs are stored as counted from @first_seq, and times are not stored. */
void keep_block_pack (const KeepJournalEntry *const *entries,
                      guint n_entries,
                      guint64 first_seq,
                      GByteArray *out);
gboolean keep_block_unpack (const KeepBlockInfo *info,
                            GBytes *bytes,
                            guint64 first_seq,
                            KeepJournalEntry *entries);
