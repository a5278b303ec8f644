/* Files that are not plain rooms of ours: a game's layout, one room of many, any JSON, and gzip. */

#include "config.h"

#include <glib/gstdio.h>

#include "base/keep-gzip-private.h"
#include "support.h"

#define CELL ((KeepRect){ 1, 0, 1, 1 })
#define GRID "[[1, 1],\n [1, 1]]"
#define LEVELS "{'levels': [{'name':'a', 'tiles':[[1,1]]}, {'name':'b', 'tiles':[[2,2]]}]}"

static void
write_layouts (void)
{
  write_scratch ("tilekeep.profile", json ("{'layout':[{'layers':[{'at':'/{y}/{x}'}]},"
                                           "{'rooms':{'at':'/levels/*','id':'/name'},"
                                           "'layers':[{'at':'{room}/tiles/{y}/{x}'}]}]}"));
}

static Opened
open_any (const char *name)
{
  Opened self = { scratch_path (name), keep_store_new (scratch_path (name)) };

  keep_store_set_takes_any (self.store, TRUE);
  assert_ok (self.room = keep_store_load (self.store, NULL, NULL, &error));
  return self;
}

static void
assert_holds (const char *name, const char *expected)
{
  g_autoptr (GBytes) text = NULL;

  assert_ok (text = keep_read_json_file (scratch_path (name), NULL, &error));
  g_assert_cmpstr (g_bytes_get_data (text, NULL), ==, json (expected));
}

static GBytes *
pack (const char *text)
{
  g_autoptr (GBytes) plain = g_bytes_new (text, strlen (text));

  return keep_gzip (plain, NULL, NULL);
}

static void
write_bytes (const char *name, GBytes *bytes)
{
  assert_ok (g_file_set_contents (scratch_path (name), g_bytes_get_data (bytes, NULL),
                                  (gssize) g_bytes_get_size (bytes), &error));
}

static KeepBackup *
dup_latest (const char *name, KeepProfile *profile)
{
  g_autoptr (GPtrArray) backups = keep_list_backups (scratch_path (name), profile);

  g_assert_cmpuint (backups->len, >, 0);
  return g_ptr_array_steal_index (backups, 0);
}

static void
test_a_save_is_backed_up_and_restored (void)
{
  g_auto (Opened) world = (write_layouts (), write_scratch ("w.json", GRID), open_any ("w.json"));
  KeepProfile *profile = keep_snapshot_get_profile (keep_room_get_snapshot (world.room));
  g_autoptr (KeepBackup) backup = NULL;

  paint (world.room, CELL, 7);
  assert_ok (save (&world, &error));
  assert_holds ("w.json", "[[1, 7],\n [1, 1]]");
  backup = dup_latest ("w.json", profile);
  g_assert_cmpint (backup->kind, ==, KEEP_BACKUP_RECENT);
  assert_ok (keep_restore (world.path, backup, profile, FALSE, NULL, &error));
  assert_holds ("w.json", GRID);
  assert_fails (keep_write_copy (keep_room_get_snapshot (world.room), scratch_path ("w.sqlite"),
                                 FALSE, NULL, &error),
                KEEP_ERROR_INVALID, "own format");
}

static void
test_backups_belong_to_the_file (void)
{
  g_auto (Opened) level =
      (write_layouts (), write_scratch ("w.json", json (LEVELS)), open_any ("w.json#b"));
  g_autoptr (KeepProfile) profile = keep_profile_load_for (level.path);
  g_autoptr (KeepBackup) backup = NULL;
  g_autoptr (KeepRoom) old = NULL;

  paint (level.room, CELL, 7);
  assert_ok (save (&level, &error));
  backup = dup_latest ("w.json#b", profile);
  assert_contains (backup->path, "/w.json.d/");
  assert_ok (old = keep_backup_load (backup, profile, NULL, &error));
  g_assert_cmpint (get_edit (old, 1, 0), ==, 2);
  assert_ok (keep_back_up (level.path, profile, NULL, &error));
  assert_fails (keep_restore (level.path, backup, profile, FALSE, NULL, &error), KEEP_ERROR_INVALID,
                "other rooms");
  assert_ok (keep_restore (scratch_path ("w.json"), backup, profile, FALSE, NULL, &error));
  assert_holds ("w.json", LEVELS);
}

