/* Copies sound JSON token by token, so that only the space between tokens changes. */

#include "config.h"

#include "json/keep-json-private.h"

static gboolean
is_line_end (char c)
{
  return c == '\n' || c == '\r';
}

static gboolean
is_word_byte (char c)
{
  return g_ascii_isalnum (c) || c == '.' || c == '-' || c == '+';
}

static KeepTokenType
skip_token (const char **cursor, const char *end)
{
  const char *at = *cursor;
  char first = *at++;
  KeepTokenType type = first == ',' ? KEEP_TOKEN_COMMA : KEEP_TOKEN_OTHER;

  if (first == '"')
    {
      while (*at != '"')
        at += *at == '\\' ? 2 : 1;
      at++;
    }
  else if (first == '/' && *at == '*')
    {
      type = KEEP_TOKEN_BLOCK_COMMENT;
      at = (const char *) memmem (at + 1, end - at - 1, "*/", 2) + 2;
    }
  else if (first == '/')
    {
      type = KEEP_TOKEN_LINE_COMMENT;
      while (at < end && !is_line_end (*at))
        at++;
    }
  else if (is_word_byte (first))
    {
      while (at < end && is_word_byte (*at))
        at++;
    }

  *cursor = at;
  return type;
}

/* Reads the next token of a span that starts and ends between tokens. */
gboolean
keep_json_next_token (const char **at, const char *end, KeepToken *token)
{
  token->starts_line = FALSE;
  for (; *at < end && g_ascii_isspace (**at); (*at)++)
    token->starts_line |= is_line_end (**at);

  token->span.text = *at;
  token->type = *at < end ? skip_token (at, end) : KEEP_TOKEN_END;
  token->span.length = *at - token->span.text;
  return token->type != KEEP_TOKEN_END;
}

gboolean
keep_json_has_comment (const char *at, const char *end)
{
  for (KeepToken token; keep_json_next_token (&at, end, &token);)
    if (keep_token_is_comment (&token))
      return TRUE;
  return FALSE;
}

/* Finds the comma in the gap between two items, or is NULL. */
const char *
keep_json_find_comma (const char *at, const char *end)
{
  for (KeepToken token; keep_json_next_token (&at, end, &token);)
    if (token.type == KEEP_TOKEN_COMMA)
      return token.span.text;
  return NULL;
}

static gboolean
closes_next (const char *at, const char *end)
{
  for (KeepToken token; keep_json_next_token (&at, end, &token);)
    if (!keep_token_is_comment (&token))
      return token.span.text[0] == '}' || token.span.text[0] == ']';
  return FALSE;
}

/* Most records have no space, no slash and no trailing comma anywhere, and can be copied whole. */
static gboolean
is_compact (KeepJson value)
{
  for (const char *at = value.text; at < keep_json_end (value); at++)
    if ((guchar) *at <= ' ' || *at == '/' || (*at == ',' && (at[1] == '}' || at[1] == ']')))
      return FALSE;
  return TRUE;
}

/* Appends @value without space or trailing commas. After a line comment it goes on
 * at @indent; if that is NULL, comments are left out. */
void
keep_json_print (GString *out, KeepJson value, const char *indent)
{
  const char *at = value.text;
  const char *end = keep_json_end (value);

  if (is_compact (value))
    {
      g_string_append_len (out, value.text, (gssize) value.length);
      return;
    }
  for (KeepToken token; keep_json_next_token (&at, end, &token);)
    {
      if (token.type == KEEP_TOKEN_COMMA && closes_next (at, end))
        continue;
      if (keep_token_is_comment (&token) && indent == NULL)
        continue;

      g_string_append_len (out, token.span.text, (gssize) token.span.length);
      if (token.type == KEEP_TOKEN_LINE_COMMENT)
        g_string_append (g_string_append_c (out, '\n'), indent);
    }
}

/**
 * keep_json_dup_strict:
 *
 * Returns: (transfer full) (nullable): @value on one line, as JSON that any parser
 *   accepts, with every number and string spelled as it was
 */
char *
keep_json_dup_strict (KeepJson value)
{
  GString *out;

  if (value.text == NULL)
    return NULL;
  out = g_string_sized_new (value.length);
  keep_json_print (out, value, NULL);
  return g_string_free (out, FALSE);
}

static void
break_line (GString *out, int depth)
{
  g_string_append_printf (out, "\n%*s", 2 * depth, "");
}

/**
 * keep_json_dup_indented:
 *
 * Returns: (transfer full): @value with an item to a line, for people to read and edit.
 *   Spellings and comments stay.
 */
char *
keep_json_dup_indented (KeepJson value)
{
  GString *out = g_string_sized_new (value.length);
  const char *at = value.text;
  gboolean needs_break = FALSE;
  char last = '\0';
  int depth = 0;

  for (KeepToken token; keep_json_next_token (&at, keep_json_end (value), &token);)
    {
      char first = token.span.text[0];
      gboolean closes = first == '}' || first == ']';

      if (token.type == KEEP_TOKEN_COMMA && closes_next (at, keep_json_end (value)))
        continue;
      depth -= closes;
      if (closes ? last != '{' && last != '[' : needs_break)
        break_line (out, depth);
      g_string_append_len (out, token.span.text, (gssize) token.span.length);
      if (first == ':')
        g_string_append_c (out, ' ');
      depth += first == '{' || first == '[';
      needs_break =
          first == '{' || first == '[' || first == ',' || token.type == KEEP_TOKEN_LINE_COMMENT;
      last = first;
    }
  return g_string_free (out, FALSE);
}
