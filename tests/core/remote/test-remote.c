/* A live room as a store reads it: lazily, from a snapshot that stays as it was. */

#include "config.h"

#include "base/keep-chore-private.h"
#include "edit/keep-transaction-private.h"
#include "model/keep-record-private.h"
#include "model/keep-room-private.h"
#include "server/served.h"
#include "storage/keep-store-private.h"

#define SIDE 12 /* places for edits and entities, in chunks of their own */
#define SPACING 97
#define N_LAYERS 2

static const char *const layer_ids[N_LAYERS] = { "terrain", "decor" };

/* What the game has made of the room. 0 stands for no edit, and for no entity. */
typedef struct
{
  int tiles[N_LAYERS][SIDE * SIDE];
  int entities[SIDE * SIDE];
  gint64 handles[SIDE * SIDE];
} Model;

static gint32
get_x (int place)
{
  return (place % SIDE - SIDE / 2) * SPACING;
}

static gint32
get_y (int place)
{
  return (place / SIDE - SIDE / 2) * SPACING;
}

static const char *
write_farm (const char *name)
{
  g_autoptr (KeepRoom) room = load_room ("{'v':1,'id':'farm','seed':1,'gen':'empty'}");
  g_autofree char *relative = g_build_filename ("rooms", name, NULL);

  g_mkdir_with_parents (scratch_path ("rooms"), 0700);
  return write_room (relative, room);
}

static void
put_entity (Served *server, Model *model, int place, int number)
{
  g_autofree char *result =
      served_call (server, "records.put",
                   "{'room':'farm','kind':'entities','record':{'id':'e%d','persist':true,'n':%d,"
                   "'pos':{'x':%d,'y':%d}}}",
                   place, number, get_x (place) * 32 + 16, get_y (place) * 32 + 16);

  keep_json_get_int (keep_json_member (span (result), "handle"), &model->handles[place]);
  model->entities[place] = number;
}

static void
play (Served *server, Model *model, GRand *random)
{
  int place = g_rand_int_range (random, 0, SIDE * SIDE);
  int layer = g_rand_int_range (random, 0, N_LAYERS);
  int number = g_rand_int_range (random, 0, 4);
  char tile[8] = "null";

  if (number != 0)
    g_snprintf (tile, sizeof tile, "%d", number);
  if (g_rand_boolean (random))
    {
      served_do (server, "terrain.set", "{'room':'farm','layer':'%s','edits':[[%d,%d,%s]]}",
                 layer_ids[layer], get_x (place), get_y (place), tile);
      model->tiles[layer][place] = number;
    }
  else if (number != 0)
    put_entity (server, model, place, number);
  else if (model->entities[place] != 0)
    {
      served_do (server, "records.remove", "{'room':'farm','handle':%" G_GINT64_FORMAT "}",
                 model->handles[place]);
      model->entities[place] = 0;
    }
}

static int
find_place (gint64 x, gint64 y)
{
  return (int) ((y / SPACING + SIDE / 2) * SIDE + x / SPACING + SIDE / 2);
}

static void
note_tile (gint32 x, gint32 y, KeepTile tile, gpointer tiles)
{
  ((int *) tiles)[find_place (x, y)] = (int) tile;
}

static void
assert_tiles (KeepSnapshot *snapshot, const Model *model, int layer, KeepRect cells)
{
  KeepLayer id = keep_layer_from_id (layer_ids[layer]);
  int tiles[SIDE * SIDE] = { 0 };
  KeepRect spanned = { 0 };
  guint64 n_expected = 0;
  guint64 n_edits;

  assert_ok (keep_snapshot_foreach_edit (snapshot, id, cells, note_tile, tiles, &error));
  for (int place = 0; place < SIDE * SIDE; place++)
    {
      gboolean is_within = keep_rect_contains (cells, get_x (place), get_y (place));
      KeepGrid zoomed_out = { get_x (place), get_y (place), 16, 1, 1, id };
      KeepTile sample;

      g_assert_cmpint (tiles[place], ==, is_within ? model->tiles[layer][place] : 0);
      n_expected += model->tiles[layer][place] != 0;
      if (model->tiles[layer][place] != 0)
        spanned = keep_rect_union (spanned, (KeepRect){ get_x (place), get_y (place), 1, 1 });
      if (!is_within)
        continue;
      assert_ok (keep_snapshot_read_edits (snapshot, &zoomed_out, &sample, &error));
      g_assert_cmpint (sample != KEEP_TILE_NONE ? sample : 0, ==, model->tiles[layer][place]);
    }
  assert_ok (keep_snapshot_measure_layer (snapshot, id, &n_edits, &cells, &error));
  g_assert_cmpuint (n_edits, ==, n_expected);
  g_assert_cmpmem (&cells, sizeof cells, &spanned, sizeof spanned);
}

