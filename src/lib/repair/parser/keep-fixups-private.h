#pragma once

#include "repair/parser/keep-fragment-parser-private.h"

void keep_fragment_parser_add_fixup (KeepFragmentParser *self,
                                     KeepJson span,
                                     KeepFixupType type,
                                     const char *cause,
                                     const char *replacement);
GArray *keep_fixups_new (void);
void keep_fixups_forget_after (GArray *fixups, const char *at);
void keep_fixups_append_text (GArray *fixups, KeepJson span, GString *out, GArray *applied);
