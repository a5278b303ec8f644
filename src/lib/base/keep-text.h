#pragma once

#include <glib.h>

G_BEGIN_DECLS

char *keep_text_dup_printable (const char *text, gssize most);
char *keep_text_dup_command (const char *const *words);
char *keep_text_dup_number (double number);
gboolean keep_color_parse (const char *value, guint32 *rgb);

G_END_DECLS
