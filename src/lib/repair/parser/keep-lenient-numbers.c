/* Numbers as a locale prints them: with other signs, decimal commas and thousands separators. */

#include "config.h"

#include "base/keep-error-private.h"
#include "repair/parser/keep-fixups-private.h"
#include "repair/parser/keep-fragment-parser-private.h"
#include "repair/parser/keep-lenient-lexer-private.h"
#include "repair/parser/keep-lenient-numbers-private.h"

/* An edit is never longer than this. */
#define MOST_EDIT_BYTES 96

static const char decimal_comma[] = N_ ("A decimal comma became a point");
static const char thousands[] = N_ ("A thousands separator was removed");
static const char likely_thousands[] =
    N_ ("This comma was taken to mark thousands, but may be a decimal comma");
static const char likely_decimal[] =
    N_ ("This comma was taken as a decimal point, but may have marked thousands");

static gsize
measure_one_of (const char *at, const char *end, const char *const *words)
{
  for (; *words != NULL; words++)
    if (keep_starts_with (at, end, *words))
      return strlen (*words);
  return 0;
}

/* The length of the sign at @at, with any mark of direction before it; else 0. */
static gsize
measure_minus (const char *at, const char *end)
{
  static const char *const marks[] = { "\u200e", "\u061c", NULL };
  static const char *const signs[] = { "-",      "\u2212", "\u2010", "\u2011", "\u2012",
                                       "\u2013", "\u2014", "\uff0d", NULL };
  gsize mark = measure_one_of (at, end, marks);
  gsize sign = measure_one_of (at + mark, end, signs);

  return sign > 0 ? mark + sign : 0;
}

static const char *
skip_digits (const char *at, const char *end)
{
  while (at < end && g_ascii_isdigit (*at))
    at++;
  return at;
}

gboolean
keep_fragment_parser_at_number (const KeepFragmentParser *self)
{
  const char *at = self->at;

  if (!g_ascii_isdigit (*at))
    at += measure_minus (at, self->end);
  return at < self->end && g_ascii_isdigit (*at);
}

/* Whether the list that the cursor is in has three numbers, if its spaces @divide them or not. */
static gboolean
is_in_triple (const KeepFragmentParser *self, const KeepLevel *level, gboolean divide)
{
  guint count = 1;

  if (level->opener == NULL)
    return FALSE;
  for (const char *at = level->opener + 1; at < self->end && at < level->opener + MOST_EDIT_BYTES;
       at++)
    if (keep_is_one_of (*at, "[{\"])"))
      return *at != '[' && count == 3;
    else
      count += *at == ',' || (divide && *at == ' ' && g_ascii_isdigit (at[-1]));
  return FALSE;
}

/* The length of what may be a thousands separator at @at, before exactly three digits; else 0. In a
 * list, a comma or a space more likely divides two numbers. */
static gsize
measure_separator (const KeepFragmentParser *self, const KeepLevel *level, const char *at)
{
  static const char *const separators[] = { ",", ".", " ",      "\u202f", "\u00a0", "\u2009",
                                            "'", "_", "\u2019", "\u066c", NULL };
  gsize length = measure_one_of (at, self->end, separators);

  if (length == 0 || skip_digits (at + length, self->end) != at + length + 3)
    return 0;
  if (level->type == '{' || !keep_is_one_of (*at, ", "))
    return length;
  return at[1] == '0' || (*at == ' ' && is_in_triple (self, level, FALSE));
}

static gboolean
is_called (KeepJson key, const char *const *names)
{
  for (; key.length > 2 && *names != NULL; names++)
    if (key.length == strlen (*names) + 2 &&
        g_ascii_strncasecmp (key.text + 1, *names, key.length - 2) == 0)
      return TRUE;
  return FALSE;
}

static gboolean
must_be_whole (const KeepFragmentParser *self, const KeepLevel *level)
{
  static const char *const anywhere[] = { "seed", "worldSeed", "world_seed", "rv",
                                          "rev",  "terrainRv", NULL };
  static const char *const sides[] = { "w", "h", "width", "height", NULL };

  return is_called (level->open_key, anywhere) ||
         (is_called (level->open_key, sides) &&
          (is_called (level->key, (const char *const[]){ "size", NULL }) ||
           (self->is_root && self->depth == 0)));
}

/* Moves over the groups of thousands that follow the digits from @first, and returns their
 * separator. */
static char
read_groups (KeepFragmentParser *self, const KeepLevel *level, const char *first)
{
  const char *at = self->at;
  gsize length = *first != '0' && at - first <= 3 ? measure_separator (self, level, at) : 0;
  const char *end = at;
  gboolean is_alone;
  gboolean is_doubtful;

  while (length > 0 && measure_separator (self, level, end) == length && *end == *at)
    end += length + 3;
  is_alone = end == at + 4 && !(self->end - end > 1 && *end == (*at == ',' ? '.' : ',') &&
                                g_ascii_isdigit (end[1]) && (*at == ',' || level->type == '{'));
  /* A single group after a point, as in 1.500, is a valid fraction. */
  if (length == 0 || (*at == '.' && is_alone))
    return '\0';
  is_doubtful = *at == ',' && (level->type != '{' || (is_alone && !must_be_whole (self, level)));
  for (; self->at < end; self->at += length + 3)
    keep_fragment_parser_add_fixup (self, (KeepJson){ self->at, length },
                                    is_doubtful ? KEEP_FIXUP_UNCERTAIN : KEEP_FIXUP_SYNTAX,
                                    is_doubtful ? likely_thousands : thousands, "");
  return (char) (is_doubtful && level->type != '{' ? '.' : *at);
}

