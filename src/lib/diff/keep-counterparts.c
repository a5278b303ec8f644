/* Finds, in our room, the records that someone else's changes are about. */

#include "config.h"

#include "diff/keep-merge-private.h"
#include "model/keep-record-private.h"

/* Two sides have added the same thing if it has one id, or else the same content. A chunk's place
 * is its id. */
gboolean
keep_match_is_same_addition (const KeepMatch *match, const KeepRecord *record)
{
  return match->partner != KEEP_NO_MATCH &&
         (match->is_equal || keep_record_get_kind (record) == KEEP_KIND_CHUNKS ||
          keep_json_member (keep_record_get_json (record), "id").text != NULL);
}

static void
clear_counterpart (gpointer data)
{
  keep_record_unref (((KeepCounterpart *) data)->ours);
}

static int
compare_counterparts (gconstpointer a, gconstpointer b)
{
  KeepHandle first = ((const KeepCounterpart *) a)->change->handle;
  KeepHandle second = ((const KeepCounterpart *) b)->change->handle;

  return (first > second) - (first < second);
}

/* Matches the counterparts in @seekers, by their records on @side, among @candidates. */
static void
seek (KeepMerger *self, GPtrArray *seekers, KeepSide side, GPtrArray *candidates)
{
  gboolean is_lenient = side == KEEP_BEFORE || (self->flags & KEEP_MERGE_AGAIN) != 0;
  g_autoptr (GPtrArray) sought = g_ptr_array_new ();
  g_auto (KeepMatching) matching = { 0 };

  for (guint i = 0; i < seekers->len; i++)
    g_ptr_array_add (sought, ((KeepCounterpart *) seekers->pdata[i])->change->side[side]);
  if (sought->len == 0)
    return;
  matching = keep_match_records (sought, candidates, self->profile, side == KEEP_BEFORE);
  for (guint i = 0; i < seekers->len; i++)
    {
      const KeepMatch *match = &matching.sides[KEEP_BEFORE][i];
      KeepCounterpart *seeker = seekers->pdata[i];

      /* With only the changed records to go by, a neighbour of the same type looks like a move. */
      if (match->partner == KEEP_NO_MATCH ||
          (!is_lenient && !keep_match_is_same_addition (match, sought->pdata[i])) ||
          (match->is_by_nearness && seeker->change->side[KEEP_AFTER] == NULL))
        continue;
      seeker->ours = keep_record_ref (candidates->pdata[match->partner]);
      seeker->is_doubtful = match->is_doubtful || (match->is_by_nearness &&
                                                   (self->flags & KEEP_MERGE_TRUSTS_NEARNESS) == 0);
    }
}

/* The whole of the base shows what we did to each record, and which of ours are new. */
static gboolean
find_through_base (
    KeepMerger *self, KeepSnapshot *base, KeepKind kind, GArray *counterparts, GError **error)
{
  g_autoptr (GPtrArray) before = keep_snapshot_list_records (base, kind, error);
  g_autoptr (GPtrArray) ours =
      before != NULL ? keep_snapshot_list_records (self->transaction->room->snapshot, kind, error)
                     : NULL;
  g_autoptr (GPtrArray) our_additions = g_ptr_array_new ();
  g_autoptr (GPtrArray) their_additions = g_ptr_array_new ();
  g_auto (KeepMatching) matching = { 0 };

  if (ours == NULL)
    return FALSE;
  matching = keep_match_records (before, ours, self->profile, TRUE);
  for (guint i = 0; i < ours->len; i++)
    if (matching.sides[KEEP_AFTER][i].partner == KEEP_NO_MATCH)
      g_ptr_array_add (our_additions, ours->pdata[i]);
  for (guint i = 0; i < counterparts->len; i++)
    {
      KeepCounterpart *counterpart = &g_array_index (counterparts, KeepCounterpart, i);
      guint index;

      if (counterpart->change->side[KEEP_BEFORE] == NULL)
        g_ptr_array_add (their_additions, counterpart);
      else if (keep_record_list_find (before, counterpart->change->handle, &index) &&
               matching.sides[KEEP_BEFORE][index].partner != KEEP_NO_MATCH)
        {
          counterpart->ours =
              keep_record_ref (ours->pdata[matching.sides[KEEP_BEFORE][index].partner]);
          counterpart->is_doubtful = matching.sides[KEEP_BEFORE][index].is_doubtful;
        }
    }
  seek (self, their_additions, KEEP_AFTER, our_additions);
  return TRUE;
}