static void
assert_entities (KeepSnapshot *snapshot, const Model *model, KeepRect cells, gboolean lists_all)
{
  g_autoptr (GArray) found =
      keep_snapshot_find_records (snapshot, KEEP_KIND_BIT (KEEP_KIND_ENTITIES), cells, NULL);
  g_autoptr (GPtrArray) all =
      lists_all ? keep_snapshot_list_records (snapshot, KEEP_KIND_ENTITIES, NULL) : NULL;
  gint64 numbers[SIDE * SIDE] = { 0 };
  guint n_expected = 0;

  for (guint i = 0; i < found->len; i++)
    {
      const KeepPlaced *placed = &g_array_index (found, KeepPlaced, i);

      keep_json_get_int (keep_json_member (keep_record_get_json (placed->record), "n"),
                         &numbers[find_place (placed->bounds.x, placed->bounds.y)]);
    }
  for (int place = 0; place < SIDE * SIDE; place++)
    {
      gboolean is_within = keep_rect_contains (cells, get_x (place), get_y (place));

      g_assert_cmpint (numbers[place], ==, is_within ? model->entities[place] : 0);
      n_expected += model->entities[place] != 0;
    }
  g_assert_cmpuint (keep_snapshot_count_records (snapshot, KEEP_KIND_ENTITIES), ==, n_expected);
  g_assert_true (all == NULL || all->len == n_expected);
}

static void
assert_like_model (KeepSnapshot *snapshot, const Model *model, GRand *random)
{
  int corner = g_rand_int_range (random, 0, SIDE * SIDE);
  gint64 side = g_rand_int_range (random, 1, SIDE * SPACING);
  KeepRect cells = g_rand_int_range (random, 0, 4) == 0
                       ? KEEP_RECT_EVERYWHERE
                       : (KeepRect){ get_x (corner), get_y (corner), side, side };

  assert_tiles (snapshot, model, g_rand_int_range (random, 0, N_LAYERS), cells);
  assert_entities (snapshot, model, cells, g_rand_int_range (random, 0, 8) == 0);
}

/* Whatever differs between the two models must lie in @dirty. */
static void
assert_covered (KeepDirtyRegion dirty, const Model *before, const Model *after)
{
  for (int place = 0; place < SIDE * SIDE; place++)
    {
      for (int layer = 0; layer < N_LAYERS; layer++)
        if (before->tiles[layer][place] != after->tiles[layer][place])
          g_assert_true (keep_rect_contains (dirty.tiles, get_x (place), get_y (place)));
      if (before->entities[place] != after->entities[place])
        g_assert_true (keep_rect_contains (dirty.records, get_x (place), get_y (place)));
    }
}

/* Several revisions are open at once, and each is read long after the game has moved on and saved.
 * With a tiny cache, nearly every read goes to the server. */
static void
test_each_revision_stays_as_it_was (gconstpointer name)
{
  const char *path = write_farm (name);
  g_autoptr (Served) server = served_start (builtin_profile ());
  g_autoptr (GRand) random = g_rand_new_with_seed (15);
  g_autoptr (KeepStore) store = NULL;
  KeepRoom *rooms[4] = { NULL };
  Model models[4] = { 0 };
  Model model = { 0 };

  for (int round = 0; round < 60; round++)
    {
      int slot = round % 4;
      int earlier = (round + 3) % 4;

      for (int i = round == 0 ? 300 : g_rand_int_range (random, 0, 6); i > 0; i--)
        play (server, &model, random);
      if (round % 7 == 0)
        served_do (server, "save", "{}");
      if (round % 10 == 0)
        {
          g_clear_object (&store);
          store = keep_store_new (path);
          keep_store_set_cache_size (store, round % 20 == 0 ? 2000 : 1 << 20);
        }
      g_clear_object (&rooms[slot]);
      rooms[slot] = keep_store_load (store, builtin_profile (), NULL, NULL);
      models[slot] = model;
      if (round > 0)
        assert_covered (keep_store_get_changes (store, rooms[earlier]->snapshot->source,
                                                rooms[slot]->snapshot->source),
                        &models[earlier], &model);
      for (int i = 0; i < MIN (round + 1, 4); i++)
        assert_like_model (rooms[i]->snapshot, &models[i], random);
    }
  for (int i = 0; i < 4; i++)
    g_object_unref (rooms[i]);
}

