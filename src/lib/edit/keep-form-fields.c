/* The controls for the fields that a blueprint declares, a record's figure and a room's look. */

#include "config.h"

#include <math.h>

#include "base/keep-error-private.h"
#include "base/keep-text.h"
#include "edit/keep-form-private.h"
#include "model/keep-layer-style.h"
#include "query/keep-field.h"
#include "query/keep-label.h"
#include "json/keep-json-private.h"

#define MOST_LABEL_CHARACTERS 60
/* A longer list is shown as any other JSON is. */
#define MOST_ENTRIES 1000

gboolean
keep_control_is_picked_on_canvas (const KeepControl *self)
{
  return self->field != NULL &&
         (self->field->type == KEEP_FIELD_POINT || self->field->type == KEEP_FIELD_REFERENCE);
}

static KeepValueType
get_value_type (const KeepTypedField *field)
{
  static const KeepValueType types[KEEP_FIELD_REFERENCE + 1] = {
    [KEEP_FIELD_COLOR] = KEEP_VALUE_COLOR,
    [KEEP_FIELD_TILE] = KEEP_VALUE_TILE,
    [KEEP_FIELD_ITEM] = KEEP_VALUE_ITEM,
    [KEEP_FIELD_REFERENCE] = KEEP_VALUE_RECORD,
  };

  return types[field->type];
}

static KeepControlType
get_control_type (const KeepTypedField *field, const KeepControl *control)
{
  switch (field->type)
    {
    case KEEP_FIELD_NUMBER:
      return isfinite (field->most - field->least) && field->most > field->least &&
                     control->json_type == KEEP_JSON_NUMBER && !control->is_mixed
                 ? KEEP_CONTROL_SLIDER
                 : KEEP_CONTROL_NUMBER;
    case KEEP_FIELD_TEXT:
      return KEEP_CONTROL_TEXT;
    case KEEP_FIELD_SWITCH:
      return KEEP_CONTROL_SWITCH;
    case KEEP_FIELD_CHOICE:
      return KEEP_CONTROL_CHOICE;
    case KEEP_FIELD_POINT:
    case KEEP_FIELD_REFERENCE:
      return KEEP_CONTROL_TARGET;
    default:
      return KEEP_CONTROL_PICKER;
    }
}

/* A point is one row, unless it has more members than its coordinates, or several records have it.
 */
static KeepControl *
add_point (KeepFormBuilder *self,
           KeepControl *group,
           const char *label,
           const char *pointer,
           KeepJson value)
{
  g_autofree char *x = keep_json_dup_strict (keep_json_member (value, "x"));
  g_autofree char *y = keep_json_dup_strict (keep_json_member (value, "y"));
  KeepControl *control = keep_form_add (self, group, KEEP_CONTROL_TARGET, label, pointer);

  g_hash_table_add (self->taken, (gpointer) value.text);
  control->json_type = KEEP_JSON_OBJECT;
  control->shows_value = TRUE;
  keep_control_take_text (control, g_strdup_printf ("%s, %s", x, y));
  return control;
}

/* NULL if the value keeps a plain control, because the field's could not show it. */
static KeepControl *
add_row (KeepFormBuilder *self,
         KeepControl *group,
         const KeepTypedField *field,
         const char *label,
         const char *pointer,
         KeepJson value)
{
  KeepControl *control;

  if (value.text == NULL)
    return self->shared == NULL ? keep_form_add (self, group, KEEP_CONTROL_FIELD, label, pointer)
                                : NULL;
  if (field->type == KEEP_FIELD_POINT && self->shared == NULL && keep_json_count (value) == 2 &&
      keep_typed_field_accepts (field, value, NULL))
    return add_point (self, group, label, pointer, value);
  control = keep_form_add_value (self, group, label, pointer, value);
  if (control == NULL || control->json_type >= KEEP_JSON_ARRAY || control->is_secret ||
      control->type == KEEP_CONTROL_JSON)
    return NULL;
  /* This takes back whatever the value's name has suggested. */
  keep_control_take_text (control, control->json_type == KEEP_JSON_NULL || control->is_mixed
                                       ? g_strdup ("")
                                       : keep_field_dup_text (value));
  g_clear_pointer (&control->target.part, g_free);
  g_clear_pointer (&control->target_name, g_free);
  control->target.handle = 0;
  return control;
}

