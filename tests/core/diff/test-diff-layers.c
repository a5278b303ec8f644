/* Diff, merge, taking and restoring, in rooms of our own format with several layers and more kinds,
 * and across migrations. */

#include "config.h"

#include "diff/versions.h"

#define ROOM(layers) "{'seed':1,'layers':[" layers "]}"
#define BARE "{'seed':1}"
#define LAYER(id, cells) "{'id':'" #id "','terrain':[" cells "]}"
#define NAMED(id, name, cells) "{'id':'" #id "','name':'" #name "','terrain':[" cells "]}"
#define MAIN "{'id':'terrain'}"
#define TWO "[0,0,1],[1,0,1]"
#define THREE TWO ",[2,0,5]"
#define A LAYER (a, TWO)
#define B LAYER (b, "[0,0,2]")
#define C LAYER (c, "[0,0,3]")

static void
test_what_is_found (void)
{
  static const char *const cases[][3] = {
    { BARE, ROOM (A), "Layer “a”: added\nLayer “a”, Tiles within 0,0,2,1: 2 added" },
    { ROOM (A), BARE, "Layer “a”: removed\nLayer “a”, Tiles within 0,0,2,1: 2 reverted" },
    { ROOM (A), ROOM (LAYER (z, THREE)),
      "Layer “a”, /id: 'a' → 'z'\nLayer “a”, Tiles within 2,0,1,1: 1 added" },
    { ROOM (A), ROOM (NAMED (a, Plants, TWO)), "Layer “a”, /name: nothing → 'Plants'" },
    { ROOM (A), ROOM (A "," MAIN), "Order of layers: ['terrain','a'] → ['a','terrain']" },
    { ROOM (A), ROOM (MAIN "," A), "" },
    { "{'seed':1,'layers':[1]}", "{'seed':1,'layers':[2]}", "/layers: [1] → [2]" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (KeepRoom) before = load_room (cases[i][0]);
      g_autoptr (KeepRoom) after = load_room (cases[i][1]);
      g_autoptr (KeepDiff) diff = compare (before, after);

      assert_taken (dup_titles (diff), cases[i][2]);
    }
}

static void
test_merges (void)
{
  static const MergeCase cases[] = {
    { BARE, ROOM (A), ROOM (B), ROOM (A "," B), ROOM (B "," A) },
    { BARE, ROOM (LAYER (a, "[0,0,1]")), ROOM (NAMED (a, P, "[1,0,1]")),
      ROOM ("{'id':'a','terrain':[" TWO "],'name':'P'}"), ROOM (NAMED (a, P, TWO)) },
    { ROOM (A "," B), ROOM (A), ROOM (LAYER (a, THREE) "," B), ROOM (LAYER (a, THREE)) },
    { ROOM (A "," B), ROOM (A), ROOM (B), BARE },
    { ROOM (A), ROOM (LAYER (z, TWO)), ROOM (LAYER (a, THREE)), ROOM (LAYER (z, THREE)) },
    { ROOM (A), ROOM (LAYER (z, TWO)), ROOM (LAYER (z, THREE)), ROOM (LAYER (z, THREE)) },
    { ROOM (A "," B), ROOM (B "," MAIN "," A), ROOM (LAYER (a, THREE) "," B),
      ROOM (B "," MAIN "," LAYER (a, THREE)) },
    { ROOM (A "," B), ROOM (B "," A), ROOM (B "," A "," C), ROOM (B "," A "," C) },
    { ROOM (A), ROOM (LAYER (a, THREE)), BARE, ROOM (LAYER (a, THREE)), BARE,
      "Layer “a”: ours has changed it, and theirs has removed it (/layers)" },
    { ROOM (A "," B), ROOM (B), ROOM (LAYER (a, THREE) "," B), ROOM (B),
      ROOM (LAYER (a, THREE) "," B), "Layer “a”: ours has removed it, and theirs has changed it" },
    { ROOM (A), ROOM (LAYER (z, TWO)), BARE, ROOM (LAYER (z, TWO)), BARE,
      "Layer “z”: ours has changed it" },
    { ROOM (A), ROOM (LAYER (y, TWO)), ROOM (LAYER (z, TWO)), ROOM (LAYER (y, TWO)),
      ROOM (LAYER (z, TWO)), "Layer “a”, /id: ours has 'y', theirs 'z'" },
    { ROOM (A), ROOM (A "," B), ROOM (LAYER (b, TWO)), ROOM (A "," B), NULL, "it keeps this id" },
    { ROOM (A "," B "," C), ROOM (B "," A "," C), ROOM (A "," C "," B), ROOM (B "," A "," C),
      ROOM (A "," C "," B), "both sides changed the order" },
    { ROOM (B), ROOM (LAYER (b, "[0,0,3]")), ROOM (LAYER (b, "[0,0,4]")),
      ROOM (LAYER (b, "[0,0,3]")), ROOM (LAYER (b, "[0,0,4]")),
      "Layer “b”, Tile 0,0: ours has 3, theirs 4 (/layers/0/terrain)" },
  };

  assert_merges (NULL, cases, G_N_ELEMENTS (cases));
}

static void
test_taking_and_restoring (void)
{
  g_autoptr (KeepRoom) other = load_room (ROOM (NAMED (a, P, TWO ",[90,0,1]") "," MAIN "," B));
  g_autoptr (KeepRoom) taker = load_room (ROOM (B));
  g_autoptr (KeepRoom) room = load_room (ROOM (LAYER (b, "[0,0,9],[90,0,9]") "," C));

  take_from (taker, other, 2);
  assert_text (taker, NULL, ROOM (NAMED (a, P, "[90,0,1]") "," MAIN "," B));
  g_ptr_array_unref (restore_from (room, other, (KeepRect){ 0, 0, 9, 9 }, NULL, 0));
  assert_text (
      room, NULL,
      ROOM (NAMED (a, P, TWO) "," MAIN "," LAYER (b, "[0,0,2],[90,0,9]") "," LAYER (c, "")));
}

#define N_COLUMNS 6

/* The model: a layer is its number, whatever it is called. */
typedef struct
{
  int number;
  gboolean is_renamed;
  int tiles[N_COLUMNS];
} Layer;

/* Each has a row of its own besides, by which it can be recognised. */
static KeepRoom *
make_room (const GArray *layers)
{
  g_autoptr (GString) out = g_string_new ("{'seed':1,'layers':[");

  for (guint i = 0; i < layers->len; i++)
    {
      const Layer *layer = &g_array_index (layers, Layer, i);

      g_string_append_printf (out, "%s{'id':'%c%d','terrain':[", i > 0 ? "," : "",
                              layer->is_renamed ? 'n' : 'o', layer->number);
      for (int x = 0; x < 2 * N_COLUMNS; x++)
        g_string_append_printf (out, "%s[%d,%d,1]", x > 0 ? "," : "", x, layer->number + 1);
      for (int x = 0; x < N_COLUMNS; x++)
        if (layer->tiles[x] > 0)
          g_string_append_printf (out, ",[%d,0,%d]", 40 * x, layer->tiles[x]);
      g_string_append (out, "]}");
    }
  return load_room (g_string_append (out, "]}")->str);
}

/* Both sides paint the first four layers, in columns of their own. Each may rename two of those and
 * remove another. Only the first side changes the order, and only the second adds a layer. */
static void
edit (GArray *layers, guint32 seed, int side)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (2 * seed + side);

  for (int step = 0; step < 8; step++)
    {
      int number = g_rand_int_range (random, 0, 4);
      int action = g_rand_int_range (random, 0, 6);
      int column = 2 * g_rand_int_range (random, 0, N_COLUMNS / 2) + side;

      for (guint i = 0; i < layers->len; i++)
        {
          Layer *layer = &g_array_index (layers, Layer, i);

          if (action == 0 && layer->number == 4 + side)
            g_array_remove_index (layers, i);
          else if (action == 1 && layer->number == (number & ~1) + side)
            layer->is_renamed = TRUE;
          else if (action > 1 && layer->number == number)
            layer->tiles[column] = action - 2;
        }
    }
  if (side == 0 && g_rand_boolean (random))
    {
      Layer first = g_array_index (layers, Layer, 0);

      g_array_insert_val (g_array_remove_index (layers, 0), 2, first);
    }
  if (side == 1 && g_rand_boolean (random))
    g_array_prepend_vals (layers, &(Layer){ 9 }, 1);
}

