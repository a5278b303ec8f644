/* What can go wrong in the last steps of a save. This program has its own renameat2() and fsync(),
 * which the library calls in place of the system's. */

#include "config.h"

#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "support.h"

#define OLD "{'v':1,'id':'camp','seed':1,'terrain':[[0,0,1]]}"
#define GAMES "{'v':1,'id':'camp','seed':1,'terrain':[[0,0,3]]}"
#define GAMES_NEXT "{'v':1,'id':'camp','seed':1,'terrain':[[0,0,4]]}"

static const char *const *games_saves; /* one is written just before each exchange, up to a NULL */
static int rename_error;
static gboolean fails_sync_after_rename;
static gboolean has_renamed;

int
renameat2 (int oldfd, const char *old, int newfd, const char *new, unsigned int flags)
{
  errno = rename_error;
  if (rename_error != 0)
    return -1;
  if (games_saves != NULL && *games_saves != NULL)
    write_scratch ("camp.json", json (*games_saves++));
  has_renamed = TRUE;
  return (int) syscall (SYS_renameat2, oldfd, old, newfd, new, flags);
}

int
fsync (int fd)
{
  struct stat info;

  if (!fails_sync_after_rename || !has_renamed || fstat (fd, &info) != 0 || !S_ISDIR (info.st_mode))
    return (int) syscall (SYS_fsync, fd);
  errno = EIO;
  return -1;
}

static Opened
open_edited (void)
{
  Opened camp;

  games_saves = NULL;
  rename_error = 0;
  fails_sync_after_rename = FALSE;
  has_renamed = FALSE;
  camp = open_path (write_scratch ("camp.json", json (OLD)));
  paint (camp.room, (KeepRect){ 0, 0, 1, 1 }, 2);
  return camp;
}

static void
test_the_games_latest_save_stays (gconstpointer data)
{
  const char *const *saves = data;
  g_auto (Opened) camp = open_edited ();

  games_saves = saves;
  assert_fails (save (&camp, &error), KEEP_ERROR_CHANGED, "Another program");
  assert_taken (dup_file (camp.path), saves[g_strv_length ((GStrv) saves) - 1]);
  g_assert_true (keep_room_is_modified (camp.room));
}

static void
test_a_rename_that_is_not_durable_is_undone (void)
{
  g_auto (Opened) camp = open_edited ();
  g_autoptr (KeepStore) other = keep_store_new (scratch_path ("new.json"));

  fails_sync_after_rename = TRUE;
  g_assert_false (save (&camp, NULL));
  assert_taken (dup_file (camp.path), OLD);
  has_renamed = FALSE;
  g_assert_false (keep_store_save (other, camp.room, KEEP_SAVE_NEW, NULL, NULL));
  g_assert_false (g_file_test (scratch_path ("new.json"), G_FILE_TEST_EXISTS));
  fails_sync_after_rename = FALSE;
  assert_ok (save (&camp, &error));
  assert_taken (dup_stored (camp.path, "/terrain"), "[[0,0,2]]");
}

/* As on a network file system. */
static void
test_saving_needs_no_flags_for_renaming (void)
{
  g_auto (Opened) camp = open_edited ();

  rename_error = EINVAL;
  assert_ok (save (&camp, &error));
  assert_taken (dup_stored (camp.path, "/terrain"), "[[0,0,2]]");
  assert_taken (dup_stored (write_room ("new.json", camp.room), "/terrain"), "[[0,0,2]]");
}

int
main (int argc, char **argv)
{
  static const char *const once[] = { GAMES, NULL };
  static const char *const twice[] = { GAMES, GAMES_NEXT, NULL };

  init_tests (&argc, &argv);
  add_data_test ("/last-moment/a-game-saves/once", once, test_the_games_latest_save_stays);
  add_data_test ("/last-moment/a-game-saves/twice", twice, test_the_games_latest_save_stays);
  add_test ("/last-moment/no-durable-rename", test_a_rename_that_is_not_durable_is_undone);
  add_test ("/last-moment/no-flags-for-renaming", test_saving_needs_no_flags_for_renaming);
  return g_test_run ();
}
