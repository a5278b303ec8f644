#include <malloc.h>

#include "support.h"

/* A host whose clock moves only when the test says so. */
typedef struct
{
  KeepHostSettings settings;
  KeepHost *host;
  KeepHostedRoom *room;
  const char *path;
  gint64 now;
  GString *events; /* a line for each event and each line of the log */
  guint n_saves;
  double slowness; /* the seconds that a save takes */
  gboolean vetoes;
  gboolean edits_while_saving;
  KeepHandle removed_while_saving;
  int heat; /* a chunk component */
} Game;

typedef struct
{
  gboolean is_answered;
  char *result;
  GError *error;
} Answer;

static void
clear_answer (Answer *self)
{
  g_free (self->result);
  g_clear_error (&self->error);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Answer, clear_answer)

static void
on_answer (KeepJson result, const GError *error, gpointer user_data)
{
  clear_answer (user_data);
  *(Answer *) user_data =
      (Answer){ TRUE, keep_json_dup_strict (result), error != NULL ? g_error_copy (error) : NULL };
}

static gint64
read_clock (gpointer game)
{
  return ((Game *) game)->now;
}

static void
on_event (KeepHost *host, KeepHostedRoom *room, const char *name, const char *params, Game *game)
{
  g_string_append_printf (game->events, "%s %s\n", name, params);
  game->n_saves += g_str_equal (name, "chunks.saved");
}

static void
on_log (KeepHost *host, guint level, const char *message, Game *game)
{
  g_string_append_printf (game->events, "%s\n", message);
}

static void
dig (Game *game, gint64 x, KeepTile tile)
{
  assert_ok (keep_hosted_room_set_tiles (game->room, NULL, &(KeepEdit){ x, 0, tile }, 1, NULL, NULL,
                                         &error));
}

static gboolean
on_chunk_saving (KeepHost *host, KeepHostedRoom *room, int x, int y, Game *game)
{
  g_assert_true (keep_hosted_room_get_chunk_flags (room, x, y) & KEEP_CHUNK_SAVING);
  game->now += (gint64) (game->slowness * G_USEC_PER_SEC);
  if (game->edits_while_saving)
    dig (game, 1, 9);
  if (game->removed_while_saving != 0)
    keep_hosted_room_remove (room, game->removed_while_saving, NULL, NULL);
  game->edits_while_saving = FALSE;
  game->removed_while_saving = 0;
  return game->vetoes;
}

static char *
encode_heat (KeepHostedRoom *room, gint32 x, gint32 y, gpointer game)
{
  return keep_json_format ("%d", ((Game *) game)->heat);
}

static void
decode_heat (KeepHostedRoom *room, gint32 x, gint32 y, KeepJson value, gpointer game)
{
  gint64 heat = 0;

  keep_json_get_int (value, &heat);
  ((Game *) game)->heat = (int) heat;
}

static void
start (Game *game)
{
  g_clear_object (&game->host);
  game->host = keep_host_new (scratch_path ("rooms"), builtin_profile (), &game->settings);
  g_signal_connect (game->host, "event", G_CALLBACK (on_event), game);
  g_signal_connect (game->host, "log", G_CALLBACK (on_log), game);
  g_signal_connect (game->host, "chunk-saving", G_CALLBACK (on_chunk_saving), game);
  keep_host_add_codec (game->host, "heat", encode_heat, decode_heat, game);
  assert_ok (keep_host_start (game->host, &error));
  game->room = keep_host_get_room (game->host, "farm", NULL);
  game->n_saves = 0;
}

static void
pass (Game *game, double seconds)
{
  keep_host_settle (game->host);
  game->now += (gint64) (seconds * G_USEC_PER_SEC);
  keep_host_settle (game->host);
}

/* Lets just less than @seconds pass without a save, and the rest with one. */
static void
assert_saves_in (Game *game, double seconds)
{
  guint before = game->n_saves;

  pass (game, seconds - 0.125);
  g_assert_cmpuint (game->n_saves, ==, before);
  pass (game, 0.125);
  g_assert_cmpuint (game->n_saves, ==, before + 1);
}

static KeepHandle
put (Game *game, KeepKind kind, KeepHandle handle, const char *record)
{
  KeepPut request = { kind, json (record), handle };

  assert_ok (keep_hosted_room_put (game->room, &request, NULL, NULL, &error));
  return request.handle;
}

/* From the file, not from the server. */
static char *
dup_on_disk (Game *game, const char *pointer)
{
  g_autoptr (KeepRoom) room = keep_load_whole (game->path, builtin_profile (), NULL, NULL);

  return dup_value (room, pointer);
}

