/* Finds, in our room, the records that someone else's changes are about. */

#include "config.h"

#include "diff/keep-counterparts-private.h"
#include "diff/keep-merge-private.h"
#include "diff/keep-record-identity-private.h"
#include "model/keep-record-private.h"

/* Two sides have added the same thing if it has one id, or else the same content. A chunk's place
 * is its id. */
gboolean
keep_match_is_same_addition (const KeepMatch *match, const KeepRecord *record, KeepProfile *profile)
{
  return match->partner != KEEP_NO_MATCH &&
         (match->is_equal || keep_record_get_kind (record) == KEEP_KIND_CHUNKS ||
          keep_record_is_identified (record, profile));
}

static void
clear_counterpart (gpointer data)
{
  for (KeepParty party = KEEP_BASE; party <= KEEP_THEIRS; party++)
    keep_record_unref (((KeepCounterpart *) data)->records[party]);
}

static KeepRecord *
ref_if_any (KeepRecord *record)
{
  return record != NULL ? keep_record_ref (record) : NULL;
}

/* The record of the base or of theirs, with its list's pointer as our side has it. */
static KeepRecord *
dup_in_our_list (const KeepMerger *self, KeepParty party, KeepRecord *record)
{
  char *moved = record != NULL
                    ? keep_list_map_dup_moved (self->list_maps[party], self->list_maps[KEEP_OURS],
                                               keep_record_get_json (record))
                    : NULL;

  return moved != NULL ? keep_record_new_take (keep_record_get_handle (record), moved)
                       : ref_if_any (record);
}

static int
compare_counterparts (gconstpointer a, gconstpointer b)
{
  KeepHandle first = ((const KeepCounterpart *) a)->handle;
  KeepHandle second = ((const KeepCounterpart *) b)->handle;

  return (first > second) - (first < second);
}

/* Matches the counterparts in @counterparts, by the records of @party, among @candidates. */
static void
match_counterparts (KeepMerger *self,
                    GPtrArray *counterparts,
                    KeepParty party,
                    GPtrArray *candidates)
{
  gboolean is_lenient = party == KEEP_BASE || (self->flags & KEEP_MERGE_AGAIN) != 0;
  g_autoptr (GPtrArray) sought = g_ptr_array_new ();
  g_auto (KeepMatching) matching = { 0 };

  for (guint i = 0; i < counterparts->len; i++)
    g_ptr_array_add (sought, ((KeepCounterpart *) counterparts->pdata[i])->records[party]);
  if (sought->len == 0)
    return;
  matching = keep_match_records (sought, candidates, self->profile,
                                 party == KEEP_BASE ? KEEP_MOVE_NEAR : KEEP_MOVE_NONE);
  for (guint i = 0; i < counterparts->len; i++)
    {
      const KeepMatch *match = &matching.sides[KEEP_BEFORE][i];
      KeepCounterpart *counterpart = counterparts->pdata[i];

      /* With only the changed records to go by, a neighbour of the same type looks like a move. */
      if (match->partner == KEEP_NO_MATCH ||
          (!is_lenient && !keep_match_is_same_addition (match, sought->pdata[i], self->profile)) ||
          (match->is_by_nearness && counterpart->records[KEEP_THEIRS] == NULL))
        continue;
      counterpart->records[KEEP_OURS] = keep_record_ref (candidates->pdata[match->partner]);
      counterpart->is_doubtful |=
          match->is_doubtful ||
          (match->is_by_nearness && (self->flags & KEEP_MERGE_TRUSTS_NEARNESS) == 0);
    }
}

/* The records of @ours that no counterpart has yet. */
static GPtrArray *
list_unclaimed (GPtrArray *ours, GArray *counterparts)
{
  g_autofree gboolean *is_claimed = g_new0 (gboolean, ours->len + 1);
  GPtrArray *unclaimed = g_ptr_array_new ();
  guint index;

  for (guint i = 0; i < counterparts->len; i++)
    {
      const KeepRecord *found = g_array_index (counterparts, KeepCounterpart, i).records[KEEP_OURS];

      if (found != NULL && keep_record_list_find (ours, keep_record_get_handle (found), &index))
        is_claimed[index] = TRUE;
    }
  for (guint i = 0; i < ours->len; i++)
    if (!is_claimed[i])
      g_ptr_array_add (unclaimed, ours->pdata[i]);
  return unclaimed;
}

static gboolean
is_changed_by (const KeepCounterpart *self, KeepParty party)
{
  return !keep_json_means_same (KEEP_JSON_NONE, keep_counterpart_get_json (self, KEEP_BASE),
                                keep_counterpart_get_json (self, party));
}

/* A record that one side seems to have removed, and the other has changed, may have moved far. It
 * is looked for among what that side alone has added, so that it cannot end up there twice. */
