/* One bracket that is missing from a text, or is too many in it. Where its neighbours show the
 * place, and all is sound with that one change, it is a syntax error like a missing comma. */

#include "config.h"

#include "repair/keep-brackets-private.h"
#include "repair/keep-repair-notes-private.h"
#include "repair/keep-repair-private.h"
#include "json/keep-scanner-private.h"

#define MOST_TRIES 8

typedef struct
{
  char opener;
  gboolean ends_in_object;
  gsize n_scalars;
  gsize n_containers;
  gsize row_length; /* the length of its last item, if that was a list of scalars */
} Open;

typedef struct
{
  const char *at; /* NULL if no place is suspect */
  char bracket;   /* to put there; NUL to remove the one that is there */
  gboolean is_doubtful;
} Change;

static gboolean
is_name (const KeepToken *token, const char *end)
{
  const char *next = keep_skip_white (keep_json_end (token->span), end);

  return *token->span.text == '"' && next < end && *next == ':';
}

/* What is wrong with @token after a comma in @top, if it is the start of an item. @last is the
 * token before that comma. */
static Change
suspect_item (const Open *top, const KeepToken *token, KeepJson last, const char *end)
{
  const char *start = token->span.text;
  gboolean is_container = keep_is_one_of (*start, "[{");

  if (top->opener == '{' && *start == '{')
    return (Change){ keep_json_end (last), '}', top->ends_in_object };
  if (top->opener == '{')
    return (Change){ *start == '[' && *last.text == ']' ? last.text : NULL };
  if (is_name (token, end))
    return (Change){ keep_json_end (last), ']' };
  if (*start == '[' && top->n_containers == 0 && top->n_scalars > 1 && top[-1].opener == '[' &&
      (top[-1].n_containers == 0 || top[-1].row_length == top->n_scalars))
    return (Change){ keep_json_end (last), ']' };
  if (!is_container && top->n_scalars == 0 && top->row_length > 1)
    return (Change){ start, '[' };
  return (Change){ NULL };
}

static void
close_top (Open *top)
{
  top[-1].n_containers++;
  top[-1].row_length = top->opener == '[' && top->n_containers == 0 ? top->n_scalars : 0;
  top[-1].ends_in_object = top->opener == '{';
}

/* The text with the @change; NULL if that is not sound. */
static GBytes *
try_change (KeepJson text, Change change)
{
  GString *changed = g_string_new_len (text.text, (gssize) text.length);
  g_autoptr (GBytes) bytes = NULL;
  KeepJson root;

  if (change.bracket != '\0')
    g_string_insert_c (changed, change.at - text.text, change.bracket);
  else
    g_string_erase (changed, change.at - text.text, 1);
  bytes = g_string_free_to_bytes (changed);
  return keep_json_parse_file (bytes, &root, NULL) ? g_steal_pointer (&bytes) : NULL;
}

static GBytes *
find_change (KeepJson text, Change *change)
{
  Open open[KEEP_JSON_MAX_DEPTH + 1] = { { '\0' } };
  const char *end = keep_json_end (text);
  const char *at = text.text;
  KeepJson last = { "", 0 };
  gboolean follows_comma = FALSE;
  Open *top = open;
  int n_tries = 0;

  for (KeepToken token; n_tries < MOST_TRIES && keep_json_next_token (&at, end, &token);)
    {
      char first = *token.span.text;
      GBytes *changed = NULL;

      if (token.type != KEEP_TOKEN_OTHER || first == ':')
        {
          follows_comma |= token.type == KEEP_TOKEN_COMMA;
          continue;
        }
      *change =
          follows_comma && top > open ? suspect_item (top, &token, last, end) : (Change){ NULL };
      if (keep_is_one_of (first, "]}") && top > open && first != top->opener + 2)
        *change = (Change){ keep_json_end (last), (char) (top->opener + 2),
                            top->opener == '{' && top->ends_in_object };
      n_tries += change->at != NULL;
      changed = change->at != NULL ? try_change (text, *change) : NULL;
      /* The name after a list of records starts either the next member or the next record. */
      if (changed == NULL && change->at != NULL && top->opener == '[' && is_name (&token, end))
        changed = try_change (text, *change = (Change){ token.span.text, '{' });
      if (changed != NULL || top == open + KEEP_JSON_MAX_DEPTH ||
          (keep_is_one_of (first, "]}") && top == open))
        return changed;

      if (keep_is_one_of (first, "[{"))
        *++top = (Open){ first };
      else if (keep_is_one_of (first, "]}"))
        close_top (top--);
      else
        *top = (Open){ top->opener, FALSE, top->n_scalars + 1, top->n_containers };
      last = token.span;
      follows_comma = FALSE;
    }
  return NULL;
}

/* Returns the opening brackets less the closing ones, outside strings; G_MAXINT if a string never
 * ends, or a byte cannot be text. */
static int
count_surplus (KeepJson text)
{
  gboolean is_quoted = FALSE;
  int surplus = 0;

  /* Finding a hole is much quicker than validating the text up to it. */
  if (memchr (text.text, '\0', text.length) != NULL ||
      !g_utf8_validate_len (text.text, text.length, NULL))
    return G_MAXINT;
  for (const char *at = text.text; at < keep_json_end (text); at++)
    if (is_quoted || *at == '"')
      {
        is_quoted ^= *at == '"';
        at += *at == '\\';
      }
    else if (*at == '/' || *at == '\'')
      return G_MAXINT;
    else
      surplus += (*at == '[' || *at == '{') - (*at == ']' || *at == '}');
  return is_quoted ? G_MAXINT : surplus;
}

/* @bytes, with the one bracket fixed up if that is all that is wrong. */
GBytes *
keep_repair_fix_bracket (KeepRepair *self, GBytes *bytes)
{
  KeepJson text = keep_bytes_get_span (bytes);
  Change change;
  GBytes *mended = ABS (count_surplus (text)) == 1 ? find_change (text, &change) : NULL;
  KeepRepairNote *note;

  if (mended == NULL)
    return g_bytes_ref (bytes);
  if (change.bracket == '\0')
    note = keep_repair_add_note (self, KEEP_NOTE_MENDED, _ ("A bracket too many was removed"));
  else if (change.is_doubtful)
    note = keep_repair_add_note (
        self, KEEP_NOTE_QUESTION,
        _ ("A missing “%c” was added here, but may belong after an earlier member"),
        change.bracket);
  else
    note = keep_repair_add_note (self, KEEP_NOTE_MENDED, _ ("A missing “%c” was added"),
                                 change.bracket);
  note->line = 1 + keep_count_lines (text.text, change.at);
  note->start = change.at - text.text;
  note->end = note->start + (change.bracket == '\0');
  return mended;
}
