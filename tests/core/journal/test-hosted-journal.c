/* What a running game's calls leave in the journal. */

#include "../host/game.h"
#include "listing.h"
#include "storage/keep-store-private.h"

static void
act_as (Game *game, const char *author)
{
  assert_ok (keep_host_set_author (game->host, author, &error));
}

/* Past the host, which cannot answer while its own thread waits. */
static KeepJournal *
new_journal (Game *game)
{
  g_autoptr (KeepStore) store = keep_store_new_hosted (game->path);
  g_autoptr (KeepRoom) room = keep_store_load (store, NULL, NULL, NULL);

  return keep_journal_new_for_room (store, room);
}

static void
assert_saved (Game *game, const char *expected)
{
  keep_hosted_room_save (game->room, NULL, NULL);
  pass (game, 0);
  assert_taken (list_journal (new_journal (game)), expected);
}

static KeepHandle
put_walker (Game *game, const char *author, KeepHandle handle, int x, int health)
{
  g_autofree char *record =
      g_strdup_printf ("{'persist':true,'pos':{'x':%d,'y':0},'health':%d}", x, health);

  act_as (game, author);
  return put (game, KEEP_KIND_ENTITIES, handle, record);
}

static void
test_each_call_has_its_author (Game *game)
{
  act_as (game, "ana");
  dig (game, 1, 3);
  act_as (game, "#water");
  dig (game, 1, 4);
  pass (game, 0);
  dig (game, 2, 5);
  assert_saved (game, "ana:1=3 #water:1=4 game:2=5");
  assert_fails (keep_host_set_author (game->host, "", &error), KEEP_ERROR_INVALID, "1 to 256");
}

static void
test_a_refused_batch_leaves_nothing (Game *game)
{
  act_as (game, "ana");
  dig (game, 1, 3);
  keep_hosted_room_remove (game->room, 12345 << 3, NULL, NULL);
  pass (game, 0);
  act_as (game, "ben");
  dig (game, 2, 3);
  assert_saved (game, "ben:2=3");
}

static void
test_a_failed_save_keeps_its_entries (Game *game)
{
  game->vetoes = TRUE;
  act_as (game, "ana");
  dig (game, 1, 3);
  assert_saved (game, "");
  game->vetoes = FALSE;
  act_as (game, "ben");
  dig (game, 1, 4);
  assert_saved (game, "ana:1=3 ben:1=4");
}

static void
test_moves_are_folded (Game *game)
{
  KeepHandle handle = put_walker (game, "ana", 0, 0, 9);

  for (int x = 1; x < 50; x++)
    put_walker (game, "ana", handle, x, 9);
  act_as (game, "ben");
  dig (game, 1, 3);
  put_walker (game, "ben", handle, 60, 9);
  put_walker (game, "ben", handle, 70, 9);
  put_walker (game, "ana", handle, 70, 8);
  put_walker (game, "ana", handle, 80, 8);
  assert_saved (game, "ana:entities ana~/pos/x ben:1=3 ben~/pos/x ana:/health ana~/pos/x");
}

static gint64
mark_moment (void)
{
  gint64 at = keep_journal_now ();

  while (keep_journal_now () == at)
    g_usleep (100);
  return at;
}

/* The first record goes, so that in a JSON room the others get new handles at the next start. */
static void
test_a_record_without_an_id_outlasts_a_restart (Game *game)
{
  KeepHandle first = put_walker (game, "ana", 0, 100, 1);
  g_autoptr (KeepJournal) restarted = NULL;
  g_autoptr (GPtrArray) entities = NULL;
  g_autoptr (KeepJournal) journal = NULL;
  g_autoptr (KeepRoom) past = NULL;
  gint64 then;

  put_walker (game, "ana", 0, 200, 2);
  pass (game, 0);
  then = mark_moment ();
  keep_hosted_room_remove (game->room, first, NULL, NULL);
  assert_ok (keep_host_stop (game->host, &error));
  start (game);
  restarted = new_journal (game);
  entities =
      keep_snapshot_list_records (keep_journal_get_room (restarted), KEEP_KIND_ENTITIES, NULL);
  put_walker (game, "ben", keep_record_get_handle (entities->pdata[0]), 300, 3);
  assert_saved (game, "ana:entities ana:entities game:entities ben:/pos/x/health");

  journal = new_journal (game);
  assert_ok (keep_journal_open (journal, NULL, &error));
  assert_ok (past = keep_journal_load_at (journal, then, NULL, &error));
  assert_taken (dup_value (past, "/entities/0/health"), "1");
  assert_taken (dup_value (past, "/entities/1/pos/x"), "200");
}

static void
test_too_many_waiting_changes_become_their_sum (Game *game)
{
  game->profile = "{'journal':{'megabytes':0.0001}}";
  start (game);
  for (int tile = 1; tile <= 20; tile++)
    {
      act_as (game, "ana");
      dig (game, 1, tile);
    }
  assert_saved (game, "game:1=20");
  assert_contains (game->events->str, "only their sum");
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  add_for_both ("/hosted-journal/authors", test_each_call_has_its_author);
  add_for_both ("/hosted-journal/refused-batch", test_a_refused_batch_leaves_nothing);
  add_for_both ("/hosted-journal/failed-save", test_a_failed_save_keeps_its_entries);
  add_for_both ("/hosted-journal/moves", test_moves_are_folded);
  add_for_both ("/hosted-journal/restart", test_a_record_without_an_id_outlasts_a_restart);
  add_for_both ("/hosted-journal/sum", test_too_many_waiting_changes_become_their_sum);
  return g_test_run ();
}
