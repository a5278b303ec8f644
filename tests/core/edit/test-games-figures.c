/* Figures in a game's own layout, which has them where it says and gains no member of ours. */

#include "config.h"

#include "support.h"

#define ZONE "{'x':100,'y':50,'w':40,'h':20,'angle':0,'shown':1}"

/* Ten units make a tile. */
static KeepRoom *
load (const char *layout, const char *figure, const char *record)
{
  g_autofree char *profile_text = g_strdup_printf (
      "{'layout':{%s'layers':[{'at':'/map/{y}/{x}'}],'records':[{'kind':'zones','at':'/zones/"
      "*','x':'/x','y':'/y','unitsPerTile':10,'figure':{%s}}]}}",
      layout, figure);
  g_autofree char *text = g_strdup_printf ("{'map':[[1]],'zones':[%s]}", record);
  g_autoptr (KeepProfile) profile = load_profile (profile_text);
  KeepRoom *room;

  g_assert_cmpstr (keep_profile_get_problems (profile)[0], ==, NULL);
  assert_ok (room = try_room (json (text), profile, &error));
  return room;
}

static KeepPartRef
get_zone (KeepRoom *room)
{
  return (KeepPartRef){ get_handle (room, KEEP_N_OWN_KINDS, 0), (char *) "" };
}

static void
assert_box (KeepRoom *room, KeepBox expected)
{
  KeepSnapshot *snapshot = keep_room_get_snapshot (room);
  KeepPartRef zone = get_zone (room);
  KeepPart part;
  g_autoptr (KeepRecord) record = keep_part_ref_resolve (&zone, snapshot, &part);
  KeepBox box = keep_part_get_drawn_box (&part);
  g_autoptr (GArray) found = keep_snapshot_find_records (
      snapshot, KEEP_ALL_KINDS,
      keep_box_get_cells ((KeepBox){ box.x + box.width - 0.5, box.y + box.height - 0.5, 0.1, 0.1 }),
      NULL);

  g_assert_nonnull (record);
  g_assert_cmpfloat_with_epsilon (box.x, expected.x, 1e-9);
  g_assert_cmpfloat_with_epsilon (box.y, expected.y, 1e-9);
  g_assert_cmpfloat_with_epsilon (box.width, expected.width, 1e-9);
  g_assert_cmpfloat_with_epsilon (box.height, expected.height, 1e-9);
  g_assert_cmpuint (found->len, ==, 1);
}

static void
drag (KeepTransaction *transaction, KeepRoom *room, KeepFigureGrip grip, KeepVector distance)
{
  KeepPartRef zone = get_zone (room);

  assert_ok (keep_transaction_drag_grip (transaction, &zone, &grip, distance, FALSE, &error));
}

static void
test_a_box (void)
{
  g_autoptr (KeepRoom) room =
      load ("",
            "'shape':'rectangle','anchor':'center','w':'/w','h':'/h','rotation':'/"
            "angle','unitsPerTurn':-6.283185307,'visible':'/shown'",
            ZONE);
  g_autoptr (KeepTransaction) transaction = keep_transaction_new (room, "", NULL);
  g_autoptr (KeepSelection) selection = keep_selection_new ();

  keep_selection_add (selection, get_zone (room).handle, "");
  assert_box (room, (KeepBox){ 8, 4, 4, 2 });
  drag (transaction, room, (KeepFigureGrip){ KEEP_GRIP_SIZE, .across = 1 }, (KeepVector){ 2, 0 });
  assert_box (room, (KeepBox){ 8, 4, 6, 2 });
  assert_ok (keep_transaction_turn_records (transaction, selection, KEEP_TURN_LEFT, &error));
  assert_box (room, (KeepBox){ 10, 2, 2, 6 });
  assert_ok (keep_transaction_set_hidden (transaction, selection, TRUE, &error));
  assert_taken (dup_value (room, "/zones/0"),
                "{'x':110,'y':50,'w':60,'h':20,'angle':1.570796,'shown':0}");
  assert_ok (keep_transaction_turn_records (transaction, selection, KEEP_TURN_RIGHT, &error));
  assert_ok (keep_transaction_set_hidden (transaction, selection, FALSE, &error));
  assert_taken (dup_value (room, "/zones/0"), "{'x':110,'y':50,'w':60,'h':20,'angle':0,'shown':1}");
}

static void
test_y_grows_upwards (void)
{
  g_autoptr (KeepRoom) box = load ("'yUp':true,", "'shape':'ellipse','w':'/w','h':'/h'", ZONE);
  g_autoptr (KeepRoom) path = load ("'yUp':true,", "'shape':'path','points':'/way'",
                                    "{'x':100,'y':50,'way':[[0,0],[40,20]]}");
  g_autoptr (KeepTransaction) transaction = keep_transaction_new (path, "", NULL);

  assert_box (box, (KeepBox){ 10, -7, 4, 2 });
  assert_box (path, (KeepBox){ 10, -7, 4, 2 });
  drag (transaction, path,
        (KeepFigureGrip){ KEEP_GRIP_NEW_POINT, { 12, -6 }, .field = -1, .index = 1 },
        (KeepVector){ 0, -2 });
  assert_taken (dup_value (path, "/zones/0/way"), "[[0,0],[20,30],[40,20]]");
}

static void
test_what_has_no_place_is_refused (void)
{
  g_autoptr (KeepRoom) room = load ("", "'shape':'rectangle','w':'/w','h':'/h'", ZONE);
  g_autoptr (KeepTransaction) transaction = keep_transaction_new (room, "", NULL);
  g_autoptr (KeepSelection) selection = keep_selection_new ();

  keep_selection_add (selection, get_zone (room).handle, "");
  assert_fails (keep_transaction_turn_records (transaction, selection, KEEP_TURN_LEFT, &error),
                KEEP_ERROR_INVALID, "no “rotation”");
  assert_fails (keep_transaction_reorder (transaction, selection, TRUE, &error), KEEP_ERROR_INVALID,
                "no “order”");
  assert_fails (keep_transaction_set_locked (transaction, selection, TRUE, &error),
                KEEP_ERROR_INVALID, "no “locked”");
  assert_ok (keep_transaction_turn_records (transaction, selection, KEEP_TURN_FLIP_X, &error));
  assert_taken (dup_value (room, "/zones/0"), ZONE);
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  add_test ("/games-figures/a-box", test_a_box);
  add_test ("/games-figures/y-grows-upwards", test_y_grows_upwards);
  add_test ("/games-figures/what-has-no-place-is-refused", test_what_has_no_place_is_refused);
  return g_test_run ();
}
