#pragma once

#include <glib.h>

G_BEGIN_DECLS

#define KEEP_MASK "***"

gboolean
keep_is_secret_field (const char *name, gsize name_length, const char *json, gsize json_length);
gboolean keep_text_holds_secret (const char *text, gsize length);
gboolean keep_text_holds_email (const char *text, gsize length);
char *keep_text_dup_masked (const char *text, gssize length);
char *keep_text_dup_redacted (const char *text);
char *keep_name_dup_redacted (const char *name);

G_END_DECLS
