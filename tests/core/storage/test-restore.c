/* Zips, putting a backup back, and setting a damaged file aside. */

#include <glib/gstdio.h>

#include "storage/keep-catalog-private.h"
#include "support.h"

#define CAMP "{'v':1,'id':'camp','seed':1,'terrain':[[0,0,1]]}"
#define DAMAGED "{'v':1,'id':'mine','seed':1,'terrain':[[0,"
#define SWAP                                                                                       \
  "{'migrations':[{'for':'terrain','to':2,'steps':[{'op':'remap','values':{'1':2,'2':1}}]}]}"

static const char *
make_folder (const char *name)
{
  g_assert_cmpint (g_mkdir_with_parents (scratch_path (name), 0777), ==, 0);
  return scratch_path (name);
}

static void
test_a_zip_brings_back_a_folder (void)
{
  const char *folder = make_folder ("game/rooms");
  const char *elsewhere = make_folder ("elsewhere");
  const char *text = json ("{'backups':{'folder':'zips'}}");
  g_autoptr (KeepProfile) profile =
      keep_profile_load (write_scratch ("game/tilekeep.profile", text));
  g_autoptr (KeepBackup) backup = NULL;
  g_autoptr (GPtrArray) zips = NULL;
  g_auto (GStrv) complaints = NULL;
  g_auto (GStrv) ignored = NULL;
  g_auto (GStrv) written = NULL;
  g_auto (GStrv) names = NULL;
  g_autofree char *zip = NULL;
  GStatBuf info;

  g_chmod (write_scratch ("game/rooms/camp.json", json (CAMP)), 0640);
  write_scratch ("game/rooms/mine.json", json (DAMAGED));
  write_scratch ("game/rooms/package.json", json ("{'name':'game'}"));
  assert_ok (zip = keep_zip_create (folder, profile, NULL, 0, &complaints, NULL, &error));
  g_assert_true (g_str_has_prefix (zip, scratch_path ("game/zips/")));
  g_assert_cmpuint (g_strv_length (complaints), ==, 1);
  assert_contains (complaints[0], "mine.json");
  zips = keep_list_zips (folder, profile, NULL);
  g_assert_cmpint (((KeepBackup *) zips->pdata[0])->kind, ==, KEEP_BACKUP_PARTIAL);
  assert_ok (names = keep_zip_list_rooms (zip, &ignored, &error));
  g_assert_cmpstrv (names, ((const char *[]){ "camp.json", NULL }));

  assert_ok (written = keep_zip_restore_profile (zip, elsewhere, &error));
  g_assert_cmpuint (g_strv_length (written), ==, 1);
  assert_taken (dup_file (scratch_path ("elsewhere/tilekeep.profile")), text);
  backup = keep_backup_new (zip, scratch_path ("elsewhere/camp.json"));
  assert_ok (
      keep_restore (scratch_path ("elsewhere/camp.json"), backup, NULL, FALSE, NULL, &error));
  assert_taken (dup_file (scratch_path ("elsewhere/camp.json")), CAMP);
  g_stat (scratch_path ("elsewhere/camp.json"), &info);
  g_assert_cmpint (info.st_mode & 007, ==, 0);
}

static void
test_an_empty_folder_displaces_no_zip (void)
{
  const char *folder = make_folder ("rooms");
  const char *room = write_scratch ("rooms/camp.json", json (CAMP));
  g_autofree char *full = NULL;

  for (int i = 0; i < 3; i++)
    {
      g_auto (GStrv) complaints = NULL;
      g_autofree char *zip = NULL;

      assert_ok (
          zip = keep_zip_create (folder, builtin_profile (), NULL, 1, &complaints, NULL, &error));
      g_assert_cmpuint (g_strv_length (complaints), ==, i > 0);
      if (i == 0)
        full = g_steal_pointer (&zip);
      g_unlink (room);
    }
  g_assert_true (g_file_test (full, G_FILE_TEST_EXISTS));
}

static void
test_a_restore_keeps_the_files_format (void)
{
  g_autoptr (KeepRoom) newer = load_room ("{'v':1,'id':'camp','seed':1,'terrain':[[0,0,2]]}");
  const char *path = write_room ("camp.sqlite", newer);
  g_autoptr (KeepBackup) backup = keep_backup_new (write_scratch ("old.json", json (CAMP)), path);
  g_autoptr (KeepStore) store = keep_store_new (path);
  g_autoptr (GPtrArray) backups = NULL;
  g_autoptr (KeepRoom) replaced = NULL;

  assert_ok (keep_restore (path, backup, NULL, TRUE, NULL, &error));
  assert_taken (dup_stored (path, "/terrain"), "[[0,0,2]]");
  assert_ok (keep_restore (path, backup, NULL, FALSE, NULL, &error));
  assert_taken (dup_stored (path, "/terrain"), "[[0,0,1]]");
  g_assert_true (keep_store_has_capability (store, KEEP_CAPABILITY_LAZY));
  backups = keep_list_backups (path, NULL);
  assert_ok (replaced = keep_backup_load (backups->pdata[0], NULL, NULL, &error));
  g_assert_cmpint (get_edit (replaced, 0, 0), ==, 2);
}

