/* What every backend must do. Each test runs on each way to keep a room. */

#include "support.h"

#include "model/keep-room-private.h"
#include "storage/keep-catalog-private.h"
#include "storage/keep-store-private.h"
#include "storage/keep-stored-source-private.h"

#define ROOM                                                                                       \
  "{'v':1,'id':'farm','seed':1,'terrain':[[1,1,3],[900,900,4]],"                                   \
  "'entities':[{'id':'a','persist':true,'pos':{'x':1,'y':1},'n':0},"                               \
  "{'id':'b','persist':true,'pos':{'x':2,'y':2},'n':0}]}"
#define SIDE 5
#define SPACING 150

typedef struct
{
  const char *name;
  const char *file;
  gboolean is_live;
} Way;

static const Way ways[] = {
  { "json", "rooms/farm.json" },
  { "gzip", "rooms/farm.json.gz" },
  { "sqlite", "rooms/farm.sqlite" },
  { "live-json", "rooms/farm.json", TRUE },
  { "live-sqlite", "rooms/farm.sqlite", TRUE },
};

/* A stored room, and for a live one the game that hosts it on a thread of its own. */
typedef struct
{
  const Way *way;
  const char *path;
  const char *folder;
  GThread *game;
  GAsyncQueue *orders;
  GAsyncQueue *answers;
} Subject;

enum
{
  ORDER_DIG = 1,
  ORDER_STOP
};

static gpointer
run_game (gpointer data)
{
  Subject *self = data;
  g_autoptr (KeepHost) host = NULL;
  KeepHostSettings settings;
  int order = 0;

  keep_host_settings_init (&settings);
  settings.save_delay = settings.save_period = settings.backup_period = 0;
  settings.stops_on_signals = FALSE;
  host = keep_host_new (self->folder, builtin_profile (), &settings);
  assert_ok (keep_host_start (host, &error));
  g_async_queue_push (self->answers, self);
  while (order != ORDER_STOP)
    {
      order = GPOINTER_TO_INT (g_async_queue_timeout_pop (self->orders, G_TIME_SPAN_MILLISECOND));
      keep_host_tick (host);
      if (order != ORDER_DIG)
        continue;
      assert_ok (keep_hosted_room_set_tiles (keep_host_get_room (host, "farm", NULL), NULL,
                                             &(KeepEdit){ 70, 70, 9 }, 1, NULL, NULL, &error));
      keep_host_settle (host);
      g_async_queue_push (self->answers, self);
    }
  assert_ok (keep_host_stop (host, &error));
  return NULL;
}

static void
stop_game (Subject *self)
{
  if (self->game == NULL)
    return;
  g_async_queue_push (self->orders, GINT_TO_POINTER (ORDER_STOP));
  g_thread_join (g_steal_pointer (&self->game));
}

static void
paint_and_save (const char *path, gint32 x, gint32 y, KeepTile tile)
{
  g_auto (Opened) other = open_path (path);

  paint (other.room, (KeepRect){ x, y, 1, 1 }, tile);
  assert_ok (save (&other, &error));
}

/* Puts tile 9 at 70, 70, as whoever else uses the room does. A game does not save that. */
static void
dig_from_outside (Subject *self)
{
  if (!self->way->is_live)
    {
      paint_and_save (self->path, 70, 70, 9);
      return;
    }
  g_async_queue_push (self->orders, GINT_TO_POINTER (ORDER_DIG));
  g_async_queue_pop (self->answers);
}

static KeepTile
get_stored_edit (Subject *self, gint32 x, gint32 y)
{
  g_auto (Opened) opened = open_path (self->path);

  return get_edit (opened.room, x, y);
}

static void
test_a_load_gives_what_was_stored (Subject *self)
{
  g_auto (Opened) opened = open_path (self->path);

  g_assert_false (keep_room_is_modified (opened.room));
  g_assert_cmpint (get_edit (opened.room, 1, 1), ==, 3);
  g_assert_cmpint (get_edit (opened.room, 900, 900), ==, 4);
  g_assert_cmpuint (opened.room->snapshot->n_edits, ==, 2);
  assert_taken (dup_value (opened.room, "/entities/1/id"), json ("'b'"));
  g_assert_cmpint (keep_store_has_capability (opened.store, KEEP_CAPABILITY_LIVE), ==,
                   self->way->is_live);
  assert_ok (keep_store_verify (opened.store, NULL, &error));
}

