#include "config.h"

#include "base/keep-error-private.h"
#include "profile/keep-layout-compiler-private.h"
#include "json/keep-json-private.h"

#define MOST_POINTER_DEPTH 32

gboolean
keep_compiler_reject (KeepLayoutCompiler *self, KeepJson place, const char *message)
{
  if (self->fault.text == NULL)
    self->fault = place;
  if (self->error == NULL)
    keep_set_error (&self->error, KEEP_ERROR_PROFILE, "%s", message);
  return FALSE;
}

/* The pointer in the member @name; NULL if that is absent or faulty. */
char *
keep_compiler_dup_pointer (KeepLayoutCompiler *self, KeepJson object, const char *name)
{
  KeepJson value = keep_json_member (object, name);
  g_autofree char *pointer = keep_json_dup_string (value);
  const char *plain = pointer;
  g_autoptr (GError) error = NULL;

  if (pointer == NULL)
    return NULL;
  if (g_str_has_prefix (pointer, KEEP_ROOM_PLACEHOLDER))
    plain += strlen (KEEP_ROOM_PLACEHOLDER);
  if (!keep_json_pointer_require_valid (plain, &error) ||
      keep_json_pointer_depth (plain) > MOST_POINTER_DEPTH)
    {
      keep_compiler_reject (self, value,
                            error != NULL ? error->message : _ ("This pointer is too long"));
      return NULL;
    }
  return g_strconcat (plain != pointer ? self->layout->room_pointer ?: "" : "", plain, NULL);
}

/* The step at the member `at`, from @start or else from the root. */
KeepStep *
keep_compiler_follow_path (KeepLayoutCompiler *self,
                           KeepStep *start,
                           KeepJson object,
                           gboolean to_chunks)
{
  g_autofree char *path = keep_json_dup_string (keep_json_member (object, "at"));
  const char *rest = path;
  g_autoptr (GError) error = NULL;
  KeepStep *step;

  if (path == NULL)
    {
      keep_compiler_reject (self, object, _ ("This needs a path in “at”"));
      return NULL;
    }
  if (start == NULL && g_str_has_prefix (path, KEEP_ROOM_PLACEHOLDER))
    {
      start = keep_step_follow_names (self->layout->root, self->layout->room_pointer ?: "");
      rest += strlen (KEEP_ROOM_PLACEHOLDER);
    }
  step = keep_step_follow (start != NULL ? start : self->layout->root, rest, to_chunks, &error);
  if (step == NULL)
    keep_compiler_reject (self, keep_json_member (object, "at"), error->message);
  return step;
}

/* Leaves @units as they are if the object has no `unitsPerTile`, or 0. */
void
keep_compiler_read_units (KeepLayoutCompiler *self, KeepJson object, double units[2])
{
  KeepJson json = keep_json_member (object, "unitsPerTile");
  gboolean is_pair = keep_json_get_kind (json) == KEEP_JSON_ARRAY;

  if (is_pair && self->layout->origin == KEEP_LAYOUT_BUILT_IN)
    keep_compiler_reject (self, json, _ ("In Tilekeep’s own format, tiles are square"));
  for (int axis = 0; axis < 2 && json.text != NULL; axis++)
    {
      double number = -1;

      keep_json_get_double (is_pair ? keep_json_element (json, axis) : json, &number);
      if (number < 0 || (is_pair && (number == 0 || keep_json_count (json) != 2)))
        keep_compiler_reject (self, json,
                              _ ("“unitsPerTile” must be a positive number, or a pair of them"));
      else if (number > 0)
        units[axis] = number;
    }
}

static void
clear_condition (gpointer data)
{
  g_free (((KeepCondition *) data)->pointer);
  g_free (((KeepCondition *) data)->value);
}

GArray *
keep_compiler_read_conditions (KeepLayoutCompiler *self, KeepJson object)
{
  GArray *conditions = g_array_new (FALSE, FALSE, sizeof (KeepCondition));

  g_array_set_clear_func (conditions, clear_condition);
  for (KeepJsonIter iter = keep_json_iter (keep_json_member (object, "where"));
       keep_json_iter_next (&iter) && iter.key.text != NULL;)
    {
      KeepCondition condition = { keep_json_dup_string (iter.key),
                                  keep_json_is_string (iter.value, KEEP_ROOM_PLACEHOLDER)
                                      ? keep_json_quote (self->layout->room ?: "")
                                      : keep_json_dup_strict (iter.value),
                                  KEEP_MAX_PICKS - 1 - conditions->len,
                                  keep_json_is_string (iter.value, "*") };

      condition.is_number =
          keep_json_get_double (keep_json_wrap (condition.value), &condition.number);
      g_array_append_val (conditions, condition);
      if (condition.pointer[0] != '/' ||
          !keep_json_pointer_require_valid (condition.pointer, NULL) ||
          keep_json_pointer_depth (condition.pointer) > MOST_POINTER_DEPTH || conditions->len > 8)
        {
          keep_compiler_reject (self, iter.key,
                                _ ("“where” takes up to 8 pointers, each with its value"));
          g_array_set_size (conditions, 0);
          break;
        }
    }
  return conditions;
}
