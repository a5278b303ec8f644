/* Which of a copy's records are lost. One without an id may instead have moved and changed. */

#include "config.h"

#include "diff/keep-record-identity-private.h"
#include "repair/keep-repair-missing-private.h"
#include "repair/keep-repair-private.h"
#include "repair/keep-salvage-rows-private.h"

static gboolean
are_interchangeable (KeepProfile *profile, const KeepRecord *a, const KeepRecord *b)
{
  return keep_record_digest_unplaced (a, profile) == keep_record_digest_unplaced (b, profile);
}

/* A game keeps its entities in order, so one of the same type in the same place of the list has
 * moved, however far, unless it is more like another. */
static void
match_by_order (KeepProfile *profile, GPtrArray *survivors, GPtrArray *old, KeepMatching *matching)
{
  g_auto (KeepMatching) from_afar = keep_match_records (survivors, old, profile, KEEP_MOVE_ANY);
  KeepMatch *ours = matching->sides[KEEP_BEFORE];
  KeepMatch *theirs = matching->sides[KEEP_AFTER];

  for (guint i = 0; i < survivors->len; i++)
    {
      guint other = i == 0 ? 0 : ours[i - 1].partner + 1;
      guint likest = from_afar.sides[KEEP_BEFORE][i].partner;

      if (ours[i].partner == KEEP_NO_MATCH && (i == 0 || other > 0) && other < old->len &&
          theirs[other].partner == KEEP_NO_MATCH && likest != KEEP_NO_MATCH &&
          are_interchangeable (profile, old->pdata[likest], old->pdata[other]))
        {
          ours[i].partner = other;
          theirs[other].partner = i;
        }
    }
}

static guint
get_count (GHashTable *counts, guint64 key)
{
  return GPOINTER_TO_UINT (g_hash_table_lookup (counts, &key));
}

/* Adds one to the count of @key, and returns it. */
static guint
count_up (GHashTable *counts, guint64 key)
{
  guint count = get_count (counts, key) + 1;

  g_hash_table_insert (counts, g_memdup2 (&key, sizeof key), GUINT_TO_POINTER (count));
  return count;
}

/* The records of @old that no survivor is, and that can have been lost. Those that a survivor may
 * be go to @doubtful instead: of those that differ only in place, one for each such survivor. */
GPtrArray *
keep_repair_list_missing (KeepRepair *self,
                          KeepProfile *profile,
                          GPtrArray *survivors,
                          GPtrArray *old,
                          GPtrArray *doubtful)
{
  g_auto (KeepMatching) matching = keep_match_records (survivors, old, profile, KEEP_MOVE_NONE);
  g_autoptr (GHashTable) unmatched =
      g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL);
  g_autoptr (GHashTable) alike = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL);
  GPtrArray *missing = g_ptr_array_new ();

  match_by_order (profile, survivors, old, &matching);
  for (guint i = 0; i < survivors->len; i++)
    {
      KeepRecordTraits likeness = { FALSE };

      if (matching.sides[KEEP_BEFORE][i].partner == KEEP_NO_MATCH)
        likeness = keep_record_get_traits (survivors->pdata[i], profile, NULL);
      if (likeness.is_known)
        count_up (unmatched, likeness.type);
    }
  for (guint i = 0; i < old->len; i++)
    {
      KeepRecord *record = old->pdata[i];
      KeepRecordTraits likeness;
      gboolean is_doubtful;

      if (matching.sides[KEEP_AFTER][i].partner != KEEP_NO_MATCH ||
          !keep_repair_may_lack_record (self, record))
        continue;
      likeness = keep_record_get_traits (record, profile, NULL);
      is_doubtful =
          likeness.is_known && count_up (alike, keep_record_digest_unplaced (record, profile)) <=
                                   get_count (unmatched, likeness.type);
      g_ptr_array_add (is_doubtful ? doubtful : missing, record);
    }
  return missing;
}
