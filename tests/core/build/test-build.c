/* Builds: taking, turning, keeping and placing them. */

#include "config.h"

#include "support.h"

static KeepBuild *
take (KeepRoom *room, KeepRect rect)
{
  KeepSnapshot *snapshot = keep_room_get_snapshot (room);
  g_autoptr (KeepRegion) region = keep_region_new_shape (KEEP_SHAPE_RECTANGLE, rect, NULL);
  g_autoptr (KeepSelection) records =
      keep_snapshot_select_inside (snapshot, KEEP_BUILT_KINDS, region, NULL);

  return keep_build_new (snapshot, region, records, NULL, NULL);
}

static void
place (KeepRoom *room, const KeepBuild *build, gint64 x, gint64 y)
{
  g_autoptr (KeepTransaction) transaction = keep_transaction_new (room, "", NULL);
  g_autoptr (KeepSelection) placed = NULL;

  assert_ok (placed = keep_transaction_place_build (transaction, build, x, y, NULL, &error));
  keep_change_set_free (keep_transaction_commit (transaction));
}

static void
assert_same_build (const KeepBuild *a, const KeepBuild *b)
{
  g_autoptr (KeepRoom) first = keep_build_dup_room (a, NULL);
  g_autoptr (KeepRoom) second = keep_build_dup_room (b, NULL);
  g_autofree char *expected = dup_room_text (first);

  assert_taken (dup_room_text (second), expected);
}

static KeepRoom *
make_room (GRand *random, KeepRect rect)
{
  KeepRoom *room = load_room ("{'seed':1,'terrain':[],'entities':[],'containers':[]}");

  for (int i = 0; i < 6; i++)
    {
      gint64 x = rect.x + g_rand_int_range (random, 0, (int) rect.width);
      gint64 y = rect.y + g_rand_int_range (random, 0, (int) rect.height);
      g_autofree char *record =
          g_strdup_printf ("{\"id\":\"r%d\",\"pos\":{\"x\":%d.%d0,\"y\":%d},\"big\":"
                           "9007199254740993,\"children\":[{\"pos\":{\"x\":-12,\"y\":8}}]}",
                           i, (int) x * 32 + 9, g_rand_int_range (random, 0, 10),
                           (int) y * 32 + g_rand_int_range (random, 0, 32));

      paint (room, (KeepRect){ x, y, 1, 1 }, g_rand_int_range (random, -2, 9));
      set (room, i % 2 == 0 ? "/entities/-" : "/containers/-", record);
    }
  return room;
}

static void
test_saving_then_placing_is_the_identity (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (7);

  for (int round = 0; round < 60; round++)
    {
      int reach = 1 << g_rand_int_range (random, 2, 25);
      KeepRect rect = { g_rand_int_range (random, -reach, reach),
                        g_rand_int_range (random, -reach, reach), g_rand_int_range (random, 1, 9),
                        g_rand_int_range (random, 1, 9) };
      const char *path = scratch_path (round % 2 == 0 ? "a.build.json" : "a.build.json.gz");
      g_autoptr (KeepRoom) room = make_room (random, rect);
      g_autoptr (KeepRoom) same =
          load_room ("{'seed':1,'terrain':[],'entities':[],'containers':[]}");
      g_autoptr (KeepRoom) other = load_room ("{'seed':1}");
      g_autoptr (KeepBuild) taken = take (room, rect);
      g_autoptr (KeepBuild) loaded = NULL;
      g_autoptr (KeepBuild) again = NULL;
      g_autofree char *expected = dup_room_text (room);

      assert_ok (keep_build_save (taken, path, NULL, NULL, &error));
      assert_ok (loaded = keep_build_load (path, builtin_profile (), &error));
      place (same, loaded, rect.x + rect.width / 2, rect.y + rect.height);
      assert_taken (dup_room_text (same), expected);

      place (other, loaded, -reach, reach);
      again = take (other, keep_build_get_bounds (loaded, -reach, reach));
      assert_same_build (taken, again);
    }
}

static KeepBuild *
turn (const KeepBuild *build, const char *turns)
{
  KeepBuild *result = keep_build_ref (build);

  for (; *turns != '\0'; turns++)
    {
      g_autoptr (KeepBuild) before = result;

      result =
          keep_build_turn (before, (KeepTurn) strcspn ("xyrl", (const char[]){ *turns, '\0' }));
    }
  return result;
}

static void
test_turns_come_full_circle (void)
{
  static const char *const circles[] = { "xx", "yy", "rrrr", "rl", "rrxy", "rxrx" };
  g_autoptr (KeepProfile) profile =
      load_profile ("{'tileFields':{'type':{'shift':0,'bits':8},'flipX':{'shift':8},'flipY':{'"
                    "shift':9},'flipDiagonal':{'shift':10}}}");
  g_autoptr (KeepRoom) room = try_room (
      json ("{'terrain':[[0,0,1],[3,0,258],[0,2,1027]],'entities':[{'pos':{'x':5,'y':6}}]}"),
      profile, NULL);
  g_autoptr (KeepBuild) build = take (room, (KeepRect){ 0, 0, 4, 3 });
  g_autoptr (KeepBuild) right = turn (build, "r");
  g_autoptr (KeepRoom) shown = keep_build_dup_room (right, NULL);

  assert_taken (dup_value (shown, "/terrain"), "[[-1,-4,259],[1,-4,1281],[1,-1,1794]]");
  assert_taken (dup_value (shown, "/entities/0/pos"), json ("{'x':37,'y':-122}"));
  for (gsize i = 0; i < G_N_ELEMENTS (circles); i++)
    {
      g_autoptr (KeepBuild) turned = turn (build, circles[i]);

      assert_same_build (build, turned);
    }
}

