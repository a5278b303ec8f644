/* Diff, merge and restore. */

#include "config.h"

#include "diff/versions.h"
#include "model/keep-record-private.h"
#include "json/keep-json-private.h"

static KeepRoom *
load_members (const char *members)
{
  g_autofree char *text = g_strdup_printf ("{'seed':1,%s}", members);

  return load_room (text);
}

/* As another program would have it: under other handles. */
static KeepRoom *
reread (KeepRoom *room)
{
  g_autofree char *text = dup_room_text (room);

  return load_room (text);
}

static int
compare_texts (gconstpointer a, gconstpointer b)
{
  return strcmp (*(char *const *) a, *(char *const *) b);
}

/* The room's content as sorted lines, which owes nothing to the matching under test. */
static char *
spell_out (KeepRoom *room)
{
  g_autofree char *text = dup_value (room, "");
  g_autoptr (GPtrArray) lines = g_ptr_array_new_with_free_func (g_free);

  for (KeepJsonIter member = keep_json_iter (span (text)); keep_json_iter_next (&member);)
    {
      gboolean is_bulk =
          keep_snapshot_is_bulk_member (keep_room_get_snapshot (room), member.key, member.value);

      for (KeepJsonIter entry = keep_json_iter (member.value);
           is_bulk && keep_json_iter_next (&entry);)
        {
          gint64 tile = 0;

          keep_json_get_int (keep_json_element (entry.value, 2), &tile);
          g_ptr_array_add (
              lines,
              g_strdup_printf (
                  "%.*s %" G_GINT64_MODIFIER "x %x", (int) member.key.length, member.key.text,
                  keep_json_digest (entry.value, keep_json_element (entry.value, 2).text),
                  (guint32) tile));
        }
      if (!is_bulk)
        g_ptr_array_add (lines,
                         g_strdup_printf ("%.*s %" G_GINT64_MODIFIER "x", (int) member.key.length,
                                          member.key.text, keep_json_digest (member.value, NULL)));
    }
  g_ptr_array_sort (lines, compare_texts);
  g_ptr_array_add (lines, NULL);
  return g_strjoinv ("\n", (GStrv) lines->pdata);
}

static void
assert_same (KeepRoom *room, KeepRoom *expected)
{
  g_autofree char *wanted = spell_out (expected);

  assert_taken (spell_out (room), wanted);
}

static void
test_meaning (void)
{
  static const struct
  {
    const char *a;

    const char *b;
    gboolean is_same;
  } pairs[] = {
    { "1", "1.0", TRUE },
    { "120", "1.2E+2", TRUE },
    { "0.05", "5e-2", TRUE },
    { "-0", "0.0e9", TRUE },
    { "1", "-1", FALSE },
    { "10", "1", FALSE },
    { "9007199254740993", "9007199254740992", FALSE },
    { "1e400", "10e399", TRUE },
    { "1e400", "1e401", FALSE },
    { "1", "'1'", FALSE },
    { "'é😀'", "'\\u00e9\\ud83d\\ude00'", TRUE },
    { "'a\\u0000b'", "'a\\u0000c'", FALSE },
    { "'\\ud83d'", "'\\ud83e'", FALSE },
    { "{'a':1,'b':2}", "{ 'b':2, /* */ '\\u0061':1, }", TRUE },
    { "{'a':1,'a':2}", "{'a':2}", TRUE },
    { "[1,2]", "[2,1]", FALSE },
    { "[]", "{}", FALSE },
    { "null", "false", FALSE },
    { "{'updatedAt':'2026-01-01T01:00:00+01:00'}", "{'updatedAt':'2026-01-01T00:00:00.000Z'}",
      TRUE },
  };
  for (gsize i = 0; i < G_N_ELEMENTS (pairs); i++)
    if (keep_json_means_same (KEEP_JSON_NONE, span (pairs[i].a), span (pairs[i].b)) !=
        pairs[i].is_same)
      g_error ("%s and %s", pairs[i].a, pairs[i].b);
}

#define AT(x, rest) "{'pos':{'x':" #x ",'y':0}," rest "}"
#define FIRE(x, fuel) AT (x, "'fire':{'fuel':" #fuel "}")

