/* The editor's background work on a room that changes before each turn of the main loop. */

#include "config.h"

#include "document/keep-checker.h"
#include "document/keep-comparison.h"
#include "support.h"

#define CAMP "{'v':1,'seed':1,'terrain':[]}"
#define MOST_CHANGES 60000

static void
change (KeepRoom *room, int count)
{
  g_assert_cmpint (count, <, MOST_CHANGES);
  g_usleep (G_TIME_SPAN_MILLISECOND);
  paint (room, (KeepRect){ 0, 0, 1, 1 }, 1 + count % 2);
}

static void
count_up (guint *counter)
{
  ++*counter;
}

static void
test_the_check_finishes (void)
{
  g_autoptr (KeepRoom) room = load_room (CAMP);
  g_autoptr (KeepChecker) checker = keep_checker_new (room);
  guint n_checks = 0;

  g_signal_connect_swapped (checker, "finished", G_CALLBACK (count_up), &n_checks);
  for (int i = 0; n_checks < 3; i++)
    {
      change (room, i);
      keep_checker_update (checker, NULL);
      g_main_context_iteration (NULL, FALSE);
    }
  g_assert_nonnull (keep_checker_get_report (checker));
  /* The last change came while a check ran, so one more follows. */
  while (n_checks < 4)
    g_main_context_iteration (NULL, TRUE);
}

static void
test_the_comparison_finishes (void)
{
  g_autoptr (KeepRoom) room = load_room (CAMP);
  g_autoptr (KeepRoom) other = load_room (CAMP);
  g_autoptr (KeepComparison) comparison = keep_comparison_new (room, other, "Other", FALSE);

  for (int i = 0; keep_comparison_get_diff (comparison) == NULL; i++)
    {
      change (room, i);
      keep_comparison_update (comparison);
      g_main_context_iteration (NULL, FALSE);
    }
  g_assert_cmpuint (keep_comparison_get_open (comparison)->len, ==, 1);

  /* Once the room is quiet, the comparison catches up with it. */
  set (room, "/mode", "'solo'");
  keep_comparison_update (comparison);
  while (keep_comparison_get_open (comparison)->len != 2)
    g_main_context_iteration (NULL, TRUE);
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  add_test ("/busy-room/the-check-finishes", test_the_check_finishes);
  add_test ("/busy-room/the-comparison-finishes", test_the_comparison_finishes);
  return g_test_run ();
}
