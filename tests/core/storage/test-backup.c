#include "config.h"

#include <glib/gstdio.h>
#include <utime.h>

#include "storage/backup/keep-backup-rotation-private.h"
#include "support.h"

static void
save_seed (const char *path, int seed)
{
  g_autoptr (KeepStore) store = keep_store_new (path);
  g_autoptr (KeepRoom) room = keep_store_load (store, NULL, NULL, NULL);
  g_autofree char *number = g_strdup_printf ("%d", seed);

  set (room, "/seed", number);
  assert_ok (keep_store_save (store, room, KEEP_SAVE_CHANGES, NULL, &error));
}

/* Each backup's seed and the first letter of its shelf, the latest first. */
static char *
describe_backups (const char *path)
{
  g_autoptr (GPtrArray) backups = keep_list_own_backups (path);
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < backups->len; i++)
    {
      g_autoptr (KeepRoom) room =
          keep_backup_load (backups->pdata[i], builtin_profile (), NULL, NULL);
      g_autofree char *seed = room != NULL ? dup_value (room, "/seed") : g_strdup ("?");

      g_string_append_printf (
          text, "%s%s%c", i > 0 ? " " : "", seed,
          keep_backup_kind_get_name (((KeepBackup *) backups->pdata[i])->kind)[0]);
    }
  return g_string_free (text, FALSE);
}

/* Files written "in the future" never seem to have stood, however slow the machine. */
static void
date_file (const char *path, gint64 seconds_ago)
{
  time_t then = g_get_real_time () / G_USEC_PER_SEC - seconds_ago;

  g_assert_no_errno (g_utime (path, &(struct utimbuf){ then, then }));
}

static void
save_in_a_burst (const char *path, int from, int to)
{
  for (int seed = from; seed <= to; seed++)
    {
      save_seed (path, seed);
      date_file (path, -3600);
    }
}

static void
test_a_script_does_not_push_out_what_came_before (void)
{
  const char *path = write_scratch ("camp.json", json ("{'seed':0}"));

  save_in_a_burst (path, 1, 10);
  assert_taken (describe_backups (path), "9r 8r 7r 6r 5r 0a");
  /* The archive has its backup for these 12 hours, and the script starts a minute later. */
  date_file (path, 60);
  save_in_a_burst (path, 11, 60);
  assert_taken (describe_backups (path), "59r 58r 57r 56r 55r 10r 0a");
}

static void
test_the_archive_has_one_for_twelve_hours_and_a_limit (void)
{
  const char *path = write_scratch ("camp.json", json ("{'seed':99}"));

  write_scratch ("tilekeep.profile", json ("{'backups':{'keep':2,'archive':3}}"));
  for (int hour = 0; hour < 60; hour += 5)
    {
      g_autofree char *name =
          g_strdup_printf (".tilekeep/backups/camp.json.d/200101%02dT%02d0000-000000Z.recent.bak",
                           1 + hour / 24, hour % 24);
      g_autofree char *text = g_strdup_printf ("{\"seed\":%d}", hour);

      write_scratch (name, text);
    }
  write_scratch (".tilekeep/backups/camp.json.d/notes.bak", "not ours");
  save_seed (path, 100);
  assert_taken (describe_backups (path), "99r 55r 45a 30a 15a");
  g_assert_true (
      g_file_test (scratch_path (".tilekeep/backups/camp.json.d/notes.bak"), G_FILE_TEST_EXISTS));
}

static void
write_backup (const char *times, const char *shelf, int seed)
{
  g_autofree char *name = g_strdup_printf (".tilekeep/backups/camp.json.d/%s.%s.bak", times, shelf);
  g_autofree char *text = g_strdup_printf ("{\"seed\":%d}", seed);

  write_scratch (name, text);
}

static void
test_a_clock_that_was_ahead_floods_nothing (void)
{
  const char *path = write_scratch ("camp.json", json ("{'seed':1}"));
  g_autoptr (KeepAutoBackup) watcher = keep_auto_backup_new (-1);
  gboolean has_kept;

  write_backup ("29000101T000000-000000Z", "recent", 0);
  for (int seed = 10; seed <= 10000; seed *= 10)
    {
      g_autofree char *text = g_strdup_printf ("{\"seed\":%d}", seed);

      assert_ok (keep_auto_backup_poll (watcher, write_scratch ("camp.json", text), NULL, &has_kept,
                                        &error));
    }
  assert_taken (describe_backups (path), "10r 0r");
}

static void
test_a_clock_that_was_ahead_stops_no_rotation (void)
{
  const char *path = write_scratch ("camp.json", json ("{'seed':4}"));

  write_scratch ("tilekeep.profile", json ("{'backups':{'keep':1,'archive':2}}"));
  write_backup ("29000101T000000-000000Z", "archive", 0);
  write_backup ("29000101T000000-000001Z.at-20010101T000000-000000Z", "recent", 1);
  write_backup ("29000101T000000-000002Z.at-20010101T010000-000000Z", "recent", 2);
  write_backup ("29000101T000000-000003Z.at-20010101T130000-000000Z", "recent", 3);
  date_file (path, 3600);
  save_seed (path, 5);
  assert_taken (describe_backups (path), "4r 3a 1a");
}