static void
test_what_is_found (void)
{
  static const char *const cases[][3] = {
    { "'terrain':[[0,0,1],[1,0,1],[2,0,-1]]",
      "'terrain':[[1,0,2],[2,0,4294967295],[3,0,0]],'players':[]",
      "Tiles: 1 added, 1 changed, 1 reverted." },
    { "'entities':[" FIRE (0, 1) "," FIRE (0, 1) "," FIRE (0, 1) "]",
      "'entities':[" FIRE (0, 1.0) "]", "Entities: 2 removed." },
    { "'entities':[" FIRE (0, 5) "," FIRE (32, 4) "]",
      "'entities':[" FIRE (32, 3) "," FIRE (0, 4) "]", "Entities: 2 changed." },
    { "'entities':[" FIRE (0, 5) "," FIRE (9000, 1) "]",
      "'entities':[" FIRE (64, 4) "," FIRE (99000, 1) "]",
      "Entities: 1 added, 1 removed, 1 moved." },
    { "'entities':[" FIRE (0, 5) "]", "'entities':[" AT (0, "'crop':1") "]",
      "Entities: 1 added, 1 removed." },
    { "'players':[" AT (0, "'id':'a'") ",{'id':'b'}]",
      "'players':[{'id':'c'}," AT (99000, "'id':'a'") "]",
      "Players: 1 added, 1 removed, 1 moved." },
    { "'chunks':[{'x':0,'y':0,'components':1}]", "'chunks':[{'x':0,'y':0,'base':[4096,1]}]",
      "Chunks: 1 changed." },
    { "'name':'a','world':{'hours':1}", "'world':{'hours':2,'rain':1}",
      "Fields: 1 added, 1 changed, 1 removed." },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (KeepRoom) before = load_members (cases[i][0]);
      g_autoptr (KeepRoom) after = load_members (cases[i][1]);
      g_autoptr (KeepDiff) diff = compare (before, after);

      assert_taken (keep_diff_dup_summary (diff), cases[i][2]);
    }
}

static void
test_the_base_comes_first_and_regions_are_apart (void)
{
  g_autoptr (KeepRoom) before = load_room ("{'name':'a','seed':1}");
  g_autoptr (KeepRoom) after = load_room (
      "{'name':'b','seed':2,'token':'abcdef123456','terrain':[[60,0,1],[70,1,1],[500,0,1]]}");
  g_autoptr (KeepDiff) diff = compare (before, after);
  static const char *const titles[] = { "/seed: 1 → 2", "/name: 'a' → 'b'",
                                        "/token: nothing → '***'",
                                        "Tiles within 60,0,11,2: 2 added",
                                        "Tiles within 500,0,1,1: 1 added" };

  g_assert_cmpuint (keep_diff_get_differences (diff)->len, ==, G_N_ELEMENTS (titles));
  for (gsize i = 0; i < G_N_ELEMENTS (titles); i++)
    assert_taken (keep_difference_dup_title (keep_diff_get_differences (diff)->pdata[i]),
                  titles[i]);
  assert_taken (keep_diff_dup_warning (diff),
                "The base terrain differs (seed): the same edits lie on different ground");
}

#define ITEMS(list) "'players':[{'id':'a','inventory':[" list "]}]"
#define ITEM(name, count) "{'item':'" #name "','count':" #count "}"

