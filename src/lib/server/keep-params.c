/* Reading a call's params. One that is wrong gets a message that names it. */

#include "config.h"

#include "base/keep-error-private.h"
#include "server/keep-rpc-private.h"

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

/* A param that was passed over could be a misspelled `layer` or `room`. Some clients send an empty
 * list for no params. */
gboolean
keep_call_check_params (KeepCall *call, KeepJson params, GError **error)
{
  const KeepMethod *method = call->method;
  KeepJsonType type = keep_json_get_kind (params);

  if (type > KEEP_JSON_NULL && type != KEEP_JSON_OBJECT &&
      !(type == KEEP_JSON_ARRAY && call->params.all->len == 0))
    return keep_fail (error, KEEP_ERROR_INVALID,
                      _ ("“params” must be an object, with each under its name"));
  for (guint i = 0; i < call->params.all->len; i++)
    {
      g_autofree char *name = keep_json_dup_string (keep_entries_get (&call->params, i)->key);

      if (!is_listed (method->params, name))
        return keep_fail (error, KEEP_ERROR_INVALID, _ ("“%s” has no param “%s”; it takes %s"),
                          method->name, name,
                          *method->params != '\0' ? method->params : _ ("none"));
    }
  return TRUE;
}

gboolean
keep_call_is_given (KeepCall *call, const char *name)
{
  return keep_json_get_kind (keep_call_get (call, name)) > KEEP_JSON_NULL;
}

/* Unless @is_needed, @text is NULL where it is absent. */
gboolean
keep_call_read_text (
    KeepCall *call, const char *name, gboolean is_needed, char **text, GError **error)
{
  *text = keep_json_dup_text (keep_call_get (call, name));
  return *text != NULL || (!is_needed && !keep_call_is_given (call, name)) ||
         keep_fail (error, KEEP_ERROR_INVALID, _ ("“%s” must be a text"), name);
}

static gboolean
read_int (KeepCall *call, const char *name, gint64 *number, GError **error)
{
  return keep_json_get_int (keep_call_get (call, name), number) ||
         keep_fail (error, KEEP_ERROR_INVALID, _ ("“%s” must be an integer"), name);
}

gboolean
keep_call_read_switch (KeepCall *call, const char *name, gboolean *is_on, GError **error)
{
  *is_on = keep_json_is_true (keep_call_get (call, name));
  return keep_json_get_kind (keep_call_get (call, name)) == KEEP_JSON_BOOLEAN ||
         keep_fail (error, KEEP_ERROR_INVALID, _ ("“%s” must be true or false"), name);
}

gboolean
keep_call_read_cell (KeepCall *call, KeepRect *cell, GError **error)
{
  *cell = (KeepRect){ .width = 1, .height = 1 };
  return read_int (call, "x", &cell->x, error) && read_int (call, "y", &cell->y, error) &&
         keep_rect_check (*cell, error);
}

gboolean
keep_call_read_chunk (KeepCall *call, KeepChunkKey *key, GError **error)
{
  KeepRect numbers;

  if (!keep_call_read_cell (call, &numbers, error))
    return FALSE;
  *key = (KeepChunkKey){ (gint32) numbers.x, (gint32) numbers.y };
  return TRUE;
}

/* Leaves @cells as they are where it is absent. */
gboolean
keep_call_read_rect (KeepCall *call, KeepRect *cells, GError **error)
{
  return !keep_call_is_given (call, "rect") ||
         keep_json_get_rect (keep_call_get (call, "rect"), cells) ||
         keep_fail (error, KEEP_ERROR_INVALID,
                    _ ("“rect” must be [x, y, width, height], within ±2^30"));
}

gboolean
keep_call_read_kind (KeepCall *call, KeepHostedRoom *room, KeepKind *kind, GError **error)
{
  g_autofree char *name = NULL;

  return keep_call_read_text (call, "kind", TRUE, &name, error) &&
         keep_hosted_room_find_kind (room, name, kind, error);
}

gboolean
keep_call_read_handle (KeepCall *call, KeepHandle *handle, GError **error)
{
  gint64 number = 0;

  keep_json_get_int (keep_call_get (call, "handle"), &number);
  *handle = number;
  return number > 0 ||
         keep_fail (error, KEEP_ERROR_INVALID, _ ("“handle” must be one that the server gave"));
}

char *
keep_call_dup_json (KeepCall *call, const char *name)
{
  return g_strndup (keep_call_get (call, name).text, keep_call_get (call, name).length);
}
