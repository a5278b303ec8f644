/* Text that stands where a value should, as a program printed it: `-nan(ind)`, `<Foo at 0x7f>`,
 * `System.Object[]`. It costs only that value. */

#include "config.h"

#include "base/keep-error-private.h"
#include "repair/parser/keep-fixups-private.h"
#include "repair/parser/keep-fragment-parser-private.h"
#include "repair/parser/keep-lenient-lexer-private.h"
#include "repair/parser/keep-unreadable-values-private.h"

#define MOST_BYTES 1024
#define MOST_NESTING 32

/* Whether a member, or the end of its object, follows a comma. */
static gboolean
precedes_member (const char *comma, const char *end)
{
  KeepFragmentParser ahead = { .start = comma, .end = end, .at = comma + 1, .n_strings = 1 };

  if (!keep_fragment_parser_skip_space (&ahead) || *ahead.at == '}' ||
      keep_fragment_parser_at_string (&ahead))
    return TRUE;
  return keep_fragment_parser_read_bare_key (&ahead) &&
         g_ascii_isalpha (*keep_skip_white (comma + 1, end));
}

/* The closing quote of a text within the value; NULL if it has none, or is a member's name. */
static const char *
skip_quoted (const char *at, const char *end)
{
  const char *closing = memchr (at + 1, *at, end - at - 1);
  const char *next = closing != NULL ? keep_skip_white (closing + 1, end) : end;

  return next < end && *next != ':' && memchr (at, '\n', closing - at) == NULL ? closing : NULL;
}

typedef struct
{
  const char *end; /* NULL if the value has none */
  const char *first_closer;
  gboolean has_commas; /* directly within its first brackets */
} Extent;

/* A value ends at the comma or bracket of its container. Unbalanced brackets or quotes, or a name
 * in it, show that more than a value is damaged. */
static Extent
measure (const KeepFragmentParser *self, const KeepLevel *level, const char *start)
{
  static const char openers[] = "([{<";
  const char *end = start + MIN (self->end - start, MOST_BYTES);
  char closers[MOST_NESTING];
  Extent extent = { NULL };
  int depth = 0;

  for (const char *at = start; at != NULL && at < end; at = at != NULL ? at + 1 : NULL)
    if (depth == 0 && (*at == keep_level_get_closer (level) ||
                       (*at == ',' && (level->type != '{' || precedes_member (at, self->end)))))
      {
        extent.end = at;
        break;
      }
    else if (keep_is_one_of (*at, openers) && depth < MOST_NESTING)
      closers[depth++] = ")]}>"[strchr (openers, *at) - openers];
    else if (depth > 0 && *at == closers[depth - 1])
      extent.first_closer = --depth == 0 && extent.first_closer == NULL ? at : extent.first_closer;
    else if (*at == '"' || (*at == '\'' && (at == start || keep_is_one_of (at[-1], "([{, "))))
      at = skip_quoted (at, end);
    else if (keep_is_one_of (*at, "[]{}") ||
             (*at == '\n' && depth == 0 && !keep_is_one_of (*keep_skip_white (at, end - 1), ",]}")))
      break;
    else
      extent.has_commas |= *at == ',' && depth == 1 && extent.first_closer == NULL;
  return extent;
}

/* Python writes (1, 2) for a list. Brackets without a comma hold something else. */
gboolean
keep_fragment_parser_at_tuple (const KeepFragmentParser *self)
{
  const char *next = keep_skip_white (self->at + 1, self->end);
  Extent extent;

  if (*self->at != '(' || next == self->end)
    return FALSE;
  if (keep_is_one_of (*next, "([{)"))
    return *next != '(' || memchr (next, ',', MIN (self->end - next, MOST_BYTES)) != NULL;
  extent = measure (self, &(KeepLevel){ '[' }, self->at);
  return extent.has_commas;
}

/* Whether a list's item may be several, whose commas or brackets are lost. */
static gboolean
may_be_several (const KeepFragmentParser *self, KeepJson text)
{
  gboolean is_numeric = TRUE;

  /* In a grid, 3x4 may be two cells, and taking it for one would shift the rest. */
  if (self->has_grids && text.length > 0 &&
      (memchr (text.text, '"', text.length) != NULL || g_ascii_isdigit (keep_json_end (text)[-1]) ||
       (g_ascii_isdigit (*text.text) && memmem (text.text, text.length, ".#", 2) == NULL)))
    return TRUE;
  for (const char *at = text.text; at < keep_json_end (text); at++)
    {
      if (at > text.text && keep_is_one_of (at[-1], "]}") && !keep_is_one_of (*at, ")>]}"))
        return TRUE;
      is_numeric &= keep_is_one_of (*at, "0123456789-[], \r\n\t");
    }
  return is_numeric && memchr (text.text, ',', text.length) != NULL;
}

/* The comma after a member's text that its line ends without closing; else NULL. */
static const char *
find_unclosed_end (const KeepFragmentParser *self, const KeepLevel *level, const char *start)
{
  const char *line_end = memchr (start, '\n', MIN (self->end - start, MOST_BYTES));
  const char *comma = line_end != NULL ? memrchr (start, ',', line_end - start) : NULL;

  if (level->type != '{' || *start != '"' || comma == NULL ||
      memchr (start + 1, '"', line_end - start) != NULL)
    return NULL;
  return keep_skip_white (comma + 1, line_end) == line_end && precedes_member (comma, self->end)
             ? comma
             : NULL;
}

/* Takes what begins at @start for one value, which becomes null. */
gboolean
keep_fragment_parser_skip_unreadable (KeepFragmentParser *self,
                                      const KeepLevel *level,
                                      const char *start)
{
  const char *end = level->type != '\0'
                        ? measure (self, level, start).end ?: find_unclosed_end (self, level, start)
                        : NULL;

  /* Beside noise, unreadable text is taken for more noise. A damaged list is not replaced, since it
   * still has whole items. */
  if (end == NULL || end > self->end - self->noise_margin ||
      (!self->is_root && self->n_strings < 2 && (self->is_probe || self->n_tokens < 8)) ||
      (self->is_probe && level->type != '{') ||
      (*start == '[' && memchr (start, ',', end - start) != NULL) ||
      (level->type == '[' && may_be_several (self, keep_span (start, end))))
    return FALSE;
  while (end > start && g_ascii_isspace (end[-1]))
    end--;
  if (end == start || *start == ':' || !g_utf8_validate_len (start, end - start, NULL))
    return FALSE;
  if (self->fixups != NULL)
    keep_fixups_forget_after (self->fixups, start);
  keep_fragment_parser_add_fixup (self, keep_span (start, end), KEEP_FIXUP_UNCERTAIN,
                                  N_ ("This is no value in JSON, and became null"), "null");
  self->at = end;
  self->broken = NULL;
  self->is_stopped = FALSE;
  return TRUE;
}
