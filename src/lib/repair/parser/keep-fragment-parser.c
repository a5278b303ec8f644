/* The fragment parser: items, commas and brackets. */

#include "config.h"

#include "base/keep-error-private.h"
#include "repair/parser/keep-fixups-private.h"
#include "repair/parser/keep-fragment-parser-private.h"
#include "repair/parser/keep-lenient-lexer-private.h"
#include "repair/parser/keep-lenient-numbers-private.h"
#include "repair/parser/keep-unreadable-values-private.h"
#include "json/keep-scanner-private.h"

/* After this many tokens a probe is sure, once it has passed a string and so knows which
 * quotes open. Without any string, it takes many more. */
#define ENOUGH_TOKENS 48
#define ENOUGH_WITHOUT_STRINGS 4096

static gboolean read_items (KeepFragmentParser *self, KeepLevel *level, gboolean follows_item);

static gboolean
count_tokens (KeepFragmentParser *self, gsize count)
{
  self->n_tokens += count;
  if (self->is_probe &&
      self->n_tokens >= (self->n_strings > 0 ? ENOUGH_TOKENS : ENOUGH_WITHOUT_STRINGS))
    self->is_sure = self->is_stopped = TRUE;
  if (!keep_progress_report (self->progress,
                             (double) (self->at - self->start) / (double) (self->end - self->start),
                             NULL))
    self->is_stopped = TRUE;
  return !self->is_stopped;
}

/* The end of three plain numbers in brackets, as nearly every edit is; else NULL. */
static const char *
skip_plain_edit (const char *at, const char *end)
{
  for (int i = 0; i < 3; i++)
    {
      const char *digits = at + 1 + (at + 1 < end && at[1] == '-');

      if (*at != (i == 0 ? '[' : ','))
        return NULL;
      for (at = digits; at < end && *at >= '0' && *at <= '9';)
        at++;
      if (at >= end || at == digits || (*digits == '0' && at - digits > 1))
        return NULL;
    }
  return *at == ']' ? at + 1 : NULL;
}

/* Takes the rest of a run of such edits, with nothing but commas between them. */
static void
read_plain_edits (KeepFragmentParser *self)
{
  for (int n = 0; n < 4096 && self->end - self->at > 1 && *self->at == ','; n++)
    {
      const char *next = skip_plain_edit (self->at + 1, self->end);

      if (next == NULL)
        return;
      self->at = next;
      self->n_tokens += 2;
    }
}

/* Nearly every entry is sound, and the real scanner is much quicker. It is tried only at a list's
 * own level, so that no text is scanned twice at each depth. */
static gboolean
read_sound_entry (KeepFragmentParser *self)
{
  KeepScanner scanner;
  KeepJson value;

  keep_scanner_init (&scanner, self->at, self->end - self->at);
  scanner.depth = self->depth + 1;
  if (!keep_scanner_read_value (&scanner, &value) || scanner.n_comments > 0 ||
      scanner.first_quirk[KEEP_QUIRK_TRAILING_COMMA] != NULL)
    return FALSE;
  self->at = scanner.at;
  return TRUE;
}

static void
fix_tuple (KeepFragmentParser *self, const char *bracket)
{
  if (*bracket == '(' || *bracket == ')')
    keep_fragment_parser_add_fixup (self, (KeepJson){ bracket, 1 }, KEEP_FIXUP_SYNTAX,
                                    N_ ("A round bracket became a square one"),
                                    *bracket == '(' ? "[" : "]");
}

static gboolean
read_value (KeepFragmentParser *self, const KeepLevel *parent)
{
  KeepLevel inner = { *self->at, .opener = self->at, .key = parent->open_key };

  if (keep_fragment_parser_at_number (self))
    return keep_fragment_parser_read_number (self, parent);
  if (keep_fragment_parser_at_string (self))
    return keep_fragment_parser_read_string (self);
  if (keep_fragment_parser_at_tuple (self))
    inner.type = '[';
  if (inner.type != '{' && inner.type != '[')
    return keep_fragment_parser_read_word (self);
  /* JavaScript prints an object so. */
  if (self->depth + 2 >= KEEP_JSON_MAX_DEPTH || keep_starts_with (self->at, self->end, "[object "))
    return keep_fragment_parser_break (self, self->at);
  if (parent->type == '[' && self->depth <= 1 && !self->is_probe && read_sound_entry (self))
    return TRUE;

  fix_tuple (self, self->at);
  self->at++;
  self->depth++;
  if (!read_items (self, &inner, FALSE))
    g_array_append_val (self->opened, inner);
  self->depth--;
  return inner.closer != NULL;
}

/* Whether what follows a value belongs to it, so that it is none: 12:30, "a" + b. */
static gboolean
runs_on (const KeepFragmentParser *self, const KeepLevel *level)
{
  KeepFragmentParser ahead = { .start = self->at, .end = self->end, .at = self->at };

  if ((self->at < self->end && *self->at == ',') || !keep_fragment_parser_skip_space (&ahead))
    return ahead.broken != NULL;
  return !keep_is_one_of (*ahead.at, ",]}[{") && *ahead.at != keep_level_get_closer (level) &&
         !keep_fragment_parser_at_string (&ahead) &&
         (level->type == '{' || !keep_fragment_parser_at_number (&ahead));
}

