/* Their changes to records. Each merges by itself, and then the goods must add up over all of them.
 * An item that does not is pinned: all its stacks are as one side has them. */

#include "config.h"

#include "base/keep-error-private.h"
#include "base/keep-secrets.h"
#include "base/keep-text.h"
#include "diff/keep-conflict-private.h"
#include "diff/keep-counterparts-private.h"
#include "diff/keep-goods-private.h"
#include "diff/keep-merge-goods-private.h"
#include "diff/keep-merge-records-private.h"
#include "diff/keep-merge-values-private.h"
#include "diff/keep-take-private.h"
#include "model/keep-record-private.h"
#include "profile/keep-profile-private.h"

static void
clear_outcome (gpointer data)
{
  KeepMergedRecord *self = data;

  for (KeepParty party = KEEP_BASE; party <= KEEP_THEIRS; party++)
    g_array_unref (self->stacks[party]);
  g_clear_pointer (&self->conflicts, g_ptr_array_unref);
  g_free (self->text);
}

/* @pins is a set of items. A record that has none of them is merged only once. */
static void
merge_record (const KeepMerger *merger, KeepMergedRecord *outcome, GHashTable *pins)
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
  self.record = keep_merged_record_get_any (outcome);
  self.joins_additions = keep_merged_record_get_kind (outcome) == KEEP_KIND_CHUNKS ||
                         (self.flags & KEEP_MERGE_AGAIN) != 0;
  self.items = items;
  self.pinned = pinned;
  outcome->text =
      keep_merge_value (&self, "", KEEP_JSON_NONE,
                        (KeepMergeValues){ keep_counterpart_get_json (counterpart, KEEP_BASE),
                                           keep_counterpart_get_json (counterpart, KEEP_OURS),
                                           keep_counterpart_get_json (counterpart, KEEP_THEIRS) },
                        counterpart->is_doubtful ? KEEP_VALUE_DOUBTFUL : KEEP_VALUE_ELEMENT);
}

/* Pinning one item can unbalance another that shares a slot or a record with it. @holders gets the
 * outcome for each conflict that is added. */
static void
merge_until_balanced (KeepMerger *self, GArray *outcomes, GHashTable *pins, GPtrArray *holders)
{
  do
    {
      for (guint i = 0; i < outcomes->len; i++)
        merge_record (self, &g_array_index (outcomes, KeepMergedRecord, i), pins);
    }
  while (keep_merger_pin_unbalanced (self, outcomes, FALSE, pins, holders) ||
         keep_merger_pin_unbalanced (self, outcomes, TRUE, pins, holders));
}

static gboolean
write_record (KeepMerger *self, KeepMergedRecord *outcome, GError **error)
{
  KeepRecord *ours = outcome->counterpart->records[KEEP_OURS];

  if (!keep_json_same_text (keep_json_wrap (outcome->text),
                            keep_counterpart_get_json (outcome->counterpart, KEEP_OURS)) &&
      !(keep_list_map_require_record (self->list_maps[KEEP_OURS], outcome->text, error) &&
        keep_transaction_take_record (self->transaction, keep_merged_record_get_kind (outcome),
                                      ours, outcome->text, error)))
    return FALSE;
  if (outcome->text != NULL)
    outcome->handle = ours != NULL ? keep_record_get_handle (ours)
                                   : keep_handle_new (keep_merged_record_get_kind (outcome),
                                                      self->transaction->room->last_serial);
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
      const KeepMergedRecord *outcome = holders->pdata[i];
      KeepKind kind = keep_merged_record_get_kind (outcome);
      KeepConflict *conflict = self->conflicts->pdata[first + i];
      const char *list = ((const KeepKindLayout *) room->profile->layout->kinds->pdata[kind])->list;
      g_autofree char *inner = g_steal_pointer (&conflict->pointer);
      g_autofree char *outer = NULL;
      guint index;

      if (i == 0 || kind != keep_merged_record_get_kind (holders->pdata[i - 1]))
        {
          g_clear_pointer (&records, g_ptr_array_unref);
          records = keep_snapshot_share_records (room, kind, error);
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
      KeepMergedRecord outcome = { &g_array_index (counterparts, KeepCounterpart, i) };

      if (keep_merged_record_get_any (&outcome) == NULL)
        continue;
      for (KeepParty party = KEEP_BASE; party <= KEEP_THEIRS; party++)
        outcome.stacks[party] = keep_merger_list_movables (
            self, &outcome, keep_counterpart_get_json (outcome.counterpart, party));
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

/* A change set without a diff names its lists as the base does or, without a base, as we do. */
static gboolean
find_list_maps (KeepMerger *self, GError **error)
{
  KeepSnapshot *room = self->transaction->room->snapshot;
  KeepSnapshot *base = keep_merger_get_whole_base (self) != NULL ? self->base : room;
  KeepSnapshot *const parties[] = { base, room,
                                    self->diff != NULL ? self->diff->sides[KEEP_AFTER] : base };

  for (KeepParty party = KEEP_BASE; party <= KEEP_THEIRS; party++)
    if ((self->list_maps[party] = keep_list_map_new (parties[party], error)) == NULL)
      return FALSE;
  return keep_list_map_require_alike (self->list_maps[KEEP_BASE], self->list_maps[KEEP_THEIRS],
                                      error);
}

gboolean
keep_merger_merge_records (KeepMerger *self, KeepProgress *progress, GError **error)
{
  guint n_kinds =
      g_hash_table_size (self->changes->records) > 0 ? keep_profile_count_kinds (self->profile) : 0;
  g_autoptr (GPtrArray) by_kind = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  g_autoptr (GArray) outcomes = g_array_new (FALSE, FALSE, sizeof (KeepMergedRecord));
  g_autoptr (GPtrArray) holders = g_ptr_array_new ();
  g_autoptr (GHashTable) pins = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  guint first = self->conflicts->len;

  if (!check_kinds (self, error) || !find_list_maps (self, error))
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
  merge_until_balanced (self, outcomes, pins, holders);
  if (keep_merger_get_whole_base (self) != NULL &&
      keep_merger_pin_purchases (self, outcomes, pins, holders))
    merge_until_balanced (self, outcomes, pins, holders);
  for (guint i = 0; i < outcomes->len; i++)
    {
      KeepMergedRecord *outcome = &g_array_index (outcomes, KeepMergedRecord, i);

      if (!write_record (self, outcome, error))
        return FALSE;
      for (guint j = 0; j < outcome->conflicts->len; j++)
        g_ptr_array_add (holders, outcome);
      g_ptr_array_extend_and_steal (self->conflicts, g_steal_pointer (&outcome->conflicts));
    }
  return locate_conflicts (self, first, holders, error);
}
