/* The fields of a JSON string such as "3, 0, 12", read in place. */

#pragma once

#include "json/keep-json.h"

/* Each character of @separators ends a field, and so does a line break. White space around a field
 * is no part of it. A field is empty only before a separator that is not a space. */
typedef struct
{
  const char *separators;
  const char *at;
  const char *end;
  KeepJson field;       /* as the string spells it, without quotes */
  gboolean starts_line; /* a line break came before it */
} KeepDelimited;

KeepDelimited keep_delimited_iter (KeepJson string, const char *separators);
gboolean keep_delimited_next (KeepDelimited *self);
gint64 keep_delimited_count (KeepJson string, const char *separators);
char *keep_delimited_dup_json (KeepJson field);