/* Base, ours, theirs, and the result, which is the same either way round; or else the conflict. */
static void
test_merges (void)
{
  static const char *const cases[][4] = {
    { "'a':{'x':1,'y':1}", "'a':{'x':2,'y':1}", "'a':{'x':1.0,'y':2}", "'a':{'x':2,'y':2}" },
    { "'saved':{'rev':1}", "'saved':{'rev':3}", "'saved':{'rev':2,'build':'b'}",
      "'saved':{'rev':3}" },
    { "'a':1", "'a':2,'b':{'x':1}", "'a':2.0,'b':{'y':1}", "'a':2,'b':{'x':1,'y':1}" },
    { "'a':1", "'a':2", "'a':3", "!/a" },
    { "'a':{'x':1}", "'a':{'x':2}", "'b':1", "!/a" },
    { "'terrain':[[0,0,1]]", "'terrain':[]", "'terrain':[[0,0,0]]", "!/terrain" },
    { ITEMS (ITEM (wood, 1) "," ITEM (ore, 1)), ITEMS (ITEM (ore, 1)),
      ITEMS (ITEM (wood, 1) "," ITEM (ore, 2) "," ITEM (axe, 1)),
      ITEMS (ITEM (ore, 2) "," ITEM (axe, 1)) },
    { ITEMS (ITEM (wood, 1) "," ITEM (ore, 1)), ITEMS (ITEM (ore, 1) "," ITEM (wood, 1)),
      ITEMS (ITEM (wood, 7) "," ITEM (ore, 1)), ITEMS (ITEM (ore, 1) "," ITEM (wood, 7)) },
    { ITEMS (ITEM (wood, 1)), ITEMS (ITEM (wood, 2)), ITEMS (ITEM (wood, 3)),
      "!/players/0/inventory/0/count" },
    { "'p':['a','b']", "'p':['b']", "'p':['a','b','c']", "'p':['b','c']" },
    { "'entities':[" FIRE (0, 5) "]", "'entities':[" FIRE (960, 5) "]",
      "'entities':[" FIRE (0, 4) "]", "'entities':[" FIRE (960, 4) "]" },
    { "'entities':[" FIRE (0, 5) "," FIRE (0, 5) "]",
      "'entities':[" FIRE (0, 1) "," FIRE (0, 5) "]",
      "'entities':[" FIRE (0, 5) "," FIRE (0, 2) "]",
      "'entities':[" FIRE (0, 1) "," FIRE (0, 2) "]" },
    { "'entities':[]", "'entities':[" FIRE (0, 1) "," FIRE (9, 1) "]",
      "'entities':[" FIRE (0, 1) "," FIRE (0, 1) "]",
      "'entities':[" FIRE (0, 1) "," FIRE (0, 1) "," FIRE (9, 1) "]" },
    { "'entities':[" FIRE (0, 5) "]", "'entities':[]", "'entities':[" FIRE (0, 4) "]",
      "!/entities" },
    { "'entities':[" FIRE (0, 5) "," FIRE (64, 5) "]",
      "'entities':[" FIRE (30, 5) "," FIRE (34, 5) "]",
      "'entities':[" FIRE (0, 4) "," FIRE (64, 5) "]", "!/entities/0" },
    { "'players':[]", "'players':[{'id':'a','name':'A'}]", "'players':[{'id':'a','name':'B'}]",
      "!/players/0" },
  };

  for (gsize i = 0; i < 2 * G_N_ELEMENTS (cases); i++)
    {
      const char *const *sides = cases[i / 2];
      g_autoptr (KeepRoom) base = load_members (sides[0]);
      g_autoptr (KeepRoom) ours = load_members (sides[1 + i % 2]);
      g_autoptr (KeepRoom) theirs = load_members (sides[2 - i % 2]);
      g_autoptr (KeepRoom) expected = sides[3][0] != '!' ? load_members (sides[3]) : NULL;
      g_autoptr (GPtrArray) conflicts = merge_into (ours, base, theirs, 0);

      g_test_message ("%s", sides[3]);
      g_assert_cmpuint (conflicts->len, ==, expected == NULL);
      if (expected != NULL)
        assert_same (ours, expected);
      else
        g_assert_true (
            g_str_has_prefix (((KeepConflict *) conflicts->pdata[0])->pointer, sides[3] + 1));
    }
}

static void
test_untouched_values_keep_their_text (void)
{
  for (KeepMergeFlags flags = 0; flags <= KEEP_MERGE_THEIRS; flags++)
    {
      g_autoptr (KeepRoom) base = load_members ("'players':[{'id':'a','n':100,'hp':1,'mp':1}]");
      g_autoptr (KeepRoom) ours =
          load_members ("'players':[{'id':'a',/* why */'n':1e2,'hp':1,'mp':2}]");
      g_autoptr (KeepRoom) theirs =
          load_members ("'players':[{'mp':3,'id':'\\u0061','n':100.0,'hp':2.50}]");
      g_autoptr (GPtrArray) conflicts = merge_into (ours, base, theirs, flags);

      assert_taken (keep_snapshot_dup_field (keep_room_get_snapshot (ours),
                                             get_handle (ours, KEEP_KIND_PLAYERS, 0), ""),
                    flags == 0 ? "{'id':'a',/* why */'n':1e2,'hp':2.50,'mp':2}"
                               : "{'id':'a',/* why */'n':1e2,'hp':2.50,'mp':3}");
      g_assert_cmpstr (((KeepConflict *) conflicts->pdata[0])->message, ==,
                       "Player “a”, /mp: ours has 2, theirs 3");
    }
}

