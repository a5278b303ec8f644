#pragma once

#include "formats/tiled/keep-tiled-private.h"

const KeepTmxForm *keep_tmx_list_forms (void);
KeepJsonType keep_tmx_get_attribute_type (const char *name);
