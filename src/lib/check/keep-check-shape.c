/* The rules for the members that the format gives a shape. */

#include "config.h"

#include "check/keep-check-ids-private.h"
#include "check/keep-check-shape-private.h"
#include "check/keep-check-values-private.h"
#include "check/keep-checker-private.h"
#include "model/keep-base-private.h"
#include "model/keep-part.h"
#include "storage/keep-store.h"

static void
check_size (KeepChecker *self, const KeepNode *size)
{
  gint32 width;
  gint32 height;

  if (size != NULL && !keep_read_size (size->value, &width, &height))
    keep_checker_add (
        self, "malformed-member", size,
        _ ("A size must have a “w” and an “h”, each a whole number from 1 to 1073741824"));
}

static void
check_file_name (KeepChecker *self, const KeepNode *id, const char *path)
{
  g_autofree char *expected = path != NULL ? keep_path_dup_room_id (path) : NULL;
  g_autofree char *found = keep_json_dup_text (keep_node_get_json (id));
  g_autofree char *word = keep_node_dup_word (id);

  if (expected != NULL && found != NULL && !g_str_equal (found, expected))
    keep_checker_add (self, "id-differs", id, _ ("The id is “%s”, but the file’s name says “%s”"),
                      word, expected);
}

static void
check_header_types (KeepChecker *self, const KeepNode *header)
{
  static const struct
  {
    const char *pointer;
    KeepJsonType type;
  } members[] = {
    { "/name", KEEP_JSON_STRING },
    { "/persistent", KEEP_JSON_BOOLEAN },
    { "/gen", KEEP_JSON_STRING },
    { "/floor", KEEP_JSON_STRING },
    { "/config", KEEP_JSON_OBJECT },
    { "/config/plugins", KEEP_JSON_ARRAY },
    { "/config/pluginConfig", KEEP_JSON_OBJECT },
    { "/saved", KEEP_JSON_OBJECT },
    { "/map", KEEP_JSON_OBJECT },
    { "/world", KEEP_JSON_OBJECT },
    { "/world/weather", KEEP_JSON_OBJECT },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (members); i++)
    keep_check_type (self, keep_node_lookup (header, members[i].pointer), members[i].type);
  keep_check_type (self, keep_node_member (header, "terrain"), KEEP_JSON_ARRAY);
  for (KeepKind kind = 0; kind < self->snapshot->n_kinds; kind++)
    keep_check_type (self,
                     keep_node_member (header, keep_profile_get_kind_name (self->profile, kind)),
                     KEEP_JSON_ARRAY);
}

void
keep_check_header_shape (KeepChecker *self, const KeepNode *header, const char *path)
{
  const KeepNode *seed = keep_node_member (header, "seed");
  const KeepNode *persist = keep_node_member (header, "persist");
  guint64 bits;

  check_header_types (self, header);
  check_file_name (self, keep_node_member (header, "id"), path);
  check_size (self, keep_node_member (header, "size"));
  if (keep_seed_is_rounded (keep_node_get_json (seed)))
    keep_checker_add (self, "rounded-seed", seed,
                      _ ("The seed has passed through a floating-point number, and may have lost "
                         "its last digits. An older backup may have them"));
  else if (seed != NULL && !keep_read_seed (seed->value, &bits))
    keep_checker_add (self, "malformed-member", seed,
                      _ ("A seed must be an integer of up to 64 bits, or a text"));
  if (persist != NULL && !keep_json_is_string (persist->value, "terrain") &&
      !keep_json_is_string (persist->value, "placed") &&
      !keep_json_is_string (persist->value, "all"))
    keep_checker_add (self, "malformed-member", persist, _ ("This must be one of %s"),
                      "terrain, placed, all");
  keep_check_time (self, keep_node_lookup (header, "/saved/at"));
  keep_check_time (self, keep_node_lookup (header, "/world/weather/at"));
  keep_check_amount (self, keep_node_lookup (header, "/saved/rev"));
  keep_check_amount (self, keep_node_lookup (header, "/world/hours"));
}

static gboolean
check_coordinate (
    KeepChecker *self, const KeepNode *position, const char *axis, double per_tile, double *place)
{
  const KeepNode *node = keep_node_member (position, axis);

  if (node == NULL)
    keep_checker_add (self, "bad-position", position, _ ("The position has no “%s”"), axis);
  return keep_check_coordinate (self, node, per_tile, place);
}

