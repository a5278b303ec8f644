/* Finds the items whose total a merge would get wrong. */

#include "config.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "base/keep-text.h"
#include "diff/keep-conflict-private.h"
#include "diff/keep-counterparts-private.h"
#include "diff/keep-diff-text-private.h"
#include "diff/keep-goods-private.h"
#include "diff/keep-merge-goods-private.h"

/* How the total of one item changes. */
typedef struct
{
  double ours;   /* from the base */
  double theirs; /* likewise */
  double merged; /* from ours */
  gboolean is_disputed;
  gboolean is_in_base;
  KeepMergedRecord *holder; /* the first that has any */
} Balance;

/* Its stacks and then its entities, which must not be copied either. */
GArray *
keep_merger_list_movables (const KeepMerger *self, const KeepMergedRecord *outcome, KeepJson json)
{
  GArray *stacks = keep_list_stacks (self->profile, keep_merged_record_get_kind (outcome), json);
  g_autoptr (GArray) entities =
      keep_list_entities (self->profile, keep_merged_record_get_kind (outcome),
                          keep_merger_get_whole_base (self) != NULL ? json : KEEP_JSON_NONE);

  g_array_set_clear_func (entities, NULL);
  return g_array_append_vals (stacks, entities->data, entities->len);
}

/* @signs say how the stacks count for ours, theirs and the merge. */
static void
count (GHashTable *balances,
       KeepMergedRecord *outcome,
       const GArray *stacks,
       const int signs[3],
       gboolean is_disputed)
{
  for (guint i = 0; i < stacks->len; i++)
    {
      const KeepStack *stack = &g_array_index (stacks, KeepStack, i);
      Balance *balance = g_hash_table_lookup (balances, stack->item);

      if (balance == NULL)
        g_hash_table_insert (balances, g_strdup (stack->item), balance = g_new0 (Balance, 1));
      balance->ours += signs[0] * stack->count;
      balance->theirs += signs[1] * stack->count;
      balance->merged += signs[2] * stack->count;
      balance->is_in_base |= signs[0] < 0;
      balance->is_disputed |= is_disputed;
      balance->holder = balance->holder != NULL ? balance->holder : outcome;
    }
}

/* Most records come whole from one side, whose stacks are listed already. */
static GArray *
list_merged_movables (const KeepMerger *self, const KeepMergedRecord *outcome)
{
  KeepJson json = keep_json_wrap (outcome->text);

  for (KeepParty party = KEEP_OURS; party <= KEEP_THEIRS; party++)
    if (keep_json_same_text (json, keep_counterpart_get_json (outcome->counterpart, party)))
      return g_array_ref (outcome->stacks[party]);
  return keep_merger_list_movables (self, outcome, json);
}

static GHashTable *
sum_balances (const KeepMerger *self, GArray *outcomes, gboolean by_variant)
{
  static const int signs[][3] = { { -1, -1, 0 }, { 1, 0, -1 }, { 0, 1, 0 }, { 0, 0, 1 } };
  GHashTable *balances = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);

  for (guint i = 0; i < outcomes->len; i++)
    {
      KeepMergedRecord *outcome = &g_array_index (outcomes, KeepMergedRecord, i);

      for (gsize row = 0; row < G_N_ELEMENTS (signs); row++)
        {
          KeepJson json = row <= KEEP_THEIRS ? keep_counterpart_get_json (outcome->counterpart, row)
                                             : keep_json_wrap (outcome->text);
          g_autoptr (GArray) stacks = NULL;

          if (by_variant)
            stacks =
                keep_list_variants (self->profile, keep_merged_record_get_kind (outcome), json);
          else
            stacks = row <= KEEP_THEIRS ? g_array_ref (outcome->stacks[row])
                                        : list_merged_movables (self, outcome);
          count (balances, outcome, stacks, signs[row], outcome->conflicts->len > 0);
        }
    }
  return balances;
}

static gboolean
lies_between (double value, double a, double b)
{
  return value > MIN (a, b) - KEEP_GOODS_TOLERANCE && value < MAX (a, b) + KEEP_GOODS_TOLERANCE;
}