static void
join_far_moves (KeepMerger *self, GArray *counterparts, KeepParty party)
{
  KeepParty other = party == KEEP_OURS ? KEEP_THEIRS : KEEP_OURS;
  g_autoptr (GPtrArray) gone = g_ptr_array_new ();
  g_autoptr (GPtrArray) come = g_ptr_array_new ();
  g_autoptr (GPtrArray) before = g_ptr_array_new ();
  g_autoptr (GPtrArray) after = g_ptr_array_new ();
  g_auto (KeepMatching) matching = { 0 };

  for (guint i = 0; i < counterparts->len; i++)
    {
      KeepCounterpart *each = &g_array_index (counterparts, KeepCounterpart, i);
      gboolean is_old = each->records[KEEP_BASE] != NULL;

      if (is_old ? each->records[party] != NULL
                 : each->records[party] == NULL || each->records[other] != NULL)
        continue;
      g_ptr_array_add (is_old ? gone : come, each);
      g_ptr_array_add (is_old ? before : after, each->records[is_old ? KEEP_BASE : party]);
    }
  matching = keep_match_records (before, after, self->profile, KEEP_MOVE_ANY);
  for (guint i = 0; i < gone->len; i++)
    {
      KeepCounterpart *old = gone->pdata[i];
      guint partner = matching.sides[KEEP_BEFORE][i].partner;

      if (partner == KEEP_NO_MATCH || !is_changed_by (old, other))
        continue;
      old->records[party] =
          g_steal_pointer (&((KeepCounterpart *) come->pdata[partner])->records[party]);
      old->is_doubtful = TRUE;
    }
}

/* Adds those that only we have changed, removed or added. */
static void
add_ours (GArray *counterparts,
          GPtrArray *const lists[2],
          const KeepMatching *matching,
          GHashTable *changes)
{
  g_autoptr (GPtrArray) additions = NULL;

  for (guint i = 0; i < lists[KEEP_BEFORE]->len; i++)
    {
      KeepRecord *old = lists[KEEP_BEFORE]->pdata[i];
      KeepHandle handle = keep_record_get_handle (old);
      const KeepMatch *match = &matching->sides[KEEP_BEFORE][i];
      KeepRecord *ours =
          match->partner != KEEP_NO_MATCH ? lists[KEEP_AFTER]->pdata[match->partner] : NULL;
      const KeepRecordChange *change = g_hash_table_lookup (changes, &handle);

      if (!match->is_equal && (change == NULL || keep_record_change_is_empty (change)))
        g_array_append_vals (
            counterparts,
            &(KeepCounterpart){
                handle, { keep_record_ref (old), ref_if_any (ours), keep_record_ref (old) } },
            1);
    }
  additions = list_unclaimed (lists[KEEP_AFTER], counterparts);
  for (guint i = 0, index = 0; i < additions->len; i++)
    {
      KeepHandle handle = keep_record_get_handle (additions->pdata[i]);

      keep_record_list_find (lists[KEEP_AFTER], handle, &index);
      if (matching->sides[KEEP_AFTER][index].partner == KEEP_NO_MATCH)
        g_array_append_vals (
            counterparts,
            &(KeepCounterpart){ handle, { [KEEP_OURS] = keep_record_ref (additions->pdata[i]) } },
            1);
    }
}

/* The base shows what we did to each record, and which of ours are new. */
static gboolean
find_through_base (KeepMerger *self, KeepKind kind, GArray *counterparts, GError **error)
{
  g_autoptr (GPtrArray) before = keep_snapshot_share_records (self->base, kind, error);
  g_autoptr (GPtrArray) ours =
      before != NULL ? keep_snapshot_share_records (self->transaction->room->snapshot, kind, error)
                     : NULL;
  g_autoptr (GPtrArray) our_additions = g_ptr_array_new ();
  g_autoptr (GPtrArray) their_additions = g_ptr_array_new ();
  g_auto (KeepMatching) matching = { 0 };

  if (ours == NULL)
    return FALSE;
  matching = keep_match_records (before, ours, self->profile, KEEP_MOVE_NEAR);
  for (guint i = 0; i < ours->len; i++)
    if (matching.sides[KEEP_AFTER][i].partner == KEEP_NO_MATCH)
      g_ptr_array_add (our_additions, ours->pdata[i]);
  for (guint i = 0; i < counterparts->len; i++)
    {
      KeepCounterpart *counterpart = &g_array_index (counterparts, KeepCounterpart, i);
      guint index;

      if (counterpart->records[KEEP_BASE] == NULL)
        g_ptr_array_add (their_additions, counterpart);
      else if (keep_record_list_find (before, counterpart->handle, &index) &&
               matching.sides[KEEP_BEFORE][index].partner != KEEP_NO_MATCH)
        {
          counterpart->records[KEEP_OURS] =
              keep_record_ref (ours->pdata[matching.sides[KEEP_BEFORE][index].partner]);
          counterpart->is_doubtful |= matching.sides[KEEP_BEFORE][index].is_doubtful;
        }
    }
  match_counterparts (self, their_additions, KEEP_THEIRS, our_additions);
  if ((self->flags & KEEP_MERGE_WHOLE_BASE) == 0)
    return TRUE;
  add_ours (counterparts, (GPtrArray *[]){ before, ours }, &matching, self->changes->records);
  join_far_moves (self, counterparts, KEEP_THEIRS);
  join_far_moves (self, counterparts, KEEP_OURS);
  return TRUE;
}

