/* Random play through a host, rolled back and compared with a model that has no journal. */

#include "../host/game.h"

#define N_CELLS 6
#define N_HOLDERS 4
#define N_VALUES (N_CELLS + 2 * N_HOLDERS) /* the cells, and then two fields of each holder */
#define N_ROUNDS 4

static const char *const authors[] = { "mal", "mal", "ana", "#water" };

typedef struct
{
  int values[N_VALUES];
  int gold[N_HOLDERS];
} State;

typedef struct
{
  State now;
  int restored[N_VALUES]; /* what a rollback of mal gives */
  gboolean is_griefed[N_VALUES];
  gboolean is_spared[N_VALUES];
  KeepHandle handles[N_HOLDERS];
} Model;

static void
put_holder (Game *game, Model *model, int holder)
{
  const int *fields = &model->now.values[N_CELLS + 2 * holder];
  g_autofree char *stack = g_strdup_printf ("{'item':'gold','count':%d}", model->now.gold[holder]);
  g_autofree char *text =
      g_strdup_printf ("{'id':'c%d','a':%d,'b':%d,'inventory':[%s]}", holder, fields[0], fields[1],
                       model->now.gold[holder] > 0 ? stack : "");

  model->handles[holder] = put (game, KEEP_KIND_CONTAINERS, model->handles[holder], text);
}

static void
change_value (Game *game, Model *model, const char *author, GRand *random)
{
  int i = g_rand_int_range (random, 0, N_VALUES);

  model->now.values[i] = (model->now.values[i] + g_rand_int_range (random, 0, 2)) % 3 + 1;
  if (g_str_equal (author, "ana"))
    {
      model->is_spared[i] |= model->is_griefed[i];
      model->is_griefed[i] = FALSE;
    }
  else if (g_str_equal (author, "mal"))
    {
      model->is_spared[i] = FALSE;
      model->is_griefed[i] = TRUE;
    }
  if (!model->is_griefed[i])
    model->restored[i] = model->now.values[i];
  if (i < N_CELLS)
    dig (game, i, model->now.values[i]);
  else
    put_holder (game, model, (i - N_CELLS) / 2);
}

/* Some are burnt on the way, or duplicated. */
static void
move_gold (Game *game, Model *model, gboolean is_honest, GRand *random)
{
  int from = g_rand_int_range (random, 0, N_HOLDERS);
  int to = (from + g_rand_int_range (random, 1, N_HOLDERS)) % N_HOLDERS;
  int count = g_rand_int_range (random, 0, model->now.gold[from] + 1);

  model->now.gold[from] -= count;
  model->now.gold[to] += is_honest ? count : g_rand_int_range (random, 0, 2 * count + 1);
  put_holder (game, model, from);
  put_holder (game, model, to);
}

static int
read_number (KeepRoom *room, int holder, const char *field)
{
  g_autofree char *pointer = g_strdup_printf ("/containers/%d/%s", holder, field);
  g_autofree char *text = keep_snapshot_dup_value (keep_room_get_snapshot (room), pointer, NULL);

  return text != NULL ? (int) g_ascii_strtoll (text, NULL, 10) : 0;
}

static State
read_state (const char *path)
{
  g_auto (Opened) opened = open_path (path);
  State state;

  for (int i = 0; i < N_VALUES; i++)
    state.values[i] = i < N_CELLS ? (int) get_edit (opened.room, i, 0)
                                  : read_number (opened.room, (i - N_CELLS) / 2,
                                                 (i - N_CELLS) % 2 == 0 ? "a" : "b");
  for (int i = 0; i < N_HOLDERS; i++)
    state.gold[i] = read_number (opened.room, i, "inventory/0/count") +
                    read_number (opened.room, i, "inventory/1/count");
  return state;
}

static int
sum_gold (const State *state)
{
  int sum = 0;

  for (int i = 0; i < N_HOLDERS; i++)
    sum += state->gold[i];
  return sum;
}

/* What happens after this has that time or a later one, and nothing before has. */
static gint64
wait_for_next_time (void)
{
  gint64 next = keep_journal_now () + 1;

  while (keep_journal_now () < next)
    g_usleep (100);
  return next;
}

