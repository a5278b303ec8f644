#include "config.h"

#include "base/keep-error-private.h"
#include "server/keep-call-private.h"

KeepJson
keep_entries_find_name (const KeepEntries *entries, const char *name)
{
  char key[32];

  g_snprintf (key, sizeof key, "\"%s\"", name);
  return keep_entries_find (entries, keep_json_wrap (key));
}

/* One of the call's params. */
KeepJson
keep_call_get (const KeepCall *self, const char *name)
{
  return keep_entries_find_name (&self->params, name);
}

/* Returns TRUE, for a method's handler to return. */
gboolean
keep_call_answer (KeepCall *self, const char *result)
{
  keep_reply_send (self->reply, result, NULL);
  return TRUE;
}

static gboolean
is_listed (const char *list, const char *name)
{
  for (gsize length; *list != '\0'; list += length + strspn (list + length, ", "))
    {
      length = strcspn (list, ",");
      if (strncmp (list, name, length) == 0 && name[length] == '\0')
        return TRUE;
    }
  return FALSE;
}

/* An unknown param is refused, since it could be a misspelled `layer` or `room`. An empty list is
 * allowed, since some clients send that for no params. */
gboolean
keep_call_require_known_params (KeepCall *self, KeepJson params, GError **error)
{
  const KeepMethod *method = self->method;
  KeepJsonType type = keep_json_get_kind (params);

  if (type > KEEP_JSON_NULL && type != KEEP_JSON_OBJECT &&
      !(type == KEEP_JSON_ARRAY && self->params.all->len == 0))
    return keep_fail (error, KEEP_ERROR_INVALID,
                      _ ("“params” must be an object, with each under its name"));
  for (guint i = 0; i < self->params.all->len; i++)
    {
      g_autofree char *name = keep_json_dup_string (keep_entries_get (&self->params, i)->key);

      if (!is_listed (method->params, name))
        return keep_fail (error, KEEP_ERROR_INVALID, _ ("“%s” has no param “%s”; it takes %s"),
                          method->name, name,
                          *method->params != '\0' ? method->params : _ ("none"));
    }
  return TRUE;
}

gboolean
keep_call_is_given (KeepCall *self, const char *name)
{
  return keep_json_get_kind (keep_call_get (self, name)) > KEEP_JSON_NULL;
}

/* Unless the param @is_needed, it may be absent, and @text is then NULL. */
gboolean
keep_call_read_text (
    KeepCall *self, const char *name, gboolean is_needed, char **text, GError **error)
{
  *text = keep_json_dup_text (keep_call_get (self, name));
  return *text != NULL || (!is_needed && !keep_call_is_given (self, name)) ||
         keep_fail (error, KEEP_ERROR_INVALID, _ ("“%s” must be a text"), name);
}

gboolean
keep_call_read_int (KeepCall *self, const char *name, gint64 *number, GError **error)
{
  return keep_json_get_int (keep_call_get (self, name), number) ||
         keep_fail (error, KEEP_ERROR_INVALID, _ ("“%s” must be an integer"), name);
}

gboolean
keep_call_read_switch (KeepCall *self, const char *name, gboolean *is_on, GError **error)
{
  *is_on = keep_json_is_true (keep_call_get (self, name));
  return keep_json_get_kind (keep_call_get (self, name)) == KEEP_JSON_BOOLEAN ||
         keep_fail (error, KEEP_ERROR_INVALID, _ ("“%s” must be true or false"), name);
}

gboolean
keep_call_read_cell (KeepCall *self, KeepRect *cell, GError **error)
{
  *cell = (KeepRect){ .width = 1, .height = 1 };
  return keep_call_read_int (self, "x", &cell->x, error) &&
         keep_call_read_int (self, "y", &cell->y, error) && keep_rect_require_valid (*cell, error);
}

gboolean
keep_call_read_chunk (KeepCall *self, KeepChunkKey *key, GError **error)
{
  KeepRect numbers;

  if (!keep_call_read_cell (self, &numbers, error))
    return FALSE;
  *key = (KeepChunkKey){ (gint32) numbers.x, (gint32) numbers.y };
  return TRUE;
}

/* Without a `rect` in the call, @cells stay as they are. */
gboolean
keep_call_read_rect (KeepCall *self, KeepRect *cells, GError **error)
{
  return !keep_call_is_given (self, "rect") ||
         keep_json_get_rect (keep_call_get (self, "rect"), cells) ||
         keep_fail (error, KEEP_ERROR_INVALID,
                    _ ("“rect” must be [x, y, width, height], within ±2^30"));
}

gboolean
keep_call_read_kind (KeepCall *self, KeepHostedRoom *room, KeepKind *kind, GError **error)
{
  g_autofree char *name = NULL;

  return keep_call_read_text (self, "kind", TRUE, &name, error) &&
         keep_hosted_room_find_kind (room, name, kind, error);
}

gboolean
keep_call_read_handle (KeepCall *self, KeepHandle *handle, GError **error)
{
  gint64 number = 0;

  keep_json_get_int (keep_call_get (self, "handle"), &number);
  *handle = number;
  return number > 0 ||
         keep_fail (error, KEEP_ERROR_INVALID, _ ("“handle” must be one that the server gave"));
}

char *
keep_call_dup_json (KeepCall *self, const char *name)
{
  return g_strndup (keep_call_get (self, name).text, keep_call_get (self, name).length);
}
