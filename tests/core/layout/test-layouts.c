/* A game's save as a whole: which layout it takes, its rooms, and its text. */

#include "config.h"

#include "layout/keep-layout-choice-private.h"
#include "layout/keep-room-text-private.h"
#include "model/keep-game-text-private.h"
#include "model/keep-room-private.h"
#include "saves.h"

static void
test_faulty_layouts_and_saves (void)
{
  static const char *const cases[][3] = {
    { "{'layers':[{'at':'/m/*'}]}", "{}", "need their place" },
    { "{'layers':[{'at':'/m/{i}','separator':'x'}]}", "{}", "A “separator” is" },
    { "{'layers':[{'at':'/m/{i}','unitsPerTile':[1,0]}]}", "{}", "pair of them" },
    { "{'layers':[{'at':'/m/{i}','anchor':'center'}]}", "{}", "needs rectangles" },
    { "{'records':[{'kind':'a','at':''}]}", "{}", "name its “members”" },
    { "{'records':[{'kind':'a','at':'/*','members':['x']}]}", "{}", "path to one object" },
    { "{'layers':[{'at':'/m/{i}'}],'records':[{'kind':'a','at':'','members':['m']}]}", "{}",
      "Another path" },
    { "{'layers':[{'at':'/m/{x}/{x}'}]}", "{}", "not understood" },
    { "{'layers':[{'at':'/m/{i}'}]}", "{'m':[1,2,3]}", "1:7: The layout gives no width" },
    { "{'layers':[{'at':'/a/{i}'},{'at':'/b/{i}'}]}", "{}", "id of its own" },
    { "{'records':[{'kind':'a','at':'/a/*'},{'kind':'a','at':'/b/*'}]}", "{}", "name of its own" },
  };

  assert_fails (
      try_open ("{'layers':[{'at':'/m/{i}','width':'/w'}]}", "{'m':[1,2,3 4],'w':2}", NULL, &error),
      KEEP_ERROR_SYNTAX, "comma");
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    assert_fails (try_open (cases[i][0], cases[i][1], NULL, &error), KEEP_ERROR_PROFILE,
                  cases[i][2]);
  assert_fails (try_open ("{'layers':[{'at':'/m/{i}'}]}", "{'name':'x'}", NULL, &error),
                KEEP_ERROR_NOT_A_ROOM, "nothing that");
  assert_fails (try_open ("{'layers':[{'at':'/m/{i}'}]}", "{'m':[1],'m':[2]}", NULL, &error),
                KEEP_ERROR_INVALID, "twice");
  assert_fails (try_open ("{'layers':[{'at':'/{i}','count':'/1','tile':'/0','width':9}]}",
                          "[[1,999999999]]", NULL, &error),
                KEEP_ERROR_LIMIT, "more cells");
}

#define ROOMS                                                                                      \
  "{'rooms':{'at':'/levels/*','id':'/n'},'layers':[{'at':'{room}/t/{i}','width':'{room}/w'}],"     \
  "'records':[{'kind':'things','at':'/things/*','where':{'/in':'{room}'}}]}"
#define LEVELS(tiles, more)                                                                        \
  "{'levels':[{'n':'a','t':'12','w':2},{'t':'" tiles                                               \
  "','w':1,'n':7}],'things':[{'in':'a'},{'in':7}" more "]}"

static void
test_many_rooms (void)
{
  g_autoptr (KeepRoom) first = open_save (ROOMS, LEVELS ("34", ""));
  g_autoptr (KeepRoom) second = try_open (ROOMS, LEVELS ("34", ""), "7", NULL);

  g_assert_cmpint (get_edit (first, 1, 0), ==, 2);
  g_assert_cmpstrv (keep_profile_get_rooms (first->snapshot->profile),
                    ((const char *[]){ "a", "7", NULL }));
  g_assert_cmpuint (keep_snapshot_count_records (second->snapshot, find_kind (second, "things")),
                    ==, 1);
  paint (second, (KeepRect){ 0, 1, 1, 1 }, 9);
  assert_taken (dup_room_text (second), LEVELS ("39", ""));
  assert_fails (try_open (ROOMS, LEVELS ("34", ""), "b", &error), KEEP_ERROR_NOT_FOUND,
                "it has a, 7");
}