static void
test_editing_cannot_postpone_the_save (Game *game)
{
  for (int second = 0; second < 2; second++)
    {
      dig (game, second, 1);
      pass (game, 1);
    }
  dig (game, 2, 1);
  assert_saves_in (game, 1);
  assert_taken (dup_on_disk (game, "/terrain"), "[[0,0,1],[1,0,1],[2,0,1]]");
  pass (game, 10000);
  g_assert_cmpuint (game->n_saves, ==, 1);
}

static void
test_a_slow_room_rests (Game *game)
{
  game->slowness = 5;
  dig (game, 0, 1);
  assert_saves_in (game, 3);
  dig (game, 0, 2);
  assert_saves_in (game, 20);
  dig (game, 0, 3);
  assert_ok (keep_hosted_room_set (game->room, "/name", "\"Late\"", NULL, NULL, &error));
  assert_saves_in (game, 9);
}

static void
test_the_period_alone (Game *game)
{
  game->settings.save_delay = 0;
  game->settings.saves_at_stop = FALSE;
  start (game);
  dig (game, 0, 1);
  assert_saves_in (game, 300);
  dig (game, 0, 2);
  start (game);
  assert_taken (dup_on_disk (game, "/terrain"), "[[0,0,1]]");
  assert_contains (game->events->str, "farm: Its unsaved changes were kept in the backup");
}

static void
test_an_edit_during_a_save_stays_dirty (Game *game)
{
  game->edits_while_saving = TRUE;
  dig (game, 0, 1);
  assert_saves_in (game, 3);
  g_assert_true (keep_hosted_room_is_dirty (game->room));
  assert_taken (dup_on_disk (game, "/terrain"), "[[0,0,1]]");
  assert_saves_in (game, 3);
  g_assert_false (keep_hosted_room_is_dirty (game->room));
}

static void
test_a_new_record_is_removed_during_its_save (Game *game)
{
  game->removed_while_saving = put (game, KEEP_KIND_PLAYERS, 0, "{'id':'a','pos':{'x':0,'y':0}}");
  put (game, KEEP_KIND_PLAYERS, 0, "{'id':'b'}");
  assert_saves_in (game, 3);
  assert_taken (dup_on_disk (game, "/players/0/id"), "\"a\"");
  assert_saves_in (game, 3);
  assert_taken (dup_on_disk (game, "/players"), json ("[{'id':'b'}]"));
}

static void
set_filter (Game *game, const char *filter)
{
  assert_ok (keep_hosted_room_set (game->room, "/persist", json (filter), NULL, NULL, &error));
}

static void
test_a_stricter_filter_keeps_what_is_stored (Game *game)
{
  g_auto (Answer) answer = { 0 };
  KeepHandle arrow;

  set_filter (game, "'all'");
  arrow = put (game, KEEP_KIND_ENTITIES, 0, "{'arrow':1}");
  set_filter (game, "'terrain'");
  assert_ok (keep_hosted_room_put (game->room,
                                   &(KeepPut){ KEEP_KIND_ENTITIES, json ("{'arrow':2}"), arrow },
                                   on_answer, &answer, &error));
  put (game, KEEP_KIND_ENTITIES, 0, "{'spark':1}");
  assert_saves_in (game, 3);
  assert_contains (answer.result, json ("'saved':true"));
  assert_taken (dup_on_disk (game, "/entities"), json ("[{'arrow':2}]"));
  keep_hosted_room_remove (game->room, arrow, NULL, NULL);
  assert_saves_in (game, 3);
  assert_taken (dup_on_disk (game, "/entities"), "[]");
}

static void
test_a_failed_save_backs_off (Game *game)
{
  g_auto (Answer) answer = { 0 };
  g_autoptr (GError) error = NULL;

  game->vetoes = TRUE;
  dig (game, 0, 1);
  keep_hosted_room_save (game->room, on_answer, &answer);
  pass (game, 1);
  assert_contains (answer.error->message, "vetoed");
  pass (game, 2);
  game->vetoes = FALSE;
  g_assert_cmpint (keep_hosted_room_get_chunk_flags (game->room, 0, 0), ==, KEEP_CHUNK_DIRTY);
  assert_saves_in (game, 4);
  game->vetoes = TRUE;
  dig (game, 0, 2);
  g_assert_false (keep_host_stop (game->host, &error));
  assert_contains (error->message, "farm: The game vetoed");
}

