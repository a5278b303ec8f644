/* The rules for the fields that blueprints declare, and for figures. */

#include "config.h"

#include <math.h>

#include "base/keep-text.h"
#include "check/keep-check-meaning-private.h"
#include "check/keep-check-objects-private.h"
#include "check/keep-report-private.h"
#include "model/keep-figure.h"

#define MOST_NAME_CHARACTERS 80

static void
report_value (KeepChecker *self, const KeepTypedField *field, const KeepNode *node, const char *why)
{
  g_autofree char *name = keep_text_dup_printable (
      field->name != NULL ? field->name : field->pointer + 1, MOST_NAME_CHARACTERS);
  KeepFinding *finding =
      keep_checker_add (self, "field-value", node, _ ("The field “%s” is wrong: %s"), name, why);
  double number = 0;
  gboolean can_clamp = field->type == KEEP_FIELD_NUMBER && !field->is_list &&
                       keep_node_get_type (node) == KEEP_JSON_NUMBER &&
                       keep_json_get_double (node->value, &number) &&
                       (number < field->least || number > field->most);

  if (can_clamp)
    keep_finding_set_fix (finding, keep_json_dup_number_like (
                                       node->value, CLAMP (number, field->least, field->most)));
}

/* Games write an empty text, 0 or -1 for no record. */
static gboolean
names_nothing (KeepJson value)
{
  gint64 number;

  return keep_json_is_string (value, "") || (keep_json_get_kind (value) == KEEP_JSON_NUMBER &&
                                             keep_json_get_int (value, &number) && number <= 0);
}

static void
check_reference (KeepChecker *self, const KeepTypedField *field, const KeepNode *node)
{
  g_autofree char *id = keep_json_dup_text (node->value);
  g_autofree char *word = NULL;

  if (id == NULL || names_nothing (node->value))
    return;
  /* Most rooms have no reference, and need no index. The check itself fails on a room that cannot
   * be read. */
  if (self->targets == NULL && !self->has_sought_targets)
    self->targets = keep_id_index_new (self->snapshot, NULL, NULL);
  self->has_sought_targets = TRUE;
  if (self->targets == NULL || keep_id_index_locate (self->targets, id, field->to) != NULL)
    return;
  word = keep_node_dup_word (node);
  if (keep_id_index_locate (self->targets, id, NULL) == NULL)
    keep_checker_add (self, "dangling-reference", node,
                      _ ("The room has no record with the id “%s”"), word);
  else
    {
      g_autofree char *to = keep_text_dup_printable (field->to, MOST_NAME_CHARACTERS);
      g_autofree char *why = g_strdup_printf (_ ("The record “%s” is no “%s”"), word, to);

      report_value (self, field, node, why);
    }
}

static void
check_tile (KeepChecker *self, const KeepTypedField *field, const KeepNode *node)
{
  g_autofree char *text = keep_json_dup_text (node->value);
  gint64 tile = 0;

  if (keep_node_get_type (node) == KEEP_JSON_STRING && text != NULL)
    tile = keep_tile_from_text (text);
  else if (!keep_json_get_int (node->value, &tile) || !keep_tile_is_valid (tile))
    {
      report_value (self, field, node, _ ("This is no tile"));
      return;
    }
  if (tile != 0 && keep_profile_has_own_palette (self->profile) &&
      !keep_profile_knows_tile (self->profile, tile))
    report_value (self, field, node, _ ("The profile does not know this tile"));
}

static void
check_value (KeepChecker *self, const KeepTypedField *field, const KeepNode *node)
{
  g_autoptr (GError) error = NULL;

  if (!keep_typed_field_accepts (field, node->value, &error))
    report_value (self, field, node, error->message);
  else if (field->type == KEEP_FIELD_REFERENCE)
    check_reference (self, field, node);
  else if (field->type == KEEP_FIELD_TILE)
    check_tile (self, field, node);
  else if (field->type == KEEP_FIELD_ITEM && !keep_json_is_string (node->value, ""))
    keep_check_stack (self, node, node->value, NULL);
}

static void
check_field (KeepChecker *self, const KeepCheckedPart *part, const KeepTypedField *field)
{
  const KeepNode *node = keep_node_find (part->node, field->pointer);

  if (keep_node_get_type (node) <= KEEP_JSON_NULL)
    return;
  if (!field->is_list)
    check_value (self, field, node);
  else if (keep_node_get_type (node) != KEEP_JSON_ARRAY)
    report_value (self, field, node, _ ("This must be a list, in square brackets"));
  else
    for (const KeepNode *entry = NULL; (entry = keep_node_next (node, entry)) != NULL;)
      check_value (self, field, entry);
}

void
keep_check_object (KeepChecker *self, const KeepCheckedPart *part)
{
  const KeepBlueprint *blueprint =
      keep_profile_find_typed_blueprint (self->profile, part->kind, part->node->value);

  for (guint i = 0; blueprint != NULL && i < blueprint->fields->len; i++)
    check_field (self, part, blueprint->fields->pdata[i]);
  if (!keep_profile_has_games_layout (self->profile) &&
      keep_node_get_type (keep_node_member (part->node, KEEP_FIGURE_MEMBER)) == KEEP_JSON_OBJECT)
    for (const KeepTypedField *field = keep_figure_list_fields (); field->pointer != NULL; field++)
      check_field (self, part, field);
}
