#pragma once

#include <json-glib/json-glib.h>

#include "base/keep-api.h"

G_BEGIN_DECLS

#define KEEP_JSON_MAX_DEPTH 256

/**
 * KeepJson: (skip)
 * @text: the value's first byte, or %NULL where there is no value
 * @length: its length in bytes
 *
 * One JSON value, as a stretch of text that someone else owns. The text is known
 * to be sound, but may hold comments and trailing commas. Every function accepts
 * an absent value, so look-ups can be chained.
 */
typedef struct
{
  const char *text;
  gsize length;
} KeepJson;

#define KEEP_JSON_NONE ((KeepJson){ NULL, 0 })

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
 * KeepJsonIter: (skip)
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

KEEP_API gboolean keep_json_parse (const char *text,
                                   gssize length,
                                   KeepJson *value,
                                   GError **error);
KEEP_API KeepJsonType keep_json_get_kind (KeepJson value);
KEEP_API gboolean keep_json_same_text (KeepJson a, KeepJson b);

KEEP_API KeepJsonIter keep_json_iter (KeepJson container);
KEEP_API gboolean keep_json_iter_next (KeepJsonIter *iter);
KEEP_API gsize keep_json_count (KeepJson container);
KEEP_API KeepJson keep_json_member (KeepJson object, const char *name);
KEEP_API KeepJson keep_json_element (KeepJson array, gsize index);

KEEP_API gboolean keep_json_get_int (KeepJson value, gint64 *number);
KEEP_API gboolean keep_json_get_double (KeepJson value, double *number);
KEEP_API gboolean keep_json_is_true (KeepJson value);
KEEP_API gboolean keep_json_is_string (KeepJson value, const char *text);
KEEP_API char *keep_json_dup_string (KeepJson value);
KEEP_API char *keep_json_dup_text (KeepJson value);

KEEP_API char *keep_json_quote (const char *text);
KEEP_API char *keep_json_dup_strict (KeepJson value);
KEEP_API char *keep_json_dup_indented (KeepJson value);
KEEP_API JsonNode *keep_json_dup_node (KeepJson value);

KEEP_API KeepJson keep_json_lookup (KeepJson root, const char *pointer);
KEEP_API KeepJson keep_json_find_column (KeepJson record, const char *column);
KEEP_API char *keep_json_iter_dup_pointer (const KeepJsonIter *iter, const char *parent);
KEEP_API char *keep_json_pointer_append (const char *pointer, const char *name);

KEEP_API void keep_json_append (GString *out, const char *pattern, ...);
KEEP_API char *keep_json_format (const char *pattern, ...);

G_END_DECLS
