#pragma once

#include <glib.h>

G_BEGIN_DECLS

GDateTime *keep_time_parse (const char *text);
char *keep_time_format (GDateTime *time);

G_END_DECLS
