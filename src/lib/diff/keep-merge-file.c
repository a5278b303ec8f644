/* The goods in a file of many rooms. A merge understands only the room that was named, and takes
 * the others as plain JSON, but goods move between rooms too. So it ends by counting them all. */

#include "config.h"

#include <math.h>

#include "base/keep-error-private.h"
#include "base/keep-text.h"
#include "diff/keep-conflict-private.h"
#include "diff/keep-diff-text-private.h"
#include "diff/keep-goods-private.h"
#include "diff/keep-merge-file-private.h"
#include "diff/keep-merge-goods-private.h"
#include "layout/keep-game-text-private.h"
#include "layout/keep-game-writer-private.h"
#include "profile/keep-profile-private.h"

/* One kind of the layout, but in every room. */
static void
append_kind (GString *out, KeepJson kind, const char *rooms_at)
{
  g_autofree char *at = keep_json_dup_string (keep_json_member (kind, "at"));
  g_autoptr (GString) path = g_string_new (at);

  g_string_replace (path, KEEP_ROOM_PLACEHOLDER, rooms_at, 1);
  keep_json_append (out, "~{'at':%s,'where':{", path->str);
  for (KeepJsonIter iter = keep_json_iter (keep_json_member (kind, "where"));
       keep_json_iter_next (&iter);)
    if (!keep_json_is_string (iter.value, KEEP_ROOM_PLACEHOLDER))
      keep_json_append (out, "~%j:%j", iter.key, iter.value);
  g_string_append_c (out, '}');
  for (KeepJsonIter iter = keep_json_iter (kind); keep_json_iter_next (&iter);)
    if (!keep_json_is_string (iter.key, "at") && !keep_json_is_string (iter.key, "where"))
      keep_json_append (out, ",%j:%j", iter.key, iter.value);
  g_string_append_c (out, '}');
}

/* A profile that reads the records of all rooms, and no terrain. */
static KeepProfile *
dup_file_profile (KeepProfile *profile, GError **error)
{
  KeepJson kinds = keep_json_member (keep_json_wrap (profile->layout->text), "records");
  g_autoptr (GString) layout = g_string_new ("{\"records\":[");

  for (KeepJsonIter iter = keep_json_iter (kinds); keep_json_iter_next (&iter);)
    append_kind (layout, iter.value, profile->layout->rooms_at);
  g_string_append (layout, "]}");
  return keep_profile_new_with_layout (profile, layout->str, KEEP_LAYOUT_SAVED, error);
}

/* Returns a tally of all goods in the file of @snapshot. */
static GHashTable *
count_goods (KeepSnapshot *snapshot, KeepProfile *profile, KeepProgress *progress, GError **error)
{
  g_autoptr (GBytes) text = keep_snapshot_dup_text (snapshot, progress, error);
  g_autoptr (KeepRoom) file = NULL;
  GHashTable *tally;

  if (text == NULL)
    return NULL;
  /* The text is sound, so this fails only for a file without any records. */
  file = keep_room_new_from_text (text, profile, NULL, NULL);
  tally = keep_tally_new ();
  for (KeepKind kind = 0; file != NULL && kind < file->snapshot->n_kinds; kind++)
    {
      g_autoptr (GPtrArray) records = keep_snapshot_share_records (file->snapshot, kind, NULL);

      for (guint i = 0; i < records->len; i++)
        keep_tally_add_record (tally, profile, kind, keep_record_get_json (records->pdata[i]), 1);
    }
  return tally;
}

/* Adds a conflict for each item whose total is wrong, and returns whether there was one. */
static gboolean
add_imbalances (KeepMerger *self, GPtrArray *parties, GHashTable *merged)
{
  gboolean is_disputed = self->conflicts->len > 0;
  guint n_conflicts = self->conflicts->len;
  g_autoptr (GHashTable) all = keep_tally_new ();
  g_autoptr (GList) items = NULL;

  for (guint i = 0; i < parties->len; i++)
    keep_tally_add_tally (all, parties->pdata[i], 1);
  items = g_list_sort (g_hash_table_get_keys (all), (GCompareFunc) strcmp);
  for (const GList *link = items; link != NULL; link = link->next)
    {
      double base = keep_tally_get (parties->pdata[KEEP_BASE], link->data);
      double ours = keep_tally_get (parties->pdata[KEEP_OURS], link->data);
      double theirs = keep_tally_get (parties->pdata[KEEP_THEIRS], link->data);
      double gain = keep_tally_get (merged, link->data) - ours;
      g_autofree char *goods = NULL;

      if (keep_totals_add_up (ours - base, theirs - base, gain, is_disputed))
        continue;
      goods = keep_dup_goods_title (link->data, fabs (gain - (theirs - base)));
      keep_merger_add_conflict (
          self, (KeepConflict){
                    g_strdup (""), .ours = keep_text_dup_number (ours),
                    .theirs = keep_text_dup_number (theirs),
                    .message = g_strdup_printf (
                        _ ("Over all rooms of the file, taking both sides would create or destroy "
                           "%s, so the whole file is as one side has it"),
                        goods) });
    }
  return self->conflicts->len > n_conflicts;
}

/* Call this after the merge, with @ours as the room was before it. If a total is wrong, the file
 * becomes that of the side which wins conflicts. */
gboolean
keep_merger_balance_file (KeepMerger *self,
                          KeepSnapshot *ours,
                          KeepProgress *progress,
                          GError **error)
{
  KeepSnapshot *const parties[] = { self->base, ours, self->diff->sides[KEEP_AFTER] };
  g_autoptr (KeepProfile) profile = dup_file_profile (self->profile, error);
  g_autoptr (GPtrArray) tallies =
      g_ptr_array_new_with_free_func ((GDestroyNotify) g_hash_table_unref);
  g_autoptr (GHashTable) merged = NULL;
  g_autoptr (GRefString) text = NULL;

  if (profile == NULL)
    return FALSE;
  for (KeepParty party = KEEP_BASE; party <= KEEP_THEIRS; party++)
    {
      GHashTable *tally = count_goods (parties[party], profile, progress, error);

      if (tally == NULL)
        return FALSE;
      g_ptr_array_add (tallies, tally);
    }
  merged = count_goods (self->transaction->room->snapshot, profile, progress, error);
  if (merged == NULL)
    return FALSE;
  if (!add_imbalances (self, tallies, merged))
    return TRUE;
  text = keep_write_game_text (parties[keep_merger_takes_theirs (self) ? KEEP_THEIRS : KEEP_OURS],
                               progress, error);
  return text != NULL && keep_transaction_put_game_text (self->transaction, text, error);
}
