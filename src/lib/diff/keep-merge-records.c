/* Their changes to records. Each merges by itself, and then the goods must add up over all of them.
 * An item that does not is pinned: all its stacks are as one side has them. */

#include "config.h"

#include <math.h>

#include "base/keep-error-private.h"
#include "base/keep-secrets.h"
#include "base/keep-text.h"
#include "diff/keep-goods-private.h"
#include "diff/keep-merge-private.h"
#include "model/keep-record-private.h"
#include "profile/keep-profile-private.h"

/* What becomes of one record. */
typedef struct
{
  const KeepCounterpart *counterpart;
  GArray *stacks[3];
  char *text;           /* NULL if it is gone */
  GPtrArray *conflicts; /* with pointers within it */
  KeepHandle handle;    /* in the merged room; 0 if it is not there */
} Outcome;

/* How the total of one item changes. */
typedef struct
{
  double ours;   /* from the base */
  double theirs; /* likewise */
  double merged; /* from ours */
  gboolean is_disputed;
  Outcome *holder; /* the first that has any */
} Balance;

static KeepKind
get_kind (const Outcome *self)
{
  return keep_handle_get_kind (self->counterpart->handle);
}

static const KeepRecord *
get_any (const Outcome *self)
{
  KeepRecord *const *records = self->counterpart->records;

  if (records[KEEP_OURS] != NULL)
    return records[KEEP_OURS];
  return records[records[KEEP_THEIRS] != NULL ? KEEP_THEIRS : KEEP_BASE];
}

static void
clear_outcome (gpointer data)
{
  Outcome *self = data;

  for (KeepParty party = KEEP_BASE; party <= KEEP_THEIRS; party++)
    g_array_unref (self->stacks[party]);
  g_clear_pointer (&self->conflicts, g_ptr_array_unref);
  g_free (self->text);
}

/* Its stacks and then its entities, which must not be copied either. */
static GArray *
list_movables (const KeepMerger *self, const Outcome *outcome, KeepJson json)
{
  GArray *stacks = keep_list_stacks (self->profile, get_kind (outcome), json);
  g_autoptr (GArray) entities =
      keep_list_entities (self->profile, get_kind (outcome),
                          keep_merger_get_whole_base (self) != NULL ? json : KEEP_JSON_NONE);

  g_array_set_clear_func (entities, NULL);
  return g_array_append_vals (stacks, entities->data, entities->len);
}

/* @pins is a set of items. A record that has none of them is merged only once. */
static void
merge_record (const KeepMerger *merger, Outcome *outcome, GHashTable *pins)
{
  const KeepCounterpart *counterpart = outcome->counterpart;
  g_autoptr (GHashTable) items = g_hash_table_new (NULL, NULL);
  g_autoptr (GPtrArray) pinned = g_ptr_array_new ();
  KeepMerger self = *merger;

  for (KeepParty party = KEEP_BASE; party <= KEEP_THEIRS; party++)
    for (guint i = 0; i < outcome->stacks[party]->len; i++)
      {
        const KeepStack *stack = &g_array_index (outcome->stacks[party], KeepStack, i);

        if (!keep_item_is_entity (stack->item))
          g_hash_table_insert (items, (gpointer) stack->slot.text, (gpointer) stack->item);
        if (g_hash_table_contains (pins, stack->item))
          g_ptr_array_add (pinned, (gpointer) stack->slot.text);
      }
  if (outcome->conflicts != NULL && pinned->len == 0)
    return;
  g_clear_pointer (&outcome->conflicts, g_ptr_array_unref);
  g_free (outcome->text);
  self.conflicts = outcome->conflicts = keep_conflict_list_new ();
  self.record = get_any (outcome);
  self.joins_additions =
      get_kind (outcome) == KEEP_KIND_CHUNKS || (self.flags & KEEP_MERGE_AGAIN) != 0;
  self.items = items;
  self.pinned = pinned;
  outcome->text =
      keep_merge_value (&self, "", KEEP_JSON_NONE,
                        (KeepThree){ keep_counterpart_get_json (counterpart, KEEP_BASE),
                                     keep_counterpart_get_json (counterpart, KEEP_OURS),
                                     keep_counterpart_get_json (counterpart, KEEP_THEIRS) },
                        counterpart->is_doubtful ? KEEP_VALUE_DOUBTFUL : KEEP_VALUE_ELEMENT);
}

/* @signs say how the stacks count for ours, theirs and the merge. */
static void
count (GHashTable *balances,
       Outcome *outcome,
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
      balance->is_disputed |= is_disputed;
      balance->holder = balance->holder != NULL ? balance->holder : outcome;
    }
}

static GHashTable *
weigh (const KeepMerger *self, GArray *outcomes)
{
  static const int signs[][3] = { { -1, -1, 0 }, { 1, 0, -1 }, { 0, 1, 0 }, { 0, 0, 1 } };
  GHashTable *balances = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);

  for (guint i = 0; i < outcomes->len; i++)
    {
      Outcome *outcome = &g_array_index (outcomes, Outcome, i);
      g_autoptr (GArray) merged = list_movables (self, outcome, keep_json_wrap (outcome->text));

      for (gsize row = 0; row < G_N_ELEMENTS (signs); row++)
        count (balances, outcome, row <= KEEP_THEIRS ? outcome->stacks[row] : merged, signs[row],
               outcome->conflicts->len > 0);
    }
  return balances;
}