static void
test_pointers_mean_the_saved_text (void)
{
  g_autoptr (KeepRoom) room = open_save ("{'layers':[{'at':'/m/*','x':'/0','y':'/1','tile':'/"
                                         "2'}],'records':[{'kind':'mobs','at':'/mobs/*'}]}",
                                         "{'m': [[0, 0, 1]], 'mobs': [{'a': 1}, {'a': 2}]}");
  KeepKind mobs = find_kind (room, "mobs");
  KeepHandle second = get_handle (room, mobs, 1);
  g_autoptr (KeepTransaction) edit = NULL;

  paint (room, (KeepRect){ 5, 5, 1, 1 }, 2);
  edit = keep_transaction_new (room, "", NULL);
  assert_ok (keep_transaction_set (edit, "/m/1/2", "3", &error));
  assert_ok (keep_transaction_set (edit, "/mobs/0", NULL, &error));
  g_assert_cmpint (get_edit (room, 5, 5), ==, 3);
  g_assert_cmpuint (get_handle (room, mobs, 0), ==, second);
  assert_taken (dup_room_text (room), "{'m': [[0, 0, 1], [5, 5, 3]], 'mobs': [{'a': 2}]}");
  g_clear_pointer (&edit, keep_transaction_free);
  assert_taken (dup_room_text (room),
                "{'m': [[0, 0, 1], [5, 5, 2]], 'mobs': [{'a': 1}, {'a': 2}]}");
}

static void
test_the_remainder (void)
{
  g_autoptr (KeepRoom) room = open_save (
      "{'layers':[{" CHUNKS
      "},'at':'/a/*','x':'/x','tile':'/t'}],'records':[{'kind':'mobs','at':'/c/*/mobs/*'}]}",
      "{'day': 1, 'c': [{'p': [2, 0], 'biome': 'sea', 'a': [{'x': 1, 't': 4, 'hp': 5}], 'mobs': "
      "[{}]}], 'old': 0}");
  g_autoptr (KeepTransaction) edit = keep_transaction_new (room, "", NULL);

  assert_taken (keep_snapshot_dup_remainder (room->snapshot, NULL),
                "{'@within':{'/c/2,0/p':[2,0],'/c/2,0/biome':'sea','/c/2,0/a/5,0/"
                "hp':5},'day':1,'c':[],'old':0}");
  assert_ok (
      keep_transaction_set_remainder (edit,
                                      span ("{'@within':{'/c/2,0/p':[2,0],'/c/2,0/a/5,0/hp':6,'/c/"
                                            "2,0/wet':true},'day':2,'c':[],'new':[1]}"),
                                      &error));
  assert_taken (dup_room_text (room), "{'day': 2, 'c': [{'p': [2, 0], 'a': [{'x': 1, 't': 4, 'hp': "
                                      "6}], 'mobs': [{}], 'wet': true}], 'new': [1]}");
}

static void
test_a_file_takes_the_layout_that_suits (void)
{
  g_autoptr (KeepProfile) profile = load_profile ("{'layout':[{'records':[{'kind':'players','at':'/"
                                                  "players/*'}]},{'layers':[{'at':'/map/{i}'}]}]}");
  static const char *const cases[][2] = { { "{'players':[{}],'map':[1]}", "layers" },
                                          { "{'players':[{}]}", "players" },
                                          { "{'seed':1,'genStamp':'tilekeep/1','players':[{}]}",
                                            "extends" } };

  g_assert_null (keep_profile_get_problems (profile)[0]);
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (KeepRoom) room = try_room (json (cases[i][0]), profile, NULL);

      assert_contains (keep_profile_get_layout_text (room->snapshot->profile), cases[i][1]);
    }
  assert_fails (try_room ("{}", profile, &error), KEEP_ERROR_NOT_A_ROOM, "not a room");
}