static void
test_an_unchanged_room_writes_nothing (Subject *self)
{
  g_autoptr (GBytes) before = dup_bytes (self->path);
  g_auto (Opened) opened = open_path (self->path);
  g_autoptr (GBytes) after = NULL;
  g_autoptr (GPtrArray) backups = NULL;

  assert_ok (save (&opened, &error));
  after = dup_bytes (self->path);
  backups = keep_list_backups (self->path, NULL);
  g_assert_true (g_bytes_equal (before, after));
  g_assert_cmpuint (backups->len, ==, 0);
}

/* The room as plain values: a few cells in different chunks, and a number in each record. */
typedef struct
{
  KeepTile tiles[SIDE][SIDE];
  int numbers[2];
  int n_added;
} Model;

static void
change_at_random (GRand *random, KeepRoom *room, Model *model)
{
  int x = g_rand_int_range (random, 0, SIDE);
  int y = g_rand_int_range (random, 0, SIDE);
  int record = g_rand_int_range (random, 0, 2);
  g_autofree char *pointer = g_strdup_printf ("/entities/%d/n", record);
  g_autofree char *number = g_strdup_printf ("%d", ++model->numbers[record]);

  model->tiles[x][y] = g_rand_int_range (random, 100, 110);
  paint (room, (KeepRect){ (gint64) x * SPACING, (gint64) y * SPACING, 1, 1 }, model->tiles[x][y]);
  set (room, pointer, number);
  if (g_rand_int_range (random, 0, 3) != 0)
    return;
  set (room, "/entities/-", "{'persist':true,'pos':{'x':3,'y':3}}");
  model->n_added++;
}

static void
assert_matches (KeepSnapshot *snapshot, const Model *model)
{
  g_autoptr (KeepRoom) room = keep_room_new_for_snapshot (snapshot);
  g_autoptr (GPtrArray) records = NULL;

  for (int x = 0; x < SIDE; x++)
    for (int y = 0; y < SIDE; y++)
      g_assert_cmpint (get_edit (room, x * SPACING, y * SPACING), ==,
                       model->tiles[x][y] != 0 ? model->tiles[x][y] : KEEP_TILE_NONE);
  assert_ok (records = keep_snapshot_list_records (snapshot, KEEP_KIND_ENTITIES, &error));
  g_assert_cmpuint (records->len, ==, 2 + model->n_added);
  for (int i = 0; i < 2; i++)
    {
      gint64 number = -1;

      keep_json_get_int (keep_json_member (keep_record_get_json (records->pdata[i]), "n"), &number);
      g_assert_cmpint (number, ==, model->numbers[i]);
    }
}

/* Without a cache, an old snapshot can only get a replaced row from the backend. Some snapshots are
 * dropped on the way, so that those between them must still be whole. */
static void
test_saves_follow_a_model_and_old_snapshots_last (Subject *self)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (15);
  g_autoptr (KeepStore) store = keep_store_new (self->path);
  g_autoptr (KeepRoom) room = NULL;
  KeepSnapshot *snapshots[4] = { 0 };
  Model models[G_N_ELEMENTS (snapshots)];
  Model model = { 0 };

  keep_store_set_cache_size (store, 0);
  assert_ok (room = keep_store_load (store, builtin_profile (), NULL, &error));
  for (int round = 0; round < 24; round++)
    {
      int slot = round == 0 ? 0 : g_rand_int_range (random, 1, G_N_ELEMENTS (snapshots));
      KeepHandle handle = get_handle (room, KEEP_KIND_ENTITIES, 1);
      g_auto (Opened) stored = { 0 };

      g_clear_pointer (&snapshots[slot], keep_snapshot_unref);
      snapshots[slot] = keep_snapshot_ref (room->snapshot);
      models[slot] = model;
      change_at_random (random, room, &model);
      if (g_rand_boolean (random))
        keep_source_prepare (room->snapshot->source, room->snapshot, G_MAXUINT);
      change_at_random (random, room, &model);
      assert_ok (keep_store_save (store, room, KEEP_SAVE_CHANGES, NULL, &error));
      g_assert_false (keep_room_is_modified (room));
      g_assert_cmpuint (get_handle (room, KEEP_KIND_ENTITIES, 1), ==, handle);
      keep_source_disconnect (room->snapshot->source);
      assert_matches (room->snapshot, &model);
      stored = open_path (self->path);
      assert_matches (stored.room->snapshot, &model);
    }
  for (gsize i = 0; i < G_N_ELEMENTS (snapshots); i++)
    {
      assert_matches (snapshots[i], &models[i]);
      keep_snapshot_unref (snapshots[i]);
    }
  assert_ok (keep_store_verify (store, NULL, &error));
}

