/* The rules for values that are well formed, but cannot be right. What a profile
 * does not list at all, such as items, is not judged. */

#include "config.h"

#include <math.h>

#include "base/keep-text.h"
#include "base/keep-wording.h"
#include "check/keep-check-ids-private.h"
#include "check/keep-check-meaning-private.h"
#include "check/keep-checker-private.h"
#include "check/keep-report-private.h"
#include "model/keep-base-private.h"
#include "model/keep-part.h"

/* The game's own entry for @name; absent, with a finding, if its profile has the section but not
 * that. */
static KeepJson
check_known (KeepChecker *self, KeepSection section, const KeepNode *node, KeepJson name)
{
  g_autofree char *text = self->profile->path != NULL && self->profile->sections[section] != NULL
                              ? keep_json_dup_text (name)
                              : NULL;
  KeepJson entry = keep_profile_look_up (self->profile, section, text);
  g_autofree char *word =
      text != NULL && entry.text == NULL ? keep_node_dup_word (&(KeepNode){ .value = name }) : NULL;

  if (word != NULL && section == KEEP_SECTION_ITEMS)
    keep_checker_add (self, "unknown-item", node, _ ("The profile does not know the item “%s”"),
                      word);
  else if (word != NULL && section == KEEP_SECTION_PLUGINS)
    keep_checker_add (self, "unknown-plugin", node, _ ("The profile does not know the plugin “%s”"),
                      word);
  else if (word != NULL)
    keep_checker_add (self, "unknown-component", node,
                      _ ("The profile does not know the component “%s”"), word);
  return entry;
}

void
keep_check_header_meaning (KeepChecker *self, const KeepNode *header)
{
  const KeepNode *plugins = keep_node_lookup (header, "/config/plugins");
  gint32 width = 0;
  gint32 height = 0;

  for (const KeepNode *plugin = NULL; (plugin = keep_node_next (plugins, plugin)) != NULL;)
    check_known (self, KEEP_SECTION_PLUGINS, plugin, plugin->value);

  if (!keep_read_size (keep_json_member (header->value, "size"), &width, &height))
    keep_read_size (keep_json_member (self->profile->json, "size"), &width, &height);
  self->declared = keep_base_add_sky (self->snapshot->base, (KeepRect){ 0, 0, width, height });
  self->saves_all = keep_json_is_string (keep_json_member (header->value, "persist"), "all");
}

/* A position may be that of the feet, on the top edge of the ground, so the pixel above must be
 * solid too. */
static gboolean
is_stuck (KeepChecker *self, const KeepCheckedPart *part)
{
  gint32 top = (gint32) floor (part->y - 1 / self->profile->tile_height);
  KeepGrid grid = { (gint32) floor (part->x), top, 1, 1, (gint32) floor (part->y) - top + 1 };
  KeepTile tiles[2];

  if (keep_base_get_status (self->snapshot->base) != KEEP_BASE_EXACT ||
      !keep_snapshot_read_tiles (self->snapshot, &grid, tiles, NULL))
    return FALSE;
  for (gint32 i = 0; i < grid.rows; i++)
    if (tiles[i] == KEEP_TILE_NONE || !keep_profile_is_solid (self->profile, tiles[i]))
      return FALSE;
  return TRUE;
}

static gboolean
is_on_this_map (KeepChecker *self, const KeepCheckedPart *part)
{
  g_autofree char *map =
      self->map_id != NULL
          ? keep_json_dup_text (keep_node_get_json (keep_node_member (part->node, "map")))
          : NULL;

  return map == NULL || g_str_equal (map, self->map_id);
}

static void
check_place (KeepChecker *self, const KeepCheckedPart *part)
{
  int x = (int) floor (part->x);
  int y = (int) floor (part->y);

  if (!is_on_this_map (self, part))
    return;
  /* The scenery of an object layer often stands on the room's edge, or hangs over it. */
  if (!keep_rect_is_empty (self->declared) && !keep_rect_contains (self->declared, x, y) &&
      keep_json_lookup (part->node->value, KEEP_FIGURE_POINTER "/layer").text == NULL)
    keep_checker_add (self, "record-outside", part->position,
                      _ ("The cell %s lies outside the room’s size"), keep_word_cell (x, y).text);
  else if (part->kind == KEEP_KIND_PLAYERS && is_stuck (self, part))
    keep_checker_add (self, "player-stuck", part->position,
                      _ ("This player is stuck in solid tiles at %s"), keep_word_cell (x, y).text);
}