static void
test_any_json_is_backed_up_but_replaces_no_room (void)
{
  const char *path = write_scratch ("list.json", json ("['a', 'b']"));
  const char *camp = write_scratch ("camp.json", json ("{'seed':1}"));
  g_autoptr (KeepBackup) backup = NULL;

  assert_ok (keep_back_up (path, builtin_profile (), NULL, &error));
  write_scratch ("list.json", "[");
  backup = dup_latest ("list.json", NULL);
  assert_ok (keep_restore (path, backup, builtin_profile (), FALSE, NULL, &error));
  assert_holds ("list.json", "['a', 'b']");
  assert_fails (keep_restore (camp, backup, builtin_profile (), FALSE, NULL, &error),
                KEEP_ERROR_NOT_A_ROOM, "not a room");
}

static void
test_a_zip_takes_saves_and_passes_over_the_rest (void)
{
  g_autoptr (KeepProfile) profile = (write_layouts (), keep_profile_load_for (scratch_path ("w")));
  g_autoptr (GBytes) packed = pack (json ("{'seed':1}"));
  g_autofree char *zip = NULL;
  g_auto (GStrv) complaints = NULL;
  g_auto (GStrv) ignored = NULL;
  g_auto (GStrv) names = NULL;

  write_scratch ("w.json", GRID);
  write_scratch ("package.json", json ("{'name':'game','version':'1.0.0'}"));
  write_bytes ("camp.json.gz", packed);
  assert_ok (zip =
                 keep_zip_create (scratch_path ("."), profile, NULL, 0, &complaints, NULL, &error));
  assert_contains (zip, ".recent.");
  names = keep_zip_list_rooms (zip, &ignored, NULL);
  g_assert_cmpstrv (names, ((const char *[]){ "camp.json.gz", "w.json", NULL }));
}

static void
test_a_draft_keeps_its_layout_and_its_room (gconstpointer name)
{
  g_auto (Opened) world = (write_layouts (), write_scratch ("grid.json", GRID),
                           write_scratch ("w.json", json (LEVELS)), open_any (name));
  g_autoptr (KeepDraft) draft = keep_draft_new (world.store);
  g_auto (Opened) later = { 0 };
  g_auto (Opened) again = { 0 };

  paint (world.room, CELL, 7);
  assert_ok (keep_draft_write (draft, keep_room_get_snapshot (world.room), NULL, &error));
  keep_draft_unref (draft);
  draft = keep_draft_claim_abandoned ();
  g_assert_cmpstr (keep_draft_get_room_path (draft), ==, world.path);
  assert_ok (later.room = keep_draft_load (draft, builtin_profile (), &later.store, NULL, &error));
  g_assert_cmpint (get_edit (later.room, 1, 0), ==, 7);
  assert_ok (save (&later, &error));
  keep_draft_discard (draft);
  again = open_any (name);
  g_assert_cmpint (get_edit (again.room, 1, 0), ==, 7);
}

static void
test_an_update_keeps_both_sides (void)
{
  g_auto (Opened) level =
      (write_layouts (), write_scratch ("w.json", json (LEVELS)), open_any ("w.json#b"));
  g_autoptr (KeepReload) update = NULL;

  paint (level.room, CELL, 7);
  write_scratch ("w.json", json ("{'levels': [{'name':'a', 'tiles':[[3,1]]}, {'name':'b', "
                                 "'tiles':[[4,2]]}], 'day': 2}"));
  update = keep_reload_new (level.room, level.store);
  assert_ok (keep_reload_run (update, NULL, &error));
  g_object_unref (level.store);
  level.store = keep_reload_apply (update, level.room);
  assert_ok (save (&level, &error));
  assert_holds ("w.json", "{'levels': [{'name':'a', 'tiles':[[3,1]]}, {'name':'b', "
                          "'tiles':[[4,7]]}], 'day': 2}");
}