static void
test_a_save_outlives_the_server (Subject *self)
{
  g_autoptr (KeepRoom) file = NULL;

  paint_and_save (self->path, 5, 5, 7);
  assert_ok (file = keep_load_whole (self->path, builtin_profile (), NULL, &error));
  g_assert_cmpint (get_edit (file, 5, 5), ==, 7);
  stop_game (self);
  g_assert_cmpint (get_stored_edit (self, 5, 5), ==, 7);
}

static void
test_a_stale_save_overwrites_nothing (Subject *self)
{
  g_auto (Opened) opened = open_path (self->path);
  g_auto (Opened) other = open_path (self->path);
  g_autoptr (GError) error = NULL;

  set (opened.room, "/entities/0/n", "1");
  paint (opened.room, (KeepRect){ 5, 5, 1, 1 }, 7);
  set (other.room, "/entities/0/n", "2");
  g_assert_true (save (&other, NULL));
  g_assert_false (save (&opened, &error));
  g_assert_error (error, KEEP_ERROR, KEEP_ERROR_CHANGED);
  g_assert_true (keep_room_is_modified (opened.room));
  assert_taken (dup_stored (self->path, "/entities/0/n"), "2");
  g_assert_cmpint (get_stored_edit (self, 5, 5), ==, KEEP_TILE_NONE);
}

static void
test_a_cancelled_save_leaves_the_room_whole (Subject *self)
{
  g_autoptr (KeepProgress) progress = keep_progress_new ();
  g_auto (Opened) opened = open_path (self->path);
  g_auto (Opened) stored = { 0 };

  paint (opened.room, (KeepRect){ 5, 5, 1, 1 }, 7);
  paint (opened.room, (KeepRect){ 500, 5, 1, 1 }, 7);
  g_cancellable_cancel (G_CANCELLABLE (progress));
  g_assert_false (keep_store_save (opened.store, opened.room, KEEP_SAVE_CHANGES, progress, NULL));
  g_assert_true (keep_room_is_modified (opened.room));
  stored = open_path (self->path);
  g_assert_cmpint (get_edit (stored.room, 5, 5), ==, get_edit (stored.room, 500, 5));
}

static void
test_changes_since_a_revision_are_known (Subject *self)
{
  g_auto (Opened) opened = open_path (self->path);
  g_autoptr (KeepStore) same = keep_store_new_successor (opened.store);
  g_autoptr (KeepStore) later = keep_store_new_successor (opened.store);
  g_autoptr (KeepRoom) unchanged = keep_store_load (same, builtin_profile (), NULL, NULL);
  g_autoptr (KeepRoom) changed = NULL;
  KeepSource *since = opened.room->snapshot->source;
  KeepFingerprint version = keep_store_get_state (opened.store)->version;
  KeepDirtyRegion changes;

  g_assert_nonnull (unchanged);
  g_assert_true (keep_fingerprint_equal (keep_store_get_state (same)->version, version));
  dig_from_outside (self);
  assert_ok (changed = keep_store_load (later, builtin_profile (), NULL, &error));
  g_assert_cmpint (get_edit (changed, 70, 70), ==, 9);
  g_assert_false (keep_fingerprint_equal (keep_store_get_state (later)->version, version));
  changes = keep_store_get_changes (later, since, changed->snapshot->source);
  g_assert_true (keep_rect_overlaps (changes.tiles, (KeepRect){ 70, 70, 1, 1 }));
  if (!keep_store_has_capability (later, KEEP_CAPABILITY_INCREMENTAL))
    return;
  g_assert_true (keep_source_has_lineage_of (since, changed->snapshot->source));
  g_assert_cmpuint (keep_source_get_identity (since).revision, !=,
                    keep_source_get_identity (changed->snapshot->source).revision);
  g_assert_false (keep_rect_overlaps (changes.tiles, (KeepRect){ 5000, 5000, 1, 1 }));
  g_assert_cmpuint (changes.kinds & (KeepKinds) 1 << KEEP_KIND_ENTITIES, ==, 0);
}

