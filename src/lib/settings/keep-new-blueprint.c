/* Making a blueprint of a record. */

#include "config.h"

#include "base/keep-error-private.h"
#include "base/keep-secrets.h"
#include "build/keep-build-private.h"
#include "edit/keep-edit-figures-private.h"
#include "edit/keep-transaction-private.h"
#include "layout/keep-game-text-private.h"
#include "model/keep-record-private.h"
#include "profile/keep-profile-private.h"
#include "settings/keep-new-blueprint.h"
#include "json/keep-json-private.h"

/* Takes out of @text what belongs to this one part: who it is, and whom and where it points at. */
static void
forget_identity (const KeepPart *part, gpointer text)
{
  const KeepBlueprint *blueprint =
      keep_profile_find_blueprint (part->profile, part->kind, part->json);
  g_autofree char *id = g_strconcat (part->pointer, "/id", NULL);

  /* In a game's layout the old id shows what sort the new ones must be. */
  if (!keep_profile_has_games_layout (part->profile) && !part->is_child)
    keep_text_put (text, id, NULL, NULL);
  for (guint i = 0; blueprint != NULL && i < blueprint->fields->len; i++)
    {
      const KeepTypedField *field = blueprint->fields->pdata[i];
      g_autofree char *pointer = g_strconcat (part->pointer, field->pointer, NULL);

      if ((field->type == KEEP_FIELD_REFERENCE || field->is_absolute) &&
          keep_json_lookup (part->json, field->pointer).text != NULL)
        keep_text_put (text, pointer, field->is_list ? "[]" : "null", NULL);
    }
}

/* NULL if the part is nothing but goods. */
static char *
dup_without_goods (const KeepPart *self, KeepJson json)
{
  g_autoptr (KeepRecord) copy =
      keep_record_new_take (keep_handle_new (self->kind, 1), g_strndup (json.text, json.length));

  return keep_record_dup_without_goods (copy, self->profile);
}

gboolean
keep_part_holds_goods (const KeepPart *self)
{
  g_autofree char *strict = keep_json_dup_strict (self->json);
  g_autofree char *emptied = dup_without_goods (self, keep_json_wrap (strict));

  return g_strcmp0 (strict, emptied) != 0;
}

static char *
dup_template (const KeepPart *self, const char *name, gboolean copies_goods, GError **error)
{
  g_autofree char *unmarked = keep_record_dup_unmarked (self->json);
  g_autofree char *strict = keep_json_dup_strict (keep_json_wrap (unmarked));
  g_autofree char *quoted = keep_json_quote (name);
  char *text = copies_goods ? g_strdup (strict) : dup_without_goods (self, keep_json_wrap (strict));
  g_autoptr (KeepRecord) copy = NULL;
  KeepFigure figure = keep_part_get_figure (self);

  if (text == NULL)
    {
      keep_set_error (error, KEEP_ERROR_INVALID,
                      _ ("Without its goods, nothing is left of this record"));
      return NULL;
    }
  copy = keep_record_new_take (keep_handle_new (self->kind, 1), g_strdup (text));
  keep_record_foreach_part (copy, self->profile, forget_identity, &text);
  keep_figure_put_switch (&figure, KEEP_FIGURE_VISIBLE, TRUE, &text, error);
  keep_figure_put_switch (&figure, KEEP_FIGURE_LOCKED, FALSE, &text, error);
  if (keep_profile_has_games_layout (self->profile))
    return text;

  for (KeepRole role = KEEP_ROLE_X; role <= KEEP_ROLE_Y; role++)
    if (keep_profile_find_field (self->profile, self->kind, self->json, role).text != NULL)
      keep_text_put (&text, keep_profile_get_pointer (self->profile, self->kind, role), "0", error);
  keep_text_put (&text, "/owner", NULL, error);
  keep_text_put (&text, "/blueprint", quoted, error);
  return text;
}

/* The JSON of a blueprint called @name that places records like this one. It has the fields of the
 * blueprint that the part belongs to. */
char *
keep_part_dup_blueprint (const KeepPart *self,
                         const char *name,
                         gboolean copies_goods,
                         GError **error)
{
  const KeepBlueprint *old = keep_profile_find_blueprint (self->profile, self->kind, self->json);
  KeepJson fields = old != NULL ? keep_json_member (old->json, "fields") : KEEP_JSON_NONE;
  g_autofree char *strict_fields = keep_json_dup_strict (fields);
  g_autofree char *record = NULL;
  GString *out;

  if (keep_json_get_kind (self->json) != KEEP_JSON_OBJECT)
    keep_set_error (error, KEEP_ERROR_INVALID, _ ("A record must be a JSON object"));
  else if (keep_text_holds_secret (self->json.text, self->json.length))
    keep_set_error (
        error, KEEP_ERROR_INVALID,
        _ ("This record holds a password or a key, which must not go into the profile"));
  else
    record = dup_template (self, name, copies_goods, error);
  if (record == NULL)
    return NULL;
  out = g_string_new ("{");
  if (self->kind != KEEP_KIND_ENTITIES)
    keep_json_append (out, "'kind':%s", keep_profile_get_kind_name (self->profile, self->kind));
  else
    keep_json_append (out, "'persist':true");
  keep_json_append (out, ",'record':%j", keep_json_wrap (record));
  if (fields.text != NULL)
    keep_json_append (out, ",'fields':%j", keep_json_wrap (strict_fields));
  return g_string_free (g_string_append_c (out, '}'), FALSE);
}
