#pragma once

#include "repair/parser/keep-fragment-parser-private.h"

gboolean keep_fragment_parser_at_tuple (const KeepFragmentParser *self);
gboolean keep_fragment_parser_skip_unreadable (KeepFragmentParser *self,
                                               const KeepLevel *level,
                                               const char *start);