static void
test_only_a_copy_of_the_room_is_restored (void)
{
  const char *path = write_scratch ("camp.json", json (CAMP));
  g_autoptr (KeepBackup) other = keep_backup_new (
      write_scratch ("mine.json", json ("{'v':1,'id':'mine','seed':1,'terrain':[]}")), path);
  g_autoptr (KeepBackup) plain = keep_backup_new (write_scratch ("list.json", "[1]"), path);
  g_auto (Opened) camp = open_path (path);

  assert_fails (keep_restore (path, other, NULL, FALSE, NULL, &error), KEEP_ERROR_OTHER_ROOM,
                "mine");
  assert_fails (
      keep_backup_load_for (other, path, keep_room_get_snapshot (camp.room), NULL, &error),
      KEEP_ERROR_OTHER_ROOM, "mine");
  assert_fails (keep_restore (path, plain, NULL, FALSE, NULL, &error), KEEP_ERROR_NOT_A_ROOM,
                "not a room");
  assert_taken (dup_file (path), CAMP);
}

static void
test_only_a_damaged_file_is_set_aside (void)
{
  const char *sound = write_scratch ("camp.json", json (CAMP));
  const char *damaged = write_scratch ("mine.json", json (DAMAGED));
  g_autofree char *kept = NULL;

  assert_fails (keep_set_aside (sound, NULL, &error), KEEP_ERROR_INVALID, "sound");
  assert_ok (kept = keep_set_aside (damaged, NULL, &error));
  assert_contains (kept, ".damaged");
  assert_taken (dup_file (kept), DAMAGED);
  assert_fails (keep_set_aside (damaged, NULL, &error), KEEP_ERROR_INVALID, "no such file");
}

static void
test_a_catalog_sets_a_taken_room_aside (void)
{
  g_autoptr (KeepCatalog) catalog = keep_catalog_new (make_folder ("rooms"));
  const char *path = write_scratch ("rooms/camp.json", json (CAMP));
  g_autoptr (KeepLease) lease = keep_catalog_take (catalog, path, NULL, NULL);
  g_autofree char *kept = NULL;

  g_assert_nonnull (lease);
  assert_ok (kept = keep_catalog_set_aside (catalog, path, &error));
  assert_taken (dup_file (kept), CAMP);
  assert_ok (keep_catalog_require_free (catalog, "camp", &error));
}

static gint64
get_terrain_version (const char *path)
{
  g_auto (Opened) opened = open_path (path);

  return keep_snapshot_get_terrain_version (keep_room_get_snapshot (opened.room));
}

/* A version of 0 is one that is lost. */
static void
test_only_the_file_from_before_a_migration_is_old (void)
{
  G_GNUC_UNUSED g_autoptr (KeepProfile) profile = load_profile (SWAP);
  const char *path = write_scratch ("camp.json", json (CAMP));
  g_auto (Opened) camp = open_path (path);
  g_autoptr (KeepTransaction) transaction = keep_transaction_new (camp.room, "", NULL);
  g_autoptr (GPtrArray) backups = NULL;
  g_auto (GStrv) steps = NULL;

  assert_ok (steps = keep_transaction_migrate_from (transaction, 1, NULL, &error));
  keep_change_set_free (keep_transaction_commit (transaction));
  assert_ok (save (&camp, &error));
  g_assert_cmpint (get_terrain_version (path), ==, 2);
  backups = keep_list_backups (path, NULL);
  g_assert_cmpint (((KeepBackup *) backups->pdata[0])->kind, ==, KEEP_BACKUP_MIGRATION);

  write_scratch ("camp.json", json ("{'v':1,'id':'camp','seed':1,'terrain':[[0,0,2]]}"));
  g_assert_cmpint (get_terrain_version (path), ==, 0);
  assert_ok (keep_restore (path, backups->pdata[0], NULL, FALSE, NULL, &error));
  g_assert_cmpint (get_terrain_version (path), ==, 1);
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  add_test ("/restore/a-zip-brings-back-a-folder", test_a_zip_brings_back_a_folder);
  add_test ("/restore/an-empty-folder-displaces-no-zip", test_an_empty_folder_displaces_no_zip);
  add_test ("/restore/the-files-format-stays", test_a_restore_keeps_the_files_format);
  add_test ("/restore/only-a-copy-of-the-room", test_only_a_copy_of_the_room_is_restored);
  add_test ("/restore/only-damage-is-set-aside", test_only_a_damaged_file_is_set_aside);
  add_test ("/restore/a-catalog-sets-aside", test_a_catalog_sets_a_taken_room_aside);
  add_test ("/restore/before-a-migration", test_only_the_file_from_before_a_migration_is_old);
  return g_test_run ();
}