static KeepRoom *
make_edited (guint32 seed, gboolean by_first, gboolean by_second)
{
  g_autoptr (GArray) layers = g_array_new (FALSE, FALSE, sizeof (Layer));

  for (int i = 0; i < 6; i++)
    g_array_append_vals (layers, &(Layer){ i, .tiles = { 1, 2 } }, 1);
  if (by_first)
    edit (layers, seed, 0);
  if (by_second)
    edit (layers, seed, 1);
  return make_room (layers);
}

static void
assert_same (KeepRoom *room, KeepRoom *expected)
{
  g_autofree char *wanted = dup_room_text (expected);

  assert_taken (dup_room_text (room), wanted);
}

static void
test_separate_changes_all_hold (void)
{
  for (guint32 seed = 0; seed < 120; seed++)
    {
      gboolean is_swapped = seed % 2 == 1;
      g_autoptr (KeepRoom) base = make_edited (seed / 2, FALSE, FALSE);
      g_autoptr (KeepRoom) ours = make_edited (seed / 2, !is_swapped, is_swapped);
      g_autoptr (KeepRoom) theirs = make_edited (seed / 2, is_swapped, !is_swapped);
      g_autoptr (KeepRoom) both = make_edited (seed / 2, TRUE, TRUE);
      g_autoptr (GPtrArray) conflicts = merge_into (ours, base, theirs, 0);

      g_assert_cmpuint (conflicts->len, ==, 0);
      assert_same (ours, both);
      take_from (base, both, ALL_DIFFERENCES);
      assert_same (base, both);
    }
}

