/* The words in a member's name, be it "tileType", "tile_type" or "TILE-TYPES". */

#pragma once

#include <glib.h>

/* Each @words is lower-case words between spaces. A name may be NULL. */
gboolean keep_name_has_word (const char *name, const char *words);
gboolean keep_name_has_only (const char *name, const char *words);
gboolean keep_name_ends_in (const char *name, const char *words);
gboolean keep_names_share_word (const char *a, const char *b);
