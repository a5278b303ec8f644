/* The rules for the members that the format gives a shape. */

#include "config.h"

#include <math.h>

#include "check/keep-checker-private.h"
#include "edit/keep-transaction-private.h"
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
  for (KeepKind kind = 0; kind <= KEEP_N_KINDS; kind++)
    {
      const KeepNode *list =
          keep_node_member (header, kind < KEEP_N_KINDS ? keep_kind_get_name (kind) : "terrain");

      if (list != NULL && keep_node_get_type (list) != KEEP_JSON_ARRAY)
        keep_checker_add (self, "malformed-member", list,
                          _ ("This must be a list, in square brackets"));
    }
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
  if (seed != NULL && !keep_read_seed (seed->value, &bits))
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
  double value;

  if (node == NULL)
    keep_checker_add (self, "bad-position", position, _ ("The position has no “%s”"), axis);
  if (!keep_check_number (self, node, "bad-position", &value))
    return FALSE;
  *place += value / per_tile;
  if (fabs (floor (*place)) <= KEEP_MAX_COORDINATE)
    return TRUE;
  keep_checker_add (self, "bad-position", node,
                    _ ("Columns and rows must lie within the limit of ±1073741824 (2^30)"));
  return FALSE;
}

/* Adds the part's own position to its parent's. */
static void
check_position (KeepChecker *self, KeepCheckedPart *part)
{
  const KeepNode *position = keep_node_lookup (
      part->node,
      keep_part_get_position_pointer (&(KeepPart){ .kind = part->kind }, self->profile));
  double per_tile = part->kind == KEEP_KIND_AREAS ? 1 : self->profile->tile_size;
  gboolean is_sound = FALSE;

  if (part->kind == KEEP_KIND_CHUNKS)
    per_tile = 1.0 / KEEP_CHUNK_SIZE;
  if (keep_node_get_type (position) == KEEP_JSON_OBJECT)
    {
      is_sound = check_coordinate (self, position, "x", per_tile, &part->x);
      is_sound &= check_coordinate (self, position, "y", per_tile, &part->y);
    }
  else if (position != NULL || part->kind == KEEP_KIND_AREAS)
    keep_checker_add (self, "bad-position", position != NULL ? position : part->node,
                      _ ("A position must be an object with an “x” and a “y”"));
  part->position = is_sound && part->position != NULL ? position : NULL;
}

/* A player's and a resource's id means something to the game, so we make none up for them. */
static void
offer_new_id (KeepChecker *self, KeepFinding *finding, KeepKind kind)
{
  if (kind != KEEP_KIND_PLAYERS && kind != KEEP_KIND_RESOURCES && kind != KEEP_KIND_CHUNKS)
    keep_finding_set_fix (finding, keep_make_id (self->profile, kind));
}

static void
report_missing_id (KeepChecker *self, const KeepCheckedPart *part, const KeepNode *node)
{
  KeepFinding *finding =
      keep_checker_add (self, "missing-id", node != NULL ? node : part->node,
                        _ ("This record needs an id that is a text or a number"));

  if (node == NULL)
    {
      g_autofree char *field = finding->field;
      g_autofree char *pointer = finding->pointer;

      finding->field = g_strconcat (field, "/id", NULL);
      finding->pointer = g_strconcat (pointer, "/id", NULL);
    }
  offer_new_id (self, finding, part->kind);
}

static void
check_id (KeepChecker *self, const KeepCheckedPart *part)
{
  gboolean is_chunk = part->kind == KEEP_KIND_CHUNKS && part->position != NULL;
  const KeepNode *node = is_chunk ? part->node : keep_node_member (part->node, "id");
  g_autofree char *id =
      is_chunk ? g_strdup_printf ("%.0f,%.0f", part->x / KEEP_CHUNK_SIZE, part->y / KEEP_CHUNK_SIZE)
               : keep_json_dup_text (keep_node_get_json (node));
  g_autofree char *word = NULL;

  if (id == NULL || *id == '\0')
    {
      if (keep_kind_needs_id (part->kind))
        report_missing_id (self, part, node);
      return;
    }
  /* A child's id need only tell it from its siblings. */
  if (part->is_child)
    return;
  if (self->ids[part->kind] == NULL)
    self->ids[part->kind] = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  if (g_hash_table_add (self->ids[part->kind], g_strdup (id)))
    return;
  word = is_chunk ? g_strdup (id) : keep_node_dup_word (node);
  offer_new_id (self,
                keep_checker_add (self, "repeated-id", node,
                                  _ ("An earlier record of this kind is also “%s”"), word),
                part->kind);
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

/* The format's own stats, and those that the profile lists, are numbers. Any other may be anything.
 */
static void
check_stats (KeepChecker *self, const KeepNode *component)
{
  static const char *const known[] = { "health",      "stamina",    "hunger",    "thirst",
                                       "temperature", "injury",     "bleeding",  "sprain",
                                       "sickness",    "exhaustion", "nutrition", "illness",
                                       "sleep",       "shelter",    "stress",    "workload",
                                       "treatment",   NULL };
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
          (is_ours && keep_node_get_type (stat) != KEEP_JSON_BOOLEAN &&
           g_strv_contains (known, name)))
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
  check_id (self, part);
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