/* One edit in each of @n_chunks chunks. */
static void
scatter (Served *server, int n_chunks, int tile)
{
  g_autoptr (GString) edits = g_string_new (NULL);

  for (int i = 0; i < n_chunks; i++)
    g_string_append_printf (edits, "%s[%d,%d,%d]", i > 0 ? "," : "", i % 40 * 64, i / 40 * 64,
                            tile);
  served_do (server, "terrain.set", "{'room':'farm','edits':[%s]}", edits->str);
}

static void
add_tile (gint32 x, gint32 y, KeepTile tile, gpointer sum)
{
  *(gint64 *) sum += tile;
}

static gint64
sum_tiles (KeepRoom *room)
{
  gint64 sum = 0;

  assert_ok (keep_snapshot_foreach_edit (room->snapshot, KEEP_ALL_LAYERS, KEEP_RECT_EVERYWHERE,
                                         add_tile, &sum, &error));
  return sum;
}

/* Such a change comes as a new snapshot, until the client holds as many as it may. */
static void
test_large_changes (gconstpointer name)
{
  g_autoptr (KeepStore) store = keep_store_new (write_farm (name));
  g_autoptr (Served) server = served_start (builtin_profile ());
  g_autoptr (GPtrArray) rooms = g_ptr_array_new_with_free_func (g_object_unref);

  for (int tile = 1; tile <= 10; tile++)
    {
      scatter (server, 1100, tile);
      if (tile % 4 == 0)
        served_do (server, "save", "{}");
      g_ptr_array_add (rooms, keep_store_load (store, builtin_profile (), NULL, NULL));
    }
  for (guint i = 0; i < rooms->len; i++)
    g_assert_cmpint (sum_tiles (rooms->pdata[i]), ==, 1100 * (gint64) (i + 1));
}

/* What had not been read when the server went cannot be read, which shows that it was not copied.
 */
static void
test_only_what_is_read_is_fetched (gconstpointer name)
{
  const char *path = write_farm (name);
  Served *server = served_start (builtin_profile ());
  g_auto (Opened) opened = { 0 };
  g_autoptr (KeepRoom) again = NULL;

  scatter (server, 100, 5);
  opened = open_path (path);
  g_assert_cmpint (get_edit (opened.room, 0, 0), ==, 5);
  paint (opened.room, (KeepRect){ 1, 0, 1, 1 }, 6);
  served_stop (server);
  g_assert_cmpint (get_edit (opened.room, 0, 0), ==, 5);
  assert_fails (keep_snapshot_dup_chunk (opened.room->snapshot, (KeepChunkKey){ 9, 1 }, &error),
                KEEP_ERROR_CHANGED, "The server has gone away");
  assert_fails (save (&opened, &error), KEEP_ERROR_CHANGED, "nothing was changed");
  again = keep_store_load (opened.store, builtin_profile (), NULL, NULL);
  g_assert_false (keep_store_has_capability (opened.store, KEEP_CAPABILITY_LIVE));
  g_assert_cmpint (sum_tiles (again), ==, 500);
}