/* Adds the part's own position to its parent's. */
static void
check_position (KeepChecker *self, KeepCheckedPart *part)
{
  const KeepNode *position = keep_node_lookup (
      part->node,
      keep_part_get_position_pointer (&(KeepPart){ .kind = part->kind }, self->profile));
  double per_tile = keep_profile_get_units_per_tile (self->profile, part->kind);
  gboolean is_sound = FALSE;
  double place[2] = { 0, 0 };

  if (keep_node_get_type (position) == KEEP_JSON_OBJECT)
    {
      is_sound = check_coordinate (self, position, "x", per_tile, &part->x);
      is_sound &= check_coordinate (self, position, "y", per_tile, &part->y);
    }
  else if (keep_node_get_type (position) == KEEP_JSON_STRING)
    {
      is_sound = keep_check_position_text (self, position, place);
      part->x += place[0] / per_tile;
      part->y += place[1] / per_tile;
      is_sound &= MAX (ABS (part->x), ABS (part->y)) <= KEEP_MAX_COORDINATE;
    }
  else if (position != NULL || part->kind == KEEP_KIND_AREAS)
    keep_checker_add (self, "bad-position", position != NULL ? position : part->node,
                      _ ("A position must be an object with an “x” and a “y”"));
  part->position = is_sound && part->position != NULL ? position : NULL;
}

static void
check_inventory (KeepChecker *self, const KeepNode *inventory)
{
  for (const KeepNode *stack = NULL; (stack = keep_node_next (inventory, stack)) != NULL;)
    {
      const KeepNode *bag = keep_node_member (stack, "container");

      /* Null is an empty slot. */
      if (keep_node_member (stack, "item") == NULL && keep_node_get_type (stack) != KEEP_JSON_NULL)
        keep_checker_add (self, "malformed-member", stack,
                          _ ("A stack must be an object with an “item”"));
      keep_check_amount (self, keep_node_member (stack, "count"));
      if (keep_node_get_type (keep_node_member (stack, "durability")) != KEEP_JSON_NULL)
        keep_check_amount (self, keep_node_member (stack, "durability"));
      if (keep_node_get_type (bag) == KEEP_JSON_ARRAY)
        check_inventory (self, bag);
    }
}

gboolean
keep_is_usual_stat (const char *name)
{
  static const char *const known[] = { "health",      "stamina",    "hunger",    "thirst",
                                       "temperature", "injury",     "bleeding",  "sprain",
                                       "sickness",    "exhaustion", "nutrition", "illness",
                                       "sleep",       "shelter",    "stress",    "workload",
                                       "treatment",   NULL };

  for (gsize i = 0; known[i] != NULL; i++)
    if (g_ascii_strcasecmp (known[i], name) == 0)
      return TRUE;
  return FALSE;
}

/* The format's own stats, and those that the profile lists, are numbers. Any other may be anything.
 */
static void
check_stats (KeepChecker *self, const KeepNode *component)
{
  g_autofree char *owner = keep_json_dup_string (component->key);
  KeepJson listed = keep_profile_look_up (self->profile, KEEP_SECTION_STATS, owner);
  gboolean is_ours = g_str_equal (owner, "survival") || g_str_equal (owner, "care");
  double number;

  if ((!is_ours && listed.text == NULL) || !keep_check_type (self, component, KEEP_JSON_OBJECT))
    return;
  for (const KeepNode *stat = NULL; (stat = keep_node_next (component, stat)) != NULL;)
    {
      g_autofree char *name = keep_json_dup_string (stat->key);

      if (keep_json_member (listed, name).text != NULL ||
          (is_ours && keep_node_get_type (stat) != KEEP_JSON_BOOLEAN && keep_is_usual_stat (name)))
        keep_check_number (self, stat, "bad-number", &number);
    }
}

static void
check_frozen_base (KeepChecker *self, const KeepNode *base)
{
  KeepTile tiles[KEEP_CHUNK_CELLS];

  if (base != NULL && !keep_read_frozen_base (base->value, tiles))
    keep_checker_add (self, "malformed-member", base,
                      _ ("A frozen base must be runs of count and tile that cover 4096 cells"));
}

void
keep_check_part_shape (KeepChecker *self, KeepCheckedPart *part)
{
  static const char *const times[] = { "createdAt", "updatedAt", "depletedAt", "respawnAt" };
  const KeepNode *node = part->node;
  const KeepNode *inventory = keep_node_member (node, "inventory");
  gboolean is_entity = part->kind == KEEP_KIND_ENTITIES;

  check_position (self, part);
  keep_check_id (self, part);
  /* An entity's components are the game's own, whatever they are called. */
  if (is_entity ? keep_node_get_type (inventory) == KEEP_JSON_ARRAY
                : keep_check_type (self, inventory, KEEP_JSON_ARRAY))
    check_inventory (self, inventory);
  for (const KeepNode *member = NULL; (!is_entity || self->profile->path != NULL) &&
                                      (member = keep_node_next (node, member)) != NULL;)
    check_stats (self, member);
  for (gsize i = 0; !is_entity && i < G_N_ELEMENTS (times); i++)
    keep_check_time (self, keep_node_member (node, times[i]));

  if (part->kind == KEEP_KIND_STRUCTURES)
    keep_check_amount (self, keep_node_member (node, "health"));
  else if (part->kind == KEEP_KIND_RESOURCES)
    keep_check_amount (self, keep_node_member (node, "remaining"));
  else if (part->kind == KEEP_KIND_AREAS)
    check_size (self, keep_node_member (node, "size"));
  else if (part->kind == KEEP_KIND_CHUNKS)
    check_frozen_base (self, keep_node_member (node, "base"));
}
