#include "config.h"

#include <math.h>

#include "base/keep-error-private.h"
#include "base/keep-text.h"
#include "edit/keep-edit-fields.h"
#include "edit/keep-edit-figures-private.h"
#include "edit/keep-transaction-private.h"
#include "profile/keep-profile-private.h"
#include "query/keep-label.h"
#include "json/keep-json-private.h"

/* Sets a value in @text, with any objects around it, or removes it if @json is NULL. @text becomes
 * NULL if that fails, and may be already. */
void
keep_text_put (char **text, const char *pointer, const char *json, GError **error)
{
  g_autofree char *before = *text;
  KeepJson root = keep_json_wrap (before);

  if (before == NULL || (json == NULL && keep_json_lookup (root, pointer).text == NULL))
    *text = g_steal_pointer (&before);
  else
    *text = json != NULL ? keep_json_set_with_parents (root, pointer, json, error)
                         : keep_json_remove (root, pointer, error);
}

/* Likewise for a number, rounded to a thousandth to hide floating-point noise. An equal number
 * keeps its spelling. */
void
keep_text_put_number (char **text, const char *pointer, double number, GError **error)
{
  double rounded = round (number * 1000) / 1000;
  g_autofree char *json = keep_text_dup_number (rounded != 0 ? rounded : 0);
  double old;

  if (!keep_json_get_double (keep_json_lookup (keep_json_wrap (*text), pointer), &old) ||
      fabs (old - number) > 1e-6)
    keep_text_put (text, pointer, json, error);
}

/* The JSON for a @point in tiles, of which each has so many @units. It keeps the form and the other
 * members of @old, which may be absent. */
char *
keep_dup_point (KeepVector units, KeepJson old, KeepVector point)
{
  gboolean is_pair = keep_json_get_kind (old) == KEEP_JSON_ARRAY && keep_json_count (old) >= 2;
  char *text = is_pair || keep_json_get_kind (old) == KEEP_JSON_OBJECT
                   ? g_strndup (old.text, old.length)
                   : g_strdup ("{}");

  keep_text_put_number (&text, is_pair ? "/0" : "/x", point.x * units.x, NULL);
  keep_text_put_number (&text, is_pair ? "/1" : "/y", point.y * units.y, NULL);
  return text;
}

/* As keep_transaction_set_field() for a record, but it adds the objects around the value. With
 * @appends, @json becomes the last entry of the list at @pointer, which may be missing. */
gboolean
keep_transaction_put_value (KeepTransaction *self,
                            KeepHandle handle,
                            const char *pointer,
                            const char *json,
                            gboolean appends,
                            GError **error)
{
  g_autoptr (KeepRecord) record = keep_snapshot_dup_record (self->room->snapshot, handle, error);
  KeepJson whole = record != NULL ? keep_record_get_json (record) : KEEP_JSON_NONE;
  KeepJsonType type = keep_json_get_kind (keep_json_lookup (whole, pointer));
  g_autofree char *end = g_strconcat (pointer, "/-", NULL);
  char *text = g_strndup (whole.text, whole.length);

  if (appends && type <= KEEP_JSON_NULL)
    keep_text_put (&text, pointer, "[]", error);
  else if (appends && type != KEEP_JSON_ARRAY)
    {
      g_free (text);
      return keep_fail (error, KEEP_ERROR_INVALID, _ ("This must be a list, in square brackets"));
    }
  keep_text_put (&text, appends ? end : pointer, json, error);
  if (!keep_transaction_put_text (self, handle, record, text, error))
    return FALSE;
  keep_transaction_announce (self);
  return TRUE;
}

/* The field of the part's blueprint that has this @name; else NULL. */
const KeepTypedField *
keep_part_find_field (const KeepPart *self, const char *name)
{
  return keep_blueprint_find_field (
      keep_profile_find_blueprint (self->profile, self->kind, self->json), name);
}

static KeepVector
get_origin (const KeepPart *self, const KeepTypedField *field)
{
  return field->is_absolute ? (KeepVector){ 0 } : (KeepVector){ self->x, self->y };
}

/* Where a @value of the part's point field lies in the room. FALSE if it is no point, or lies
 * beyond the range of coordinates. */
gboolean
keep_part_locate_point (const KeepPart *self,
                        const KeepTypedField *field,
                        KeepJson value,
                        KeepVector *point)
{
  KeepVector own;

  if (!self->is_placed || !keep_json_get_double (keep_json_member (value, "x"), &own.x) ||
      !keep_json_get_double (keep_json_member (value, "y"), &own.y))
    return FALSE;
  point->x = get_origin (self, field).x + own.x / keep_part_get_units (self).x;
  point->y = get_origin (self, field).y + own.y / keep_part_get_units (self).y;
  return fabs (point->x) <= KEEP_MAX_COORDINATE && fabs (point->y) <= KEEP_MAX_COORDINATE;
}

