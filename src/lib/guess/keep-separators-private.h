/* Whether some texts are lists of tiles with separators between them. */

#pragma once

#include "guess/keep-json-index-private.h"

const char *keep_find_separators (const GArray *samples);