static KeepControl *
add_value (KeepFormBuilder *self,
           KeepControl *group,
           const KeepTypedField *field,
           const char *label,
           const char *pointer,
           KeepJson value,
           int index)
{
  KeepControl *control = add_row (self, group, field, label, pointer, value);

  if (control == NULL)
    return NULL;
  control->type = get_control_type (field, control);
  control->value_type = get_value_type (field);
  control->field = field;
  control->index = index;
  control->least = field->least;
  control->most = field->most;
  control->is_optional = index < 0 && field->type != KEEP_FIELD_TEXT;
  control->is_entry =
      index >= 0 || (control->json_type > KEEP_JSON_NULL && (control->type == KEEP_CONTROL_PICKER ||
                                                             control->type == KEEP_CONTROL_TARGET));
  if (field->type == KEEP_FIELD_REFERENCE)
    keep_form_link_to_record (self, control);
  if (control->type == KEEP_CONTROL_SWITCH && control->json_type <= KEEP_JSON_NULL &&
      keep_json_is_true (field->default_value))
    keep_control_take_text (control, g_strdup ("true"));
  return control;
}

/* What a list's button appends, where there is nothing to pick. */
static char *
dup_new_entry (const KeepTypedField *field)
{
  switch (field->type)
    {
    case KEEP_FIELD_NUMBER:
      return keep_text_dup_number (field->is_whole
                                       ? CLAMP (0, ceil (field->least), floor (field->most))
                                       : CLAMP (0, field->least, field->most));
    case KEEP_FIELD_TEXT:
      return g_strdup ("\"\"");
    case KEEP_FIELD_SWITCH:
      return g_strdup ("false");
    case KEEP_FIELD_CHOICE:
      return keep_json_quote (field->choices[0]);
    default:
      return NULL;
    }
}

static void
add_list (KeepFormBuilder *self,
          KeepControl *parent,
          const KeepTypedField *field,
          const char *label)
{
  KeepJson list = keep_json_lookup (self->part.json, field->pointer);
  KeepJsonType type = keep_json_get_kind (list);
  g_autofree char *add = g_strdup_printf (_ ("Add to %s"), label);
  g_autofree char *entry = dup_new_entry (field);
  KeepControl *group;
  KeepControl *button;

  if (self->shared != NULL || (type > KEEP_JSON_NULL && type != KEEP_JSON_ARRAY) ||
      keep_json_count (list) > MOST_ENTRIES)
    {
      keep_form_take (self, parent, label, field->pointer);
      return;
    }
  if (list.text != NULL && !g_hash_table_add (self->taken, (gpointer) list.text))
    return;
  group = keep_form_add (self, parent, KEEP_CONTROL_GROUP, label, field->pointer);
  group->json_type = KEEP_JSON_ARRAY;
  group->field = field;
  for (KeepJsonIter iter = keep_json_iter (list); keep_json_iter_next (&iter);)
    {
      g_autofree char *pointer = keep_json_iter_dup_pointer (&iter, field->pointer);
      g_autofree char *name = g_strdup_printf (_ ("Entry %'u"), (guint) iter.index + 1);

      add_value (self, group, field, name, pointer, iter.value, (int) iter.index);
    }
  button = keep_form_add (self, group, entry != NULL ? KEEP_CONTROL_CREATE : KEEP_CONTROL_APPEND,
                          add, field->pointer);
  button->json = g_steal_pointer (&entry);
  button->value_type = get_value_type (field);
  button->field = field;
  button->index = -1;
  button->shows_value = list.text != NULL && keep_json_count (list) == 0;
}

static KeepControl *
add_field (KeepFormBuilder *self,
           KeepControl *group,
           const KeepTypedField *field,
           const char *label)
{
  return add_value (self, group, field, label, field->pointer,
                    keep_json_lookup (self->part.json, field->pointer), -1);
}

static void
add_blueprint (KeepFormBuilder *self, KeepControl *top)
{
  g_autofree char *title = keep_name_dup_label (self->blueprint->name);
  KeepControl *group = keep_form_add (self, top, KEEP_CONTROL_GROUP, title, "");

  for (guint i = 0; i < self->blueprint->fields->len; i++)
    {
      const KeepTypedField *field = self->blueprint->fields->pdata[i];
      g_autofree char *label = field->label != NULL
                                   ? keep_text_dup_printable (field->label, MOST_LABEL_CHARACTERS)
                                   : keep_name_dup_label (field->name);

      if (field->is_list)
        add_list (self, group, field, label);
      else
        add_field (self, group, field, label);
    }
}

/* Whether a figure of @type has a use for the @member. */
static gboolean
applies (const char *member, KeepFigureType type)
{
  if (g_str_equal (member, "/text") || g_str_equal (member, "/fontSize"))
    return type == KEEP_FIGURE_TEXT;
  if (g_str_equal (member, "/color"))
    return type >= KEEP_FIGURE_RECTANGLE;
  if (g_str_has_prefix (member, "/flip"))
    return type == KEEP_FIGURE_SPRITE;
  if (g_str_has_prefix (member, "/size"))
    return type != KEEP_FIGURE_MARKER && !keep_figure_type_has_points (type);
  if (g_str_equal (member, "/rotation"))
    return type != KEEP_FIGURE_MARKER;
  return !g_str_equal (member, "/shape");
}

