#pragma once

#include "base/keep-rect.h"
#include "json/keep-json.h"

/* Takes @text for JSON without checking it, so it must be text that we made or checked
 * ourselves. */
static inline KeepJson
keep_json_wrap (const char *text)
{
  return (KeepJson){ text, text != NULL ? strlen (text) : 0 };
}

static inline const char *
keep_json_end (KeepJson value)
{
  return value.text != NULL ? value.text + value.length : NULL;
}

/* keep-json-number.c */

typedef enum
{
  KEEP_INTEGER_NONE,
  KEEP_INTEGER_FITS,
  KEEP_INTEGER_TOO_LARGE,
} KeepIntegerFit;

KeepIntegerFit keep_json_get_magnitude (KeepJson value, gboolean *negative, guint64 *magnitude);

char *keep_json_dup_number_like (KeepJson old, double value);
gboolean keep_json_get_rect (KeepJson value, KeepRect *rect);

/* keep-json-string.c */

char *keep_json_dup_key (KeepJson key);

/* keep-json-meaning.c */
typedef struct
{
  GArray *all;
  GHashTable *by_key;
} KeepEntries;

guint64 keep_json_digest_member (KeepJson key, KeepJson value, const char *left_out);
guint64 keep_json_digest (KeepJson value, const char *left_out);
gboolean keep_json_means_same (KeepJson key, KeepJson a, KeepJson b);
KeepEntries keep_entries_read (KeepJson container);
void keep_entries_clear (KeepEntries *self);
KeepJson keep_entries_find (const KeepEntries *self, KeepJson key);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (KeepEntries, keep_entries_clear)

static inline const KeepJsonIter *
keep_entries_get (const KeepEntries *self, guint index)
{
  return &g_array_index (self->all, KeepJsonIter, index);
}

/* Absent past the end. */
static inline KeepJson
keep_entries_get_value (const KeepEntries *self, guint index)
{
  return index < self->all->len ? keep_entries_get (self, index)->value : KEEP_JSON_NONE;
}

/* keep-json-print.c */

typedef enum
{
  KEEP_TOKEN_END,
  KEEP_TOKEN_COMMA,
  KEEP_TOKEN_LINE_COMMENT,
  KEEP_TOKEN_BLOCK_COMMENT,
  KEEP_TOKEN_OTHER,
} KeepTokenType;

typedef struct
{
  KeepTokenType type;
  KeepJson span;
  gboolean starts_line;
} KeepToken;

gboolean keep_json_next_token (const char **at, const char *end, KeepToken *token);
gboolean keep_json_has_comment (const char *at, const char *end);
const char *keep_json_find_comma (const char *at, const char *end);
void keep_json_print (GString *out, KeepJson value, const char *indent);

static inline gboolean
keep_token_is_comment (const KeepToken *token)
{
  return token->type == KEEP_TOKEN_LINE_COMMENT || token->type == KEEP_TOKEN_BLOCK_COMMENT;
}

/* keep-json-pointer.c */

gboolean keep_json_pointer_require_valid (const char *pointer, GError **error);
char *keep_json_pointer_next (const char **pointer);
guint keep_json_pointer_depth (const char *pointer);
gboolean keep_json_parse_index (const char *step, gsize *index);

gboolean keep_json_pointer_matches (const char *pattern, const char *pointer);
GPtrArray *keep_json_expand (KeepJson root, const char *pattern);

char *keep_json_dup_column_pointer (KeepJson record, const char *column);

/* keep-json-splice.c */

char *keep_json_set (KeepJson root, const char *pointer, const char *value, GError **error);
char *
keep_json_set_with_parents (KeepJson root, const char *pointer, const char *value, GError **error);
char *keep_json_remove (KeepJson root, const char *pointer, GError **error);
char *keep_json_remove_hidden (KeepJson root, const char *pointer, GError **error);
char *keep_json_prepend (KeepJson object, const char *name, const char *value);
char *keep_json_replace (KeepJson root, KeepJson old_span, const char *text);

char *keep_json_dup_first_text (KeepJson json, const char *const *pointers);