static void
test_save_as (void)
{
  g_auto (Opened) world = (write_layouts (), write_scratch ("w.json", GRID), open_any ("w.json"));
  g_autoptr (KeepStore) copy = keep_store_new (scratch_path ("copy.json.gz"));
  g_autoptr (GBytes) bytes = NULL;

  assert_ok (keep_store_save (copy, world.room, KEEP_SAVE_NEW, NULL, &error));
  paint (world.room, CELL, 7);
  assert_ok (keep_store_save (copy, world.room, KEEP_SAVE_CHANGES, NULL, &error));
  assert_ok (keep_store_save (world.store, world.room, KEEP_SAVE_REPLACE, NULL, &error));
  bytes = dup_bytes (scratch_path ("copy.json.gz"));
  g_assert_true (keep_is_gzip (bytes));
  assert_holds ("copy.json.gz", "[[1, 7],\n [1, 1]]");
  assert_holds ("w.json", "[[1, 7],\n [1, 1]]");
  assert_taken (keep_path_dup_room_id ("a.b.JSON.gz"), "a.b");
  g_assert_false (keep_path_names_room ("hut.build.json.gz"));
}

static void
test_unpacking (void)
{
  g_autofree char *text = g_strnfill (300000, 'a');
  g_autoptr (GBytes) one = pack (text);
  g_autoptr (GByteArray) two = g_bytes_unref_to_array (pack ("b"));
  g_autoptr (GBytes) both = NULL;
  g_autoptr (GBytes) plain = NULL;

  assert_fails (keep_gunzip (one, 299999, NULL, NULL, &error), KEEP_ERROR_LIMIT, "unpacks to more");
  g_byte_array_append (two, g_bytes_get_data (one, NULL), g_bytes_get_size (one));
  both = g_bytes_new (two->data, two->len);
  assert_ok (plain = keep_gunzip (both, 300001, NULL, NULL, &error));
  g_assert_cmpuint (g_bytes_get_size (plain), ==, 300001);

  /* Whatever is cut off, what comes out is a beginning of the text, and at last all of it. */
  for (gsize length = 2; length < g_bytes_get_size (one); length += 1 + length % 7)
    {
      g_autoptr (GBytes) cut = g_bytes_new_from_bytes (one, 0, length);
      g_autoptr (GBytes) part = NULL;

      assert_fails (keep_gunzip (cut, 300000, &part, NULL, &error), KEEP_ERROR_DAMAGED,
                    "cut short");
      g_assert_true (g_str_has_prefix (text, g_bytes_get_data (part, NULL)));
      g_assert_true (length + 8 < g_bytes_get_size (one) || g_bytes_get_size (part) == 300000);
    }
}

static void
test_a_wrong_checksum_still_gives_the_text (void)
{
  g_autoptr (GByteArray) array = g_bytes_unref_to_array (pack (GRID));
  g_autoptr (GBytes) bytes = NULL;
  g_autoptr (GBytes) part = NULL;

  array->data[array->len - 6] ^= 1;
  bytes = g_bytes_new (array->data, array->len);
  assert_fails (keep_gunzip (bytes, 100, &part, NULL, &error), KEEP_ERROR_DAMAGED, "garbled");
  g_assert_cmpstr (g_bytes_get_data (part, NULL), ==, GRID);
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  add_test ("/games-files/a-save-is-backed-up-and-restored", test_a_save_is_backed_up_and_restored);
  add_test ("/games-files/backups-belong-to-the-file", test_backups_belong_to_the_file);
  add_test ("/games-files/any-json-is-backed-up-but-replaces-no-room",
            test_any_json_is_backed_up_but_replaces_no_room);
  add_test ("/games-files/a-zip-takes-saves-and-passes-over-the-rest",
            test_a_zip_takes_saves_and_passes_over_the_rest);
  add_data_test ("/games-files/a-draft-of-a-list", "grid.json",
                 test_a_draft_keeps_its_layout_and_its_room);
  add_data_test ("/games-files/a-draft-of-one-room", "w.json#b",
                 test_a_draft_keeps_its_layout_and_its_room);
  add_test ("/games-files/an-update-keeps-both-sides", test_an_update_keeps_both_sides);
  add_test ("/games-files/save-as", test_save_as);
  add_test ("/games-files/unpacking", test_unpacking);
  add_test ("/games-files/a-wrong-checksum-still-gives-the-text",
            test_a_wrong_checksum_still_gives_the_text);
  return g_test_run ();
}
