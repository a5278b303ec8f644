#pragma once

#include "json/keep-json.h"

#define KEEP_JSON_MAX_DEPTH 256

typedef enum
{
  KEEP_JSON_ABSENT,
  KEEP_JSON_NULL,
  KEEP_JSON_BOOLEAN,
  KEEP_JSON_NUMBER,
  KEEP_JSON_STRING,
  KEEP_JSON_ARRAY,
  KEEP_JSON_OBJECT,
} KeepJsonType;

/**
 * KeepJsonIter:
 * @key: the current member's name, with its quotes; absent in an array
 * @value: the current member or element
 * @index: its position, from 0
 */
typedef struct
{
  KeepJson key;
  KeepJson value;
  gssize index;

  /*< private >*/
  KeepJson container;
} KeepJsonIter;

gboolean keep_json_parse (const char *text, gssize length, KeepJson *value, GError **error);
KeepJsonType keep_json_get_kind (KeepJson value);
gboolean keep_json_same_text (KeepJson a, KeepJson b);

KeepJsonIter keep_json_iter (KeepJson container);
gboolean keep_json_iter_next (KeepJsonIter *iter);
gsize keep_json_count (KeepJson container);
KeepJson keep_json_member (KeepJson object, const char *name);
KeepJson keep_json_element (KeepJson array, gsize index);

gboolean keep_json_is_true (KeepJson value);
gboolean keep_json_is_string (KeepJson value, const char *text);
char *keep_json_dup_text (KeepJson value);

char *keep_json_quote (const char *text);
char *keep_json_dup_strict (KeepJson value);
char *keep_json_dup_indented (KeepJson value);

KeepJson keep_json_find_column (KeepJson record, const char *column);
char *keep_json_iter_dup_pointer (const KeepJsonIter *iter, const char *parent);

void keep_json_append (GString *out, const char *pattern, ...);