static void
test_differences_can_be_taken_in_any_order (void)
{
  for (guint32 seed = 0; seed < 25; seed++)
    {
      g_autoptr (GRand) random = g_rand_new_with_seed (seed);
      g_autoptr (KeepRoom) room = make_edited (seed, TRUE, FALSE);
      g_autoptr (KeepRoom) other = make_edited (seed, FALSE, TRUE);

      for (int n_steps = 0;; n_steps++)
        {
          g_autoptr (KeepDiff) diff = compare (room, other);
          gint32 n_left = (gint32) keep_diff_get_differences (diff)->len;

          if (n_left == 0)
            break;
          g_assert_cmpint (n_steps, <, 100);
          take_from (room, other, g_rand_int_range (random, 0, n_left));
        }
      assert_same (room, other);
    }
}

#define GUILDS(list) "{'seed':1,'guilds':[" list "]}"

static void
test_more_kinds (void)
{
  static const MergeCase cases[] = {
    { GUILDS ("{'id':'a'}"), GUILDS ("{'id':'a','n':1},{'id':'b'}"), GUILDS ("{'id':'a'}"),
      GUILDS ("{'id':'a','n':1},{'id':'b'}") },
    { GUILDS ("{'id':'a'}"), GUILDS ("{'id':'a','n':1}"), GUILDS ("{'id':'a','n':2}"),
      GUILDS ("{'id':'a','n':1}"), GUILDS ("{'id':'a','n':2}"),
      "“a”, /n: ours has 1, theirs 2 (/guilds/0/n)" },
  };
  g_autoptr (KeepProfile) profile =
      load_profile ("{'layout':{'extends':'tilekeep','records':[{'kind':'guilds'}]}}");
  g_autoptr (KeepRoom) before = read_room (profile, GUILDS (""));
  g_autoptr (KeepRoom) unaware = load_room (GUILDS ("{'id':'a'}"));
  g_autoptr (KeepDiff) diff = compare (before, unaware);

  assert_merges (profile, cases, G_N_ELEMENTS (cases));
  assert_taken (keep_diff_dup_summary (diff), "Guilds: 1 added.");
}

