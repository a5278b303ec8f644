#include "config.h"

#include "versions.h"

KeepDiff *
compare (KeepRoom *before, KeepRoom *after)
{
  KeepDiff *diff;

  assert_ok (diff = keep_diff_new (keep_room_get_snapshot (before), keep_room_get_snapshot (after),
                                   NULL, &error));
  return diff;
}

char *
dup_titles (KeepDiff *diff)
{
  GPtrArray *differences = keep_diff_get_differences (diff);
  GString *out = g_string_new (NULL);

  for (guint i = 0; i < differences->len; i++)
    {
      g_autofree char *title = keep_difference_dup_title (differences->pdata[i]);

      g_string_append_printf (out, "%s%s", i > 0 ? "\n" : "", title);
    }
  return g_string_free (out, FALSE);
}

GPtrArray *
merge_into (KeepRoom *ours, KeepRoom *base, KeepRoom *theirs, KeepMergeFlags flags)
{
  g_autoptr (KeepDiff) diff = compare (base, theirs);
  g_autoptr (KeepTransaction) transaction = keep_transaction_new (ours, "", NULL);
  GPtrArray *conflicts;

  assert_ok (conflicts = keep_transaction_merge (transaction, diff, flags, NULL, &error));
  keep_change_set_free (keep_transaction_commit (transaction));
  return conflicts;
}

void
take_from (KeepRoom *room, KeepRoom *other, guint index)
{
  g_autoptr (KeepDiff) diff = compare (room, other);
  g_autoptr (KeepTransaction) transaction = keep_transaction_new (room, "", NULL);
  g_autoptr (GPtrArray) chosen = g_ptr_array_new ();
  GPtrArray *all = keep_diff_get_differences (diff);

  for (guint i = 0; i < all->len; i++)
    if (index == i || index == ALL_DIFFERENCES)
      g_ptr_array_add (chosen, all->pdata[i]);
  assert_ok (keep_transaction_take (transaction, diff, chosen, &error));
  keep_change_set_free (keep_transaction_commit (transaction));
}

/* Without @cells, no region is given. */
GPtrArray *
restore_from (
    KeepRoom *room, KeepRoom *backup, KeepRect cells, const char *player, KeepRestoreFlags flags)
{
  g_autoptr (KeepTransaction) transaction = keep_transaction_new (room, "", NULL);
  g_autoptr (KeepRegion) region =
      keep_rect_is_empty (cells) ? NULL : keep_region_new_shape (KEEP_SHAPE_RECTANGLE, cells, NULL);
  GPtrArray *transfers;

  assert_ok (transfers = keep_transaction_restore (transaction, keep_room_get_snapshot (backup),
                                                   region, player, flags, NULL, &error));
  keep_change_set_free (keep_transaction_commit (transaction));
  return transfers;
}

/* @profile may be NULL. */
KeepRoom *
read_room (KeepProfile *profile, const char *text)
{
  KeepRoom *room;

  assert_ok (room = try_room (json (text), profile, &error));
  return room;
}

/* In a game's layout, byte for byte. */
void
assert_text (KeepRoom *room, KeepProfile *profile, const char *expected)
{
  g_autoptr (KeepRoom) other = read_room (profile, expected);
  g_autofree char *wanted = dup_room_text (other);

  assert_taken (dup_room_text (room), wanted);
}

static void
assert_merge (KeepProfile *profile, const MergeCase *sides, gboolean is_other_way)
{
  gboolean is_swapped = is_other_way && sides->conflicts == NULL;
  gboolean takes_theirs = is_other_way && sides->conflicts != NULL;
  g_autoptr (KeepRoom) base = read_room (profile, sides->base);
  g_autoptr (KeepRoom) ours = read_room (profile, is_swapped ? sides->theirs : sides->ours);
  g_autoptr (KeepRoom) theirs = read_room (profile, is_swapped ? sides->ours : sides->theirs);
  g_autoptr (GPtrArray) conflicts =
      merge_into (ours, base, theirs, takes_theirs ? KEEP_MERGE_THEIRS : 0);
  g_autoptr (GString) messages = g_string_new (NULL);

  for (guint i = 0; i < conflicts->len; i++)
    g_string_append_printf (messages, "%s (%s)\n", ((KeepConflict *) conflicts->pdata[i])->message,
                            ((KeepConflict *) conflicts->pdata[i])->pointer);
  if (sides->conflicts == NULL)
    g_assert_cmpstr (messages->str, ==, "");
  else if (!takes_theirs)
    assert_contains (messages->str, json (sides->conflicts));
  assert_text (ours, profile,
               is_other_way && sides->their_result != NULL ? sides->their_result : sides->result);
}

void
assert_merges (KeepProfile *profile, const MergeCase *cases, gsize n_cases)
{
  for (gsize i = 0; i < 2 * n_cases; i++)
    {
      g_test_message ("Case %zu, way %zu", i / 2, i % 2);
      assert_merge (profile, &cases[i / 2], i % 2 == 1);
    }
}