static gboolean
read_any_value (KeepFragmentParser *self, const KeepLevel *level, KeepItem *item)
{
  const char *start = self->at;
  gboolean is_read = read_value (self, level);

  item->is_list = *start == '[';
  if ((is_read ? !runs_on (self, level) : self->broken == NULL) ||
      !keep_fragment_parser_skip_unreadable (self, level, start))
    return is_read;
  item->is_list = FALSE;
  g_array_set_size (self->opened, 0);
  return TRUE;
}

/* The null takes the place of the @punctuation beside it too, and so lies within its item. */
static void
add_missing_value (KeepFragmentParser *self, const char *punctuation, const char *replacement)
{
  keep_fragment_parser_add_fixup (self, (KeepJson){ punctuation, 1 }, KEEP_FIXUP_UNCERTAIN,
                                  N_ ("A value was left out, and became null"), replacement);
}

/* Reads the name and colon of a member. In a level of unknown type, the first string settles that.
 */
static gboolean
read_key (KeepFragmentParser *self, KeepLevel *level, KeepJson *key, const char **colon)
{
  const char *start = self->at;

  if (level->type == '\0' && keep_fragment_parser_at_string (self))
    {
      KeepFragmentParser ahead = { .start = start, .end = self->end, .at = start, .n_strings = 1 };

      if (keep_fragment_parser_read_string (&ahead) && keep_fragment_parser_skip_space (&ahead) &&
          *ahead.at == ':')
        level->type = '{';
    }
  if (level->type != '{')
    return TRUE;
  if (keep_fragment_parser_at_string (self) ? !keep_fragment_parser_read_string (self)
                                            : !keep_fragment_parser_read_bare_key (self))
    return FALSE;
  *key = keep_span (start, self->at);
  if (!keep_fragment_parser_skip_space (self))
    return FALSE;
  if (*self->at == ':')
    {
      *colon = self->at++;
      return keep_fragment_parser_skip_space (self);
    }
  if (self->is_probe || keep_is_one_of (*self->at, ",}]") || g_ascii_isalpha (*self->at))
    return keep_fragment_parser_break (self, start);
  keep_fragment_parser_add_fixup (self, (KeepJson){ keep_json_end (*key), 0 }, KEEP_FIXUP_SYNTAX,
                                  N_ ("A missing colon was added"), ":");
  return TRUE;
}

static gboolean
read_item (KeepFragmentParser *self, KeepLevel *level, gboolean follows_comma)
{
  const char *start = self->at;
  char type_before = level->type;
  KeepItem item = { KEEP_JSON_NONE };
  const char *colon = NULL;

  if (!read_key (self, level, &item.key, &colon))
    return FALSE;
  /* A first value without a name, in what turns out to be an object, had lost its name. */
  if (level->type != type_before)
    level->whole = KEEP_JSON_NONE;
  if (level->type == '\0' && follows_comma)
    level->type = '[';

  level->open_key = item.key;
  item.value.text = level->open_value = self->at;
  if (colon != NULL && keep_is_one_of (*self->at, ",}") && !self->is_probe &&
      self->at < self->end - self->noise_margin)
    {
      add_missing_value (self, colon, ":null");
      item.value.text = colon;
    }
  else if (!read_any_value (self, level, &item))
    return FALSE;
  item.value.length = self->at - item.value.text;
  /* A name in a list means that a bracket is missing or astray, and what came before is not what it
   * seems. */
  if (level->type == '[' && *start == '"' &&
      keep_starts_with (keep_skip_white (self->at, self->end), self->end, ":"))
    return keep_fragment_parser_break (self, start);

  if (level->type == '[' && *start == '[')
    read_plain_edits (self);
  level->open_key = KEEP_JSON_NONE;
  level->open_value = NULL;
  level->whole = keep_span (level->whole.text ?: level->missing_first ?: start, self->at);
  if (level->members != NULL && item.key.text != NULL)
    g_array_append_val (level->members, item);
  return count_tokens (self, 2);
}

/* Between two numbers in a list, or two containers, a comma has only one place. Elsewhere more may
 * be missing. */