static void
test_our_format_as_other_languages_write_it (void)
{
  g_autoptr (KeepRoom) lua = load_room ("{'terrain':{},'entities':null,'players':{}}");
  g_autoptr (KeepRoom) php = load_room (
      "{'terrain':{'0':[1,2,3],'2':[4,5,6]},'players':{'3':{'id':'a'}},"
      "'entities':{'$id':'2','$values':[{'pos':'Vector2(64.0, 32)'}]},'areas':{'7':{}}}");
  g_autoptr (KeepRoom) rounded =
      load_room ("{'seed':1.4618190009221e+18,'gen':'flat','genStamp':'tilekeep/1'}");
  g_autoptr (KeepTransaction) edit = NULL;

  paint (lua, (KeepRect){ 1, 1, 1, 1 }, 2);
  set (lua, "/entities/-", "{}");
  assert_taken (dup_value (lua, ""), "{'terrain':[[1,1,2]],'entities':[{}],'players':{}}");
  assert_taken (dup_value (php, "/terrain/1"), "[4,5,6]");
  edit = keep_transaction_new (php, "", NULL);
  assert_ok (
      keep_transaction_move (edit, get_handle (php, KEEP_KIND_ENTITIES, 0), "", 1, 0, &error));
  assert_taken (dup_value (php, ""), "{'terrain':[[1,2,3],[4,5,6]],'players':[{'id':'a'}],"
                                     "'entities':[{'pos':'Vector2(96.0, 32)'}],'areas':{'7':{}}}");
  g_assert_cmpint (keep_base_get_status (keep_snapshot_get_base (rounded->snapshot)), ==,
                   KEEP_BASE_PREVIEW);
}

static void
test_undo_reads_no_text_again (void)
{
  g_autoptr (KeepRoom) room =
      open_save ("{'layers':[{'at':'/map/{y}/{x}'}]}", "{'day':1,'map':[[1,2],[3,4]]}");
  g_autoptr (KeepGameText) before = keep_game_text_ref (room->snapshot->game_text);
  g_autoptr (KeepGameText) after = NULL;
  g_autoptr (KeepTransaction) transaction = keep_transaction_new (room, "", NULL);
  g_autoptr (KeepChangeSet) changes = NULL;

  assert_ok (keep_transaction_set (transaction, "/day", "2", &error));
  assert_ok (keep_transaction_set (transaction, "/day", "3", &error));
  changes = keep_transaction_commit (transaction);
  after = keep_game_text_ref (room->snapshot->game_text);
  assert_ok (keep_change_set_undo (changes, room, &error));
  g_assert_true (room->snapshot->game_text == before);
  assert_taken (dup_value (room, "/day"), "1");
  assert_ok (keep_change_set_redo (changes, room, &error));
  g_assert_true (room->snapshot->game_text == after);
  assert_taken (dup_value (room, "/day"), "3");
  g_assert_cmpuint (keep_change_set_get_size (changes), >,
                    keep_game_text_get_size (before) + keep_game_text_get_size (after));
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  add_test ("/layouts/faulty-layouts-and-saves", test_faulty_layouts_and_saves);
  add_test ("/layouts/many-rooms", test_many_rooms);
  add_test ("/layouts/pointers-mean-the-saved-text", test_pointers_mean_the_saved_text);
  add_test ("/layouts/the-remainder", test_the_remainder);
  add_test ("/layouts/a-file-takes-the-layout-that-suits", test_a_file_takes_the_layout_that_suits);
  add_test ("/layouts/our-format-as-other-languages-write-it",
            test_our_format_as_other_languages_write_it);
  add_test ("/layouts/undo-reads-no-text-again", test_undo_reads_no_text_again);
  return g_test_run ();
}
