#pragma once

#include "repair/parser/keep-fragment-parser-private.h"

/* Each of these returns FALSE once the fragment has ended or broken. */
gboolean keep_fragment_parser_break (KeepFragmentParser *self, const char *where);
gboolean keep_fragment_parser_skip_space (KeepFragmentParser *self);
gboolean keep_fragment_parser_at_string (const KeepFragmentParser *self);
gboolean keep_fragment_parser_read_string (KeepFragmentParser *self);
gboolean keep_fragment_parser_read_bare_key (KeepFragmentParser *self);
gboolean keep_fragment_parser_read_word (KeepFragmentParser *self);
