/* Layers and further kinds in SQLite, and the way there from layout 1. */

#include "config.h"

#include "repair/keep-repair-private.h"
#include "storage/sqlite/keep-database-private.h"
#include "support.h"

#define SIDE 5
#define N_LAYERS 4
#define N_KINDS 3

static const char *const layer_ids[N_LAYERS] = { "terrain", "walls", "décor", "roof" };
static const char *const kind_names[N_KINDS] = { "players", "guilds", "mobs" };
static const char *const profiles[] = {
  "{'layout':{'extends':'tilekeep','records':[{'kind':'guilds'},{'kind':'mobs'}]}}",
  ("{'layout':{'extends':'tilekeep','records':"
   "[{'kind':'mobs','unitsPerTile':1},{'kind':'pets'},{'kind':'guilds'}]}}"),
  "{'tileSize':16,'layout':{'extends':'tilekeep','records':[{'kind':'mobs'}]}}",
  "{}",
};

static const char *
copy_format (const char *name)
{
  g_autoptr (GBytes) bytes = dup_bytes (g_test_get_filename (G_TEST_DIST, "formats", name, NULL));

  assert_ok (g_file_set_contents (scratch_path (name), g_bytes_get_data (bytes, NULL),
                                  (gssize) g_bytes_get_size (bytes), &error));
  return scratch_path (name);
}

static Opened
open_under (const char *path, const char *profile_text)
{
  g_autoptr (KeepProfile) profile = load_profile (profile_text);
  Opened self = { path, keep_store_new (path) };

  assert_ok (self.room = keep_store_load (self.store, profile, NULL, &error));
  return self;
}

static gint64
ask (const char *path, const char *sql)
{
  g_autoptr (KeepConnection) connection = keep_connection_new_reader (path);
  gint64 number;

  assert_ok (keep_connection_ask_number (connection, sql, &number, &error));
  return number;
}

static KeepKind
find_kind (KeepRoom *room, const char *name)
{
  KeepKind kind;

  g_assert_true (keep_profile_find_kind (room->snapshot->profile, name, &kind));
  return kind;
}

static KeepTile
get_tile (KeepRoom *room, const char *layer, gint32 x, gint32 y)
{
  KeepTile tile;

  assert_ok (keep_snapshot_read_edits (
      room->snapshot, &(KeepGrid){ x, y, 1, 1, 1, keep_layer_from_id (layer) }, &tile, &error));
  return tile;
}

static void
put_tile (KeepRoom *room, const char *layer, gint32 x, gint32 y, KeepTile tile)
{
  g_autoptr (KeepTransaction) edit = keep_transaction_new (room, "", NULL);

  if (keep_snapshot_get_layer (room->snapshot, keep_layer_from_id (layer)) == NULL)
    assert_ok (keep_transaction_add_layer (edit, layer, NULL, &error));
  assert_ok (keep_transaction_paint_layer (edit, keep_layer_from_id (layer),
                                           &(KeepRect){ x, y, 1, 1 }, tile, &error));
  keep_change_set_free (keep_transaction_commit (edit));
}

static void
test_a_format_opens_whole (gconstpointer name)
{
  const char *path = copy_format (name);
  g_auto (Opened) text = open_under (copy_format ("v2.json"), profiles[0]);
  g_autofree char *expected = dup_room_text (text.room);
  g_autoptr (GBytes) before = dup_bytes (path);
  g_autoptr (GBytes) after = NULL;

  for (gsize i = 0; i < 2; i++)
    {
      g_auto (Opened) opened = open_under (path, profiles[i]);

      assert_taken (dup_room_text (opened.room), expected);
      g_assert_cmpuint (opened.room->snapshot->n_edits, ==, 6);
      g_assert_cmpint (get_tile (opened.room, "walls", -70, 3), ==, 5);
      g_assert_cmpuint (
          keep_snapshot_count_records (opened.room->snapshot, find_kind (opened.room, "mobs")), ==,
          2);
    }
  after = dup_bytes (path);
  g_assert_true (g_bytes_equal (before, after));
}

