/* A journal's files are series of segments. A segment has the entries of one save, or of many that
 * were merged. It is a head and then sections: the times, the directory, and the blocks. */

#pragma once

#include "storage/journal/keep-block-private.h"

#define KEEP_SEGMENT_MAGIC "\x89TKJ"
#define KEEP_MOST_HEAD_BYTES 256
#define KEEP_MOST_SEGMENT_ENTRIES (1 << 18)
#define KEEP_MOST_SECTION_BYTES ((gsize) 512 << 20)
/* Where in a segment its mark is, which no checksum covers. */
#define KEEP_MARK_OFFSET 4
/* Says that a save has happened, and is no file's mark in particular. */
#define KEEP_SAVED_MARK 1
#define KEEP_NO_TIME KEEP_MOST_JOURNAL_TIME

/* Journals store these numbers. */
typedef enum
{
  KEEP_SEGMENT_CONTINUES = 1 << 0, /* it has the same save as the one before */
  KEEP_SEGMENT_CREATES = 1 << 1,   /* the room began with it, so earlier ones are another room's */
} KeepSegmentFlags;

typedef struct
{
  /* 0 until the room has been saved too. Then it is a hash of the file's size and time. */
  guint64 mark;
  KeepSegmentFlags flags;
  guint64 first_seq;
  guint64 end_seq;
  guint64 n_entries;
  guint64 versions[2]; /* of the room's file, by side */
  gint64 since;        /* from when the room is known to have been as it was before */
  gint64 earliest;     /* of its entries' times */
  gint64 latest;
  gint64 earliest_minor; /* or KEEP_NO_TIME */
  gint64 thinned_until;  /* the latest time of an entry that was purged from it, or 0 */
  guint32 times_length;
  guint32 directory_length;
  guint32 body_length; /* of all sections */
} KeepSegmentHead;

void keep_segment_head_pack (const KeepSegmentHead *self, GByteArray *out);
gsize keep_segment_head_unpack (KeepSegmentHead *self, const guint8 *data, gsize length);
guint32 keep_section_pack (const GByteArray *plain, GByteArray *out);
GBytes *keep_section_unpack (const guint8 *data, gsize length);
