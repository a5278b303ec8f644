/* A map's objects as records, and back. An object's "gid" has the profile's id of its tile here,
 * and its paths count from the profile's base. */

#include "config.h"

#include <math.h>

#include "base/keep-error-private.h"
#include "formats/tiled/keep-member-pairs-private.h"
#include "formats/tiled/keep-tiled-blueprints-private.h"
#include "formats/tiled/keep-tiled-difference-private.h"
#include "formats/tiled/keep-tiled-figures-private.h"
#include "formats/tiled/keep-tiled-json-private.h"
#include "formats/tiled/keep-tiled-objects-private.h"
#include "formats/tiled/keep-tiled-properties-private.h"
#include "formats/tiled/keep-tiled-tree-private.h"
#include "formats/tiled/keep-tmx-writer-private.h"
#include "model/keep-figure.h"
#include "model/keep-record-private.h"
#include "profile/keep-profile-private.h"

/* What an object can hold of a record and of its figure. */
#define OBJECT_MEMBERS "id rv name type blueprint pos properties tiled " KEEP_FIGURE_MEMBER
#define FIGURE_MEMBERS                                                                             \
  "shape tile layer size points rotation visible opacity flipX flipY flipDiagonal text fontSize "  \
  "font wrap "                                                                                     \
  "align verticalAlign"

static const KeepMemberPair name_pairs[] = {
  { "name", "name", "\"\"", KEEP_PAIR_SPELLED },
  { "type", "type", "\"\"", KEEP_PAIR_SPELLED },
  { NULL },
};

/* The object at @pointer, which is made if need be. */
static JsonObject *
ensure_at (JsonObject *object, const char *pointer)
{
  while (*pointer != '\0')
    {
      g_autofree char *step = keep_json_pointer_next (&pointer);

      object = keep_tiled_ensure_object (object, step);
    }
  return object;
}

static void
import_place (const KeepObjectSpace *space, JsonObject *object, KeepKind kind, JsonObject *record)
{
  JsonObject *position = ensure_at (
      record, keep_part_get_position_pointer (&(KeepPart){ .kind = kind }, space->profile));
  const double corner[] = { (double) space->cells.x, (double) space->cells.y };
  const double pixels[] = { space->profile->tile_size, space->profile->tile_height };

  for (int axis = 0; axis < 2; axis++)
    {
      const char *name = axis == 0 ? "x" : "y";
      double place = keep_tiled_get_number (object, name, 0);
      double side = keep_tiled_get_number (object, axis == 0 ? "width" : "height", 0);

      if (kind != KEEP_KIND_AREAS)
        {
          place = corner[axis] * pixels[axis] + place * (pixels[axis] / space->cell_size[axis]);
          /* Rounding hides floating-point noise from the sum. */
          keep_tiled_set_number (position, name,
                                 corner[axis] != 0 ? round (place * 1e6) / 1e6 : place);
          continue;
        }
      keep_tiled_set_number (position, name, round (corner[axis] + place / space->cell_size[axis]));
      keep_tiled_set_number (keep_tiled_ensure_object (record, "size"), axis == 0 ? "w" : "h",
                             fmax (round (side / space->cell_size[axis]), 1));
    }
}

/* The record for @object, without an id. @layer is the id of its object layer, or NULL. */
JsonObject *
keep_tiled_import_object (const KeepObjectSpace *space,
                          JsonObject *object,
                          KeepKind kind,
                          const char *layer)
{
  g_autoptr (JsonObject) rest = keep_tiled_copy (object, "id x y");
  JsonObject *record = json_object_new ();
  JsonObject *figure = json_object_new ();

  keep_member_pairs_import (name_pairs, rest, record);
  import_place (space, object, kind, record);
  if (layer != NULL)
    json_object_set_string_member (figure, "layer", layer);
  if (kind == KEEP_KIND_AREAS)
    keep_tiled_remove (rest, "width height");
  keep_tiled_import_figure (rest, figure);
  if (kind == KEEP_KIND_AREAS)
    keep_tiled_remove (rest, "point");
  keep_tiled_put_object (record, KEEP_FIGURE_MEMBER, figure);
  keep_tiled_import_rest (rest, record, space->record_ids);
  return record;
}

/* An entity of an imported room has its own name and type in a map. Any other record has its title
 * and its kind there, to be known by. */
static gboolean
is_named_as_it_is (const KeepObjectSpace *space, const KeepPart *part)
{
  return !space->is_plain && space->is_imported && part->kind == KEEP_KIND_ENTITIES;
}