static void
test_a_save_migrates (gconstpointer name)
{
  g_auto (Opened) opened = open_under (copy_format (name), profiles[0]);
  g_autoptr (GBytes) before = dup_bytes (opened.path);
  g_autoptr (GBytes) kept = NULL;
  g_autoptr (GPtrArray) backups = NULL;
  g_autofree char *expected = NULL;
  g_auto (Opened) again = { 0 };

  g_assert_cmpint (ask (opened.path, "PRAGMA user_version"), ==, 1);
  for (int tile = 8; tile <= 9; tile++)
    {
      put_tile (opened.room, "roof", 3, 3, tile);
      assert_ok (save (&opened, &error));
    }
  g_assert_cmpint (ask (opened.path, "PRAGMA user_version"), ==, 2);
  g_assert_cmpint (ask (opened.path, "SELECT sum(edits) FROM chunks"), ==,
                   opened.room->snapshot->n_edits);
  g_assert_cmpint (ask (opened.path, "SELECT edits FROM chunks WHERE layer = 'roof'"), ==, 1);
  assert_ok (keep_store_verify (opened.store, NULL, &error));
  expected = dup_room_text (opened.room);
  again = open_under (opened.path, "{}");
  assert_taken (dup_room_text (again.room), expected);

  backups = keep_list_backups (opened.path, NULL);
  g_assert_cmpuint (backups->len, ==, 1);
  g_assert_cmpint (((KeepBackup *) backups->pdata[0])->kind, ==, KEEP_BACKUP_MIGRATION);
  kept = dup_bytes (((KeepBackup *) backups->pdata[0])->path);
  g_assert_true (g_bytes_equal (before, kept));
}

static void
test_a_later_profile_names_a_list (void)
{
  g_autoptr (KeepRoom) room =
      load_room ("{'seed':1,'mobs':[{'id':'a'}, /* bat */ {'id':'b'}],'guilds':[{'id':'g'}]}");
  const char *path = write_room ("camp.sqlite", room);

  for (int i = 2; i >= 0; i--)
    {
      g_auto (Opened) opened = open_under (path, profiles[i]);
      g_autofree char *text = NULL;

      put_tile (opened.room, "terrain", 0, 0, i);
      assert_ok (save (&opened, &error));
      g_assert_cmpint (ask (path, "SELECT count(*) FROM records"), ==, i == 2 ? 2 : 3);
      text = dup_room_text (opened.room);
      assert_contains (text, "{\"id\":\"a\"}, /* bat */\n    {\"id\":\"b\"}");
    }
}

typedef struct
{
  KeepTile tiles[N_LAYERS][SIDE][SIDE];
  GArray *records[N_KINDS]; /* of int: each is a record's id */
  int last_id;
} Model;

/* The cells lie in several districts, on both sides of 0. */
static gint32
spread (int index)
{
  return (index - 2) * 700;
}

static void
change_at_random (GRand *random, Model *model, KeepRoom *room)
{
  int layer = g_rand_int_range (random, 0, N_LAYERS);
  int x = g_rand_int_range (random, 0, layer == 0 ? SIDE : 2);
  int y = g_rand_int_range (random, 0, layer == 0 ? SIDE : 1);
  int kind = g_rand_int_range (random, 0, N_KINDS);
  GArray *ids = model->records[kind];
  guint index = g_rand_int_range (random, 0, (int) ids->len + 2);
  g_autofree char *pointer = index < ids->len ? g_strdup_printf ("/%s/%u", kind_names[kind], index)
                                              : g_strdup_printf ("/%s/-", kind_names[kind]);
  int id = ++model->last_id;
  g_autofree char *record = g_strdup_printf ("{'id':%d,'pos':{'x':%d,'y':0}}", id, id * 999);
  gboolean removes = index < ids->len && g_rand_boolean (random);

  model->tiles[layer][x][y] = g_rand_boolean (random) ? KEEP_TILE_NONE : id;
  put_tile (room, layer_ids[layer], spread (x), spread (y), model->tiles[layer][x][y]);
  set (room, pointer, removes ? NULL : record);
  if (removes)
    g_array_remove_index (ids, index);
  else if (index < ids->len)
    g_array_index (ids, int, index) = id;
  else
    g_array_append_val (ids, id);
}