#define MIGRATIONS                                                                                 \
  "{'migrations':[{'for':'terrain','to':2,'steps':[{'op':'remap','values':{'1':2,'2':3}}]},"       \
  "{'for':'players','to':2,'steps':[{'op':'rename','at':'/hp','to':'health'}]}]}"
#define OLD(cells, hp) "{'seed':1,'terrain':[" cells "],'players':[{'id':'a','hp':" #hp "}]}"
#define NEW(cells, hp)                                                                             \
  "{'seed':1,'terrainRv':2,'terrain':[" cells "],'players':[{'id':'a','health':" #hp ",'rv':2}]}"

static void
test_versions_travel_with_data (void)
{
  static const MergeCase cases[] = {
    { OLD ("[0,0,1]", 1), NEW ("[0,0,2]", 1), OLD ("[0,0,1],[5,0,1]", 7),
      NEW ("[0,0,2],[5,0,2]", 7) },
    { OLD ("[0,0,1]", 1), OLD ("[0,0,2]", 1), OLD ("[0,0,1],[5,0,1]", 7),
      OLD ("[0,0,2],[5,0,1]", 7) },
  };
  g_autoptr (KeepProfile) profile = load_profile (MIGRATIONS);
  g_autoptr (KeepRoom) old = read_room (profile, OLD ("[0,0,1]", 7));
  g_autoptr (KeepRoom) room = read_room (profile, NEW ("[0,0,9]", 1));
  g_autoptr (KeepRoom) taker = read_room (profile, NEW ("[0,0,9]", 1));
  g_autoptr (KeepTransaction) transaction = NULL;

  assert_merges (profile, cases, G_N_ELEMENTS (cases));
  g_ptr_array_unref (restore_from (room, old, (KeepRect){ 0, 0, 1, 1 }, "a", 0));
  assert_text (room, profile, NEW ("[0,0,2]", 7));
  take_from (taker, old, 1);
  take_from (taker, old, 2);
  assert_text (taker, profile, NEW ("[0,0,2]", 7));

  transaction = keep_transaction_new (old, "", NULL);
  assert_fails (keep_transaction_restore (transaction, keep_room_get_snapshot (room), NULL, NULL,
                                          KEEP_RESTORE_TERRAIN_ONLY, NULL, &error),
                KEEP_ERROR_INVALID, "newer than the room");
}

/* As when the editor has painted, and a command has migrated the file meanwhile. */
static void
test_unsaved_changes_are_migrated (void)
{
  g_autoptr (KeepProfile) profile = load_profile (MIGRATIONS);
  g_autoptr (KeepRoom) edited = read_room (profile, OLD ("", 1));
  g_autoptr (KeepSnapshot) base = keep_snapshot_ref (keep_room_get_snapshot (edited));
  g_autoptr (KeepRoom) room = read_room (profile, NEW ("", 1));
  g_autoptr (KeepTransaction) transaction = keep_transaction_new (room, "", NULL);
  g_autoptr (KeepChangeSet) changes = NULL;
  g_autoptr (GPtrArray) conflicts = NULL;

  paint (edited, (KeepRect){ 0, 0, 1, 1 }, 1);
  changes = keep_snapshot_dup_unsaved (keep_room_get_snapshot (edited));
  assert_ok (conflicts = keep_transaction_merge_changes (transaction, changes, base,
                                                         KEEP_MERGE_WHOLE_BASE, NULL, &error));
  assert_text (room, profile, NEW ("[0,0,2]", 1));
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  add_test ("/diff-layers/what-is-found", test_what_is_found);
  add_test ("/diff-layers/merges", test_merges);
  add_test ("/diff-layers/taking-and-restoring", test_taking_and_restoring);
  add_test ("/diff-layers/separate-changes-all-hold", test_separate_changes_all_hold);
  add_test ("/diff-layers/differences-can-be-taken-in-any-order",
            test_differences_can_be_taken_in_any_order);
  add_test ("/diff-layers/more-kinds", test_more_kinds);
  add_test ("/diff-layers/versions-travel-with-data", test_versions_travel_with_data);
  add_test ("/diff-layers/unsaved-changes-are-migrated", test_unsaved_changes_are_migrated);
  return g_test_run ();
}