/* The room's bounds come from what is stored, until an edit on their edge goes. */
static void
test_bounds_follow_unsaved_changes (void)
{
  static const char *const steps[][2] = {
    { "[200,90,1]", "0 0 201 91" },   { "[64,0,null]", "0 0 201 91" },
    { "[200,90,null]", "0 0 129 1" }, { "[0,0,null]", "128 0 1 1" },
    { "[128,0,null]", "0 0 0 0" },
  };
  g_autoptr (KeepStore) store = keep_store_new (write_farm ("farm.sqlite"));
  g_autoptr (Served) server = served_start (builtin_profile ());

  scatter (server, 3, 5);
  served_do (server, "save", "{}");
  for (gsize i = 0; i < G_N_ELEMENTS (steps); i++)
    {
      g_autoptr (KeepRoom) room = NULL;
      guint64 n_edits;
      KeepRect bounds;

      served_do (server, "terrain.set", "{'room':'farm','edits':[%s]}", steps[i][0]);
      room = keep_store_load (store, builtin_profile (), NULL, NULL);
      assert_ok (
          keep_snapshot_measure_layer (room->snapshot, KEEP_MAIN_LAYER, &n_edits, &bounds, &error));
      assert_taken (
          keep_json_format ("%l %l %l %l", bounds.x, bounds.y, bounds.width, bounds.height),
          steps[i][1]);
    }
}

static void
test_reads_need_no_tick (void)
{
  const char *path = write_farm ("farm.sqlite");
  g_autoptr (Served) server = served_start (builtin_profile ());
  g_auto (Opened) opened = { 0 };

  scatter (server, 100, 5);
  opened = open_path (path);
  g_mutex_lock (&server->tick_lock);
  g_assert_cmpint (sum_tiles (opened.room), ==, 500);
  g_mutex_unlock (&server->tick_lock);
}

/* The server takes at most 64 clients at a time. */
static void
test_a_script_holds_many_rooms (void)
{
  const char *path = write_farm ("farm.json");
  g_autoptr (Served) server = served_start (builtin_profile ());
  g_autoptr (GPtrArray) rooms = g_ptr_array_new_with_free_func (g_object_unref);

  scatter (server, 3, 5);
  for (int i = 0; i < 70; i++)
    {
      g_auto (Opened) opened = open_path (path);

      g_ptr_array_add (rooms, g_object_ref (opened.room));
    }
  for (guint i = 0; i < rooms->len; i++)
    g_assert_cmpint (sum_tiles (rooms->pdata[i]), ==, 15);
}

static gpointer
cancel_soon (gpointer progress)
{
  g_usleep (20 * G_TIME_SPAN_MILLISECOND);
  g_cancellable_cancel (progress);
  return NULL;
}