static gboolean
has_only (KeepJson object, const char *names)
{
  for (KeepJsonIter iter = keep_json_iter (object); keep_json_iter_next (&iter);)
    {
      g_autofree char *name = keep_json_dup_string (iter.key);

      if (name == NULL || !keep_is_one_of (name, names))
        return FALSE;
    }
  return TRUE;
}

/* Gives the object its record's JSON, unless it holds all of that anyway. */
void
keep_tiled_carry_record (const KeepObjectSpace *space, const KeepPart *part, JsonObject *object)
{
  KeepJson figure = keep_part_find_figure_member (part);
  g_autofree char *strict = NULL;
  g_autofree char *json = NULL;

  if (is_named_as_it_is (space, part) && has_only (part->json, OBJECT_MEMBERS) &&
      has_only (figure, keep_tiled_has (object, "text") ? FIGURE_MEMBERS " color" : FIGURE_MEMBERS))
    return;
  strict = keep_json_dup_strict (part->json);
  /* Tiled may save either format as the other. */
  json = keep_dup_xml_safe (strict);
  keep_tiled_add_property (object, KEEP_PROPERTY_JSON, json);
}

/* Those members of the record that an object is made of. Others may be long. */
static JsonObject *
read_members (const KeepObjectSpace *space, const KeepPart *part)
{
  gboolean is_ours = !space->is_plain && !keep_profile_has_games_layout (space->profile);
  JsonObject *record = json_object_new ();

  for (KeepJsonIter iter = keep_json_iter (part->json); is_ours && keep_json_iter_next (&iter);)
    {
      g_autofree char *name = keep_json_dup_string (iter.key);

      if (name != NULL && keep_is_one_of (name, "name type properties tiled " KEEP_FIGURE_MEMBER))
        keep_tiled_put (record, name, keep_tiled_node_from_json (iter.value));
    }
  if (!is_named_as_it_is (space, part))
    {
      g_autofree char *title = keep_part_dup_title (part);
      g_autofree char *name = keep_dup_xml_safe (title);

      json_object_set_string_member (record, "name", name);
      json_object_set_string_member (record, "type",
                                     keep_profile_get_kind_name (space->profile, part->kind));
    }
  return record;
}

/* The object for a record that has a place, without an id and with all that it inherits. */
JsonObject *
keep_tiled_export_object (const KeepObjectSpace *space, const KeepPart *part)
{
  g_autoptr (JsonObject) record = read_members (space, part);
  JsonObject *object = keep_tiled_export_rest (record, space->object_ids);
  JsonObject *figure = keep_tiled_get_object (record, KEEP_FIGURE_MEMBER);
  KeepFigure drawn = figure != NULL ? keep_part_get_figure (part) : (KeepFigure){ 0 };

  /* Version 0.1 kept more under "tiled". */
  keep_tiled_remove (object, "id layer shape points");
  keep_member_pairs_export (name_pairs, record, object);
  keep_tiled_set_number (object, "x", (part->x - (double) space->cells.x) * space->cell_size[0]);
  keep_tiled_set_number (object, "y", (part->y - (double) space->cells.y) * space->cell_size[1]);
  if (part->kind == KEEP_KIND_AREAS)
    {
      figure = keep_tiled_ensure_object (record, KEEP_FIGURE_MEMBER);
      json_object_set_string_member (figure, "shape", "rectangle");
      keep_tiled_set_pair (figure, "size", "wh", part->width * space->cell_size[0],
                           part->height * space->cell_size[1]);
    }
  keep_tiled_export_figure (
      figure, object,
      (KeepVector){ drawn.box.width * drawn.pixels, drawn.box.height * drawn.pixels });
  return object;
}

/* An export says it as the object's type, and has a layer for each. @layer_kind is that layer's. */
KeepKind
keep_tiled_get_object_kind (JsonObject *object, KeepProfile *profile, KeepKind layer_kind)
{
  KeepKind kind = layer_kind;

  if (keep_tiled_get_property (object, KEEP_PROPERTY_JSON) != NULL)
    keep_profile_find_kind (profile, keep_tiled_get_text (object, "type", ""), &kind);
  return kind != KEEP_KIND_CHUNKS ? kind : KEEP_KIND_ENTITIES;
}

/* The id in the JSON that it carries, as JSON; NULL if it has none. */
char *
keep_tiled_dup_carried_id (JsonObject *object, KeepProfile *profile, KeepKind kind)
{
  const char *carried = keep_tiled_get_property (object, KEEP_PROPERTY_JSON);
  KeepJson json;

  if (carried == NULL || !keep_json_parse (carried, -1, &json, NULL))
    return NULL;
  return keep_json_dup_strict (keep_profile_find_field (profile, kind, json, KEEP_ROLE_ID));
}

