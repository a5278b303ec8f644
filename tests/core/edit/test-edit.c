#include "config.h"

#include "support.h"

static void
paint_line (KeepTransaction *stroke, gint64 from_x, gint64 from_y, gint64 to_x, gint64 to_y)
{
  g_autoptr (KeepRegion) line =
      keep_region_new_stroke (KEEP_SHAPE_RECTANGLE, 1, from_x, from_y, to_x, to_y, NULL);

  assert_ok (keep_transaction_paint_region (stroke, line, &KEEP_INK (3), NULL, &error));
}

static void
test_hole_is_not_revert (void)
{
  g_autoptr (KeepRoom) room = load_room ("{'seed':1,'gen':'flat'}");
  KeepTile tiles[3];

  paint (room, (KeepRect){ 0, 4, 2, 1 }, 0);
  paint (room, (KeepRect){ 1, 4, 1, 1 }, KEEP_TILE_NONE);
  paint (room, (KeepRect){ 2, 4, 1, 1 }, 1);
  assert_ok (keep_snapshot_read_tiles (keep_room_get_snapshot (room), &(KeepGrid){ 0, 4, 1, 3, 1 },
                                       tiles, &error));
  g_assert_cmpmem (tiles, sizeof tiles, ((KeepTile[]){ 0, 1, 1 }), sizeof tiles);
  /* The last equals the base, and is recorded all the same. */
  assert_taken (dup_value (room, "/terrain"), "[[0,4,0],[2,4,1]]");
}

static void
test_a_stroke_is_one_step (void)
{
  g_autoptr (KeepRoom) room = load_room ("{'seed':1}");
  g_autoptr (KeepHistory) history = keep_history_new (room, KEEP_HISTORY_USUAL_BUDGET);
  g_autoptr (KeepTransaction) stroke = keep_transaction_new (room, "Paint", NULL);

  paint_line (stroke, -1, 0, 1, 0);
  paint_line (stroke, 1, 0, 3, 2);
  keep_history_commit (history, stroke);
  assert_taken (dup_value (room, "/terrain"), "[[-1,0,3],[0,0,3],[1,0,3],[2,1,3],[3,2,3]]");
  g_assert_true (keep_room_is_modified (room));

  assert_ok (keep_history_undo (history, &error));
  g_assert_null (keep_history_get_undo_label (history));
  g_assert_false (keep_room_is_modified (room));
  assert_taken (dup_room_text (room), "{\n  'seed': 1\n}\n");
}

static void
test_history_keeps_its_budget (void)
{
  g_autoptr (KeepRoom) room = load_room ("{'terrain':[]}");
  g_autoptr (KeepHistory) history = keep_history_new (room, 1);

  for (int tile = 1; tile <= 3; tile++)
    {
      g_autoptr (KeepTransaction) step = keep_transaction_new (room, "Paint", NULL);

      assert_ok (keep_transaction_paint (step, (KeepRect){ 0, 0, 1, 1 }, tile, &error));
      keep_history_commit (history, step);
    }
  assert_ok (keep_history_undo (history, &error));
  g_assert_cmpint (get_edit (room, 0, 0), ==, 2);
  assert_fails (keep_history_undo (history, &error), KEEP_ERROR_NOT_FOUND, "nothing to undo");
}

static void
test_snapshots_do_not_change (void)
{
  g_autoptr (KeepRoom) room = load_room ("{'seed':1,'entities':[{'a':1}]}");
  g_autoptr (KeepSnapshot) before = keep_snapshot_ref (keep_room_get_snapshot (room));

  set (room, "/entities/0/a", "2");
  assert_taken (keep_snapshot_dup_value (before, "/entities/0/a", NULL), "1");
  assert_taken (dup_value (room, "/entities/0/a"), "2");
}

