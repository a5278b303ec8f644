/* The lenient lexer: strings, words and space as people misspell them, each with the fix-up that
 * makes it JSON. */

#include "config.h"

#include "base/keep-error-private.h"
#include "repair/parser/keep-fixups-private.h"
#include "repair/parser/keep-fragment-parser-private.h"
#include "repair/parser/keep-lenient-lexer-private.h"

#define REPLACEMENT_CHARACTER "\xef\xbf\xbd"

/* @where is NULL if the fragment has merely ended. */
gboolean
keep_fragment_parser_break (KeepFragmentParser *self, const char *where)
{
  if (!self->is_stopped && where != NULL && where < self->end)
    self->broken = where;
  self->is_stopped = TRUE;
  return FALSE;
}

static gboolean
skip_comment (KeepFragmentParser *self)
{
  const char *start = self->at;
  const char *end = start + 2;

  if (start + 1 == self->end)
    return keep_fragment_parser_break (self, NULL);
  /* In a file that is one long line, an accidental // would make all the rest a comment. */
  if (start[1] == '/')
    while (end < self->end && *end != '\n' && *end != '\r')
      end++;
  else
    end = memmem (end, self->end - end, "*/", 2);
  if (end == NULL || end == self->end)
    return keep_fragment_parser_break (self, start);
  self->at = end + (start[1] == '*' ? 2 : 0);
  keep_fragment_parser_add_fixup (self, keep_span (start, self->at), KEEP_FIXUP_COMMENT,
                                  N_ ("A comment, which JSON cannot hold"), " ");
  return TRUE;
}

gboolean
keep_fragment_parser_skip_space (KeepFragmentParser *self)
{
  while (!self->is_stopped && self->at < self->end)
    if (*self->at == ' ' || *self->at == '\n' || *self->at == '\r' || *self->at == '\t')
      self->at++;
    else if (*self->at == '/' && (self->at + 1 == self->end || keep_is_one_of (self->at[1], "/*")))
      skip_comment (self);
    else if (keep_starts_with (self->at, self->end, "\xc2\xa0"))
      {
        keep_fragment_parser_add_fixup (self, (KeepJson){ self->at, 2 }, KEEP_FIXUP_SYNTAX,
                                        N_ ("A no-break space became a plain one"), " ");
        self->at += 2;
      }
    else
      return TRUE;
  return keep_fragment_parser_break (self, NULL);
}

/* The length of the quote at @at, straight, single or curly; else 0. */
static gsize
measure_quote (const char *at, const char *end)
{
  if (*at == '"' || *at == '\'')
    return 1;
  return end - at >= 3 && memcmp (at, "\xe2\x80", 2) == 0 &&
                 keep_is_one_of (at[2], "\x98\x99\x9c\x9d\x9e")
             ? 3
             : 0;
}

gboolean
keep_fragment_parser_at_string (const KeepFragmentParser *self)
{
  return measure_quote (self->at, self->end) > 0 && !(self->is_probe && *self->at == '\'');
}

static gboolean
ends_a_value (const char *after, const char *end)
{
  after = keep_skip_white (after, end);
  return after < end && keep_is_one_of (*after, ",:}]");
}

/* The closing quote; NULL if the line or the fragment ends first. A straight quote closes at the
 * next straight one, unless a curly one before that makes more sense. Any other closes at the first
 * quote that punctuation follows. */
static const char *
find_closing_quote (const KeepFragmentParser *self,
                    const char *at,
                    gboolean is_straight,
                    const char **stop)
{
  const char *curly = NULL;

  for (; at < self->end && *at != '\n' && *at != '\r'; at++)
    if (*at == '\\' && at + 1 < self->end && (at[1] == '"' || at[1] == '\\'))
      at++;
    else if (is_straight && *at == '"')
      return curly == NULL || at + 1 == self->end || ends_a_value (at + 1, self->end) ? at : curly;
    else if ((*at == '"' || *at == '\'' || *at == '\xe2') && measure_quote (at, self->end) > 0 &&
             ends_a_value (at + measure_quote (at, self->end), self->end))
      {
        if (!is_straight)
          return at;
        if (curly == NULL && *at != '\'' && (guchar) at[2] >= 0x9c)
          curly = at;
      }
  *stop = at;
  return at < self->end ? curly : NULL;
}

/* The length of the sound escape at @at; else 0. */
static gsize
measure_escape (const char *at, const char *end)
{
  if (at + 1 < end && keep_is_one_of (at[1], "\"\\/bfnrt"))
    return 2;
  for (int i = 1; i < 6; i++)
    if (at + i >= end || (i == 1 ? at[i] != 'u' : !g_ascii_isxdigit (at[i])))
      return 0;
  return 6;
}

static gboolean
has_unescaped_backslash (const char *at, const char *end)
{
  for (; (at = memchr (at, '\\', end - at)) != NULL; at += measure_escape (at, end))
    if (measure_escape (at, end) == 0)
      return TRUE;
  return FALSE;
}

/* If one backslash of a string is unescaped, they all are taken so: C:\new\old has no line break in
 * it. */
