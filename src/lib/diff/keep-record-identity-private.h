/* What a record can be recognised by, wherever its layout keeps that. */

#pragma once

#include "model/keep-part.h"

/* What is known of a record that has no id. */
typedef struct
{
  gboolean is_known;
  gboolean is_placed;
  double place[2];
  guint64 type;
  guint64 components;
  guint64 owner;
  gboolean has_type;
} KeepRecordTraits;

guint64 keep_record_digest_id (const KeepRecord *self, KeepProfile *profile);
guint64 keep_record_digest_key (const KeepRecord *self, KeepProfile *profile);
guint64 keep_record_digest_unplaced (const KeepRecord *self, KeepProfile *profile);
gboolean keep_record_is_identified (const KeepRecord *self, KeepProfile *profile);
KeepRecordTraits
keep_record_get_traits (const KeepRecord *self, KeepProfile *profile, GHashTable *items);
guint64 keep_digest_traits (KeepJson value, GHashTable *left_out, gboolean with_numbers);
gboolean
keep_records_differ_despite_id (KeepProfile *profile, KeepKind kind, KeepJson a, KeepJson b);