static void
test_refusals (void)
{
  g_autoptr (KeepRoom) room = load_room ("{'seed':1,'players':{'a':1},'entities':[{}]}");
  g_autoptr (KeepTransaction) edit = keep_transaction_new (room, "", NULL);

  assert_fails (keep_transaction_paint (edit, (KeepRect){ 0, 0, 20480, 20480 }, 1, &error),
                KEEP_ERROR_LIMIT, "limit");
  assert_fails (keep_transaction_set (edit, "/seed", NULL, &error), KEEP_ERROR_INVALID,
                "no longer be a room");
  assert_fails (keep_transaction_set (edit, "/v", "2", &error), KEEP_ERROR_INVALID, "that version");
  assert_fails (keep_transaction_set (edit, "/entities/0/a", "NaN", &error), KEEP_ERROR_INVALID,
                "NaN");
  assert_fails (keep_transaction_set (edit, "/entities/0/a", "[/**/]", &error), KEEP_ERROR_INVALID,
                "comments");
  assert_fails (keep_transaction_set (edit, "/entities/1/a", "1", &error), KEEP_ERROR_NOT_FOUND,
                "no such record");
  assert_fails (keep_transaction_add_record (edit, KEEP_KIND_PLAYERS, "{}", &error),
                KEEP_ERROR_INVALID, "not a list");
  g_assert_false (keep_room_is_modified (room));
}

static void
test_comments_outlive_their_neighbours (void)
{
  g_autoptr (KeepRoom) room =
      load_room ("{'seed':1,'entities':[{'a':1}, // first\n{'b':/* kept */2}]}");

  set (room, "/entities/0", NULL);
  set (room, "/entities/0", "{'b':/* kept */3}");
  assert_taken (dup_room_text (room),
                "{\n  'seed': 1,\n  'entities': [ // first\n    {'b':/* kept */3}\n  ]\n}\n");
}

static void
test_moving_and_deleting_a_selection (void)
{
  g_autoptr (KeepRoom) room =
      load_room ("{'seed':1,'entities':[{'pos':{'x':36.6,'y':1e2}},{}],'areas':[{'origin':{'x':5,'"
                 "y':5},'entities':[{'pos':{'x':0,'y':0}},{'a':1},{'b':1}]}]}");
  g_autoptr (KeepTransaction) edit = keep_transaction_new (room, "", NULL);
  g_autoptr (KeepSelection) selection = keep_selection_new ();
  KeepHandle area = get_handle (room, KEEP_KIND_AREAS, 0);

  keep_selection_add (selection, area, "/entities/1");
  keep_selection_add (selection, area, "/entities/0");
  keep_selection_add (selection, get_handle (room, KEEP_KIND_ENTITIES, 0), "");
  assert_ok (keep_transaction_move_selection (edit, selection, 1, 0, &error));
  assert_taken (dup_value (room, "/entities/0"), "{'pos':{'x':68.6,'y':1e2}}");
  assert_taken (dup_value (room, "/areas/0/entities/0"), "{'pos':{'x':32,'y':0}}");

  assert_ok (keep_transaction_delete_selection (edit, selection, &error));
  assert_taken (dup_value (room, "/areas/0/entities"), "[{'b':1}]");
  g_assert_true (keep_selection_prune (selection, keep_room_get_snapshot (room)));
  g_assert_cmpuint (keep_selection_count (selection), ==, 1);
}

static void
test_only_kinds_with_ids_get_one (void)
{
  g_autoptr (KeepRoom) room = load_room ("{'seed':1}");
  g_autoptr (KeepTransaction) edit = keep_transaction_new (room, "", NULL);
  g_autofree char *id = NULL;

  assert_ok (keep_transaction_place (edit, KEEP_KIND_ENTITIES, "torch", 1.5, -2, &error));
  assert_ok (keep_transaction_place (edit, KEEP_KIND_CONTAINERS, "chest", 0, 0, &error));
  assert_taken (dup_value (room, "/entities/0"),
                "{'pos':{'x':48,'y':-64},'sprite':{'shape':'torch'}}");
  id = dup_value (room, "/containers/0/id");
  assert_contains (id, "\"c-");
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  add_test ("/edit/hole-is-not-revert", test_hole_is_not_revert);
  add_test ("/edit/a-stroke-is-one-step", test_a_stroke_is_one_step);
  add_test ("/edit/history-keeps-its-budget", test_history_keeps_its_budget);
  add_test ("/edit/snapshots-do-not-change", test_snapshots_do_not_change);
  add_test ("/edit/refusals", test_refusals);
  add_test ("/edit/comments-outlive-their-neighbours", test_comments_outlive_their_neighbours);
  add_test ("/edit/moving-and-deleting-a-selection", test_moving_and_deleting_a_selection);
  add_test ("/edit/only-kinds-with-ids-get-one", test_only_kinds_with_ids_get_one);
  return g_test_run ();
}
