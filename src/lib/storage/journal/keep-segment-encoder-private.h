/* Packs entries into as many segments as they need. */

#pragma once

#include "storage/journal/keep-segment-private.h"

typedef struct _KeepSegmentEncoder KeepSegmentEncoder;

KeepSegmentEncoder *keep_segment_encoder_new (guint64 first_seq, gint64 at);
KeepSegmentEncoder *keep_segment_encoder_new_empty (gint64 at);
void keep_segment_encoder_free (KeepSegmentEncoder *self);
void keep_segment_encoder_add (KeepSegmentEncoder *self, const KeepJournalEntry *entry);
gboolean keep_segment_encoder_finish (KeepSegmentEncoder *self, guint64 end_seq, GError **error);
guint64 keep_segment_encoder_write (KeepSegmentEncoder *self,
                                    const KeepSegmentHead *model,
                                    GByteArray *out);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KeepSegmentEncoder, keep_segment_encoder_free)
