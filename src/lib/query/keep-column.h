#pragma once

#include "model/keep-part.h"

G_BEGIN_DECLS

KEEP_API char *keep_profile_dup_column_pointer (KeepProfile *self,
                                                KeepKind kind,
                                                KeepJson record,
                                                const char *column);
KEEP_API char *
keep_record_dup_column (const KeepRecord *self, KeepProfile *profile, const char *column);

KEEP_API gboolean keep_profile_parse_kind (KeepProfile *self,
                                           const char *name,
                                           KeepKind *kind,
                                           GError **error);

G_END_DECLS