static void
test_changed_records_are_known (Subject *self)
{
  g_auto (Opened) opened = open_path (self->path);
  g_auto (Opened) other = open_path (self->path);
  g_autoptr (KeepStore) later = keep_store_new_successor (opened.store);
  g_autoptr (KeepRoom) changed = NULL;
  KeepDirtyRegion changes;

  set (other.room, "/entities/0/pos/x", "90000");
  set (other.room, "/name", "'Farm'");
  assert_ok (save (&other, &error));
  assert_ok (changed = keep_store_load (later, builtin_profile (), NULL, &error));
  changes =
      keep_store_get_changes (later, opened.room->snapshot->source, changed->snapshot->source);
  g_assert_true (changes.header);
  g_assert_cmpuint (changes.kinds & (KeepKinds) 1 << KEEP_KIND_ENTITIES, !=, 0);
  g_assert_true (keep_rect_overlaps (changes.records, (KeepRect){ 0, 0, 1, 1 }));
  g_assert_true (keep_rect_overlaps (changes.records, (KeepRect){ 1000, 0, 89000, 1 }));
}

static void
count_signal (int *count)
{
  ++*count;
}

static void
test_a_monitor_is_told (Subject *self)
{
  g_auto (Opened) opened = open_path (self->path);
  g_autoptr (KeepStoreMonitor) monitor = keep_store_monitor_new (opened.store);
  int count = 0;

  while (g_main_context_iteration (NULL, FALSE))
    continue;
  g_signal_connect_swapped (monitor, "changed", G_CALLBACK (count_signal), &count);
  dig_from_outside (self);
  while (count == 0)
    g_main_context_iteration (NULL, TRUE);
  g_assert_cmpint (get_stored_edit (self, 70, 70), ==, 9);
}

static void
assert_holds_edit (const KeepBackup *backup, gint32 x, gint32 y, KeepTile tile)
{
  g_autoptr (KeepRoom) room = NULL;

  assert_ok (room = keep_backup_load (backup, builtin_profile (), NULL, &error));
  g_assert_cmpint (get_edit (room, x, y), ==, tile);
  g_assert_cmpint (get_edit (room, 900, 900), ==, 4);
}

static void
test_backups_hold_the_room_as_it_is_now (Subject *self)
{
  g_autoptr (KeepBackup) itself = keep_backup_new (self->path, self->path);
  g_autoptr (KeepBackup) zipped = NULL;
  g_autoptr (GPtrArray) backups = NULL;
  g_auto (GStrv) complaints = NULL;
  g_autofree char *zip = NULL;

  dig_from_outside (self);
  assert_holds_edit (itself, 70, 70, 9);
  assert_ok (keep_back_up (self->path, NULL, NULL, &error));
  backups = keep_list_backups (self->path, NULL);
  assert_holds_edit (backups->pdata[0], 70, 70, 9);
  assert_ok (
      zip = keep_zip_create (self->folder, builtin_profile (), NULL, 0, &complaints, NULL, &error));
  g_assert_null (complaints[0]);
  zipped = keep_backup_new (zip, self->path);
  assert_holds_edit (zipped, 70, 70, 9);
}

/* No routine backup is due by then, since the first save has just made one. */
static void
test_a_restore_is_backed_up (Subject *self)
{
  g_autoptr (KeepRoom) old = keep_load_whole (self->path, builtin_profile (), NULL, NULL);
  g_autoptr (KeepTransaction) transaction = NULL;
  g_autoptr (GPtrArray) transfers = NULL;
  g_autoptr (GPtrArray) backups = NULL;
  g_auto (Opened) opened = { 0 };

  paint_and_save (self->path, 5, 5, 7);
  opened = open_path (self->path);
  assert_ok (transaction = keep_transaction_new (opened.room, "", &error));
  assert_ok (transfers = keep_transaction_restore (transaction, old->snapshot, NULL, NULL, 0, NULL,
                                                   &error));
  keep_change_set_free (keep_transaction_commit (transaction));
  assert_ok (save (&opened, &error));
  g_assert_cmpint (get_stored_edit (self, 5, 5), ==, KEEP_TILE_NONE);
  backups = keep_list_backups (self->path, NULL);
  assert_holds_edit (backups->pdata[0], 5, 5, 7);
}

