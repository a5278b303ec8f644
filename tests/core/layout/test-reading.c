/* Reading and writing a room's text. */

#include "config.h"

#include "support.h"

static char *
rewrite (const char *text)
{
  g_autoptr (KeepRoom) room = load_room (text);

  return dup_room_text (room);
}

static void
test_one_layout (void)
{
  assert_taken (rewrite ("\xef\xbb\xbf{ 'seed' : "
                         "1.0,\r\n'terrain':[[9,1,-1],['1',1.0,4294967295],[2,1,7],[2,1e0,0],],'"
                         "entities':[{'a':1,},5]}"),
                "{\n  'seed': 1.0,\n  'terrain': [\n    [1,1,4294967295],[2,1,0],\n    [9,1,-1]\n  "
                "],\n  'entities': [\n    {'a':1},\n    5\n  ]\n}\n");
}

static void
test_malformed_entries_stay (void)
{
  assert_taken (rewrite ("{'terrain':[[1,2],/* a */[5,5,1],'x',[0,0,4294967296]]}"),
                "{\n  'terrain': [\n    [5,5,1],\n    [1,2],\n    /* a */\n    'x',\n    "
                "[0,0,4294967296]\n  ]\n}\n");
}

static void
test_last_repeated_list_counts (void)
{
  g_autoptr (KeepRoom) room = load_room ("{'terrain':[[1,1,1]],'terrain':[[2,2,2]]}");
  g_autofree char *text = dup_room_text (room);

  g_assert_cmpint (get_edit (room, 1, 1), ==, KEEP_TILE_NONE);
  g_assert_cmpint (get_edit (room, 2, 2), ==, 2);
  assert_contains (text, "[[1,1,1]]");
}

/* Entries far from the file's end take a quicker path, which must agree with the scanner. */
static void
test_long_overlays (void)
{
  g_autoptr (GString) text = g_string_new ("{'terrain':[[0,0,1]");
  g_autoptr (KeepRoom) room = NULL;

  for (int x = 1; x < 500; x++)
    g_string_append_printf (text, x % 3 == 0 ? ",\n [ %d , -7, 1e1 ]" : ",[%d,-7,10]", x);
  g_string_append (text, "]}");
  room = load_room (text->str);
  for (int x = 1; x < 500; x++)
    g_assert_cmpint (get_edit (room, x, -7), ==, 10);

  g_string_replace (text, "[10,", "[010,", 1);
  assert_fails (try_room (json (text->str), NULL, &error), KEEP_ERROR_SYNTAX,
                "cannot start with a zero");
}

static void
test_refusals (void)
{
  g_autofree char *padding = g_strnfill (KEEP_MAX_RECORD_SIZE, 'x');
  g_autofree char *huge = g_strdup_printf ("{\"seed\":1,\"entities\":[\"%s\"]}", padding);

  assert_fails (try_room ("[1]", NULL, &error), KEEP_ERROR_NOT_A_ROOM, "not a room file");
  assert_fails (try_room (json ("{'kind':'build','terrain':[]}"), NULL, &error),
                KEEP_ERROR_NOT_A_ROOM, "a build");
  assert_fails (try_room (json ("{'terrain':[[1073741825,0,1]]}"), NULL, &error), KEEP_ERROR_LIMIT,
                "1:14:");
  assert_fails (try_room (huge, NULL, &error), KEEP_ERROR_LIMIT, "64 MiB");
  assert_fails (try_room ("", NULL, &error), KEEP_ERROR_SYNTAX, "empty");
}

static KeepBaseStatus
judge_base (const char *text)
{
  g_autoptr (KeepRoom) room = load_room (text);

  return keep_base_get_status (keep_snapshot_get_base (keep_room_get_snapshot (room)));
}

static void
test_base_status (void)
{
  g_assert_cmpint (judge_base ("{'seed':-1,'gen':'caves','genStamp':'tilekeep/1'}"), ==,
                   KEEP_BASE_EXACT);
  g_assert_cmpint (judge_base ("{'seed':'a text','gen':'caves'}"), ==, KEEP_BASE_PREVIEW);
  g_assert_cmpint (judge_base ("{'seed':1,'gen':'caves','genStamp':'tilekeep/2'}"), ==,
                   KEEP_BASE_PREVIEW);
  g_assert_cmpint (judge_base ("{'seed':1,'gen':'theirs','genStamp':'tilekeep/1'}"), ==,
                   KEEP_BASE_UNKNOWN);
  g_assert_cmpint (judge_base ("{'terrain':[],'gen':'caves'}"), ==, KEEP_BASE_UNKNOWN);
}

static void
test_frozen_chunks_stand_in (void)
{
  g_autoptr (KeepRoom) room =
      load_room ("{'seed':1,'gen':'empty','chunks':[{'x':-1,'y':0,'base':[63,5,4033,-2]}]}");
  KeepTile tiles[3];

  assert_ok (keep_snapshot_read_base (keep_room_get_snapshot (room), &(KeepGrid){ -2, 0, 1, 3, 1 },
                                      tiles, &error));
  g_assert_cmpmem (tiles, sizeof tiles, ((KeepTile[]){ 5, -2, 0 }), sizeof tiles);
}

static void
test_newer_versions_are_read_only (void)
{
  g_autoptr (KeepProfile) profile = load_profile ("{'roomVersions':[7]}");
  g_autoptr (KeepRoom) newer = load_room ("{'v':7,'seed':1}");
  g_autoptr (KeepRoom) listed = try_room (json ("{'v':7,'seed':1}"), profile, NULL);

  assert_fails (keep_transaction_new (newer, "", &error), KEEP_ERROR_READ_ONLY, "roomVersions");
  paint (listed, (KeepRect){ 0, 0, 1, 1 }, 1);
  assert_taken (dup_value (listed, "/v"), "7");
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  add_test ("/reading/one-layout", test_one_layout);
  add_test ("/reading/malformed-entries-stay", test_malformed_entries_stay);
  add_test ("/reading/last-repeated-list-counts", test_last_repeated_list_counts);
  add_test ("/reading/long-overlays", test_long_overlays);
  add_test ("/reading/refusals", test_refusals);
  add_test ("/reading/base-status", test_base_status);
  add_test ("/reading/frozen-chunks-stand-in", test_frozen_chunks_stand_in);
  add_test ("/reading/newer-versions-are-read-only", test_newer_versions_are_read_only);
  return g_test_run ();
}
