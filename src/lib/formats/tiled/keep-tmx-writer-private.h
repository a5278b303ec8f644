#pragma once

#include "formats/tiled/keep-tiled-private.h"

char *keep_dup_xml_safe (const char *text);
void keep_tmx_open (GString *out, const char *element, KeepJson json);
void keep_tmx_append (GString *out, const char *element, KeepJson json);