static void
test_the_master_switch (Game *game)
{
  keep_host_set_saving (game->host, FALSE);
  dig (game, 0, 1);
  pass (game, 1000);
  g_assert_cmpuint (game->n_saves, ==, 0);
  keep_host_set_saving (game->host, TRUE);
  pass (game, 0);
  g_assert_cmpuint (game->n_saves, ==, 1);
}

static void
test_crossing_a_border_dirties_both_chunks (Game *game)
{
  KeepHandle cart = put (game, KEEP_KIND_ENTITIES, 0, "{'persist':true,'pos':{'x':2047,'y':0}}");

  assert_saves_in (game, 3);
  put (game, KEEP_KIND_ENTITIES, cart, "{'persist':true,'pos':{'x':2048,'y':0}}");
  assert_saves_in (game, 3);
  assert_contains (game->events->str, json ("chunks.saved {'room':'farm','chunks':[[0,0],[1,0]]}"));
}

static void
test_chunk_flags (Game *game)
{
  KeepChunkFlags held = KEEP_CHUNK_READY | KEEP_CHUNK_TICKING;
  g_auto (Answer) answer = { 0 };

  assert_ok (
      keep_hosted_room_move_window (game->room, "w", 0, 0, NULL, on_answer, &answer, &error));
  g_assert_cmpint (keep_hosted_room_get_chunk_flags (game->room, 0, 0), ==,
                   KEEP_CHUNK_INITIALISING);
  dig (game, 0, 1);
  pass (game, 0);
  g_assert_cmpint (keep_hosted_room_get_chunk_flags (game->room, 0, 0), ==,
                   held | KEEP_CHUNK_NEWLY_GENERATED | KEEP_CHUNK_DIRTY);
  pass (game, 3);
  g_assert_cmpint (keep_hosted_room_get_chunk_flags (game->room, 0, 0), ==,
                   held | KEEP_CHUNK_ON_DISK);
  keep_hosted_room_close_window (game->room, "w", NULL, NULL);
  pass (game, 0);
  g_assert_cmpint (keep_hosted_room_get_chunk_flags (game->room, 0, 0), ==, 0);
}

static void
test_a_component_with_a_codec (Game *game)
{
  keep_hosted_room_mark (game->room, 2, -1, "heat", NULL, NULL);
  pass (game, 1);
  game->heat = 40;
  assert_saves_in (game, 2);
  assert_taken (dup_on_disk (game, "/chunks"), json ("[{'x':2,'y':-1,'components':{'heat':40}}]"));
  game->heat = 0;
  start (game);
  g_assert_cmpint (game->heat, ==, 40);
}

static void
assert_newest_backup_has_heat (Game *game, const char *heat)
{
  g_autoptr (GPtrArray) backups = keep_list_backups (game->path, builtin_profile ());
  g_autoptr (KeepRoom) room = keep_backup_load (backups->pdata[0], builtin_profile (), NULL, NULL);

  assert_taken (dup_value (room, "/chunks/0/components/heat"), heat);
}

static void
test_a_marked_component_is_never_lost (Game *game)
{
  game->heat = 40;
  keep_hosted_room_mark (game->room, 0, 0, "heat", NULL, NULL);
  assert_ok (keep_host_load_room (game->host, "farm", NULL, NULL, &error));
  pass (game, 0);
  assert_newest_backup_has_heat (game, "40");

  game->heat = 41;
  keep_host_set_saving (game->host, FALSE);
  keep_hosted_room_mark (game->room, 0, 0, "heat", NULL, NULL);
  assert_ok (keep_host_stop (game->host, &error));
  assert_newest_backup_has_heat (game, "41");
}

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

