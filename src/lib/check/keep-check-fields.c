/* The rules for a game's own kinds, of which only the fields that the layout names are known. A
 * game knows what its records may lack, and how it spells a number. */

#include "config.h"

#include "check/keep-check-fields-private.h"
#include "check/keep-check-ids-private.h"
#include "check/keep-check-meaning-private.h"
#include "check/keep-check-shape-private.h"
#include "check/keep-check-values-private.h"
#include "check/keep-checker-private.h"

static void
check_position (KeepChecker *self, const KeepCheckedPart *part)
{
  const KeepNode *text = keep_checker_find_field (self, part, KEEP_ROLE_POSITION);
  double per_tile = keep_profile_get_units_per_tile (self->profile, part->kind);
  double place[2] = { 0, 0 };

  if (keep_node_get_type (text) == KEEP_JSON_STRING && !keep_json_is_string (text->value, ""))
    keep_check_position_text (self, text, place);
  for (int axis = 0; text == NULL && axis < 2; axis++)
    keep_check_coordinate (self, keep_checker_find_field (self, part, KEEP_ROLE_X + axis), per_tile,
                           &place[axis]);
}

/* A stat that the profile gives no range may hold anything, so only a lost number such as null is a
 * fault. */
static void
check_stats (KeepChecker *self, const KeepCheckedPart *part)
{
  static const char *const lost[] = { "nan", "-nan", "inf", "-inf", "infinity", "-infinity", NULL };
  const KeepNode *stats = keep_checker_find_field (self, part, KEEP_ROLE_STATS);

  for (const KeepNode *stat = NULL;
       (stat = keep_node_next (stats, stat)) != NULL && stat->key.text != NULL;)
    {
      g_autofree char *name = keep_json_dup_string (stat->key);
      g_autofree char *text = keep_json_dup_string (stat->value);
      g_autofree char *lower = g_ascii_strdown (text != NULL ? text : "", -1);
      double least;
      double most;
      double value;

      if ((keep_profile_get_own_stat_range (self->profile, part->kind, name, &least, &most) ||
           g_strv_contains (lost, lower) ||
           (keep_node_get_type (stat) == KEEP_JSON_NULL && keep_is_usual_stat (name))) &&
          keep_check_number (self, stat, "bad-number", &value))
        keep_check_range (self, stat, least, most);
    }
}

typedef struct
{
  KeepChecker *checker;
  const KeepNode *record;
  const KeepNode *slot; /* the last that was found; stacks come in the order of the text */
} Goods;

static const KeepNode *
find_slot (Goods *self, KeepJson slot)
{
  if (self->slot->value.text > slot.text)
    self->slot = self->record;
  while (self->slot->value.text < slot.text)
    self->slot++;
  return self->slot;
}

static void
check_stack (const KeepStack *stack, gpointer user_data)
{
  Goods *self = user_data;
  const KeepNode *slot = find_slot (self, stack->slot);
  const KeepNode *item = keep_node_find (slot, stack->item_pointer);
  const KeepNode *count = keep_node_find (slot, stack->count_pointer);

  if (*stack->item == '\0')
    return;
  keep_check_amount (self->checker, count);
  keep_check_stack (self->checker, item != NULL ? item : slot,
                    item != NULL ? item->value : slot->key, count);
}

void
keep_check_games_record (KeepChecker *self, const KeepCheckedPart *part)
{
  const KeepNode *stats = keep_checker_find_field (self, part, KEEP_ROLE_STATS);

  check_position (self, part);
  keep_check_id (self, part);
  keep_check_owner (self, part);
  check_stats (self, part);
  for (const KeepNode *member = NULL; (member = keep_node_next (part->node, member)) != NULL;)
    if (member != stats)
      keep_check_ranges (self, member);
  keep_profile_foreach_stack (self->profile, part->kind, part->node->value, check_stack,
                              &(Goods){ self, part->node, part->node });
}
