/* Members that mean the same in Tiled and here, translated both ways by one table. */

#include "config.h"

#include "formats/tiled/keep-member-pairs-private.h"
#include "formats/tiled/keep-tiled-json-private.h"
#include "formats/tiled/keep-tiled-properties-private.h"
#include "formats/tiled/keep-tiled-tree-private.h"

static JsonNode *
dup_usual (const KeepMemberPair *pair)
{
  return keep_tiled_node_from_json (keep_json_wrap (pair->usual));
}

static void
import_point (const KeepMemberPair *pair, JsonObject *theirs, JsonObject *ours)
{
  double usual = g_ascii_strtod (pair->usual, NULL);
  double point[2];

  for (int axis = 0; axis < 2; axis++)
    {
      g_autofree char *name = g_strconcat (pair->theirs, axis == 0 ? "x" : "y", NULL);

      point[axis] = keep_tiled_get_number (theirs, name, usual);
      keep_tiled_remove (theirs, name);
    }
  if (point[0] != usual || point[1] != usual)
    keep_tiled_set_pair (ours, pair->ours, "xy", point[0], point[1]);
}

static void
import_value (const KeepMemberPair *pair, JsonObject *theirs, JsonObject *ours)
{
  g_autoptr (JsonNode) usual = dup_usual (pair);
  g_autoptr (JsonNode) value = NULL;

  if (pair->kind == KEEP_PAIR_COLOR)
    value = keep_tiled_convert_color (keep_tiled_get (theirs, pair->theirs), FALSE);
  else if (keep_tiled_get_value_type (usual) == G_TYPE_BOOLEAN)
    value = json_node_init_boolean (json_node_alloc (), keep_tiled_is_on (theirs, pair->theirs));
  else if (keep_tiled_is_number (usual))
    value = keep_tiled_new_number (
        keep_tiled_get_number (theirs, pair->theirs, json_node_get_double (usual)));
  else
    value = keep_tiled_take (theirs, pair->theirs);
  if (value == NULL)
    return;
  keep_tiled_remove (theirs, pair->theirs);
  if (!keep_tiled_equal (value, usual))
    json_object_set_member (ours, pair->ours, g_steal_pointer (&value));
}

/* Moves each of these members from @theirs to @ours, unless it has its usual value. */
void
keep_member_pairs_import (const KeepMemberPair *pairs, JsonObject *theirs, JsonObject *ours)
{
  for (const KeepMemberPair *pair = pairs; pair->theirs != NULL; pair++)
    if (pair->kind == KEEP_PAIR_POINT)
      import_point (pair, theirs, ours);
    else if (keep_tiled_has (theirs, pair->theirs))
      import_value (pair, theirs, ours);
}

static void
export_point (const KeepMemberPair *pair, JsonObject *point, JsonObject *theirs)
{
  for (int axis = 0; point != NULL && axis < 2; axis++)
    {
      g_autofree char *name = g_strconcat (pair->theirs, axis == 0 ? "x" : "y", NULL);

      keep_tiled_set_number (
          theirs, name,
          keep_tiled_get_number (point, axis == 0 ? "x" : "y", g_ascii_strtod (pair->usual, NULL)));
    }
}

/* NULL if @ours lacks the member, or has a faulty one. */
static JsonNode *
export_value (const KeepMemberPair *pair, JsonObject *ours)
{
  JsonNode *value = keep_tiled_get (ours, pair->ours);
  g_autoptr (JsonNode) usual = value != NULL ? dup_usual (pair) : NULL;

  if (pair->kind == KEEP_PAIR_COLOR)
    return keep_tiled_convert_color (value, TRUE);
  if (usual != NULL && json_node_get_value_type (usual) != json_node_get_value_type (value) &&
      !(keep_tiled_is_number (usual) && keep_tiled_is_number (value)))
    return NULL;
  return keep_tiled_copy_node (value);
}

/* Sets each of these members in @theirs. One that @ours lacks gets its usual value if @theirs has
 * it, or if it is to be spelled out; an object with a template spells out nothing. */
void
keep_member_pairs_export (const KeepMemberPair *pairs, JsonObject *ours, JsonObject *theirs)
{
  for (const KeepMemberPair *pair = pairs; pair->theirs != NULL; pair++)
    {
      JsonNode *value = pair->kind != KEEP_PAIR_POINT ? export_value (pair, ours) : NULL;

      if (pair->kind == KEEP_PAIR_POINT)
        export_point (pair, keep_tiled_get_object (ours, pair->ours), theirs);
      else if (value != NULL)
        json_object_set_member (theirs, pair->theirs, value);
      else if (keep_tiled_has (theirs, pair->theirs) ||
               (pair->kind == KEEP_PAIR_SPELLED && !keep_tiled_has (theirs, "template")))
        keep_tiled_put (theirs, pair->theirs, dup_usual (pair));
    }
}