static void
assert_records (const Model *model, KeepRoom *room, int which)
{
  KeepKind kind = find_kind (room, kind_names[which]);
  g_autoptr (GPtrArray) records = keep_snapshot_list_records (room->snapshot, kind, NULL);

  g_assert_cmpuint (records->len, ==, model->records[which]->len);
  for (guint i = 0; i < records->len; i++)
    {
      KeepHandle handle = keep_record_get_handle (records->pdata[i]);
      g_autofree char *id = g_strdup_printf ("%d", g_array_index (model->records[which], int, i));
      g_autoptr (GArray) spots = keep_snapshot_find_spots (
          room->snapshot, KEEP_KIND_BIT (kind),
          keep_record_get_bounds (records->pdata[i], room->snapshot->profile), NULL);

      assert_taken (keep_snapshot_dup_field (room->snapshot, handle, "/id"), id);
      g_assert_cmpuint (spots->len, ==, 1);
      g_assert_cmpuint (g_array_index (spots, KeepSpot, 0).handle, ==, handle);
    }
}

static void
assert_as_modelled (const Model *model, KeepRoom *room)
{
  guint n_edits = 0;

  for (int i = 0; i < N_LAYERS * SIDE * SIDE; i++)
    {
      int layer = i / SIDE / SIDE;
      KeepTile expected = model->tiles[layer][i / SIDE % SIDE][i % SIDE];

      n_edits += expected != KEEP_TILE_NONE;
      g_assert_cmpint (
          get_tile (room, layer_ids[layer], spread (i / SIDE % SIDE), spread (i % SIDE)), ==,
          expected);
    }
  g_assert_cmpuint (room->snapshot->n_edits, ==, n_edits);
  for (int which = 0; which < N_KINDS; which++)
    assert_records (model, room, which);
}

static void
test_any_profile_may_edit_it (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (13);
  g_autoptr (KeepProfile) profile = load_profile (profiles[0]);
  g_autoptr (KeepRoom) first =
      try_room (json ("{'seed':1,'players':[],'guilds':[],'mobs':[]}"), profile, NULL);
  const char *path = write_room ("camp.sqlite", first);
  Model model = { 0 };

  for (int i = 0; i < N_LAYERS * SIDE * SIDE; i++)
    model.tiles[i / SIDE / SIDE][i / SIDE % SIDE][i % SIDE] = KEEP_TILE_NONE;
  for (int kind = 0; kind < N_KINDS; kind++)
    model.records[kind] = g_array_new (FALSE, FALSE, sizeof (int));
  for (int round = 0; round < 40; round++)
    {
      g_auto (Opened) opened =
          open_under (path, profiles[g_rand_int_range (random, 0, G_N_ELEMENTS (profiles))]);

      assert_as_modelled (&model, opened.room);
      for (int step = 1; step <= 6; step++)
        {
          change_at_random (random, &model, opened.room);
          if (step % 3 == 0)
            assert_ok (save (&opened, &error));
        }
      assert_as_modelled (&model, opened.room);
      assert_ok (keep_store_verify (opened.store, NULL, &error));
    }
  for (int kind = 0; kind < N_KINDS; kind++)
    g_array_unref (model.records[kind]);
}

static void
test_a_draft_finds_its_kinds_under_another_profile (void)
{
  g_auto (Opened) opened = open_under (copy_format ("v2.sqlite"), profiles[1]);
  g_autoptr (KeepDraft) draft = keep_draft_new (opened.store);
  g_autofree char *expected = NULL;
  g_auto (Opened) later = { 0 };

  put_tile (opened.room, "roof", 1, 1, 2);
  set (opened.room, "/mobs/0/id", "'owl'");
  expected = dup_room_text (opened.room);
  assert_ok (keep_draft_write (draft, opened.room->snapshot, NULL, &error));
  assert_ok (later.room = keep_draft_load (draft, builtin_profile (), &later.store, NULL, &error));
  assert_ok (save (&later, &error));
  assert_taken (dup_room_text (later.room), expected);
  keep_draft_discard (draft);
}

