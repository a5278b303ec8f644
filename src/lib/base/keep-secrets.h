#pragma once

#include <glib.h>

#include "base/keep-api.h"

G_BEGIN_DECLS

#define KEEP_MASK "***"

KEEP_API gboolean keep_is_secret_field (const char *name,
                                        gsize name_length,
                                        const char *json,
                                        gsize json_length);
KEEP_API gboolean keep_text_holds_secret (const char *text, gsize length);
KEEP_API gboolean keep_text_holds_email (const char *text, gsize length);
KEEP_API char *keep_text_dup_masked (const char *text, gssize length);
KEEP_API char *keep_text_dup_redacted (const char *text);
KEEP_API char *keep_name_dup_redacted (const char *name);

G_END_DECLS
