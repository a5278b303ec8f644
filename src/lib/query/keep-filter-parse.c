#include "config.h"

#include "base/keep-error-private.h"
#include "query/keep-filter-private.h"
#include "json/keep-json-private.h"

#define MOST_NESTING 64

typedef struct
{
  const char *at;
  guint depth;
  GError *error;
} Parser;

static KeepFilter *
new_node (KeepFilterTest test)
{
  KeepFilter *self = g_new0 (KeepFilter, 1);

  self->test = test;
  self->children = g_ptr_array_new_with_free_func ((GDestroyNotify) keep_filter_free);
  return self;
}

void
keep_filter_free (KeepFilter *self)
{
  g_ptr_array_unref (self->children);
  g_free (self->subject);
  g_free (self->operand);
  g_free (self);
}

/* Keeps the first complaint, and ends the parse. */
static void
complain (Parser *parser, const char *message)
{
  if (parser->error == NULL && *parser->at == '\0')
    keep_set_error (&parser->error, KEEP_ERROR_INVALID, _ ("%s, at the end of the filter"),
                    message);
  else if (parser->error == NULL)
    keep_set_error (&parser->error, KEEP_ERROR_INVALID, _ ("%s, at “%s” in the filter"), message,
                    parser->at);
  parser->at += strlen (parser->at);
}

static char
peek (Parser *parser)
{
  while (g_ascii_isspace (*parser->at))
    parser->at++;
  return *parser->at;
}

static gboolean
ends_word (char c)
{
  return c == '\0' || g_ascii_isspace (c) || strchr ("()<>=!\"", c) != NULL;
}

static gboolean
accept (Parser *parser, const char *token)
{
  gsize length = strlen (token);

  if (peek (parser) == '\0' || g_ascii_strncasecmp (parser->at, token, length) != 0 ||
      (g_ascii_isalpha (token[0]) && !ends_word (parser->at[length])))
    return FALSE;
  parser->at += length;
  return TRUE;
}

/* A name also ends at a colon; a value, such as a time, may hold one. */
static char *
read_word (Parser *parser, gboolean is_name)
{
  char first = peek (parser);
  const char *start = parser->at;
  const char *closer;

  if (first == '"' || first == '\'')
    {
      closer = strchr (start + 1, first);
      if (closer == NULL)
        complain (parser, _ ("A quote is never closed"));
      else
        parser->at = closer + 1;
      return g_strndup (start + 1, closer != NULL ? closer - start - 1 : 0);
    }

  while (!ends_word (*parser->at) && !(is_name && *parser->at == ':'))
    parser->at++;
  if (parser->at == start)
    complain (parser, _ ("A name or value is missing"));
  return g_strndup (start, parser->at - start);
}

static KeepOrders
read_comparison (Parser *parser)
{
  static const struct
  {
    const char *sign;
    KeepOrders accepted;
  } signs[] = {
    { "!=", KEEP_ORDER_LESS | KEEP_ORDER_GREATER | KEEP_ORDER_UNLIKE },
    { "<=", KEEP_ORDER_LESS | KEEP_ORDER_EQUAL },
    { ">=", KEEP_ORDER_GREATER | KEEP_ORDER_EQUAL },
    { "==", KEEP_ORDER_EQUAL },
    { "=", KEEP_ORDER_EQUAL },
    { ":", KEEP_ORDER_EQUAL },
    { "<", KEEP_ORDER_LESS },
    { ">", KEEP_ORDER_GREATER },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (signs); i++)
    if (accept (parser, signs[i].sign))
      return signs[i].accepted;
  return 0;
}

static void
read_amount (Parser *parser, KeepFilter *node)
{
  KeepJson amount;
  double number;

  node->accepted = read_comparison (parser);
  node->operand = node->accepted != 0 ? read_word (parser, FALSE) : g_strdup ("0");
  if (node->accepted == 0)
    node->accepted = KEEP_ORDER_GREATER;
  if (!keep_json_parse (node->operand, -1, &amount, NULL) ||
      !keep_json_get_double (amount, &number))
    complain (parser, _ ("An item’s amount must be a number"));
}