static void
test_removed_records_leave_nothing (Game *game)
{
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
test_scheduled_zips (Game *game)
{
  g_autoptr (GPtrArray) zips = NULL;

  game->settings.backup_period = 60;
  game->settings.backup_count = 2;
  start (game);
  for (int minute = 0; minute < 3; minute++)
    {
      dig (game, minute, 1);
      pass (game, 60);
    }
  zips = keep_list_zips (scratch_path ("rooms"), NULL, NULL);
  g_assert_cmpuint (zips->len, ==, 2);
  dig (game, 9, 1);
  assert_saves_in (game, 3);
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

static gint64
count_on_disk (KeepRoom *room, const char *pointer)
{
  g_autofree char *count = dup_value (room, pointer);

  return g_ascii_strtoll (count, NULL, 10);
}

/* Saves, scans and zips go on while the game does, and the file is looked at meanwhile. */
static void
test_goods_are_never_in_both_or_neither (Game *game)
{
  for (int moved = 0; moved <= 300; moved++)
    {
      g_autofree char *chest = g_strdup_printf ("{'id':'c','wood':%d}", 300 - moved);
      g_autofree char *ana = g_strdup_printf ("{'id':'p','wood':%d}", moved);
      g_autoptr (KeepRoom) stored = NULL;

      put (game, KEEP_KIND_CONTAINERS, 0, chest);
      dig (game, (gint64) moved * 16, 1);
      put (game, KEEP_KIND_PLAYERS, 0, ana);
      if (moved % 100 == 50)
        keep_host_back_up (game->host, NULL, NULL);
      game->now += G_TIME_SPAN_SECOND;
      keep_host_tick (game->host);
      if (moved == 0)
        pass (game, 3);
      stored = keep_load_whole (game->path, builtin_profile (), NULL, NULL);
      g_assert_cmpint (count_on_disk (stored, "/players/0/wood") +
                           count_on_disk (stored, "/containers/0/wood"),
                       ==, 300);
    }
  start (game);
  assert_taken (dup_on_disk (game, "/players"), json ("[{'id':'p','wood':300}]"));
}

static void
test_a_tick_is_all_or_nothing (Game *game)
{
  KeepPut secret = { KEEP_KIND_PLAYERS, json ("{'id':'p','gold':9,'password':'swordfish'}") };
  g_auto (Answer) answer = { 0 };
  KeepHandle cart;

  put (game, KEEP_KIND_CONTAINERS, 0, "{'id':'c','gold':9}");
  pass (game, 0);
  put (game, KEEP_KIND_CONTAINERS, 0, "{'id':'c','gold':0}");
  g_assert_false (keep_hosted_room_put (game->room, &secret, NULL, NULL, NULL));
  assert_ok (keep_hosted_room_set (game->room, "/persist", "\"all\"", on_answer, &answer, &error));
  pass (game, 0);
  g_assert_error (answer.error, KEEP_ERROR, KEEP_ERROR_ROLLED_BACK);
  assert_contains (game->events->str, "No change of this batch was made");

  dig (game, 0, 1);
  cart = put (game, KEEP_KIND_ENTITIES, 0, "{'persist':true}");
  keep_hosted_room_remove (game->room, cart + 8000, NULL, NULL);
  pass (game, 0);
  /* The handle that the game was given stays of use. */
  put (game, KEEP_KIND_ENTITIES, cart, "{'persist':true,'load':1}");
  put (game, KEEP_KIND_ENTITIES, 0, "{'wolf':{}}");
  start (game);
  assert_taken (dup_on_disk (game, "/containers"), json ("[{'id':'c','gold':9}]"));
  assert_taken (dup_on_disk (game, "/entities"), json ("[{'persist':true,'load':1}]"));
  assert_taken (dup_on_disk (game, "/terrain"), "[]");
}

static void
test_a_layer (Game *game)
{
  g_auto (Answer) answer = { 0 };

  assert_ok (keep_hosted_room_set_layer_tiles (game->room, NULL, "decor", &(KeepEdit){ 1, 2, 40 },
                                               1, NULL, NULL, &error));
  dig (game, 0, 1);
  start (game);
  keep_hosted_room_list_layer_edits (game->room, "decor", NULL, on_answer, &answer);
  pass (game, 0);
  g_assert_cmpstr (answer.result, ==, "[[1,2,40]]");
  assert_taken (dup_on_disk (game, "/terrain"), "[[0,0,1]]");
}

typedef struct
{
  Game *game;
  Opened opened;
  GError *error;
  int is_done;
} Designer;

/* Opens the room the first time, and saves it after that. */
static gpointer
work (gpointer data)
{
  Designer *self = data;

  g_clear_error (&self->error);
  if (self->opened.room == NULL)
    self->opened = open_path (self->game->path);
  else
    save (&self->opened, &self->error);
  g_atomic_int_set (&self->is_done, TRUE);
  return NULL;
}

static void
let_work (Designer *self)
{
  GThread *thread;

  self->is_done = FALSE;
  thread = g_thread_new ("designer", work, self);
  while (!g_atomic_int_get (&self->is_done))
    keep_host_settle (self->game->host);
  g_thread_join (thread);
}

static void
test_a_stale_change_is_a_conflict (Game *game)
{
  Designer designer = { game };

  put (game, KEEP_KIND_PLAYERS, 0, "{'id':'p','health':1,'x':1}");
  pass (game, 0);
  let_work (&designer);
  g_assert_true (keep_store_has_capability (designer.opened.store, KEEP_CAPABILITY_LIVE));
  put (game, KEEP_KIND_PLAYERS, 0, "{'id':'p','health':1,'x':2}");
  put (game, KEEP_KIND_ENTITIES, 0, "{'persist':true}");
  set (designer.opened.room, "/players/0/health", "5");
  set (designer.opened.room, "/entities/-", "{'sign':1}");
  let_work (&designer);
  g_assert_no_error (designer.error);
  /* Its handle for the sign is the server's for something else. */
  set (designer.opened.room, "/entities/0/sign", "2");
  let_work (&designer);
  assert_taken (dup_on_disk (game, "/entities"), json ("[{'persist':true},{'sign':2}]"));

  set (designer.opened.room, "/players/0/x", "7");
  paint (designer.opened.room, (KeepRect){ 0, 0, 1, 1 }, 3);
  let_work (&designer);
  g_assert_error (designer.error, KEEP_ERROR, KEEP_ERROR_CHANGED);
  start (game);
  assert_taken (dup_on_disk (game, "/players"), json ("[{'id':'p','health':5,'x':2}]"));
  assert_taken (dup_on_disk (game, "/terrain"), "[]");
  g_clear_error (&designer.error);
  close_opened (&designer.opened);
}

static void
play (void (*test) (Game *game), gboolean uses_sqlite)
{
  Game game = { .path = scratch_path (uses_sqlite ? "rooms/farm.sqlite" : "rooms/farm.json"),
                .events = g_string_new (NULL) };

  keep_host_settings_init (&game.settings);
  game.settings.uses_sqlite = uses_sqlite;
  game.settings.clock = read_clock;
  game.settings.clock_data = &game;
  start (&game);
  assert_ok (keep_host_create_room (game.host, json ("{'id':'farm'}"), NULL, NULL, &error));
  start (&game);
  test (&game);
  g_object_unref (game.host);
  g_string_free (game.events, TRUE);
}

static void
play_on_json (gconstpointer test)
{
  play (test, FALSE);
}

static void
play_on_sqlite (gconstpointer test)
{
  play (test, TRUE);
}

static void
add_for_both (const char *path, void (*test) (Game *game))
{
  g_autofree char *on_json = g_strconcat (path, "/json", NULL);
  g_autofree char *on_sqlite = g_strconcat (path, "/sqlite", NULL);

  add_data_test (on_json, test, play_on_json);
  add_data_test (on_sqlite, test, play_on_sqlite);
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  add_for_both ("/host/editing-cannot-postpone-the-save", test_editing_cannot_postpone_the_save);
  add_for_both ("/host/a-slow-room-rests", test_a_slow_room_rests);
  add_for_both ("/host/the-period-alone", test_the_period_alone);
  add_for_both ("/host/an-edit-during-a-save-stays-dirty", test_an_edit_during_a_save_stays_dirty);
  add_for_both ("/host/a-failed-save-backs-off", test_a_failed_save_backs_off);
  add_for_both ("/host/the-master-switch", test_the_master_switch);
  add_for_both ("/host/crossing-a-border-dirties-both-chunks",
                test_crossing_a_border_dirties_both_chunks);
  add_for_both ("/host/chunk-flags", test_chunk_flags);
  add_for_both ("/host/a-component-with-a-codec", test_a_component_with_a_codec);
  add_for_both ("/host/a-new-record-is-removed-during-its-save",
                test_a_new_record_is_removed_during_its_save);
  add_for_both ("/host/a-stricter-filter-keeps-what-is-stored",
                test_a_stricter_filter_keeps_what_is_stored);
  add_for_both ("/host/a-marked-component-is-never-lost", test_a_marked_component_is_never_lost);
  add_for_both ("/host/a-room-may-outlive-its-host", test_a_room_may_outlive_its_host);
  add_for_both ("/host/removed-records-leave-nothing", test_removed_records_leave_nothing);
  add_for_both ("/host/the-reaper", test_the_reaper);
  add_for_both ("/host/scheduled-zips", test_scheduled_zips);
  add_for_both ("/host/a-reply-may-stop-the-host", test_a_reply_may_stop_the_host);
  add_for_both ("/host/a-room-that-could-not-be-created-refuses-calls",
                test_a_room_that_could_not_be_created_refuses_calls);
  add_for_both ("/host/goods-are-never-in-both-or-neither",
                test_goods_are_never_in_both_or_neither);
  add_for_both ("/host/a-tick-is-all-or-nothing", test_a_tick_is_all_or_nothing);
  add_for_both ("/host/a-layer", test_a_layer);
  add_for_both ("/host/a-stale-change-is-a-conflict", test_a_stale_change_is_a_conflict);
  return g_test_run ();
}