/* Those of @ours that are nobody's counterpart yet. */
static GPtrArray *
list_unclaimed (GPtrArray *ours, GArray *counterparts)
{
  g_autofree gboolean *is_claimed = g_new0 (gboolean, ours->len + 1);
  GPtrArray *unclaimed = g_ptr_array_new ();
  guint index;

  for (guint i = 0; i < counterparts->len; i++)
    {
      const KeepRecord *found = g_array_index (counterparts, KeepCounterpart, i).ours;

      if (found != NULL && keep_record_list_find (ours, keep_record_get_handle (found), &index))
        is_claimed[index] = TRUE;
    }
  for (guint i = 0; i < ours->len; i++)
    if (!is_claimed[i])
      g_ptr_array_add (unclaimed, ours->pdata[i]);
  return unclaimed;
}

static gboolean
find_by_handle (KeepMerger *self, KeepCounterpart *counterpart, GError **error)
{
  const KeepRecordChange *change = counterpart->change;
  g_autoptr (KeepRecord) ours = NULL;

  if (!keep_snapshot_look_up_record (self->transaction->room->snapshot, change->handle, &ours,
                                     error))
    return FALSE;

  if (ours != NULL &&
      ((self->flags & KEEP_MERGE_SAME_HANDLES) != 0
           ? keep_records_are_akin (ours, change->side[KEEP_BEFORE], self->profile, TRUE)
           : keep_json_same_text (keep_record_get_json (ours),
                                  keep_record_change_get_json (change, KEEP_BEFORE))))
    counterpart->ours = g_steal_pointer (&ours);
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
      const KeepRecordChange *change = counterpart->change;

      if (change->side[KEEP_BEFORE] != NULL && !find_by_handle (self, counterpart, error))
        return FALSE;
      if (change->side[KEEP_BEFORE] != NULL && counterpart->ours == NULL &&
          (self->flags & KEEP_MERGE_SAME_HANDLES) == 0)
        g_ptr_array_add (missing, counterpart);
      else if (change->side[KEEP_BEFORE] == NULL &&
               ((self->flags & KEEP_MERGE_AGAIN) != 0 ||
                keep_match_is_same_addition (&(KeepMatch){ 0 }, change->side[KEEP_AFTER])))
        g_ptr_array_add (additions, counterpart);
    }
  if (missing->len + additions->len == 0)
    return TRUE;
  ours = keep_snapshot_list_records (self->transaction->room->snapshot, kind, error);
  if (ours == NULL)
    return FALSE;

  candidates = list_unclaimed (ours, counterparts);
  /* A changed record that is there as it became needs nothing more, wherever it was. */
  for (guint i = missing->len; (self->flags & KEEP_MERGE_AGAIN) != 0 && i-- > 0;)
    if (((KeepCounterpart *) missing->pdata[i])->change->side[KEEP_AFTER] != NULL)
      g_ptr_array_add (additions, missing->pdata[i]);
  seek (self, additions, KEEP_AFTER, candidates);
  for (guint i = missing->len; i-- > 0;)
    if (((KeepCounterpart *) missing->pdata[i])->ours != NULL)
      g_ptr_array_remove_index_fast (missing, i);

  remaining = list_unclaimed (ours, counterparts);
  seek (self, missing, KEEP_BEFORE, remaining);
  return TRUE;
}

/* A KeepCounterpart for each of @changes of that kind, by handle. @base, which may be NULL, is the
 * room that they were made to. */
GArray *
keep_list_counterparts (
    KeepMerger *self, GHashTable *changes, KeepSnapshot *base, KeepKind kind, GError **error)
{
  g_autoptr (GArray) counterparts = g_array_new (FALSE, FALSE, sizeof (KeepCounterpart));
  GHashTableIter iter;
  gpointer change;

  g_array_set_clear_func (counterparts, clear_counterpart);
  for (g_hash_table_iter_init (&iter, changes); g_hash_table_iter_next (&iter, &change, NULL);)
    if (keep_handle_get_kind (((KeepRecordChange *) change)->handle) == kind)
      g_array_append_vals (counterparts, &(KeepCounterpart){ change }, 1);
  g_array_sort (counterparts, compare_counterparts);
  if (counterparts->len > 0 &&
      !(base != NULL ? find_through_base (self, base, kind, counterparts, error)
                     : find_without_base (self, kind, counterparts, error)))
    return NULL;
  return g_steal_pointer (&counterparts);
}