/* Some names mean more than a field. Such a test's operand becomes its subject. */
static void
specialise (Parser *parser, KeepFilter *node)
{
  static const struct
  {
    const char *name;
    KeepFilterTest test;
  } names[] = {
    { "kind", KEEP_FILTER_KIND },     { "type", KEEP_FILTER_TYPE }, { "has", KEEP_FILTER_HAS },
    { "component", KEEP_FILTER_HAS }, { "item", KEEP_FILTER_ITEM }, { "in", KEEP_FILTER_INSIDE },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    if (g_str_equal (node->subject, names[i].name))
      node->test = names[i].test;
  if (node->test == KEEP_FILTER_FIELD)
    return;

  g_free (node->subject);
  node->subject = g_steal_pointer (&node->operand);
  if (node->test == KEEP_FILTER_ITEM)
    read_amount (parser, node);
  else if (node->test == KEEP_FILTER_KIND && !keep_kind_from_name (node->subject, &node->kind))
    complain (parser, _ ("There is no such kind of record"));
  else if (node->test == KEEP_FILTER_INSIDE && !keep_rect_parse (node->subject, &node->cells, NULL))
    complain (parser, _ ("A rectangle is written as in:X,Y,W,H"));
}

static KeepFilter *
negate (KeepFilter *inner)
{
  KeepFilter *node = new_node (KEEP_FILTER_NOT);

  g_ptr_array_add (node->children, inner);
  return node;
}

static KeepFilter *
read_test (Parser *parser)
{
  KeepFilter *node = new_node (KEEP_FILTER_FIELD);
  gboolean is_unequal;

  node->subject = read_word (parser, TRUE);
  node->accepted = read_comparison (parser);
  if (node->accepted == 0)
    {
      g_autofree char *word = node->subject;

      node->test = KEEP_FILTER_TEXT;
      node->subject = g_utf8_casefold (word, -1);
      return node;
    }

  /* "a != b" is "not a = b", so a record without the field passes. */
  is_unequal = (node->accepted & KEEP_ORDER_UNLIKE) != 0;
  node->operand = read_word (parser, FALSE);
  if (is_unequal)
    node->accepted = KEEP_ORDER_EQUAL;
  if (node->accepted == KEEP_ORDER_EQUAL)
    specialise (parser, node);
  return is_unequal ? negate (node) : node;
}

static KeepFilter *read_alternatives (Parser *parser);

static KeepFilter *
read_term (Parser *parser)
{
  KeepFilter *node;

  if (++parser->depth > MOST_NESTING)
    complain (parser, _ ("The nesting is too deep"));

  if (accept (parser, "not"))
    node = negate (read_term (parser));
  else if (!accept (parser, "("))
    node = read_test (parser);
  else
    {
      node = read_alternatives (parser);
      if (!accept (parser, ")"))
        complain (parser, _ ("A closing bracket is missing"));
    }
  parser->depth--;
  return node;
}

static KeepFilter *
read_alternatives (Parser *parser)
{
  KeepFilter *any = new_node (KEEP_FILTER_ANY);
  KeepFilter *all = NULL;

  do
    {
      if (all == NULL || accept (parser, "or") || accept (parser, "||"))
        {
          all = new_node (KEEP_FILTER_ALL);
          g_ptr_array_add (any->children, all);
        }
      else if (!accept (parser, "and"))
        accept (parser, "&&");
      g_ptr_array_add (all->children, read_term (parser));
    }
  while (peek (parser) != '\0' && peek (parser) != ')');
  return any;
}

/**
 * keep_filter_new:
 * @expression: UTF-8; an empty one matches everything
 *
 * Returns: (transfer full): the filter
 */
KeepFilter *
keep_filter_new (const char *expression, GError **error)
{
  Parser parser = { expression };
  g_autoptr (KeepFilter) self =
      peek (&parser) != '\0' ? read_alternatives (&parser) : new_node (KEEP_FILTER_ALL);

  if (peek (&parser) != '\0')
    complain (&parser, _ ("This bracket closes nothing"));
  if (parser.error == NULL)
    return g_steal_pointer (&self);
  g_propagate_error (error, parser.error);
  return NULL;
}