/* @ours and @theirs are how each side changed an item's total, and @merged is how the merge changes
 * ours. What both sides gained or spent alike counts once. Where a conflict has set some of a
 * side's changes aside, the total may be anything that some of the changes would give. */
gboolean
keep_totals_add_up (double ours, double theirs, double merged, gboolean is_disputed)
{
  double shared = theirs - merged;

  if (!is_disputed)
    return lies_between (shared, 0, ours) && lies_between (shared, 0, theirs);
  return lies_between (merged, 0, theirs) || lies_between (shared, 0, ours);
}

static gboolean
adds_up (const KeepMerger *self, const char *item, const Balance *balance)
{
  if (keep_item_is_entity (item))
    return balance->ours != 0 || balance->theirs != 0 || balance->merged <= 0;
  if (balance->is_disputed && keep_merger_get_whole_base (self) == NULL &&
      fabs (balance->theirs) < KEEP_GOODS_TOLERANCE)
    return fabs (balance->merged) < KEEP_GOODS_TOLERANCE;
  return keep_totals_add_up (balance->ours, balance->theirs, balance->merged, balance->is_disputed);
}

static char *
dup_holding (const KeepMergedRecord *outcome, KeepParty party, const char *item)
{
  double sum = 0;

  for (guint i = 0; i < outcome->stacks[party]->len; i++)
    if (g_str_equal (g_array_index (outcome->stacks[party], KeepStack, i).item, item))
      sum += g_array_index (outcome->stacks[party], KeepStack, i).count;
  return keep_text_dup_number (sum);
}

/* @surplus is 0 for an entity that is in two places. */
static char *
describe_imbalance (const KeepMerger *self,
                    const char *item,
                    const Balance *balance,
                    double surplus)
{
  g_autofree char *subject = keep_item_is_entity (item)
                                 ? keep_record_dup_shown_title (
                                       keep_merged_record_get_any (balance->holder), self->profile)
                                 : keep_dup_goods_title (item, fabs (surplus));

  if (keep_item_is_entity (item) && surplus == 0)
    return g_strdup_printf (_ ("%s: the sides have moved one entity to different places"), subject);
  return g_strdup_printf (surplus > 0 ? _ ("The sides have done different things with the same "
                                           "goods, and taking both would create %s")
                                      : _ ("The sides have done different things with the same "
                                           "goods, and taking both would destroy %s"),
                          subject);
}

/* The conflict is shown at one of the records, with how many of the item each side has there. */
static void
note_imbalance (
    KeepMerger *self, const char *item, const Balance *balance, double surplus, GPtrArray *holders)
{
  keep_merger_add_conflict (
      self, (KeepConflict){ g_strdup (""),
                            keep_record_get_bounds (keep_merged_record_get_any (balance->holder),
                                                    self->profile),
                            dup_holding (balance->holder, KEEP_OURS, item),
                            dup_holding (balance->holder, KEEP_THEIRS, item),
                            describe_imbalance (self, item, balance, surplus) });
  keep_merger_say_goods_were_kept (self);
  g_ptr_array_add (holders, balance->holder);
}

/* How many of an item only @party has gained. An entity counts if it is a new record. */
static double
get_own_gain (const char *item, const Balance *balance, KeepParty party)
{
  if (keep_item_is_entity (item) && balance->holder->counterpart->records[KEEP_BASE] != NULL)
    return 0;
  return (party == KEEP_OURS ? balance->ours : balance->theirs) -
         MAX (0, balance->theirs - balance->merged);
}

