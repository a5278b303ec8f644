/* Writes the overlay sorted by row, then column. Where a line breaks depends only on
 * the cells in it, so painting one tile never moves another to a different line. */

#pragma once

#include "layout/keep-room-text-private.h"

gboolean keep_write_overlay (GString *out,
                             const char *indent,
                             KeepSnapshot *snapshot,
                             KeepLayer layer,
                             KeepProgress *progress,
                             GError **error);