void
keep_check_range (KeepChecker *self, const KeepNode *stat, double least, double most)
{
  g_autofree char *name = NULL;
  g_autofree char *bound = NULL;
  double value;

  if (!keep_json_get_double (stat->value, &value) || (value >= least && value <= most))
    return;
  name = keep_json_dup_string (stat->key);
  bound = keep_json_dup_number_like (stat->value, value < least ? least : most);
  keep_finding_set_fix (keep_checker_add (self, "stat-range", stat,
                                          _ ("“%s” is %g, outside its range of %g to %g"), name,
                                          value, least, most),
                        keep_profile_has_games_layout (self->profile) && *stat->value.text == '"'
                            ? keep_json_quote (bound)
                            : g_steal_pointer (&bound));
}

/* For a member of a record, which the profile may list under its `stats`. */
void
keep_check_ranges (KeepChecker *self, const KeepNode *component)
{
  g_autofree char *name = self->profile->sections[KEEP_SECTION_STATS] != NULL
                              ? keep_json_dup_string (component->key)
                              : NULL;

  if (keep_profile_look_up (self->profile, KEEP_SECTION_STATS, name).text == NULL ||
      self->profile->path == NULL)
    return;
  for (const KeepNode *stat = NULL;
       (stat = keep_node_next (component, stat)) != NULL && stat->key.text != NULL;)
    {
      g_autofree char *key = keep_json_dup_string (stat->key);
      double least;
      double most;

      if (keep_profile_get_stat_range (self->profile, name, key, &least, &most))
        keep_check_range (self, stat, least, most);
    }
}

/* @count may be NULL. */
void
keep_check_stack (KeepChecker *self, const KeepNode *item, KeepJson name, const KeepNode *count)
{
  KeepJson known = check_known (self, KEEP_SECTION_ITEMS, item, name);
  double held;
  double most;

  if (keep_json_get_double (keep_json_member (known, "stack"), &most) &&
      keep_json_get_double (keep_node_get_json (count), &held) && held > most)
    keep_checker_add (self, "stack-size", count,
                      _ ("A stack of this item holds at most %g, not %g"), most, held);
}

/* Checks each object that has an "item" as a stack, at any depth. Nested records are skipped, since
 * each is checked by itself. */
static void
check_stacks (KeepChecker *self, const KeepNode *within)
{
  for (const KeepNode *stack = within; stack < within + within->size; stack++)
    {
      const KeepNode *item = keep_node_member (stack, "item");

      if (item != NULL)
        keep_check_stack (self, item, item->value, keep_node_member (stack, "count"));
    }
}

/* Whether the member is, or holds, a field that the part's blueprint declares. */
static gboolean
is_declared (KeepChecker *self, const KeepCheckedPart *part, const char *name)
{
  const KeepBlueprint *blueprint =
      keep_profile_find_typed_blueprint (self->profile, part->kind, part->node->value);

  for (guint i = 0; blueprint != NULL && i < blueprint->fields->len; i++)
    {
      const char *pointer = ((KeepTypedField *) blueprint->fields->pdata[i])->pointer;
      g_autofree char *first = keep_json_pointer_next (&pointer);

      if (g_str_equal (first, name))
        return TRUE;
    }
  return FALSE;
}

static void
check_members (KeepChecker *self, const KeepCheckedPart *part)
{
  for (const KeepNode *member = NULL; (member = keep_node_next (part->node, member)) != NULL;)
    {
      g_autofree char *name = keep_json_dup_string (member->key);

      if (g_str_equal (name, "children") ||
          (part->kind == KEEP_KIND_AREAS && g_str_equal (name, "entities")))
        continue;
      keep_check_ranges (self, member);
      check_stacks (self, member);
      if (part->kind == KEEP_KIND_ENTITIES && !keep_is_common_member (name) &&
          !is_declared (self, part, name))
        check_known (self, KEEP_SECTION_COMPONENTS, member, member->key);
      if (keep_json_is_true (keep_json_member (
              keep_profile_look_up (self->profile, KEEP_SECTION_COMPONENTS, name), "runtime")))
        keep_checker_add (
            self, "runtime-component", member,
            _ ("The component “%s” is only for a running game, and should not have been saved"),
            name);
    }
}

void
keep_check_part_meaning (KeepChecker *self, const KeepCheckedPart *part)
{
  gboolean is_games_own = self->profile->path != NULL;

  keep_check_owner (self, part);
  if (part->position != NULL && !part->is_child)
    check_place (self, part);
  if (is_games_own)
    check_members (self, part);

  if (part->kind == KEEP_KIND_ENTITIES && !part->is_child && !self->saves_all &&
      (is_games_own || keep_node_member (part->node, "persist") != NULL) &&
      keep_profile_judge_entity (self->profile, part->node->value) == KEEP_PERSIST_NO)
    keep_checker_add (self, "transient-entity", part->node,
                      _ ("This entity is transient, and should not have been saved"));
}