/* Whether @party has goods or records that neither the base nor the other side has. */
static gboolean
has_gained (GArray *outcomes, GHashTable *balances, KeepParty party)
{
  GHashTableIter iter;
  gpointer item;
  gpointer balance;

  for (g_hash_table_iter_init (&iter, balances); g_hash_table_iter_next (&iter, &item, &balance);)
    if (get_own_gain (item, balance, party) > KEEP_GOODS_TOLERANCE)
      return TRUE;
  for (guint i = 0; i < outcomes->len; i++)
    {
      const KeepMergedRecord *outcome = &g_array_index (outcomes, KeepMergedRecord, i);
      KeepRecord *const *records = outcome->counterpart->records;

      if (records[KEEP_BASE] == NULL && keep_merged_record_get_kind (outcome) != KEEP_KIND_CHUNKS &&
          records[party == KEEP_OURS ? KEEP_THEIRS : KEEP_OURS] == NULL)
        return TRUE;
    }
  return FALSE;
}

/* How many of an item both sides have spent, and the merge spends only once. */
static double
get_double_spending (const char *item, const Balance *balance)
{
  return keep_item_is_entity (item)
             ? 0
             : MIN (balance->merged - balance->theirs, -MAX (balance->ours, balance->theirs));
}

/* Goods that both sides have spent cannot pay for what each has gained. A save does not say what
 * they bought, so all the gains of the side that gives way are pinned. Returns whether it was so.
 */
gboolean
keep_merger_pin_purchases (KeepMerger *self, GArray *outcomes, GHashTable *pins, GPtrArray *holders)
{
  KeepParty loser = keep_merger_takes_theirs (self) ? KEEP_OURS : KEEP_THEIRS;
  g_autoptr (GHashTable) balances = sum_balances (self, outcomes, FALSE);
  g_autoptr (GList) items = g_list_sort (g_hash_table_get_keys (balances), (GCompareFunc) strcmp);
  gboolean is_spent_twice = FALSE;

  if (!has_gained (outcomes, balances, KEEP_OURS) || !has_gained (outcomes, balances, KEEP_THEIRS))
    return FALSE;
  for (const GList *link = items; link != NULL; link = link->next)
    {
      const Balance *balance = g_hash_table_lookup (balances, link->data);
      double spent = get_double_spending (link->data, balance);

      is_spent_twice |= spent > KEEP_GOODS_TOLERANCE;
      if (spent > KEEP_GOODS_TOLERANCE && !g_hash_table_contains (pins, link->data))
        note_imbalance (self, link->data, balance, spent, holders);
    }
  for (const GList *link = items; is_spent_twice && link != NULL; link = link->next)
    {
      const Balance *balance = g_hash_table_lookup (balances, link->data);
      double gain = get_own_gain (link->data, balance, loser);

      if (gain > KEEP_GOODS_TOLERANCE && g_hash_table_add (pins, g_strdup (link->data)))
        note_imbalance (self, link->data, balance, gain, holders);
    }
  return is_spent_twice;
}

/* Both sides may change one stack, each in another field, and so make a variant that neither has.
 */
static gboolean
may_be_blended (const Balance *balance)
{
  return !balance->is_in_base ||
         MIN (fabs (balance->ours), fabs (balance->theirs)) > KEEP_GOODS_TOLERANCE;
}

/* Returns whether it pinned any item. */
gboolean
keep_merger_pin_unbalanced (
    KeepMerger *self, GArray *outcomes, gboolean by_variant, GHashTable *pins, GPtrArray *holders)
{
  g_autoptr (GHashTable) balances = sum_balances (self, outcomes, by_variant);
  g_autoptr (GList) items = g_list_sort (g_hash_table_get_keys (balances), (GCompareFunc) strcmp);
  guint n_pins = g_hash_table_size (pins);

  for (const GList *link = items; link != NULL; link = link->next)
    {
      const Balance *balance = g_hash_table_lookup (balances, link->data);
      g_autofree char *item =
          by_variant ? keep_variant_dup_item (link->data) : g_strdup (link->data);

      if (!adds_up (self, item, balance) && !(by_variant && may_be_blended (balance)) &&
          g_hash_table_add (pins, g_strdup (item)))
        note_imbalance (self, item, balance,
                        keep_item_is_entity (item) ? 0 : balance->merged - balance->theirs,
                        holders);
    }
  return g_hash_table_size (pins) > n_pins;
}