static void
test_a_catalog_lists_takes_and_releases (Subject *self)
{
  g_autoptr (KeepCatalog) catalog = keep_catalog_new (self->folder);
  g_autoptr (KeepProgress) impatient = keep_progress_new ();
  g_autoptr (KeepLease) lease = NULL;
  g_auto (GStrv) addresses = NULL;

  g_cancellable_cancel (G_CANCELLABLE (impatient));
  g_assert_true (keep_catalog_exists (catalog));
  assert_ok (addresses = keep_catalog_list (catalog, &error));
  g_assert_cmpstrv (addresses, ((const char *[]){ self->path, NULL }));
  assert_fails (keep_catalog_require_free (catalog, "farm", &error), KEEP_ERROR_BUSY, "farm");
  assert_ok (keep_catalog_require_free (catalog, "mine", &error));
  if (!self->way->is_live)
    assert_ok (lease = keep_catalog_take (catalog, addresses[0], NULL, &error));
  g_assert_null (keep_catalog_take (catalog, addresses[0], impatient, NULL));
  g_clear_pointer (&lease, keep_lease_release);
  stop_game (self);
  assert_ok (lease = keep_catalog_take (catalog, addresses[0], impatient, &error));
}

static void
test_a_new_room_joins_the_others (Subject *self)
{
  g_autoptr (KeepCatalog) catalog = keep_catalog_new (self->folder);
  g_autofree char *address =
      keep_catalog_locate (catalog, "mine", strchr (self->way->file, '.') + 1);
  g_autoptr (KeepStore) store = keep_store_new (address);
  g_autoptr (KeepStore) taken = keep_store_new (self->path);
  g_autoptr (KeepRoom) room = load_room (ROOM);
  g_auto (Opened) opened = { 0 };

  g_assert_false (keep_store_save (taken, room, KEEP_SAVE_NEW, NULL, NULL));
  assert_ok (keep_store_save (store, room, KEEP_SAVE_NEW, NULL, &error));
  opened = open_path (address);
  assert_taken (dup_value (opened.room, "/id"), json ("'mine'"));
  g_assert_cmpint (keep_room_is_served (address, builtin_profile ()), ==, self->way->is_live);
}

typedef struct
{
  void (*test) (Subject *self);
  const Way *way;
} Case;

static void
run_case (gconstpointer data)
{
  const Case *it = data;
  g_autoptr (KeepRoom) room = load_room (ROOM);
  Subject self = { it->way, .folder = scratch_path ("rooms"), .orders = g_async_queue_new (),
                   .answers = g_async_queue_new () };

  g_mkdir_with_parents (self.folder, 0777);
  self.path = write_room (it->way->file, room);
  if (it->way->is_live)
    {
      self.game = g_thread_new ("game", run_game, &self);
      g_async_queue_pop (self.answers);
    }
  it->test (&self);
  stop_game (&self);
  g_async_queue_unref (self.orders);
  g_async_queue_unref (self.answers);
}

int
main (int argc, char **argv)
{
  static const struct
  {
    const char *name;
    void (*test) (Subject *self);
  } tests[] = {
    { "load", test_a_load_gives_what_was_stored },
    { "unchanged", test_an_unchanged_room_writes_nothing },
    { "model", test_saves_follow_a_model_and_old_snapshots_last },
    { "durable", test_a_save_outlives_the_server },
    { "stale", test_a_stale_save_overwrites_nothing },
    { "cancelled", test_a_cancelled_save_leaves_the_room_whole },
    { "changed-tiles", test_changes_since_a_revision_are_known },
    { "changed-records", test_changed_records_are_known },
    { "monitor", test_a_monitor_is_told },
    { "backup", test_backups_hold_the_room_as_it_is_now },
    { "restore", test_a_restore_is_backed_up },
    { "catalog", test_a_catalog_lists_takes_and_releases },
    { "new-room", test_a_new_room_joins_the_others },
  };
  static Case cases[G_N_ELEMENTS (tests)][G_N_ELEMENTS (ways)];

  init_tests (&argc, &argv);
  for (gsize i = 0; i < G_N_ELEMENTS (tests); i++)
    for (gsize j = 0; j < G_N_ELEMENTS (ways); j++)
      {
        g_autofree char *path = g_strdup_printf ("/contract/%s/%s", tests[i].name, ways[j].name);

        cases[i][j] = (Case){ tests[i].test, &ways[j] };
        add_data_test (path, &cases[i][j], run_case);
      }
  return g_test_run ();
}
