/* The header names the contents, the contents name the districts and record groups, and those name
 * the chunks and records, each by its checksum. So a row that is missing, changed or outdated is
 * noticed, and a zoomed-out view needs no chunk or record. */

#pragma once

#include "model/keep-chunk-private.h"
#include "profile/keep-kind.h"

/* A district sums up 16 × 16 chunks. */
#define KEEP_DISTRICT_BITS 4
/* The bits of a chunk's number from this one up hold the slot of its layer. */
#define KEEP_SLOT_SHIFT 52
/* A record group sums up this many records at most, of one kind and from one district. */
#define KEEP_RECORD_GROUP_LENGTH 512
#define KEEP_MAX_SUMMARY_SIZE ((gsize) 64 << 20)

typedef struct
{
  gint64 number;
  guint64 checksum;
  KeepRect bounds;
  guint64 count; /* of edits or records */
  GBytes *note;  /* a chunk's sketch, a record's name, or a record group's kind and district */
} KeepRowReference;

/* KeepRowReference, by number. */
typedef GArray KeepSummary;

gint64 keep_chunk_key_to_number (KeepChunkKey key, guint slot);
KeepChunkKey keep_chunk_key_from_number (gint64 number, KeepLayer layer);
KeepSummary *keep_summary_new (void);
const KeepRowReference *keep_summary_find (KeepSummary *self, gint64 number);
void keep_summary_remove (KeepSummary *self, gint64 number);
void keep_summary_put (KeepSummary *self, KeepRowReference reference);
KeepSummary *keep_summary_copy (KeepSummary *self);
gsize keep_summary_get_size (KeepSummary *self);
GBytes *keep_summary_pack (KeepSummary *self);
KeepSummary *keep_summary_unpack (gconstpointer packed, gsize length);

static inline const KeepRowReference *
keep_summary_get (KeepSummary *self, guint index)
{
  return &g_array_index (self, KeepRowReference, index);
}

static inline gint64
keep_chunk_number_get_district (gint64 number)
{
  return number >> 2 * KEEP_DISTRICT_BITS;
}

static inline guint
keep_chunk_number_get_slot (gint64 number)
{
  return (guint64) number >> KEEP_SLOT_SHIFT;
}

static inline guint
keep_district_number_get_slot (gint64 number)
{
  return (guint64) number >> (KEEP_SLOT_SHIFT - 2 * KEEP_DISTRICT_BITS);
}

/* The contents are number 0, districts are positive, and a record group is a negated handle. */
static inline KeepKind
keep_record_group_number_get_kind (gint64 number)
{
  return keep_handle_get_kind (-(guint64) number);
}
