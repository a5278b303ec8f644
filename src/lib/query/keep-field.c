/* Any JSON as the lines of a form, and what people type there as JSON. */

#include "config.h"

#include "base/keep-error-private.h"
#include "base/keep-text.h"
#include "profile/keep-profile-private.h"
#include "query/keep-field.h"
#include "json/keep-json-private.h"

#define MOST_LABEL_CHARACTERS 80

static void
clear_field (gpointer data)
{
  KeepField *field = data;

  g_free (field->pointer);
  g_free (field->label);
}

/* A game's header has an empty value where the file has cells or records. Editing that would
 * replace them all. */
static gboolean
is_hollow (const KeepStep *step, const char *pointer, KeepJson value)
{
  g_autofree char *name = *pointer != '\0' ? keep_json_pointer_next (&pointer) : NULL;

  if (name == NULL)
    return step->kinds->len > 0 || (step->has_many && keep_json_count (value) == 0);
  for (guint i = 0; i < step->children->len; i++)
    {
      const KeepStep *child = step->children->pdata[i];

      if (child->type == KEEP_STEP_NAME && g_str_equal (child->text, name))
        return is_hollow (child, pointer, value);
    }
  return FALSE;
}

static gboolean
is_bulk (KeepSnapshot *room, const KeepField *parent, const KeepJsonIter *iter, const char *pointer)
{
  KeepProfile *profile = keep_snapshot_get_profile (room);

  if (keep_profile_has_games_layout (profile))
    return is_hollow (profile->layout->root, pointer, iter->value);
  return *parent->pointer == '\0' && keep_snapshot_is_bulk_member (room, iter->key, iter->value);
}

/* Returns FALSE once there is no room for more. */
static gboolean
add_fields (GArray *fields, const KeepField *parent, KeepSnapshot *room, guint most)
{
  for (KeepJsonIter iter = keep_json_iter (parent->value); keep_json_iter_next (&iter);)
    {
      g_autofree char *key = keep_json_dup_key (iter.key);
      g_autofree char *name = key != NULL ? g_strdup (key) : g_strdup_printf ("%zd", iter.index);
      g_autofree char *pointer = keep_json_iter_dup_pointer (&iter, parent->pointer);
      KeepField field = { .depth = parent->depth + 1, .value = iter.value };

      if (fields->len == most)
        return FALSE;
      /* Of a repeated member only the last counts, so only that is shown. */
      if (key != NULL && keep_json_member (parent->value, key).text != iter.value.text)
        continue;
      if (room != NULL && is_bulk (room, parent, &iter, pointer))
        continue;

      field.pointer = g_steal_pointer (&pointer);
      field.label = keep_text_dup_printable (name, MOST_LABEL_CHARACTERS);
      g_array_append_val (fields, field);
      if (!add_fields (fields, &field, room, most))
        return FALSE;
    }
  return TRUE;
}

/**
 * keep_list_fields:
 * @pointer: the object or list in @root to show
 * @room: (nullable): the room whose header @root is, if it is one. Its bulk is left out.
 * @has_more: (out): whether more than @most fields exist
 *
 * Returns: (transfer full) (element-type KeepField): each field, followed by those inside it
 */
GArray *
keep_list_fields (
    KeepJson root, const char *pointer, KeepSnapshot *room, guint most, gboolean *has_more)
{
  GArray *fields = g_array_new (FALSE, FALSE, sizeof (KeepField));
  KeepField top = { (char *) pointer, NULL, G_MAXUINT, keep_json_lookup (root, pointer) };

  g_array_set_clear_func (fields, clear_field);
  *has_more = !add_fields (fields, &top, room, most);
  return fields;
}

/* The content of a string that a line of text can hold without loss; else NULL. */
static char *
dup_plain_text (KeepJson value)
{
  g_autofree char *exact = keep_json_dup_key (value);
  g_autofree char *printable = exact != NULL ? keep_text_dup_printable (exact, -1) : NULL;

  return g_strcmp0 (exact, printable) == 0 ? g_steal_pointer (&exact) : NULL;
}

/**
 * keep_field_dup_text:
 *
 * Returns: (transfer full): what an entry shows for @value: a plain text as it is, and
 *   anything else as JSON
 */
char *
keep_field_dup_text (KeepJson value)
{
  char *plain = dup_plain_text (value);

  return plain != NULL ? plain : keep_json_dup_strict (value);
}

/**
 * keep_field_parse_text:
 * @old_value: what the entry showed; absent for a new field
 *
 * A text stays a text, whatever it looks like. A new or null field takes JSON, or else a
 * text. Any other takes only JSON, so that a slip does not turn a number into a text.
 *
 * Returns: (transfer full): the JSON that @typed means
 */
char *
keep_field_parse_text (KeepJson old_value, const char *typed, GError **error)
{
  g_autofree char *old_text = dup_plain_text (old_value);
  KeepJsonType type = keep_json_get_kind (old_value);
  KeepJson value;

  if (old_text != NULL)
    return keep_json_quote (typed);
  if (keep_json_parse (typed, -1, &value, NULL))
    return g_strdup (typed);
  if (type <= KEEP_JSON_NULL && (typed[0] == '\0' || strchr ("{[\"", typed[0]) == NULL))
    return keep_json_quote (typed);

  if (type == KEEP_JSON_NUMBER)
    keep_set_error (error, KEEP_ERROR_INVALID,
                    _ ("Write a number such as 12 or 0.5, or put a text in double quotes"));
  else
    keep_json_parse (typed, -1, &value, error);
  return NULL;
}