static void
test_a_backup_is_as_private_as_its_room (void)
{
  const char *path = write_scratch ("camp.json", json ("{'seed':0}"));
  g_autoptr (GPtrArray) backups = NULL;
  GStatBuf info;

  save_seed (path, 1);
  g_assert_no_errno (g_chmod (path, 0600));
  save_seed (path, 2);
  backups = keep_list_backups (path, NULL);
  g_assert_cmpuint (backups->len, ==, 2);
  for (guint i = 0; i < backups->len; i++)
    {
      g_assert_no_errno (g_stat (((KeepBackup *) backups->pdata[i])->path, &info));
      g_assert_cmpuint (info.st_mode & 0777, ==, 0600);
    }
}

static void
test_only_our_leftovers_are_cleared (void)
{
  const char *path = write_scratch ("camp.json", json ("{'seed':0}"));
  const char *ours = write_scratch (".tilekeep/camp.json.0123abcd.tmp", "");
  const char *others[] = { write_scratch (".tilekeep/farm.json.0123abcd.tmp", ""),
                           write_scratch ("camp.json.tmp", "") };

  save_seed (path, 1);
  g_assert_false (g_file_test (ours, G_FILE_TEST_EXISTS));
  for (gsize i = 0; i < G_N_ELEMENTS (others); i++)
    g_assert_true (g_file_test (others[i], G_FILE_TEST_EXISTS));
}

static void
test_watching (void)
{
  const char *path = write_scratch ("camp.json", json ("{'seed':0}"));
  g_autoptr (KeepAutoBackup) eager = keep_auto_backup_new (0);
  g_autoptr (KeepAutoBackup) patient = keep_auto_backup_new (-1);
  gboolean has_kept;

  for (int i = 0; i < 2; i++)
    assert_ok (keep_auto_backup_poll (eager, path, NULL, &has_kept, &error));
  write_scratch ("camp.json", json ("{'seed':1"));
  assert_fails (keep_auto_backup_poll (eager, path, NULL, &has_kept, &error), KEEP_ERROR_SYNTAX,
                "cut short");
  write_scratch ("camp.json", json ("{'seed':12}"));
  assert_ok (keep_auto_backup_poll (patient, path, NULL, &has_kept, &error));
  assert_taken (describe_backups (path), "0r");
  assert_ok (keep_auto_backup_poll (eager, path, NULL, &has_kept, &error));
  assert_taken (describe_backups (path), "12r 0r");
}

static void
test_drafts (void)
{
  const char *path = write_scratch ("camp.json", json ("{'seed':0}"));
  g_autoptr (KeepStore) store = keep_store_new (path);
  g_autoptr (KeepRoom) room = keep_store_load (store, NULL, NULL, NULL);
  g_autoptr (KeepDraft) draft = keep_draft_new (store);
  g_autoptr (KeepStore) later_store = NULL;
  g_autoptr (KeepRoom) recovered = NULL;

  set (room, "/seed", "5");
  assert_ok (keep_draft_write (draft, keep_room_get_snapshot (room), NULL, &error));
  g_assert_null (keep_draft_claim_abandoned ());
  keep_draft_unref (draft);

  draft = keep_draft_claim_abandoned ();
  g_assert_cmpstr (keep_draft_get_room_path (draft), ==, path);
  assert_ok (recovered = keep_draft_load (draft, builtin_profile (), &later_store, NULL, &error));
  assert_taken (dup_value (recovered, "/seed"), "5");
  write_scratch ("camp.json", json ("{'seed':1}"));
  assert_fails (keep_store_save (later_store, recovered, KEEP_SAVE_CHANGES, NULL, &error),
                KEEP_ERROR_CHANGED, "changed the file");
  write_scratch ("camp.json", json ("{'seed':0}"));
  assert_ok (keep_store_save (later_store, recovered, KEEP_SAVE_CHANGES, NULL, &error));

  keep_draft_discard (draft);
  g_clear_pointer (&draft, keep_draft_unref);
  g_assert_null (keep_draft_claim_abandoned ());
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  add_test ("/backup/a-script-does-not-push-out-what-came-before",
            test_a_script_does_not_push_out_what_came_before);
  add_test ("/backup/the-archive-has-one-for-twelve-hours-and-a-limit",
            test_the_archive_has_one_for_twelve_hours_and_a_limit);
  add_test ("/backup/a-backup-is-as-private-as-its-room", test_a_backup_is_as_private_as_its_room);
  add_test ("/backup/only-our-leftovers-are-cleared", test_only_our_leftovers_are_cleared);
  add_test ("/backup/a-clock-that-was-ahead-floods-nothing",
            test_a_clock_that_was_ahead_floods_nothing);
  add_test ("/backup/a-clock-that-was-ahead-stops-no-rotation",
            test_a_clock_that_was_ahead_stops_no_rotation);
  add_test ("/backup/watching", test_watching);
  add_test ("/backup/drafts", test_drafts);
  return g_test_run ();
}
