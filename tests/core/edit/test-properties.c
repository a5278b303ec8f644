/* What must hold for any room and any edits. The seeds are fixed, so a failure repeats. */

#include "config.h"

#include "support.h"
#include "json/keep-json-private.h"

/* Every token but commas, since trailing ones may go. */
static char *
list_tokens (const char *text)
{
  GString *out = g_string_new (NULL);
  const char *end = text + strlen (text);

  for (KeepToken token; keep_json_next_token (&text, end, &token);)
    if (token.type != KEEP_TOKEN_COMMA)
      g_string_append_c (g_string_append_len (out, token.span.text, (gssize) token.span.length),
                         '\n');
  return g_string_free (out, FALSE);
}

static void
test_round_trips_keep_every_token (void)
{
  for (guint32 seed = 0; seed < 500; seed++)
    {
      g_autoptr (GRand) random = g_rand_new_with_seed (seed);
      g_autofree char *original = make_random_room (random, TRUE);
      g_autoptr (KeepRoom) room = load_room (original);
      g_autofree char *written = dup_room_text (room);
      g_autofree char *tokens = list_tokens (original);
      g_autoptr (KeepRoom) again = load_room (written);

      assert_taken (list_tokens (written), tokens);
      assert_taken (dup_room_text (again), written);
    }
}

static void
test_edited_rooms_read_back (void)
{
  for (guint32 seed = 0; seed < 200; seed++)
    {
      g_autoptr (GRand) random = g_rand_new_with_seed (seed);
      g_autofree char *original = make_random_room (random, TRUE);
      g_autoptr (KeepRoom) room = load_room (original);
      g_autoptr (KeepTransaction) transaction = keep_transaction_new (room, "", NULL);
      g_autoptr (KeepRoom) again = NULL;
      g_autofree char *written = NULL;
      g_autofree char *tokens = NULL;
      g_autofree char *rewritten = NULL;

      for (int i = 0; i < 12; i++)
        make_random_edit (random, room, transaction);
      written = dup_room_text (room);
      again = load_room (written);
      rewritten = dup_room_text (again);
      tokens = list_tokens (written);
      assert_taken (list_tokens (rewritten), tokens);
      g_assert_cmpuint (keep_snapshot_count_edits (keep_room_get_snapshot (again)), ==,
                        keep_snapshot_count_edits (keep_room_get_snapshot (room)));
    }
}

static void
test_undo_and_redo_retrace_every_state (void)
{
  for (guint32 seed = 0; seed < 100; seed++)
    {
      g_autoptr (GRand) random = g_rand_new_with_seed (seed);
      g_autofree char *original = make_random_room (random, TRUE);
      g_autoptr (KeepRoom) room = load_room (original);
      g_autoptr (KeepHistory) history = keep_history_new (room, KEEP_HISTORY_USUAL_BUDGET);
      g_autoptr (GPtrArray) states = g_ptr_array_new_with_free_func (g_free);

      g_ptr_array_add (states, dup_room_text (room));
      for (int step = 0; step < 12; step++)
        {
          guint64 revision = keep_snapshot_get_revision (keep_room_get_snapshot (room));
          KeepTransaction *transaction = keep_transaction_new (room, "", NULL);

          for (int i = g_rand_int_range (random, 1, 4); i > 0; i--)
            make_random_edit (random, room, transaction);
          /* One in four is abandoned, and must leave no trace. */
          if (step % 4 != 0)
            keep_history_commit (history, transaction);
          keep_transaction_free (transaction);
          if (keep_snapshot_get_revision (keep_room_get_snapshot (room)) != revision)
            g_ptr_array_add (states, dup_room_text (room));
          assert_taken (dup_room_text (room), states->pdata[states->len - 1]);
        }
      for (guint i = states->len - 1; i > 0; i--)
        {
          assert_ok (keep_history_undo (history, &error));
          assert_taken (dup_room_text (room), states->pdata[i - 1]);
        }
      g_assert_false (keep_room_is_modified (room));
      for (guint i = 1; i < states->len; i++)
        {
          assert_ok (keep_history_redo (history, &error));
          assert_taken (dup_room_text (room), states->pdata[i]);
        }
    }
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  add_test ("/properties/round-trips-keep-every-token", test_round_trips_keep_every_token);
  add_test ("/properties/edited-rooms-read-back", test_edited_rooms_read_back);
  add_test ("/properties/undo-and-redo-retrace-every-state",
            test_undo_and_redo_retrace_every_state);
  return g_test_run ();
}
