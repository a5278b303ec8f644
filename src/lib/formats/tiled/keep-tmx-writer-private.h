#pragma once

#include "formats/tiled/keep-tiled-private.h"

char *keep_dup_xml_safe (const char *text);
gsize keep_tmx_open (GString *out, const char *element, JsonObject *object);
void keep_tmx_write (GString *out, const char *element, JsonObject *object);