static gboolean
lies_between (double value, double a, double b)
{
  return value > MIN (a, b) - KEEP_GOODS_TOLERANCE && value < MAX (a, b) + KEEP_GOODS_TOLERANCE;
}

/* What both sides gained or spent alike counts once. Where a conflict has set some of a side's
 * changes aside, the total may be anything that some of the changes would give. */
static gboolean
adds_up (const KeepMerger *self, const char *item, const Balance *balance)
{
  double shared = balance->theirs - balance->merged;

  if (keep_item_is_entity (item))
    return balance->ours != 0 || balance->theirs != 0 || balance->merged <= 0;
  if (!balance->is_disputed)
    return lies_between (shared, 0, balance->ours) && lies_between (shared, 0, balance->theirs);
  if (keep_merger_get_whole_base (self) == NULL && fabs (balance->theirs) < KEEP_GOODS_TOLERANCE)
    return fabs (balance->merged) < KEEP_GOODS_TOLERANCE;
  return lies_between (balance->merged, 0, balance->theirs) ||
         lies_between (shared, 0, balance->ours);
}

static char *
dup_holding (const Outcome *outcome, KeepParty party, const char *item)
{
  double sum = 0;

  for (guint i = 0; i < outcome->stacks[party]->len; i++)
    if (g_str_equal (g_array_index (outcome->stacks[party], KeepStack, i).item, item))
      sum += g_array_index (outcome->stacks[party], KeepStack, i).count;
  return keep_text_dup_number (sum);
}

static char *
describe_imbalance (const KeepMerger *self, const char *item, const Balance *balance)
{
  double surplus = balance->merged - balance->theirs;
  g_autofree char *subject =
      keep_item_is_entity (item)
          ? keep_record_dup_shown_title (get_any (balance->holder), self->profile)
          : keep_dup_goods_title (item, fabs (surplus));

  if (keep_item_is_entity (item))
    return g_strdup_printf (_ ("%s: the sides have moved one entity to different places"), subject);
  return g_strdup_printf (surplus > 0 ? _ ("The sides have done different things with the same "
                                           "goods, and taking both would create %s")
                                      : _ ("The sides have done different things with the same "
                                           "goods, and taking both would destroy %s"),
                          subject);
}

/* The conflict is shown at one of the records, with how many of the item each side has there. */
static void
note_imbalance (KeepMerger *self, const char *item, const Balance *balance, GPtrArray *holders)
{
  keep_merger_add_conflict (
      self, (KeepConflict){ g_strdup (""),
                            keep_record_get_bounds (get_any (balance->holder), self->profile),
                            dup_holding (balance->holder, KEEP_OURS, item),
                            dup_holding (balance->holder, KEEP_THEIRS, item),
                            describe_imbalance (self, item, balance) });
  g_ptr_array_add (holders, balance->holder);
}

/* Pinning one item can unbalance another that shares a slot or a record with it. @holders gets the
 * outcome for each conflict that is added. */
static void
merge_until_balanced (KeepMerger *self, GArray *outcomes, GPtrArray *holders)
{
  g_autoptr (GHashTable) pins = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (gboolean is_balanced = FALSE; !is_balanced;)
    {
      g_autoptr (GHashTable) balances = NULL;
      g_autoptr (GList) items = NULL;

      for (guint i = 0; i < outcomes->len; i++)
        merge_record (self, &g_array_index (outcomes, Outcome, i), pins);
      balances = weigh (self, outcomes);
      items = g_list_sort (g_hash_table_get_keys (balances), (GCompareFunc) strcmp);
      is_balanced = TRUE;
      for (const GList *link = items; link != NULL; link = link->next)
        {
          const Balance *balance = g_hash_table_lookup (balances, link->data);

          if (adds_up (self, link->data, balance) ||
              !g_hash_table_add (pins, g_strdup (link->data)))
            continue;
          note_imbalance (self, link->data, balance, holders);
          is_balanced = FALSE;
        }
    }
}

static gboolean
apply (KeepMerger *self, Outcome *outcome, GError **error)
{
  KeepRecord *ours = outcome->counterpart->records[KEEP_OURS];

  if (!keep_json_same_text (keep_json_wrap (outcome->text),
                            keep_counterpart_get_json (outcome->counterpart, KEEP_OURS)) &&
      !(keep_homes_check_record (self->homes[KEEP_OURS], outcome->text, error) &&
        keep_transaction_take_record (self->transaction, get_kind (outcome), ours, outcome->text,
                                      error)))
    return FALSE;
  if (outcome->text != NULL)
    outcome->handle =
        ours != NULL ? keep_record_get_handle (ours)
                     : keep_handle_new (get_kind (outcome), self->transaction->room->last_serial);
  return TRUE;
}

