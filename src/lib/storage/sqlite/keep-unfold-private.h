#pragma once

#include "storage/sqlite/keep-database-private.h"

gboolean keep_header_metadata_leaves_bulk_in_header (const KeepHeaderMetadata *metadata,
                                                     const char *header,
                                                     KeepProfile *profile);
KeepSource *keep_source_dup_unfolded (KeepSource *source,
                                      const KeepHeaderMetadata *metadata,
                                      KeepProgress *progress,
                                      GError **error);