static void
test_ids_that_collide_are_renewed_with_their_references (void)
{
  g_autoptr (KeepRoom) room =
      load_room ("{'seed':1,'structures':[{'id':'door','type':'door','pos':{'x':0,'y':0},'owner':'"
                 "p1'}],'entities':[{'id':4,'pos':{'x':0,'y':0},'lever':{'opens':['door','far'],'"
                 "selfId':4,'pulls':4}}]}");
  g_autoptr (KeepBuild) build = take (room, (KeepRect){ -1, -2, 2, 3 });
  g_autofree char *id = NULL;

  place (room, build, 9, 1);
  id = dup_value (room, "/structures/1/id");
  g_assert_cmpstr (id, !=, "\"door\"");
  assert_taken (dup_value (room, "/structures/1/type"), "\"door\"");
  assert_taken (dup_value (room, "/entities/1/lever/opens/0"), id);
  assert_taken (dup_value (room, "/entities/1/lever/opens/1"), "\"far\"");
  assert_taken (dup_value (room, "/entities/1/id"), "5");
  assert_taken (dup_value (room, "/entities/1/lever/selfId"), "5");
  assert_taken (dup_value (room, "/entities/1/lever/pulls"), "4");
  assert_taken (dup_value (room, "/entities/0/lever/opens/0"), "\"door\"");
}

static void
test_only_an_exact_base_is_written_out (void)
{
  g_autoptr (KeepRoom) exact = load_room ("{'seed':1,'gen':'caves','genStamp':'tilekeep/1'}");
  g_autoptr (KeepRoom) preview = load_room ("{'seed':1,'gen':'caves'}");
  g_autoptr (KeepBuild) ground = take (exact, (KeepRect){ 0, 0, 4, 200 });
  g_autoptr (KeepBuild) nothing = take (preview, (KeepRect){ 0, 0, 4, 200 });

  place (preview, nothing, 0, 0);
  g_assert_cmpuint (keep_snapshot_count_edits (keep_room_get_snapshot (preview)), ==, 0);
  place (preview, ground, 0, 0);
  g_assert_cmpuint (keep_snapshot_count_edits (keep_room_get_snapshot (preview)), >, 100);
}

static void
test_any_id_is_a_safe_file_name (void)
{
  g_autofree char *long_id = g_strnfill (300, 'a');
  g_autofree char *long_name = keep_build_dup_file_name (long_id, TRUE);

  assert_taken (keep_build_dup_file_name ("p-ana", FALSE), "p-ana.build.json");
  assert_taken (keep_build_dup_file_name ("../a%/b", TRUE), "%2E.%2Fa%25%2Fb.build.json.gz");
  g_assert_cmpuint (strlen (long_name), <, 100);
}

static void
test_faulty_builds_name_their_cause (void)
{
  static const char *const cases[][2] = {
    { "{\"kind\":\"build\"}", "“size”" },
    { "{\"kind\":\"build\",\"size\":{\"w\":1,\"h\":1},\"terrain\":[[0,0,1],[0,1.5,1]]}",
      "/terrain/1" },
    { "{\"kind\":\"build\",\"size\":{\"w\":1,\"h\":1},\"entities\":[3]}", "/entities/0" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    assert_fails (
        keep_build_load (write_scratch ("bad.build.json", cases[i][0]), builtin_profile (), &error),
        KEEP_ERROR_INVALID, cases[i][1]);
}

static void
test_only_what_is_there_now_is_taken (void)
{
  g_autoptr (KeepRoom) room =
      load_room ("{'seed':1,'containers':[{'id':'c','owner':'ana','pos':{'x':9,'y':9},"
                 "'inventory':[{'item':'gold','count':5}]}]}");
  g_autoptr (KeepSnapshot) old = keep_snapshot_ref (keep_room_get_snapshot (room));
  g_autoptr (KeepSnapshot) present = NULL;
  g_autoptr (KeepTransaction) taking = NULL;
  g_autoptr (KeepBuild) build = NULL;

  set (room, "/containers/0/inventory", "[]");
  present = keep_snapshot_ref (keep_room_get_snapshot (room));
  taking = keep_transaction_new (room, "", NULL);
  assert_fails (keep_build_new_for_owner (old, NULL, "ana", taking, NULL, &error),
                KEEP_ERROR_INVALID, "has it now");
  assert_taken (dup_value (room, "/containers/0/id"), "'c'");
  assert_ok (build = keep_build_new_for_owner (present, NULL, "ana", taking, NULL, &error));
  assert_taken (dup_value (room, "/containers"), "[]");
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  add_test ("/build/saving-then-placing-is-the-identity", test_saving_then_placing_is_the_identity);
  add_test ("/build/turns-come-full-circle", test_turns_come_full_circle);
  add_test ("/build/ids-that-collide-are-renewed-with-their-references",
            test_ids_that_collide_are_renewed_with_their_references);
  add_test ("/build/only-an-exact-base-is-written-out", test_only_an_exact_base_is_written_out);
  add_test ("/build/any-id-is-a-safe-file-name", test_any_id_is_a_safe_file_name);
  add_test ("/build/faulty-builds-name-their-cause", test_faulty_builds_name_their_cause);
  add_test ("/build/only-what-is-there-now-is-taken", test_only_what_is_there_now_is_taken);
  return g_test_run ();
}