/* In an object, no member starts with a digit, so "x":1,5 has only one reading. */
static void
read_fraction (KeepFragmentParser *self, const KeepLevel *level, char separator)
{
  const char *at = self->at;

  if (self->end - at < 2 || !g_ascii_isdigit (at[1]) || *at == separator ||
      !(*at == '.' || (*at == ',' && level->type == '{')))
    return;
  if (*at == ',' && keep_starts_with (skip_digits (at + 1, self->end), self->end, ":"))
    return;
  if (*at == ',')
    keep_fragment_parser_add_fixup (self, (KeepJson){ at, 1 }, KEEP_FIXUP_SYNTAX, decimal_comma,
                                    ".");
  self->at = skip_digits (at + 1, self->end);
}

/* Whether a comma and more digits follow a member's number, and are not the next member's name. */
static gboolean
has_more_groups (const KeepFragmentParser *self, const KeepLevel *level)
{
  const char *at;

  if (level->type != '{' || *self->at != ',')
    return FALSE;
  at = keep_skip_white (self->at + 1, self->end);
  at += measure_minus (at, self->end);
  if (at == self->end || !g_ascii_isdigit (*at))
    return FALSE;
  while (at < self->end && (g_ascii_isalnum (*at) || keep_is_one_of (*at, "._-")))
    at++;
  return !keep_starts_with (keep_skip_white (at, self->end), self->end, ":");
}

/* A number is whole only if something follows it: 3 may be the start of 37. */
gboolean
keep_fragment_parser_read_number (KeepFragmentParser *self, const KeepLevel *level)
{
  const char *start = self->at;
  const char *first = start + (g_ascii_isdigit (*start) ? 0 : measure_minus (start, self->end));
  const char *exponent;

  if (first - start > 1)
    keep_fragment_parser_add_fixup (self, keep_span (start, first), KEEP_FIXUP_SYNTAX,
                                    N_ ("A typographic minus became a plain one"), "-");
  self->at = skip_digits (first, self->end);
  if (*first == '0' && self->at - first > 1)
    return keep_fragment_parser_break (self, self->at < self->end ? start : NULL);
  read_fraction (self, level, read_groups (self, level, first));

  exponent = self->at + 1 + (self->end - self->at > 1 && keep_is_one_of (self->at[1], "+-"));
  if (exponent <= self->end && keep_is_one_of (*self->at, "eE") &&
      (exponent == self->end || g_ascii_isdigit (*exponent)))
    self->at = skip_digits (exponent, self->end);
  /* A number whose comma ends the text may have gone on, as in 1,5. That is rare, so it counts as
   * whole. */
  if (self->at == self->end || (self->at + 1 == self->end && *self->at == '.'))
    return keep_fragment_parser_break (self, NULL);
  if (g_ascii_isalpha (*self->at) || keep_is_one_of (*self->at, "._$+") ||
      has_more_groups (self, level))
    return keep_fragment_parser_break (self, start);
  return TRUE;
}

/* Whether the space between two numbers of a list may instead mark thousands. */
gboolean
keep_fragment_parser_may_split_number (const KeepFragmentParser *self,
                                       const KeepLevel *level,
                                       const char *space)
{
  const char *first = space;

  while (first > self->start && g_ascii_isdigit (first[-1]))
    first--;
  return *space == ' ' && self->at == space + 1 && space - first <= 3 && *first != '0' &&
         skip_digits (self->at, self->end) == self->at + 3 && !is_in_triple (self, level, TRUE);
}

/* One locale wrote the whole file. So if it has a certain decimal comma, the ambiguous commas are
 * taken as decimal too. */
void
keep_fixups_follow_locale (GArray *fixups)
{
  gboolean has_decimal_commas = FALSE;

  for (guint i = 0; i < fixups->len; i++)
    has_decimal_commas |= g_array_index (fixups, KeepFixup, i).cause == decimal_comma;
  for (guint i = 0; has_decimal_commas && i < fixups->len; i++)
    {
      KeepFixup *fixup = &g_array_index (fixups, KeepFixup, i);

      /* A comma is not decimal if the number has several, or a point after it. */
      if (fixup->cause != likely_thousands ||
          (i > 0 && fixup[-1].span.text == fixup->span.text - 4) ||
          (i + 1 < fixups->len && fixup[1].span.text == fixup->span.text + 4) ||
          keep_is_one_of (fixup->span.text[4], ".eE"))
        continue;
      fixup->cause = likely_decimal;
      g_free (fixup->replacement);
      fixup->replacement = g_strdup (".");
    }
}
