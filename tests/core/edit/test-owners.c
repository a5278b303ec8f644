#include "config.h"

#include "support.h"

#define ROOM                                                                                       \
  "{'v':1,'seed':1,'players':[{'id':'b'},{'id':7}],"                                               \
  "'entities':[{'owner':'a','children':[{'owner':'a'},{'owner':'b'}]},{'owner':'7'},{'owner':7}]," \
  "'containers':[{'id':'a','owner':'\\u0061'}]}"

static guint
count_orphans (KeepRoom *room, const char *owner)
{
  guint count;

  assert_ok (keep_snapshot_count_orphans (keep_room_get_snapshot (room), json (owner), &count, NULL,
                                          &error));
  return count;
}

static void
test_counts_only_what_has_no_player (void)
{
  g_autoptr (KeepRoom) room = load_room (json (ROOM));

  g_assert_cmpuint (count_orphans (room, "'a'"), ==, 3);
  g_assert_cmpuint (count_orphans (room, "'b'"), ==, 0);
  g_assert_cmpuint (count_orphans (room, "'7'"), ==, 1);
  g_assert_cmpuint (count_orphans (room, "7"), ==, 0);
}

static void
test_changes_only_that_owner (void)
{
  g_autoptr (KeepRoom) room = load_room (json (ROOM));
  g_autoptr (KeepTransaction) transaction = keep_transaction_new (room, "", NULL);
  guint count;

  assert_ok (keep_transaction_change_owner (transaction, json ("'a'"), json ("'longer'"), &count,
                                            NULL, &error));
  g_assert_cmpuint (count, ==, 3);
  assert_ok (keep_transaction_change_owner (transaction, "7", "8", &count, NULL, &error));
  assert_taken (dup_value (room, "/entities/0"),
                "{'owner':'longer','children':[{'owner':'longer'},{'owner':'b'}]}");
  assert_taken (dup_value (room, "/entities/1"), "{'owner':'7'}");
  assert_taken (dup_value (room, "/entities/2"), "{'owner':8}");
  assert_taken (dup_value (room, "/containers/0"), "{'id':'a','owner':'longer'}");
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  add_test ("/owners/counts-only-what-has-no-player", test_counts_only_what_has_no_player);
  add_test ("/owners/changes-only-that-owner", test_changes_only_that_owner);
  return g_test_run ();
}
