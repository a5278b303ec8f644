#include "config.h"

#include "json/keep-delimited-private.h"
#include "json/keep-json-private.h"

KeepDelimited
keep_delimited_iter (KeepJson string, const char *separators)
{
  return (KeepDelimited){ separators, string.text + 1, keep_json_end (string) - 1 };
}

static inline gboolean
is_line_break (const char *at)
{
  return at[0] == '\\' && (at[1] == 'n' || at[1] == 'r');
}

static inline gboolean
is_space (const char *at)
{
  return at[0] == ' ' || (at[0] == '\\' && at[1] == 't');
}

static inline gboolean
is_separator (const KeepDelimited *self, int character)
{
  for (const char *separator = self->separators; *separator != '\0'; separator++)
    if (*separator == character)
      return TRUE;
  return FALSE;
}

/* An escape is passed as a whole, so that its second character is not taken for another's first. */
static inline const char *
advance (const char *at)
{
  return at + (*at == '\\' ? 2 : 1);
}

/* Moves to the next field; FALSE if there is none. */
gboolean
keep_delimited_next (KeepDelimited *self)
{
  const char *at = self->at;

  for (self->starts_line = FALSE; at < self->end && (is_space (at) || is_line_break (at));
       at = advance (at))
    self->starts_line |= is_line_break (at);
  if (at >= self->end)
    return FALSE;

  self->field = (KeepJson){ at, 0 };
  for (; at < self->end && !is_line_break (at) && !is_separator (self, is_space (at) ? ' ' : *at);
       at = advance (at))
    if (!is_space (at))
      self->field.length = advance (at) - self->field.text;
  while (at < self->end && is_space (at))
    at = advance (at);
  self->at = at + (at < self->end && is_separator (self, *at));
  return TRUE;
}

gint64
keep_delimited_count (KeepJson string, const char *separators)
{
  gint64 count = 0;

  for (KeepDelimited iter = keep_delimited_iter (string, separators); keep_delimited_next (&iter);)
    count++;
  return count;
}

/* The field as a value of its own: a number if JSON would read it so, and otherwise a string. */
char *
keep_delimited_dup_json (KeepJson field)
{
  g_autofree char *bare = g_strndup (field.text, field.length);
  KeepJson number;

  if (bare[strspn (bare, G_CSET_DIGITS "-.")] == '\0' && keep_json_parse (bare, -1, &number, NULL))
    return g_steal_pointer (&bare);
  return g_strconcat ("\"", bare, "\"", NULL);
}
