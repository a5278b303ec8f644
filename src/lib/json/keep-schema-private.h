#pragma once

#include "json/keep-json.h"

typedef void (*KeepComplainFunc) (KeepJson place, const char *message, gpointer user_data);

void keep_schema_validate (KeepJson schema,
                           KeepJson value,
                           KeepComplainFunc complain,
                           gpointer user_data);
