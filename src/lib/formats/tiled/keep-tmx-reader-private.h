#pragma once

#include "formats/tiled/keep-tiled-private.h"

gboolean keep_tmx_is_element (const char *text);
JsonObject *keep_tmx_read (GBytes *bytes, GPtrArray *cells, GError **error);