static gboolean
find_by_handle (KeepMerger *self, KeepCounterpart *counterpart, GError **error)
{
  const KeepRecord *base = counterpart->records[KEEP_BASE];
  g_autoptr (KeepRecord) ours = NULL;

  if (!keep_snapshot_look_up_record (self->transaction->room->snapshot, counterpart->handle, &ours,
                                     error))
    return FALSE;

  if (ours != NULL &&
      ((self->flags & KEEP_MERGE_SAME_HANDLES) != 0
           ? keep_records_may_be_same (ours, base, self->profile, TRUE)
           : keep_json_same_text (keep_record_get_json (ours), keep_record_get_json (base))))
    counterpart->records[KEEP_OURS] = g_steal_pointer (&ours);
  return TRUE;
}

static gboolean
find_without_base (KeepMerger *self, KeepKind kind, GArray *counterparts, GError **error)
{
  g_autoptr (GPtrArray) missing = g_ptr_array_new ();
  g_autoptr (GPtrArray) additions = g_ptr_array_new ();
  g_autoptr (GPtrArray) candidates = NULL;
  g_autoptr (GPtrArray) ours = NULL;
  g_autoptr (GPtrArray) remaining = NULL;

  for (guint i = 0; i < counterparts->len; i++)
    {
      KeepCounterpart *counterpart = &g_array_index (counterparts, KeepCounterpart, i);
      gboolean is_old = counterpart->records[KEEP_BASE] != NULL;

      if (is_old && !find_by_handle (self, counterpart, error))
        return FALSE;
      if (is_old && counterpart->records[KEEP_OURS] == NULL &&
          (self->flags & KEEP_MERGE_SAME_HANDLES) == 0)
        g_ptr_array_add (missing, counterpart);
      else if (!is_old && counterpart->records[KEEP_THEIRS] != NULL &&
               ((self->flags & KEEP_MERGE_AGAIN) != 0 ||
                keep_match_is_same_addition (&(KeepMatch){ 0 }, counterpart->records[KEEP_THEIRS],
                                             self->profile)))
        g_ptr_array_add (additions, counterpart);
    }
  if (missing->len + additions->len == 0)
    return TRUE;
  ours = keep_snapshot_share_records (self->transaction->room->snapshot, kind, error);
  if (ours == NULL)
    return FALSE;

  candidates = list_unclaimed (ours, counterparts);
  /* If we already have a record as they changed it, that one is its match. */
  for (guint i = missing->len; (self->flags & KEEP_MERGE_AGAIN) != 0 && i-- > 0;)
    if (((KeepCounterpart *) missing->pdata[i])->records[KEEP_THEIRS] != NULL)
      g_ptr_array_add (additions, missing->pdata[i]);
  match_counterparts (self, additions, KEEP_THEIRS, candidates);
  for (guint i = missing->len; i-- > 0;)
    if (((KeepCounterpart *) missing->pdata[i])->records[KEEP_OURS] != NULL)
      g_ptr_array_remove_index_fast (missing, i);

  remaining = list_unclaimed (ours, counterparts);
  match_counterparts (self, missing, KEEP_BASE, remaining);
  return TRUE;
}

/* A KeepCounterpart for each of their changes to that kind and, with the whole base, each of ours.
 */
GArray *
keep_list_counterparts (KeepMerger *self, KeepKind kind, GError **error)
{
  g_autoptr (GArray) counterparts = g_array_new (FALSE, FALSE, sizeof (KeepCounterpart));
  GHashTableIter iter;
  const KeepRecordChange *change;

  g_array_set_clear_func (counterparts, clear_counterpart);
  for (g_hash_table_iter_init (&iter, self->changes->records);
       g_hash_table_iter_next (&iter, (gpointer *) &change, NULL);)
    if (keep_handle_get_kind (change->handle) == kind && !keep_record_change_is_empty (change))
      g_array_append_vals (
          counterparts,
          &(KeepCounterpart){ change->handle,
                              { dup_in_our_list (self, KEEP_BASE, change->side[KEEP_BEFORE]), NULL,
                                dup_in_our_list (self, KEEP_THEIRS, change->side[KEEP_AFTER]) },
                              self->diff != NULL &&
                                  g_hash_table_contains (self->diff->doubtful, &change->handle) },
          1);
  g_array_sort (counterparts, compare_counterparts);
  if ((counterparts->len > 0 || (self->flags & KEEP_MERGE_WHOLE_BASE) != 0) &&
      !(self->base != NULL ? find_through_base : find_without_base) (self, kind, counterparts,
                                                                     error))
    return NULL;
  return g_steal_pointer (&counterparts);
}
