#pragma once

#include "storage/sqlite/keep-row-private.h"

/* The readers give NULL, or FALSE, for a row that makes no sense. */
guint64 keep_profile_hash_placement (KeepProfile *profile, const KeepLegend *legend);
KeepRow *keep_row_new_header (gint64 rev, const char *header, const KeepHeaderMetadata *metadata);
char *keep_row_dup_header (const KeepRow *self, KeepHeaderMetadata *metadata);
KeepRow *keep_row_new_summary (gint64 rev, gint64 number, KeepSummary *summary);
KeepSummary *keep_row_dup_summary (const KeepRow *self);
KeepRow *keep_row_new_chunk (
    gint64 rev, gint64 number, const KeepChunk *chunk, GBytes *packed, KeepRowReference *reference);
KeepChunk *keep_row_dup_chunk (const KeepRow *self);
KeepLayer keep_row_get_layer (const KeepRow *self);
gboolean keep_row_needs_spare (const KeepRow *self);
char *keep_record_dup_group_name (const KeepRecord *record, KeepProfile *profile);
KeepRow *keep_row_new_record (gint64 rev,
                              const KeepRecord *record,
                              KeepProfile *profile,
                              gint64 group,
                              KeepRowReference *reference);
char *keep_row_dup_kind_name (const KeepRow *self);
KeepRecord *keep_row_dup_record (const KeepRow *self);
gint64 keep_row_get_parent (const KeepRow *self);
char *keep_row_reference_describe (const KeepRowReference *self,
                                   KeepRowType type,
                                   const KeepLegend *legend);