/* The group for the member `tilekeep`, which is @json. */
static KeepControl *
add_appearance (KeepFormBuilder *self, KeepControl *top, KeepJson json)
{
  KeepControl *group =
      keep_form_add (self, top, KEEP_CONTROL_GROUP, _ ("Appearance"), KEEP_FIGURE_POINTER);

  group->json_type = KEEP_JSON_OBJECT;
  group->is_folded = json.text == NULL;
  group->shows_value = json.text != NULL && keep_json_count (json) == 0;
  if (json.text != NULL)
    g_hash_table_add (self->taken, (gpointer) json.text);
  return group;
}

static void
add_figure (KeepFormBuilder *self, KeepControl *top)
{
  KeepFigure figure = keep_part_get_figure (&self->part);
  KeepControl *group = add_appearance (self, top, figure.json);

  for (const KeepTypedField *field = keep_figure_list_fields (); field->pointer != NULL; field++)
    {
      const char *member = field->pointer + strlen (KEEP_FIGURE_POINTER);
      KeepControl *control = NULL;

      if (field->is_list)
        control = keep_form_take (self, group, _ (field->label), field->pointer);
      else if (applies (member, figure.type) ||
               keep_form_get_type_at (self, field->pointer) != KEEP_JSON_ABSENT)
        control = add_field (self, group, field, _ (field->label));
      if (control != NULL)
        control->is_folded = field->is_list;
      if (control != NULL && control->type == KEEP_CONTROL_NUMBER &&
          !g_str_equal (member, "/order"))
        control->unit = g_str_equal (member, "/rotation") ? "°" : _ ("px");
    }
  keep_form_add_rest (self, group, KEEP_FIGURE_POINTER, figure.json);
}

void
keep_form_add_room_look (KeepFormBuilder *self, KeepControl *top)
{
  KeepJson look = keep_json_member (self->part.json, KEEP_FIGURE_MEMBER);
  KeepControl *group;

  if (look.text != NULL && keep_json_get_kind (look) != KEEP_JSON_OBJECT)
    return;
  group = add_appearance (self, top, look);
  for (const KeepTypedField *field = keep_room_look_list_fields (); field->pointer != NULL; field++)
    {
      KeepControl *control = add_field (self, group, field, _ (field->label));

      /* Its bounds are too far apart for a slider. */
      if (control != NULL && field->type == KEEP_FIELD_NUMBER)
        {
          control->type = KEEP_CONTROL_NUMBER;
          control->unit = _ ("px");
        }
    }
  keep_form_add_rest (self, group, KEEP_FIGURE_POINTER, look);
}

void
keep_form_add_typed_fields (KeepFormBuilder *self, KeepControl *top)
{
  if (self->blueprint != NULL)
    add_blueprint (self, top);
}

void
keep_form_add_appearance (KeepFormBuilder *self, KeepControl *top)
{
  if (keep_part_find_figure_member (&self->part).text != NULL)
    add_figure (self, top);
}

static char *
dup_typed_json (const KeepControl *self, const char *old, const char *text)
{
  KeepFieldType type = self->field->type;
  KeepJson value;
  gboolean is_json = keep_json_parse (text, -1, &value, NULL);
  gboolean is_number = is_json && keep_json_get_kind (value) == KEEP_JSON_NUMBER;

  if (self->type == KEEP_CONTROL_CREATE)
    return g_strdup (self->json);
  if (type == KEEP_FIELD_TEXT)
    return keep_form_parse_text (*old == '"' ? old : "", text);
  /* A colour keeps its opacity. */
  if (type == KEEP_FIELD_COLOR && strlen (text) == strlen ("#rrggbb") && *old == '"' &&
      strlen (old) == strlen ("'#rrggbbaa'"))
    {
      g_autofree char *color = g_strdup_printf ("%s%.2s", text, old + strlen ("'#rrggbb"));

      return keep_json_quote (color);
    }
  if (type == KEEP_FIELD_SWITCH ? is_json : is_number && type != KEEP_FIELD_CHOICE)
    return keep_json_dup_strict (value);
  return keep_json_quote (text);
}

/* The JSON for the @text that a field's control was given. @old is empty for no value. */
char *
keep_control_parse_typed (const KeepControl *self,
                          const char *old,
                          const char *text,
                          GError **error)
{
  g_autofree char *json = dup_typed_json (self, old, text);

  return keep_typed_field_accepts (self->field, keep_json_wrap (json), error)
             ? g_steal_pointer (&json)
             : NULL;
}