/* The JSON for a @point of the room. It keeps the other members of @old, which may be absent. */
char *
keep_part_dup_point (const KeepPart *self,
                     const KeepTypedField *field,
                     KeepJson old,
                     KeepVector point)
{
  KeepVector origin = get_origin (self, field);

  return keep_dup_point (keep_part_get_units (self),
                         keep_json_get_kind (old) == KEEP_JSON_OBJECT ? old : KEEP_JSON_NONE,
                         (KeepVector){ point.x - origin.x, point.y - origin.y });
}

/* One value of a part's field. */
typedef struct
{
  KeepRecord *record;
  KeepPart part;
  const KeepTypedField *field;
  char *pointer; /* within the record */
  gboolean appends;
} Value;

static void
clear_value (Value *self)
{
  keep_record_unref (self->record);
  g_free (self->pointer);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Value, clear_value)

static gboolean
find_value (KeepTransaction *self,
            const KeepPartRef *subject,
            const char *name,
            KeepFieldType type,
            int index,
            Value *value,
            GError **error)
{
  value->record = keep_part_ref_resolve (subject, self->room->snapshot, &value->part);
  if (value->record == NULL)
    return keep_fail (error, KEEP_ERROR_NOT_FOUND, _ ("The room has no such record"));
  value->field = keep_part_find_field (&value->part, name);
  if (value->field == NULL || value->field->type != type)
    return keep_fail (error, KEEP_ERROR_NOT_FOUND, _ ("The record has no such field"));
  value->appends = value->field->is_list && index < 0;
  value->pointer = value->field->is_list && index >= 0
                       ? g_strdup_printf ("%s%s/%d", subject->part, value->field->pointer, index)
                       : g_strconcat (subject->part, value->field->pointer, NULL);
  return TRUE;
}

gboolean
keep_transaction_set_point (KeepTransaction *self,
                            const KeepPartRef *subject,
                            const char *name,
                            int index,
                            KeepVector point,
                            GError **error)
{
  g_auto (Value) value = { 0 };
  g_autofree char *json = NULL;

  if (!find_value (self, subject, name, KEEP_FIELD_POINT, index, &value, error))
    return FALSE;
  if (!value.part.is_placed)
    return keep_fail (error, KEEP_ERROR_INVALID, _ ("This record has no position to count from"));
  json = keep_part_dup_point (&value.part, value.field,
                              keep_json_lookup (keep_record_get_json (value.record), value.pointer),
                              point);
  return keep_transaction_put_value (self, subject->handle, value.pointer, json, value.appends,
                                     error);
}

static KeepJson
find_id (const KeepPart *part)
{
  KeepJson id = keep_profile_find_field (part->profile, part->kind, part->json, KEEP_ROLE_ID);

  return keep_json_get_kind (id) > KEEP_JSON_NULL ? id : KEEP_JSON_NONE;
}

/* Whether the reference field may name @target. Only an entity of our format can be given an id. */
gboolean
keep_typed_field_require_target (const KeepTypedField *self, const KeepPart *target, GError **error)
{
  g_autofree char *label = self->to != NULL ? keep_name_dup_label (self->to) : NULL;

  if (self->to != NULL &&
      keep_profile_find_blueprint (target->profile, target->kind, target->json) !=
          keep_profile_get_blueprint (target->profile, self->to))
    return keep_fail (error, KEEP_ERROR_INVALID, _ ("This field takes only a “%s”"), label);
  return keep_typed_field_accepts (self, find_id (target), NULL) ||
         (find_id (target).text == NULL && target->kind == KEEP_KIND_ENTITIES &&
          !keep_profile_has_games_layout (target->profile)) ||
         keep_fail (error, KEEP_ERROR_INVALID, _ ("That record has no id to refer to"));
}

/* A @target without an id gets one. */
gboolean
keep_transaction_set_reference (KeepTransaction *self,
                                const KeepPartRef *subject,
                                const char *name,
                                int index,
                                const KeepPartRef *target,
                                GError **error)
{
  KeepPart part;
  g_autoptr (KeepRecord) record = keep_part_ref_resolve (target, self->room->snapshot, &part);
  g_autofree char *id_pointer = g_strconcat (target->part, "/id", NULL);
  g_auto (Value) value = { 0 };
  g_autofree char *id = NULL;

  if (record == NULL)
    return keep_fail (error, KEEP_ERROR_NOT_FOUND, _ ("The room has no such record"));
  if (!find_value (self, subject, name, KEEP_FIELD_REFERENCE, index, &value, error) ||
      !keep_typed_field_require_target (value.field, &part, error))
    return FALSE;
  if (target->handle == subject->handle && g_str_equal (target->part, subject->part))
    return keep_fail (error, KEEP_ERROR_INVALID, _ ("Choose a record other than this one"));
  id = find_id (&part).text != NULL ? keep_json_dup_strict (find_id (&part))
                                    : keep_make_id (part.profile, part.kind);
  return (find_id (&part).text != NULL ||
          keep_transaction_put_value (self, target->handle, id_pointer, id, FALSE, error)) &&
         keep_transaction_put_value (self, subject->handle, value.pointer, id, value.appends,
                                     error);
}
