#pragma once

#include "json/keep-json.h"

gboolean keep_is_common_member (const char *name);
char *keep_dup_stated_type (KeepJson record);
char *keep_dup_first_component (KeepJson entity);