static void
edit_at_random (GRand *random, KeepRoom *room)
{
  g_autoptr (KeepTransaction) transaction = keep_transaction_new (room, "", NULL);

  for (int i = g_rand_int_range (random, 0, 25); i > 0; i--)
    make_random_edit (random, room, transaction);
  keep_change_set_free (keep_transaction_commit (transaction));
}

/* By taking its differences, by merging it, and by way of its text. */
static void
test_applying_a_diff_gives_the_other_room (void)
{
  for (guint32 seed = 0; seed < 600; seed++)
    {
      g_autoptr (GRand) random = g_rand_new_with_seed (seed);
      g_autofree char *first = make_random_room (random, TRUE);
      g_autofree char *second = seed % 4 == 0 ? make_random_room (random, TRUE) : g_strdup (first);
      g_autoptr (KeepRoom) room = load_room (first);
      g_autoptr (KeepRoom) other = load_room (second);
      g_autoptr (KeepTransaction) transaction = keep_transaction_new (room, "", NULL);
      g_autoptr (KeepDiff) diff = (edit_at_random (random, other), compare (room, other));
      g_autofree char *text = keep_change_set_dup_text (keep_diff_get_changes (diff));
      g_autoptr (KeepChangeSet) parsed = keep_change_set_parse (keep_json_wrap (text), NULL);
      g_autoptr (GPtrArray) conflicts = NULL;

      if (seed % 3 == 0)
        assert_ok (
            keep_transaction_take (transaction, diff, keep_diff_get_differences (diff), &error));
      else if (seed % 3 == 1)
        assert_ok (conflicts = keep_transaction_merge (transaction, diff, 0, NULL, &error));
      else
        assert_ok (conflicts = keep_transaction_merge_changes (
                       transaction, parsed, NULL, KEEP_MERGE_SAME_HANDLES, NULL, &error));
      g_assert_true (conflicts == NULL || conflicts->len == 0);
      assert_same (room, other);
    }
}

/* Each side has its own columns, its own fields, and its own records to remove. */
static void
edit_apart (guint32 seed, int side, KeepRoom *base, KeepRoom *room)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (2 * seed + side);
  g_autoptr (KeepTransaction) edit = keep_transaction_new (room, "", NULL);
  g_autofree char *added = g_strdup_printf ("{\"pos\":{\"x\":%d,\"y\":9000},\"new%d\":1}",
                                            g_rand_int_range (random, 0, 99), side);

  for (int i = 0; i < 20; i++)
    keep_transaction_paint (edit,
                            (KeepRect){ 2 * g_rand_int_range (random, -50, 50) + side,
                                        g_rand_int_range (random, -100, 100), 1, 30 },
                            i % 3 == 0 ? KEEP_TILE_NONE : i, NULL);
  for (KeepKind kind = 0; kind < KEEP_N_OWN_KINDS; kind++)
    for (guint i = 0; i < keep_snapshot_count_records (keep_room_get_snapshot (base), kind); i++)
      {
        g_autofree char *value = make_random_value (random, 2);

        if (i % 4 == (guint) side)
          assert_ok (
              keep_transaction_set_field (edit, get_handle (base, kind, i), "", NULL, &error));
        else if (i % 4 > 1)
          assert_ok (keep_transaction_set_field (edit, get_handle (base, kind, i),
                                                 side == 0 ? "/extra" : "/pos/y",
                                                 side == 0 ? value : "7", &error));
      }
  assert_ok (keep_transaction_add_record (edit, KEEP_KIND_ENTITIES, added, &error) &&
             keep_transaction_set (edit, side == 0 ? "/name" : "/unknown", added, &error));
  keep_change_set_free (keep_transaction_commit (edit));
}