static void
run_sql (const char *path, const char *sql)
{
  g_autoptr (KeepConnection) connection = keep_connection_open (path, SQLITE_OPEN_READWRITE, NULL);

  assert_ok (keep_connection_run (connection, "PRAGMA secure_delete = ON", &error));
  assert_ok (keep_connection_run (connection, sql, &error));
}

static void
test_salvage_needs_no_header_and_no_profile (void)
{
  const char *path = copy_format ("v2.sqlite");
  g_autoptr (KeepRepair) repair = NULL;

  run_sql (path, "DELETE FROM header; DELETE FROM spare_header; DELETE FROM summaries");
  assert_ok (
      repair = keep_repair_new (path, builtin_profile (), &(KeepRepairChoices){ 0 }, NULL, &error));
  g_assert_cmpuint (repair->room->snapshot->n_edits, ==, 6);
  g_assert_cmpint (get_tile (repair->room, "decor", 0, 0), ==, 40);
  assert_taken (dup_value (repair->room, "/mobs/1/id"), "'rat'");
  assert_taken (dup_value (repair->room, "/guilds/0/id"), "'smiths'");
}

/* What was removed since the backup stays away, also at the same place of another layer. */
static void
test_only_what_was_lost_is_filled (void)
{
  g_auto (Opened) opened = open_under (copy_format ("v2.sqlite"), profiles[0]);
  g_autoptr (KeepProfile) profile = load_profile (profiles[1]);
  g_autoptr (KeepRepair) repair = NULL;

  put_tile (opened.room, "decor", 0, 0, KEEP_TILE_NONE);
  set (opened.room, "/mobs/1", NULL);
  assert_ok (save (&opened, &error));
  run_sql (
      opened.path,
      "DELETE FROM chunks WHERE layer = 'walls' AND x = 0; DELETE FROM records WHERE id = 'bat'");
  assert_ok (repair = keep_repair_new (
                 opened.path, profile,
                 &(KeepRepairChoices){ .fill = (char *[]){ (char *) "all", NULL } }, NULL, &error));
  g_assert_cmpint (get_tile (repair->room, "walls", 0, 0), ==, 4);
  g_assert_cmpint (get_tile (repair->room, "decor", 0, 0), ==, KEEP_TILE_NONE);
  assert_taken (dup_value (repair->room, "/mobs/0/id"), "'bat'");
  g_assert_cmpuint (
      keep_snapshot_count_records (repair->room->snapshot, find_kind (repair->room, "mobs")), ==,
      1);
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  add_data_test ("/database-layers/layout-2-opens-whole", "v2.sqlite", test_a_format_opens_whole);
  add_data_test ("/database-layers/layout-1-with-layers-opens-whole", "v1-layers.sqlite",
                 test_a_format_opens_whole);
  add_data_test ("/database-layers/a-save-migrates", "v1.sqlite", test_a_save_migrates);
  add_data_test ("/database-layers/a-save-migrates-layers", "v1-layers.sqlite",
                 test_a_save_migrates);
  add_test ("/database-layers/a-later-profile-names-a-list", test_a_later_profile_names_a_list);
  add_test ("/database-layers/any-profile-may-edit-it", test_any_profile_may_edit_it);
  add_test ("/database-layers/a-draft-finds-its-kinds-under-another-profile",
            test_a_draft_finds_its_kinds_under_another_profile);
  add_test ("/database-layers/salvage-needs-no-header-and-no-profile",
            test_salvage_needs_no_header_and_no_profile);
  add_test ("/database-layers/only-what-was-lost-is-filled", test_only_what_was_lost_is_filled);
  return g_test_run ();
}