static gboolean
add_missing_comma (KeepFragmentParser *self, const KeepLevel *level, const char *last_end)
{
  gboolean are_containers = keep_is_one_of (last_end[-1], "}]") && last_end[-1] == *self->at + 2;
  gboolean are_numbers = g_ascii_isdigit (last_end[-1]) &&
                         (*self->at == '-' || (self->at > last_end && g_ascii_isdigit (*self->at)));
  gboolean is_clear = level->type == '{' ? keep_fragment_parser_at_string (self)
                                         : are_containers || are_numbers ||
                                               (last_end[-1] == '"' && *self->at == '"');

  if (!is_clear ||
      (self->is_probe && !are_containers && (self->n_strings < 2 || level->type != '{')))
    return keep_fragment_parser_break (self, self->at);
  if (are_numbers && keep_fragment_parser_may_split_number (self, level, last_end))
    keep_fragment_parser_add_fixup (
        self, (KeepJson){ last_end, 1 }, KEEP_FIXUP_UNCERTAIN,
        N_ ("This space was taken for a comma, but may have marked thousands"), ",");
  else
    keep_fragment_parser_add_fixup (self, (KeepJson){ last_end, 0 }, KEEP_FIXUP_SYNTAX,
                                    N_ ("A missing comma was added"), ",");
  return TRUE;
}

/* Between members or records, a comma too many is only that. Among numbers or texts, and anywhere
 * in a grid, it stands for a value that is missing. */
static gboolean
fix_extra_comma (KeepFragmentParser *self, KeepLevel *level)
{
  const char *next = keep_skip_white (self->at + 1, self->end);

  if (self->is_probe || next >= self->end - self->noise_margin || level->type == '\0')
    return keep_fragment_parser_break (self, self->at);
  if (level->type == '{' || (keep_is_one_of (*next, "{[") && !self->has_grids))
    {
      keep_fragment_parser_add_fixup (self, (KeepJson){ self->at, 1 }, KEEP_FIXUP_SYNTAX,
                                      N_ ("A comma too many was removed"), "");
      return TRUE;
    }
  if (*next == ']')
    return keep_fragment_parser_break (self, self->at);
  add_missing_value (self, self->at, "null,");
  level->missing_first = level->missing_first ?: self->at;
  return TRUE;
}

/* Moves over the commas before an item or a closing bracket, and fixes their number. */
static gboolean
read_commas (KeepFragmentParser *self,
             KeepLevel *level,
             gboolean follows_item,
             gboolean *follows_comma)
{
  const char *last_end = self->at;
  const char *comma = NULL;

  for (; keep_fragment_parser_skip_space (self) && *self->at == ','; self->at++)
    if (comma == NULL && follows_item)
      comma = self->at;
    else if (!fix_extra_comma (self, level))
      return FALSE;
  *follows_comma = comma != NULL;
  if (self->is_stopped)
    return FALSE;
  if (*self->at != '}' && *self->at != ']' && *self->at != keep_level_get_closer (level))
    return comma != NULL || !follows_item || add_missing_comma (self, level, last_end);
  if (comma != NULL)
    keep_fragment_parser_add_fixup (self, (KeepJson){ comma, 1 }, KEEP_FIXUP_SYNTAX,
                                    N_ ("A comma too many was removed"), "");
  return TRUE;
}

/* TRUE if the level closes. */
static gboolean
read_items (KeepFragmentParser *self, KeepLevel *level, gboolean follows_item)
{
  gboolean follows_comma = FALSE;

  for (; read_commas (self, level, follows_item, &follows_comma); follows_item = TRUE)
    {
      char opener =
          (char) (*self->at == ')' && keep_level_get_closer (level) == ')' ? '[' : *self->at - 2);

      if (opener != '{' && opener != '[')
        {
          if (!read_item (self, level,
                          follows_comma || (follows_item && level->whole.text != NULL)))
            return FALSE;
          continue;
        }
      if (level->type != '\0' && *self->at != keep_level_get_closer (level))
        return keep_fragment_parser_break (self, self->at);
      if (level->type == '\0' && opener == '{')
        level->whole = KEEP_JSON_NONE;
      level->type = opener;
      fix_tuple (self, self->at);
      level->closer = self->at++;
      count_tokens (self, 1);
      return TRUE;
    }
  return FALSE;
}

static void
clear_level (gpointer data)
{
  g_array_unref (((KeepLevel *) data)->members);
}

/* A fragment may start at an item, at the comma before one, or at a closing bracket. */
void
keep_fragment_parser_parse (KeepFragmentParser *self)
{
  gboolean is_closed = TRUE;

  self->at = self->start;
  self->outer = g_array_new (FALSE, FALSE, sizeof (KeepLevel));
  self->opened = g_array_new (FALSE, FALSE, sizeof (KeepLevel));
  g_array_set_clear_func (self->outer, clear_level);
  while (is_closed)
    {
      gboolean is_first = self->outer->len == 0;
      KeepLevel level = { .members = g_array_new (FALSE, FALSE, sizeof (KeepItem)) };

      if (is_first)
        level.type = self->first_type;
      if (self->outer->len > KEEP_JSON_MAX_DEPTH)
        keep_fragment_parser_break (self, self->at);
      is_closed =
          (is_first || !self->is_root) &&
          read_items (self, &level, !is_first || keep_starts_with (self->at, self->end, ","));
      g_array_append_val (self->outer, level);
    }
}

void
keep_fragment_parser_clear (KeepFragmentParser *self)
{
  g_clear_pointer (&self->outer, g_array_unref);
  g_clear_pointer (&self->opened, g_array_unref);
}