/* The server counts the changes that it sends to the cancelled load as delivered. */
static void
test_a_cancelled_load_loses_no_change (void)
{
  const char *path = write_farm ("farm.json");
  g_autoptr (Served) server = served_start (builtin_profile ());
  g_auto (Opened) opened = open_path (path);
  g_autoptr (KeepProgress) progress = keep_progress_new ();
  g_autoptr (KeepRoom) again = NULL;
  g_autoptr (GError) error = NULL;
  GThread *thread;

  scatter (server, 2, 5);
  g_mutex_lock (&server->tick_lock);
  thread = g_thread_new ("cancel", cancel_soon, progress);
  g_assert_null (keep_store_load (opened.store, builtin_profile (), progress, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  g_thread_join (thread);
  g_mutex_unlock (&server->tick_lock);
  served_do (server, "terrain.set", "{'room':'farm','edits':[[9,9,7]]}");
  again = keep_store_load (opened.store, builtin_profile (), NULL, NULL);
  g_assert_cmpint (sum_tiles (again), ==, 17);
}

static void
push_signal (GAsyncQueue *signals)
{
  g_async_queue_push (signals, signals);
}

static void
reload (Opened *opened)
{
  g_object_unref (opened->room);
  opened->room = keep_store_load (opened->store, builtin_profile (), NULL, NULL);
}

/* An answer comes after any notification that was sent before it, so each load ends a count. */
static void
test_changes_are_told (void)
{
  const char *path = write_farm ("farm.json");
  g_autoptr (GAsyncQueue) signals = g_async_queue_new ();
  g_autoptr (Served) server = served_start (builtin_profile ());
  g_auto (Opened) opened = open_path (path);
  g_autoptr (KeepBackend) backend = keep_store_dup_backend (opened.store);

  g_signal_connect_swapped (backend, "changed", G_CALLBACK (push_signal), signals);
  served_do (server, "room.get", "{'room':'farm'}");
  reload (&opened);
  g_assert_cmpint (g_async_queue_length (signals), ==, 0);

  for (int tile = 1; tile <= 5; tile++)
    scatter (server, 1, tile);
  g_async_queue_pop (signals);
  reload (&opened);
  g_assert_cmpint (g_async_queue_length (signals), ==, 0);
  g_assert_cmpint (sum_tiles (opened.room), ==, 5);

  served_do (server, "room.load", "{'room':'farm'}");
  g_async_queue_pop (signals);
  reload (&opened);
  g_assert_true (keep_store_has_capability (opened.store, KEEP_CAPABILITY_LIVE));
  g_assert_cmpint (sum_tiles (opened.room), ==, 0);
  g_signal_handlers_disconnect_by_data (backend, signals);
}

/* The server's positions are in pixels of a tile of 32, and ours of 16. */
static void
test_our_own_profile_places_records (void)
{
  g_autoptr (KeepStore) store = keep_store_new (write_farm ("farm.sqlite"));
  g_autoptr (KeepProfile) profile = load_profile ("{'tileSize':16}");
  g_autoptr (Served) server = served_start (builtin_profile ());
  g_autoptr (KeepRoom) room = NULL;
  g_autoptr (GArray) spots = NULL;

  served_do (server, "records.put",
             "{'room':'farm','kind':'players','record':{'id':'p','pos':{'x':328,'y':8}}}");
  room = keep_store_load (store, profile, NULL, NULL);
  spots =
      keep_snapshot_find_spots (room->snapshot, KEEP_ALL_KINDS, (KeepRect){ 20, 0, 1, 1 }, NULL);
  g_assert_cmpuint (spots->len, ==, 1);
}

/* They are more than one answer holds, and keep their comments and their spelling. */
static void
test_a_long_list_keeps_its_text (void)
{
  g_autoptr (GString) text = g_string_new ("{\"v\":1,\"id\":\"farm\",\"seed\":1,\"entities\":[");
  g_autofree char *filler = g_strnfill (3000, 'x');
  g_autoptr (Served) server = NULL;
  g_auto (Opened) stored = { 0 };
  g_auto (Opened) live = { 0 };
  g_autoptr (GPtrArray) expected = NULL;
  g_autoptr (GPtrArray) records = NULL;

  for (int i = 0; i < 500; i++)
    g_string_append_printf (text, "{\"n\":%de0, // é\n\"s\":\"\\u0000%s\"},", i, filler);
  g_string_append (text, "{}]}");
  g_mkdir_with_parents (scratch_path ("rooms"), 0700);
  stored = open_path (write_scratch ("rooms/farm.json", text->str));
  server = served_start (builtin_profile ());
  live = open_path (stored.path);
  g_assert_true (keep_store_has_capability (live.store, KEEP_CAPABILITY_LIVE));
  expected = keep_snapshot_list_records (stored.room->snapshot, KEEP_KIND_ENTITIES, NULL);
  records = keep_snapshot_list_records (live.room->snapshot, KEEP_KIND_ENTITIES, NULL);
  g_assert_cmpuint (records->len, ==, 501);
  for (guint i = 0; i < records->len; i++)
    g_assert_true (keep_json_same_text (keep_record_get_json (records->pdata[i]),
                                        keep_record_get_json (expected->pdata[i])));
}

static gboolean
collect_a_few (KeepRecord *record, gpointer records)
{
  g_ptr_array_add (records, keep_record_ref (record));
  return g_test_rand_int_range (0, 200) > 0;
}

/* The server sends a list in this way, a page at a time. */
static void
test_a_visit_goes_on_where_it_stopped (gconstpointer name)
{
  g_autoptr (GString) text = g_string_new ("{'v':1,'seed':1,'entities':[{}");
  g_autoptr (GPtrArray) visited = keep_record_list_new ();
  g_autoptr (KeepTransaction) transaction = NULL;
  g_autoptr (GPtrArray) expected = NULL;
  g_autoptr (KeepRoom) room = NULL;
  g_auto (Opened) opened = { 0 };
  guint64 position = 0;
  guint64 before;

  for (int i = 0; i < 1500; i++)
    g_string_append_printf (text, ",{'pos':{'x':%d,'y':0}}", i * 7919 % 1500 * 320);
  room = load_room (g_string_append (text, "]}")->str);
  opened = open_path (write_room (name, room));
  expected = keep_snapshot_list_records (opened.room->snapshot, KEEP_KIND_ENTITIES, NULL);
  transaction = keep_transaction_new (opened.room, "Change", NULL);
  for (guint i = 0; i + 1 < expected->len; i += 3)
    {
      KeepRecord *removed = expected->pdata[i];

      keep_transaction_put_record (transaction, keep_record_get_handle (removed), removed, NULL);
      assert_ok (keep_transaction_set_field (
          transaction, keep_record_get_handle (expected->pdata[i + 1]), "/n", "1", &error));
      assert_ok (
          keep_transaction_add_record (transaction, KEEP_KIND_ENTITIES, "{\"new\":1}", &error));
    }
  keep_change_set_free (keep_transaction_commit (transaction));
  do
    {
      before = position;
      assert_ok (keep_snapshot_visit_records (opened.room->snapshot, KEEP_KIND_ENTITIES, &position,
                                              collect_a_few, visited, &error));
    }
  while (position != before);

  g_ptr_array_unref (expected);
  expected = keep_snapshot_list_records (opened.room->snapshot, KEEP_KIND_ENTITIES, NULL);
  g_ptr_array_sort (visited, keep_record_compare);
  g_assert_cmpuint (visited->len, ==, 1501);
  for (guint i = 0; i < visited->len; i++)
    {
      g_assert_cmpint (keep_record_compare (&visited->pdata[i], &expected->pdata[i]), ==, 0);
      g_assert_true (keep_json_same_text (keep_record_get_json (visited->pdata[i]),
                                          keep_record_get_json (expected->pdata[i])));
    }
}

typedef struct
{
  KeepRoom *room;
  gint64 sum;
  int is_done;
} Chore;

static gpointer
sum_as_chore (gpointer data)
{
  Chore *chore = data;

  keep_thread_become_chore ();
  chore->sum = sum_tiles (chore->room);
  g_atomic_int_set (&chore->is_done, TRUE);
  return NULL;
}

static void
test_a_chore_ends_among_other_reads (void)
{
  const char *path = write_farm ("farm.json");
  g_autoptr (Served) server = served_start (builtin_profile ());
  g_auto (Opened) opened = { 0 };
  Chore chore = { 0 };
  GThread *thread;

  scatter (server, 1, 5);
  opened = open_path (path);
  chore.room = opened.room;
  thread = g_thread_new ("chore", sum_as_chore, &chore);
  for (gint32 x = 1000; !g_atomic_int_get (&chore.is_done); x++)
    {
      keep_chunk_unref (
          keep_snapshot_dup_chunk (opened.room->snapshot, (KeepChunkKey){ x, 0 }, NULL));
      g_usleep (1000);
    }
  g_thread_join (thread);
  g_assert_cmpint (chore.sum, ==, 5);
  g_assert_false (keep_thread_is_chore ());
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  add_data_test ("/remote/json/revisions", "farm.json", test_each_revision_stays_as_it_was);
  add_data_test ("/remote/sqlite/revisions", "farm.sqlite", test_each_revision_stays_as_it_was);
  add_data_test ("/remote/json/large-changes", "farm.json", test_large_changes);
  add_data_test ("/remote/sqlite/large-changes", "farm.sqlite", test_large_changes);
  add_data_test ("/remote/json/lazy", "farm.json", test_only_what_is_read_is_fetched);
  add_data_test ("/remote/sqlite/lazy", "farm.sqlite", test_only_what_is_read_is_fetched);
  add_test ("/remote/bounds-follow-unsaved-changes", test_bounds_follow_unsaved_changes);
  add_test ("/remote/reads-need-no-tick", test_reads_need_no_tick);
  add_test ("/remote/a-cancelled-load-loses-no-change", test_a_cancelled_load_loses_no_change);
  add_test ("/remote/a-script-holds-many-rooms", test_a_script_holds_many_rooms);
  add_test ("/remote/changes-are-told", test_changes_are_told);
  add_test ("/remote/our-own-profile-places-records", test_our_own_profile_places_records);
  add_test ("/remote/a-long-list-keeps-its-text", test_a_long_list_keeps_its_text);
  add_data_test ("/remote/json/visit", "crowd.json", test_a_visit_goes_on_where_it_stopped);
  add_data_test ("/remote/sqlite/visit", "crowd.sqlite", test_a_visit_goes_on_where_it_stopped);
  add_test ("/remote/a-chore-ends-among-other-reads", test_a_chore_ends_among_other_reads);
  return g_test_run ();
}