/* The JSON that it carries, checked. */
char *
keep_tiled_dup_carried (JsonObject *object, GError **error)
{
  KeepJson json;

  if (keep_json_parse (keep_tiled_get_property (object, KEEP_PROPERTY_JSON), -1, &json, error) &&
      (keep_json_get_kind (json) == KEEP_JSON_OBJECT ||
       keep_fail (error, KEEP_ERROR_SYNTAX, _ ("A record must be a JSON object"))))
    return keep_json_dup_strict (json);
  g_prefix_error (error, _ ("The property “%s” of object %d: "), KEEP_PROPERTY_JSON,
                  (int) keep_tiled_get_int (object, "id"));
  return NULL;
}

/* @text, which is a record's, with all in which @found differs from the object that @exported
 * became. It changes the numbers of @found that were only rounded. @layer is as for an import. */
char *
keep_tiled_dup_changed_record (const KeepObjectSpace *space,
                               const char *text,
                               const KeepPart *exported,
                               JsonObject *found,
                               const char *layer)
{
  g_autoptr (JsonObject) object = keep_tiled_export_object (space, exported);
  g_autofree char *old_layer =
      keep_json_dup_string (keep_json_member (keep_part_find_figure_member (exported), "layer"));
  gboolean had_layer = old_layer != NULL && space->layers != NULL &&
                       g_hash_table_contains (space->layers, old_layer);
  g_autoptr (JsonObject) before =
      keep_tiled_import_object (space, object, exported->kind, had_layer ? old_layer : NULL);
  g_autoptr (JsonObject) after = NULL;
  char *changed;

  keep_tiled_undo_rounding (found, object);
  after = keep_tiled_import_object (space, found, exported->kind, layer);
  changed =
      keep_tiled_dup_patched (keep_json_wrap (text), keep_json_wrap (text), before, after, TRUE);
  return changed != NULL ? changed : g_strdup (text);
}

/* Likewise for a record that has no other past than its @text. One that an export named by its
 * title and its kind keeps its own name and type. */
char *
keep_tiled_dup_updated_record (const KeepObjectSpace *space,
                               const char *text,
                               KeepKind kind,
                               JsonObject *found,
                               const char *layer)
{
  g_autoptr (KeepRecord) record = keep_record_new_take (keep_handle_new (kind, 1), g_strdup (text));
  KeepPart part = keep_record_get_part (record, space->profile);
  KeepObjectSpace own = *space;

  own.is_imported =
      !keep_tiled_is_text (found, "type", keep_profile_get_kind_name (space->profile, kind));
  if (!is_named_as_it_is (&own, &part))
    {
      g_autoptr (JsonObject) named = read_members (&own, &part);

      keep_tiled_copy_member (found, "name", named, "name");
      keep_tiled_copy_member (found, "type", named, "type");
    }
  return keep_tiled_dup_changed_record (&own, text, &part, found, layer);
}

/* The text of a new record for @object. @id, as JSON, replaces any that it carries, and may be
 * NULL. Unless @profile is NULL, the record's properties become fields there. */
char *
keep_tiled_dup_new_record (const KeepObjectSpace *space,
                           JsonObject *object,
                           KeepKind kind,
                           const char *layer,
                           const char *id,
                           KeepMapProfile *profile,
                           GError **error)
{
  const char *pointer = keep_profile_get_pointer (space->profile, kind, KEEP_ROLE_ID);
  g_autofree char *text = NULL;

  if (keep_tiled_get_property (object, KEEP_PROPERTY_JSON) != NULL)
    {
      g_autofree char *carried = keep_tiled_dup_carried (object, error);

      if (carried == NULL)
        return NULL;
      text = keep_tiled_dup_updated_record (space, carried, kind, object, layer);
    }
  else
    {
      g_autoptr (JsonObject) record = keep_tiled_import_object (space, object, kind, layer);
      g_autofree char *number = keep_tiled_dup_node_json (keep_tiled_get (object, "id"));

      if (space->is_imported && id != NULL && !g_str_equal (id, number))
        keep_tiled_copy_member (keep_tiled_ensure_object (record, "tiled"), "id", object, "id");
      if (profile != NULL && kind == KEEP_KIND_ENTITIES)
        keep_map_profile_declare_fields (profile, object, record);
      text = keep_tiled_dup_json (record);
      keep_profile_put_versions (space->profile, kind, &text);
    }
  if (id == NULL || pointer == NULL)
    return g_steal_pointer (&text);
  return g_str_equal (pointer, "/id") && keep_json_member (keep_json_wrap (text), "id").text == NULL
             ? keep_json_prepend (keep_json_wrap (text), "id", id)
             : keep_json_set_with_parents (keep_json_wrap (text), pointer, id, error);
}
