#pragma once

#include "json/keep-json.h"

/* What is typed into one field of the game's settings. */
typedef enum
{
  KEEP_TYPED_TEXT,
  KEEP_TYPED_WORDS, /* a list of texts, typed with commas between them */
  KEEP_TYPED_NUMBER,
  KEEP_TYPED_WHOLE,
  KEEP_TYPED_COLOR,
  KEEP_TYPED_JSON,
} KeepTyped;

char *keep_typed_dup_text (KeepTyped type, KeepJson value);
gboolean keep_typed_parse (KeepTyped type, const char *text, char **json, GError **error);
