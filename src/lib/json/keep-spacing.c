/* Gives new JSON the white space of the JSON around it. */

#include "config.h"

#include "json/keep-json-private.h"
#include "json/keep-scanner-private.h"
#include "json/keep-splices-private.h"

void
keep_spacing_clear (KeepSpacing *self)
{
  g_free (self->opening);
  g_free (self->separator);
  g_free (self->closing);
  g_free (self->colon);
}

static const char *
get_item_start (const KeepJsonIter *iter)
{
  return iter->key.text != NULL ? iter->key.text : iter->value.text;
}

static char *
dup_gap (const char *from, const char *to, const char *otherwise)
{
  return memchr (from, '/', to - from) == NULL ? g_strndup (from, to - from) : g_strdup (otherwise);
}

/* The last line break outside the comments of a gap, with its indentation; NULL if it has none. */
static char *
dup_line_break (const char *from, const char *to)
{
  KeepJson found = KEEP_JSON_NONE;
  KeepToken token;

  for (const char *at = from; at < to;)
    {
      const char *space = at;

      keep_json_next_token (&at, to, &token);
      for (const char *c = space; c < token.span.text; c++)
        if (*c == '\n')
          {
            found.text = c > space && c[-1] == '\r' ? c - 1 : c;
            found.length = token.span.text - found.text;
          }
    }
  return g_strndup (found.text, found.length);
}

/* A gap with a comment still shows how lines are indented. @comma goes before its line break. */
static char *
dup_gap_before_item (const char *from, const char *to, const char *comma, const char *otherwise)
{
  g_autofree char *line = memchr (from, '/', to - from) != NULL ? dup_line_break (from, to) : NULL;

  return line != NULL ? g_strconcat (comma, line, NULL) : dup_gap (from, to, otherwise);
}

/* The white space for one level deeper than @outer. */
static KeepSpacing
indent (const KeepSpacing *outer)
{
  gboolean has_lines = strchr (outer->opening, '\n') != NULL;
  const char *unit =
      has_lines && g_str_has_prefix (outer->opening, outer->closing) && *outer->closing != '\0'
          ? outer->opening + strlen (outer->closing)
          : "";

  if (!has_lines)
    return (
        KeepSpacing){ g_strdup (outer->opening),
                      g_strdup (strchr (outer->separator, '\n') != NULL ? ", " : outer->separator),
                      g_strdup (outer->opening), g_strdup (outer->colon) };
  return (KeepSpacing){ g_strconcat (outer->opening, unit, NULL),
                        g_strconcat (",", outer->opening, unit, NULL), g_strdup (outer->opening),
                        g_strdup (outer->colon) };
}

static KeepSpacing
new_compact (void)
{
  return (KeepSpacing){ g_strdup (""), g_strdup (","), g_strdup (""), g_strdup (":") };
}

static void
take (char **field, char *value)
{
  g_free (*field);
  *field = value;
}

/* Copies into @self the white space that @container uses. The length of @container may run past its
 * end. */
static void
learn (KeepSpacing *self, KeepJson container)
{
  KeepJsonIter iter = keep_json_iter (container);
  const char *end;
  KeepToken closer;

  if (container.text == NULL || !keep_json_iter_next (&iter))
    return;
  take (&self->opening,
        dup_gap_before_item (container.text + 1, get_item_start (&iter), "", self->opening));
  if (iter.key.text != NULL)
    take (&self->colon, dup_gap (keep_json_end (iter.key), iter.value.text, self->colon));
  if (strchr (self->opening, '\n') != NULL)
    take (&self->separator, g_strconcat (",", self->opening, NULL));
  else if (iter.key.text != NULL || strchr (self->separator, '\n') != NULL)
    take (&self->separator, g_strdup (strchr (self->colon, ' ') != NULL ? ", " : ","));

  for (end = keep_json_end (iter.value); keep_json_iter_next (&iter);
       end = keep_json_end (iter.value))
    {
      if (iter.index == 1)
        take (&self->separator,
              dup_gap_before_item (end, get_item_start (&iter), ",", self->separator));
      /* Spaces that line up one value are no model for others. */
      if (iter.key.text != NULL && strstr (self->colon, "  ") != NULL)
        take (&self->colon, dup_gap (keep_json_end (iter.key), iter.value.text, self->colon));
    }
  for (const char *at = end; keep_json_next_token (&at, keep_json_end (container), &closer) &&
                             closer.type != KEEP_TOKEN_OTHER;)
    end = at;
  take (&self->closing, g_strndup (end, closer.span.text - end));
}

/* The spacing of @container, which lies in one spaced as @outer, or at the root if that is NULL.
 * What it does not show, being empty or short, comes from @model, and else from @outer. */
KeepSpacing
keep_spacing_read (const KeepSpacing *outer, KeepJson model, KeepJson container)
{
  KeepSpacing self = outer != NULL ? indent (outer) : new_compact ();

  learn (&self, model);
  learn (&self, container);
  return self;
}

/* Appends @value, an item of a container spaced as @self, spaced like @model where that has the
 * same parts. A value that has line breaks or comments of its own stays as it is. */
void
keep_spacing_append_item (const KeepSpacing *self, GString *out, KeepJson value, KeepJson model)
{
  g_auto (KeepSpacing) inner = { 0 };
  KeepJsonIter models = keep_json_iter (model);
  KeepJsonIter iter = keep_json_iter (value);

  if (keep_json_get_kind (value) < KEEP_JSON_ARRAY ||
      memchr (value.text, '\n', value.length) != NULL ||
      keep_json_has_comment (value.text, keep_json_end (value)) || !keep_json_iter_next (&iter))
    {
      g_string_append_len (out, value.text, (gssize) value.length);
      return;
    }
  inner = keep_spacing_read (self, model, KEEP_JSON_NONE);
  g_string_append (g_string_append_c (out, *value.text), inner.opening);
  do
    {
      keep_json_iter_next (&models);
      if (iter.index > 0)
        g_string_append (out, inner.separator);
      if (iter.key.text != NULL)
        g_string_append (g_string_append_len (out, iter.key.text, (gssize) iter.key.length),
                         inner.colon);
      keep_spacing_append_item (&inner, out, iter.value, models.value);
    }
  while (keep_json_iter_next (&iter));
  g_string_append_c (g_string_append (out, inner.closing), keep_json_end (value)[-1]);
}

/* Spaces a value like @model, whose place it takes. */
char *
keep_json_dup_spaced_like (const char *value, KeepJson model)
{
  g_auto (KeepSpacing) spacing = new_compact ();
  GString *out = g_string_new (NULL);

  keep_spacing_append_item (&spacing, out, keep_json_wrap (value), model);
  return g_string_free (out, FALSE);
}
