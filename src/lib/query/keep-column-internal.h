#pragma once

#include "model/keep-part.h"
#include "query/keep-column.h"

char *keep_profile_dup_column_pointer (KeepProfile *self,
                                       KeepKind kind,
                                       KeepJson record,
                                       const char *column);
