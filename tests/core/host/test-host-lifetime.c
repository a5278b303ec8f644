/* How rooms and their host begin and end, and that they leave nothing behind. */

#include <malloc.h>

#include "host/game.h"

static void
test_a_room_may_outlive_its_host (Game *game)
{
  g_autoptr (KeepHostedRoom) old = g_object_ref (game->room);

  assert_ok (keep_host_stop (game->host, &error));
  dig (game, 0, 1);
  start (game);
  g_assert_cmpstr (keep_hosted_room_get_id (old), ==, "farm");
  g_test_expect_message ("Tilekeep", G_LOG_LEVEL_CRITICAL, "*has_host*");
  keep_hosted_room_save (old, NULL, NULL);
  g_test_assert_expected_messages ();
  assert_taken (dup_on_disk (game, "/terrain"), "[]");
}

/* Adds and removes @n records of each sort: a saved kind, a placed entity, and a transient one. */
static void
churn (Game *game, int first, int n)
{
  for (int i = first; i < first + n; i++)
    {
      g_autofree char *placed =
          g_strdup_printf ("{\"id\":%d,\"persist\":true,\"pos\":{\"x\":1,\"y\":1}}", i);
      g_autofree char *plain = g_strdup_printf ("{\"id\":\"r%d\",\"pos\":{\"x\":1,\"y\":1}}", i);
      KeepPut puts[] = { { KEEP_KIND_CONTAINERS, plain, .window = "w" },
                         { KEEP_KIND_ENTITIES, placed, .window = "w" },
                         { KEEP_KIND_ENTITIES, plain, .window = "w" } };

      for (gsize j = 0; j < G_N_ELEMENTS (puts); j++)
        {
          assert_ok (keep_hosted_room_put (game->room, &puts[j], NULL, NULL, &error));
          keep_hosted_room_remove (game->room, puts[j].handle, NULL, NULL);
        }
      if (i % 50 == 49)
        pass (game, 0);
    }
}

static gssize
measure_heap (void)
{
  struct mallinfo2 info = mallinfo2 ();

  return (gssize) (info.uordblks + info.hblkhd);
}

/* A trace of even 48 bytes for one sort of record would be more than this allows. */
static void
assert_churn_leaves_nothing (Game *game)
{
  gssize before;

  assert_ok (keep_hosted_room_move_window (game->room, "w", 0, 0, NULL, NULL, NULL, &error));
  churn (game, 0, 1000);
  before = measure_heap ();
  churn (game, 1000, 10000);
  g_assert_cmpint (measure_heap () - before, <, 400000);
  g_assert_null (strstr (game->events->str, "refused"));
}

/* The journal holds them until a save, but only up to a limit. */
static void
test_removed_records_leave_nothing (Game *game)
{
  game->profile = "{'journal':{'megabytes':0.01}}";
  start (game);
  keep_host_set_saving (game->host, FALSE);
  assert_churn_leaves_nothing (game);
  game->room = keep_host_create_room (game->host, json ("{'id':'lobby','persistent':false}"), NULL,
                                      NULL, NULL);
  assert_churn_leaves_nothing (game);
}

static void
test_the_reaper (Game *game)
{
  KeepHostedRoom *busy = keep_host_create_room (
      game->host, json ("{'id':'busy','persistent':false}"), NULL, NULL, NULL);

  assert_ok (keep_host_create_room (game->host, json ("{'id':'idle','persistent':false}"), NULL,
                                    NULL, &error));
  keep_hosted_room_join (busy, "ana", NULL, NULL);
  pass (game, 599);
  g_assert_nonnull (keep_host_get_room (game->host, "idle", NULL));
  pass (game, 1);
  g_assert_null (keep_host_get_room (game->host, "idle", NULL));
  keep_hosted_room_leave (busy, "ana");
  pass (game, 600);
  g_assert_null (keep_host_get_room (game->host, "busy", NULL));
  g_assert_nonnull (keep_host_get_room (game->host, "farm", NULL));
}

static void
stop_host (KeepJson result, const GError *error, gpointer host)
{
  g_assert_true (keep_host_stop (host, NULL));
}

static void
test_a_reply_may_stop_the_host (Game *game)
{
  keep_host_save_all (game->host, stop_host, game->host);
  pass (game, 0);
  g_assert_false (keep_host_tick (game->host));
}

static void
test_a_room_that_could_not_be_created_refuses_calls (Game *game)
{
  g_auto (Answer) answer = { 0 };
  KeepHostedRoom *room;

  write_scratch ("rooms/taken.json", "[]");
  room = keep_host_create_room (game->host, json ("{'id':'taken'}"), NULL, NULL, NULL);
  pass (game, 0);
  keep_hosted_room_read_header (room, on_answer, &answer);
  pass (game, 0);
  assert_contains (answer.error->message, "the name that the new room needs");
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  add_for_both ("/host/a-room-may-outlive-its-host", test_a_room_may_outlive_its_host);
  add_for_both ("/host/removed-records-leave-nothing", test_removed_records_leave_nothing);
  add_for_both ("/host/the-reaper", test_the_reaper);
  add_for_both ("/host/a-reply-may-stop-the-host", test_a_reply_may_stop_the_host);
  add_for_both ("/host/a-room-that-could-not-be-created-refuses-calls",
                test_a_room_that_could_not_be_created_refuses_calls);
  return g_test_run ();
}