/* Returns how many cells and fields were left for later builders. */
static guint
roll_back (const char *path, const char *by, gint64 since)
{
  g_auto (Opened) opened = open_path (path);
  g_autoptr (KeepJournal) journal = keep_journal_new_for_room (opened.store, opened.room);
  g_autoptr (KeepTransaction) transaction = keep_transaction_new (opened.room, "", NULL);
  g_autoptr (KeepRollback) rollback = NULL;
  guint n_left = 0;

  assert_ok (keep_journal_open (journal, NULL, &error));
  assert_ok (rollback = keep_rollback_new (journal, &(KeepRollbackChoice){ by, since, G_MAXINT64 },
                                           NULL, &error));
  assert_ok (keep_rollback_apply (rollback, transaction, NULL, &error));
  keep_change_set_free (keep_transaction_commit (transaction));
  assert_ok (save (&opened, &error));
  for (guint i = 0; i < rollback->leftovers->len; i++)
    {
      const KeepLeftover *left = &g_array_index (rollback->leftovers, KeepLeftover, i);

      if (left->reason == KEEP_LEFT_CHANGED_LATER)
        n_left += left->subject != NULL ? 1 : left->cells.width;
    }
  return n_left;
}

static void
assert_state (const char *path, const State *expected)
{
  State state = read_state (path);

  g_assert_cmpmem (&state, sizeof state, expected, sizeof *expected);
}

/* In an honest round only mal moves gold, and so all of it must return. */
static void
check_round (const char *path, const Model *model, const State *first, gint64 since)
{
  gint64 rolled_back_at = wait_for_next_time ();
  guint n_left = roll_back (path, "mal", since);
  State state = read_state (path);

  for (int i = 0; i < N_VALUES; i++)
    {
      g_assert_cmpint (state.values[i], ==, model->restored[i]);
      n_left -= model->is_spared[i];
    }
  g_assert_cmpuint (n_left, ==, 0);
  g_assert_cmpint (sum_gold (&state), ==, sum_gold (&model->now));
  if (first != NULL)
    g_assert_cmpmem (state.gold, sizeof state.gold, first->gold, sizeof first->gold);
  g_assert_cmpuint (roll_back (path, "admin", rolled_back_at), ==, 0);
  assert_state (path, &model->now);
  roll_back (path, "mal", since);
  assert_state (path, &state);
}

static void
play_round (Game *game, gboolean is_honest, GRand *random)
{
  Model model = { 0 };
  State first;
  gint64 since;

  for (int i = 0; i < N_VALUES; i++)
    model.now.values[i] = model.restored[i] = 1;
  for (int i = 0; i < N_CELLS; i++)
    dig (game, i, 1);
  for (int i = 0; i < N_HOLDERS; i++)
    {
      model.now.gold[i] = 50;
      put_holder (game, &model, i);
    }
  keep_host_settle (game->host);
  first = model.now;
  since = wait_for_next_time ();
  for (int i = 0; i < 60; i++)
    {
      const char *author = authors[g_rand_int_range (random, 0, G_N_ELEMENTS (authors))];

      assert_ok (keep_host_set_author (game->host, author, &error));
      if (g_rand_boolean (random) || (is_honest && !g_str_equal (author, "mal")))
        change_value (game, &model, author, random);
      else
        move_gold (game, &model, is_honest || g_rand_boolean (random), random);
      keep_host_settle (game->host);
    }
  assert_ok (keep_host_stop (game->host, &error));
  g_clear_object (&game->host);
  check_round (game->path, &model, is_honest ? &first : NULL, since);
}

static void
remove_holders (const char *path)
{
  g_auto (Opened) opened = open_path (path);

  for (int i = 0; i < N_HOLDERS; i++)
    set (opened.room, "/containers/0", NULL);
  assert_ok (save (&opened, &error));
}

static void
test_random_play (Game *game)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (19);

  game->settings.saves_at_stop = TRUE;
  keep_set_default_author ("admin");
  for (int round = 0; round < N_ROUNDS; round++)
    {
      start (game);
      play_round (game, round % 2 == 0, random);
      remove_holders (game->path);
    }
  start (game);
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  add_for_both ("/rollback/random-play", test_random_play);
  return g_test_run ();
}