static gsize
fix_backslash (KeepFragmentParser *self, const char *at, const char *end, gboolean is_literal)
{
  gsize length = measure_escape (at, end);

  if (length > 0 && (!is_literal || at[1] == '"' || at[1] == '\\'))
    return length;
  if (length > 0)
    keep_fragment_parser_add_fixup (
        self, (KeepJson){ at, 1 }, KEEP_FIXUP_UNCERTAIN,
        N_ ("This backslash was taken as a real one, like the others in its text, "
            "but may have been an escape"),
        "\\\\");
  else
    keep_fragment_parser_add_fixup (self, (KeepJson){ at, 1 }, KEEP_FIXUP_SYNTAX,
                                    N_ ("A backslash was escaped"), "\\\\");
  return 1;
}

static void
fix_content (KeepFragmentParser *self, const char *at, const char *end)
{
  gboolean is_literal = has_unescaped_backslash (at, end);

  while (at < end)
    if (*at == '\\')
      at += fix_backslash (self, at, end, is_literal);
    else if (*at == '"' || *at == '\t')
      {
        keep_fragment_parser_add_fixup (self, (KeepJson){ at, 1 }, KEEP_FIXUP_SYNTAX,
                                        N_ ("A quote or tab in a text was escaped"),
                                        *at == '"' ? "\\\"" : "\\t");
        at++;
      }
    else if ((guchar) *at >= 0x80 && (gint32) g_utf8_get_char_validated (at, end - at) < 0)
      keep_fragment_parser_add_fixup (self, (KeepJson){ at++, 1 }, KEEP_FIXUP_ENCODING,
                                      N_ ("A byte that is not UTF-8 became U+FFFD"),
                                      REPLACEMENT_CHARACTER);
    else
      at = g_utf8_next_char (at);
}

static void
fix_quote (KeepFragmentParser *self, const char *at)
{
  self->at = at + measure_quote (at, self->end);
  if (*at != '"')
    keep_fragment_parser_add_fixup (self, keep_span (at, self->at), KEEP_FIXUP_SYNTAX,
                                    N_ ("A curly or single quote became a straight double one"),
                                    "\"");
}

gboolean
keep_fragment_parser_read_string (KeepFragmentParser *self)
{
  const char *opening = self->at;
  const char *content = opening + measure_quote (opening, self->end);
  const char *stop = NULL;
  const char *closing = find_closing_quote (self, content, *opening == '"', &stop);

  if (closing == NULL)
    {
      /* What seems to start a text that never ends may be the end of one whose start is lost. */
      gboolean is_suspect = *opening != '"' || (self->n_strings == 0 && self->is_probe &&
                                                ends_a_value (content, self->end));

      return keep_fragment_parser_break (self, stop < self->end || is_suspect ? opening : NULL);
    }
  fix_quote (self, opening);
  if (self->fixups != NULL)
    fix_content (self, content, closing);
  fix_quote (self, closing);
  self->n_strings++;
  return TRUE;
}

static const char *
skip_word (const char *at, const char *end)
{
  while (at < end && (g_ascii_isalnum (*at) || keep_is_one_of (*at, "._$+-")))
    at++;
  return at;
}

/* A name without quotes, as JavaScript's and Python's own literals have it. */
gboolean
keep_fragment_parser_read_bare_key (KeepFragmentParser *self)
{
  const char *end = skip_word (self->at, self->end);
  g_autofree char *quoted = NULL;

  if (self->is_probe || end == self->at || end == self->end || *end != ':' ||
      (self->at > self->start && !keep_is_one_of (self->at[-1], "{, \t\r\n")))
    return keep_fragment_parser_break (self, self->at);
  quoted = g_strdup_printf ("\"%.*s\"", (int) (end - self->at), self->at);
  keep_fragment_parser_add_fixup (self, keep_span (self->at, end), KEEP_FIXUP_SYNTAX,
                                  N_ ("A name was put in quotes"), quoted);
  self->at = end;
  return TRUE;
}

/* True, false and null in any spelling that has one meaning. */
gboolean
keep_fragment_parser_read_word (KeepFragmentParser *self)
{
  static const char *const literals[] = { "true", "false", "null", "none", NULL };
  KeepJson word = keep_span (self->at, skip_word (self->at, self->end));
  g_autofree char *lower = g_ascii_strdown (word.text, (gssize) word.length);
  gboolean is_sound = g_strv_contains (literals, lower) &&
                      memcmp (lower, word.text, word.length) == 0 && !g_str_equal (lower, "none");

  self->at = keep_json_end (word);
  if (is_sound)
    return TRUE;
  if (self->at == self->end || !g_strv_contains (literals, lower))
    return keep_fragment_parser_break (self, self->at < self->end ? word.text : NULL);
  keep_fragment_parser_add_fixup (self, word, KEEP_FIXUP_SYNTAX,
                                  N_ ("A word got its spelling in JSON"),
                                  lower[0] == 'n' ? "null" : lower);
  return TRUE;
}
