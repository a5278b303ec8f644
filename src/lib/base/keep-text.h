#pragma once

#include "base/keep-api.h"

G_BEGIN_DECLS

KEEP_API char *keep_text_dup_printable (const char *text, gssize most);
KEEP_API char *keep_text_dup_command (const char *const *words);
KEEP_API char *keep_text_dup_number (double number);

G_END_DECLS