static void
test_separate_changes_all_hold_either_way_round (void)
{
  for (guint32 seed = 0; seed < 300; seed++)
    {
      g_autoptr (GRand) random = g_rand_new_with_seed (seed / 2);
      g_autofree char *text = make_random_room (random, TRUE);
      g_autoptr (KeepRoom) base = load_room (text);
      g_autoptr (KeepRoom) both = load_room (text);
      g_autoptr (KeepRoom) ours = load_room (text);
      g_autoptr (KeepRoom) edited = load_room (text);
      g_autoptr (KeepRoom) theirs = NULL;
      g_autoptr (GPtrArray) conflicts = NULL;

      edit_apart (seed / 2, 0, base, both);
      edit_apart (seed / 2, 1, base, both);
      edit_apart (seed / 2, (int) seed % 2, base, ours);
      edit_apart (seed / 2, 1 - (int) seed % 2, base, edited);
      theirs = reread (edited);
      conflicts = merge_into (ours, base, theirs, 0);
      g_assert_cmpuint (conflicts->len, ==, 0);
      assert_same (ours, both);
    }
}

static void
test_any_merge_is_a_valid_room (void)
{
  for (guint32 seed = 0; seed < 300; seed++)
    {
      g_autoptr (GRand) random = g_rand_new_with_seed (seed);
      g_autofree char *text = make_random_room (random, TRUE);
      g_autoptr (KeepRoom) base = load_room (text);
      g_autoptr (KeepRoom) ours = load_room (text);
      g_autoptr (KeepRoom) theirs = load_room (text);
      g_autoptr (KeepRoom) written = NULL;

      edit_at_random (random, ours);
      edit_at_random (random, theirs);
      g_ptr_array_unref (merge_into (ours, base, theirs, seed % 2 == 0 ? 0 : KEEP_MERGE_THEIRS));
      written = reread (ours);
      assert_same (written, ours);
    }
}

static void
test_restoring_a_part (void)
{
  static const char *const parts[][2] = {
    { NULL, "'terrain':[[0,0,1],[20,0,9]],'entities':[" FIRE (0, 5) "," FIRE (
                9000, 0) "],'players':[" AT (0, "'id':'a','hp':0") "]" },
    { "a", "'terrain':[[1,0,9],[20,0,9]],'entities':[" AT (32, "'bomb':1") "," FIRE (
               500, 5) "," FIRE (9000, 0) "],'players':[" AT (0, "'id':'a','hp':9") "]" },
  };
  g_autoptr (KeepRoom) backup = load_members ("'terrain':[[0,0,1],[20,0,1]],'entities':[" FIRE (
      0, 5) "," FIRE (9000, 5) "],'players':[" AT (0, "'id':'a','hp':9") "]");
  g_autoptr (KeepRegion) region =
      keep_region_new_shape (KEEP_SHAPE_RECTANGLE, (KeepRect){ 0, 0, 10, 10 }, NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (parts); i++)
    {
      g_autoptr (KeepRoom) room =
          load_members ("'terrain':[[1,0,9],[20,0,9]],'entities':[" AT (32, "'bomb':1") "," FIRE (
              500, 5) "," FIRE (9000, 0) "],'players':[" AT (0, "'id':'a','hp':0") "]");
      g_autoptr (KeepRoom) expected = load_members (parts[i][1]);
      g_autoptr (KeepTransaction) transaction = keep_transaction_new (room, "", NULL);
      g_autoptr (GPtrArray) transfers = NULL;

      assert_fails (keep_transaction_restore (transaction, keep_room_get_snapshot (backup), NULL,
                                              "z", 0, NULL, &error),
                    KEEP_ERROR_NOT_FOUND, "no player");
      assert_ok (transfers = keep_transaction_restore (transaction, keep_room_get_snapshot (backup),
                                                       parts[i][0] == NULL ? region : NULL,
                                                       parts[i][0], 0, NULL, &error));
      assert_same (room, expected);
    }
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  add_test ("/diff/meaning", test_meaning);
  add_test ("/diff/what-is-found", test_what_is_found);
  add_test ("/diff/the-base-comes-first-and-regions-are-apart",
            test_the_base_comes_first_and_regions_are_apart);
  add_test ("/diff/merges", test_merges);
  add_test ("/diff/untouched-values-keep-their-text", test_untouched_values_keep_their_text);
  add_test ("/diff/applying-a-diff-gives-the-other-room",
            test_applying_a_diff_gives_the_other_room);
  add_test ("/diff/separate-changes-all-hold-either-way-round",
            test_separate_changes_all_hold_either_way_round);
  add_test ("/diff/any-merge-is-a-valid-room", test_any_merge_is_a_valid_room);
  add_test ("/diff/restoring-a-part", test_restoring_a_part);
  return g_test_run ();
}
