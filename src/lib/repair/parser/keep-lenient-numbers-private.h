#pragma once

#include "repair/parser/keep-fragment-parser-private.h"

gboolean keep_fragment_parser_at_number (const KeepFragmentParser *self);
gboolean keep_fragment_parser_read_number (KeepFragmentParser *self, const KeepLevel *level);
gboolean keep_fragment_parser_may_split_number (const KeepFragmentParser *self,
                                                const KeepLevel *level,
                                                const char *space);
void keep_fixups_follow_locale (GArray *fixups);
