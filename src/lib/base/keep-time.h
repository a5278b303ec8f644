#pragma once

#include <glib.h>

#include "base/keep-api.h"

G_BEGIN_DECLS

KEEP_API GDateTime *keep_time_parse (const char *text);
KEEP_API char *keep_time_format (GDateTime *time);

G_END_DECLS
