#pragma once

#include "model/keep-record.h"
#include "profile/keep-layout.h"

G_BEGIN_DECLS

KEEP_API char *
keep_record_dup_column (const KeepRecord *self, KeepProfile *profile, const char *column);

KEEP_API gboolean keep_profile_parse_kind (KeepProfile *self,
                                           const char *name,
                                           KeepKind *kind,
                                           GError **error);

G_END_DECLS

#ifdef KEEP_COMPILATION
#include "query/keep-column-internal.h"
#endif