/* Puts the record's own pointer before that of each conflict from @first on. */
static gboolean
locate_conflicts (KeepMerger *self, guint first, GPtrArray *holders, GError **error)
{
  KeepSnapshot *room = self->transaction->room->snapshot;
  g_autoptr (GPtrArray) records = NULL;

  for (guint i = 0; i < holders->len; i++)
    {
      const Outcome *outcome = holders->pdata[i];
      KeepKind kind = get_kind (outcome);
      KeepConflict *conflict = self->conflicts->pdata[first + i];
      const char *list = ((const KeepKindLayout *) room->profile->layout->kinds->pdata[kind])->list;
      g_autofree char *inner = g_steal_pointer (&conflict->pointer);
      g_autofree char *outer = NULL;
      guint index;

      if (i == 0 || kind != get_kind (holders->pdata[i - 1]))
        {
          g_clear_pointer (&records, g_ptr_array_unref);
          records = keep_snapshot_list_records (room, kind, error);
        }
      if (records == NULL)
        return FALSE;
      if (keep_record_list_find (records, outcome->handle, &index))
        {
          g_autofree char *unmasked = keep_snapshot_dup_record_pointer (room, kind, index);

          outer = keep_text_dup_masked (unmasked, -1);
        }
      conflict->pointer =
          outer != NULL ? g_strconcat (outer, inner, NULL) : g_strdup (list != NULL ? list : "");
    }
  return TRUE;
}

static void
add_outcomes (const KeepMerger *self, GArray *counterparts, GArray *outcomes)
{
  for (guint i = 0; i < counterparts->len; i++)
    {
      Outcome outcome = { &g_array_index (counterparts, KeepCounterpart, i) };

      if (get_any (&outcome) == NULL)
        continue;
      for (KeepParty party = KEEP_BASE; party <= KEEP_THEIRS; party++)
        outcome.stacks[party] =
            list_movables (self, &outcome, keep_counterpart_get_json (outcome.counterpart, party));
      g_array_append_val (outcomes, outcome);
    }
}

/* Changes that come as text may have been made under another layout. */
static gboolean
check_kinds (const KeepMerger *self, GError **error)
{
  GHashTableIter iter;
  const KeepRecordChange *change;

  for (g_hash_table_iter_init (&iter, self->changes->records);
       g_hash_table_iter_next (&iter, (gpointer *) &change, NULL);)
    if (!keep_profile_has_kind (self->profile, keep_handle_get_kind (change->handle)))
      return keep_fail (error, KEEP_ERROR_INVALID,
                        _ ("The layout of this save has no such kind of record"));
  return TRUE;
}

/* Changes that are only known as such name their lists as the base does, or else as we do. */
static gboolean
find_homes (KeepMerger *self, GError **error)
{
  KeepSnapshot *room = self->transaction->room->snapshot;
  KeepSnapshot *base = keep_merger_get_whole_base (self) != NULL ? self->base : room;
  KeepSnapshot *const parties[] = { base, room,
                                    self->diff != NULL ? self->diff->sides[KEEP_AFTER] : base };

  for (KeepParty party = KEEP_BASE; party <= KEEP_THEIRS; party++)
    if ((self->homes[party] = keep_homes_new (parties[party], error)) == NULL)
      return FALSE;
  return keep_homes_check_alike (self->homes[KEEP_BASE], self->homes[KEEP_THEIRS], error);
}

gboolean
keep_merger_merge_records (KeepMerger *self, KeepProgress *progress, GError **error)
{
  guint n_kinds =
      g_hash_table_size (self->changes->records) > 0 ? keep_profile_count_kinds (self->profile) : 0;
  g_autoptr (GPtrArray) by_kind = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  g_autoptr (GArray) outcomes = g_array_new (FALSE, FALSE, sizeof (Outcome));
  g_autoptr (GPtrArray) holders = g_ptr_array_new ();
  guint first = self->conflicts->len;

  if (!check_kinds (self, error) || !find_homes (self, error))
    return FALSE;
  g_array_set_clear_func (outcomes, clear_outcome);
  for (KeepKind kind = 0; kind < n_kinds; kind++)
    {
      GArray *counterparts = keep_progress_report (progress, 0.5 + 0.5 * kind / n_kinds, error)
                                 ? keep_list_counterparts (self, kind, error)
                                 : NULL;

      if (counterparts == NULL)
        return FALSE;
      g_ptr_array_add (by_kind, counterparts);
      add_outcomes (self, counterparts, outcomes);
    }
  merge_until_balanced (self, outcomes, holders);
  for (guint i = 0; i < outcomes->len; i++)
    {
      Outcome *outcome = &g_array_index (outcomes, Outcome, i);

      if (!apply (self, outcome, error))
        return FALSE;
      for (guint j = 0; j < outcome->conflicts->len; j++)
        g_ptr_array_add (holders, outcome);
      g_ptr_array_extend_and_steal (self->conflicts, g_steal_pointer (&outcome->conflicts));
    }
  return locate_conflicts (self, first, holders, error);
}
