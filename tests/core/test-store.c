#include "config.h"

#include <glib/gstdio.h>

#include "store/keep-folder-private.h"
#include "support.h"

#define CELL ((KeepRect){ 0, 0, 1, 1 })

typedef struct
{
  const char *path;
  KeepStore *store;
  KeepRoom *room;
} Opened;

static void
close_opened (Opened *self)
{
  g_object_unref (self->store);
  g_object_unref (self->room);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Opened, close_opened)

static Opened
open_path (const char *path)
{
  Opened self = { path, keep_store_new (path) };

  assert_ok (self.room = keep_store_load (self.store, NULL, NULL, &error));
  return self;
}

static Opened
open_text (const char *text)
{
  return open_path (write_scratch ("camp.json", json (text)));
}

static gboolean
save (Opened *self, GError **error)
{
  return keep_store_save (self->store, self->room, KEEP_SAVE_CHANGES, NULL, error);
}

static void
test_an_unchanged_room_writes_nothing (void)
{
  g_auto (Opened) camp = open_text ("{ 'seed' : 1 }");

  assert_ok (save (&camp, &error));
  assert_taken (dup_file (camp.path), "{ 'seed' : 1 }");
  g_assert_false (g_file_test (scratch_path (".tilekeep"), G_FILE_TEST_EXISTS));
}

static void
test_stamps (void)
{
  g_auto (Opened) camp = open_text ("{'seed':1,'saved':{'rev':41,'build':'x'}}");

  for (int tile = 1; tile <= 2; tile++)
    {
      paint (camp.room, CELL, tile);
      assert_ok (save (&camp, &error));
    }
  g_assert_false (keep_room_is_modified (camp.room));
  assert_taken (dup_file (camp.path),
                "{\n  'v': 1,\n  'seed': 1,\n  'saved': {'rev':43,'build':'x'},\n  'terrain': [\n  "
                "  [0,0,2]\n  ]\n}\n");
}

static void
test_another_writer_is_never_overwritten (void)
{
  g_auto (Opened) camp = open_text ("{'seed':1}");

  paint (camp.room, CELL, 1);
  write_scratch ("camp.json", json ("{'seed':2}"));
  assert_fails (save (&camp, &error), KEEP_ERROR_CHANGED, "changed the file");
  assert_taken (dup_file (camp.path), "{'seed':2}");
  g_assert_true (keep_room_is_modified (camp.room));
}

static void
test_one_writer_at_a_time (void)
{
  g_auto (Opened) camp = open_text ("{'seed':1}");
  g_autoptr (KeepFolder) folder = keep_folder_open (scratch_path ("."), NULL);
  KeepFd lock = keep_folder_lock (folder, "camp.json", NULL);

  paint (camp.room, CELL, 1);
  assert_fails (save (&camp, &error), KEEP_ERROR_BUSY, "Another program");
  keep_fd_clear (&lock);
  assert_ok (save (&camp, &error));
}

static void
test_mode_and_links_stay (void)
{
  const char *target = write_scratch ("real/camp.json", json ("{'seed':1}"));
  const char *link = scratch_path ("link.json");
  g_auto (Opened) camp = open_path (symlink (target, link) == 0 ? link : "the link failed");
  g_autofree char *text = NULL;
  GStatBuf info;

  g_assert_no_errno (g_chmod (target, 0640));
  paint (camp.room, CELL, 9);
  assert_ok (save (&camp, &error));
  g_assert_true (g_file_test (link, G_FILE_TEST_IS_SYMLINK));
  g_assert_no_errno (g_stat (target, &info));
  g_assert_cmpuint (info.st_mode & 0777, ==, 0640);
  text = dup_file (target);
  assert_contains (text, "[0,0,9]");
}

static void
test_a_cancelled_save_changes_nothing (void)
{
  g_auto (Opened) camp = open_text ("{'seed':1}");
  g_autoptr (KeepProgress) progress = keep_progress_new ();
  g_autoptr (GError) error = NULL;

  paint (camp.room, CELL, 1);
  keep_progress_cancel (progress);
  g_assert_false (keep_store_save (camp.store, camp.room, KEEP_SAVE_CHANGES, progress, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  assert_taken (dup_file (camp.path), "{'seed':1}");
}

static void
on_saved (GObject *store, GAsyncResult *result, gpointer is_done)
{
  assert_ok (keep_store_save_finish (KEEP_STORE (store), result, &error));
  *(gboolean *) is_done = TRUE;
}

static void
test_an_edit_during_a_save_stays_unsaved (void)
{
  g_auto (Opened) camp = open_text ("{'seed':1}");
  g_autofree char *text = NULL;
  gboolean is_done = FALSE;

  paint (camp.room, CELL, 1);
  keep_store_save_async (camp.store, camp.room, KEEP_SAVE_CHANGES, NULL, on_saved, &is_done);
  paint (camp.room, CELL, 2);
  while (!is_done)
    g_main_context_iteration (NULL, TRUE);
  g_assert_true (keep_room_is_modified (camp.room));
  text = dup_file (camp.path);
  assert_contains (text, "[0,0,1]");
}

static void
test_copies (void)
{
  g_auto (Opened) camp = open_text ("{'id':'camp','seed':1}");
  g_autoptr (KeepStore) copy = keep_store_new (scratch_path ("copy.json"));
  g_autoptr (KeepStore) damaged = keep_store_new (write_scratch ("damaged.json", "{"));

  assert_ok (keep_store_save (copy, camp.room, KEEP_SAVE_NEW, NULL, &error));
  assert_taken (dup_value (camp.room, "/id"), "'copy'");
  assert_fails (keep_store_save (damaged, camp.room, KEEP_SAVE_REPLACE, NULL, &error),
                KEEP_ERROR_SYNTAX, "Only a sound room");
}

static void
test_no_stamp_beside_another_games_rooms (void)
{
  static const char *const names[] = { "first.json", "second.json" };

  for (int i = 0; i < 2; i++)
    {
      g_autoptr (KeepRoom) room =
          keep_room_new (&(KeepRoomSettings){ 0 }, builtin_profile (), NULL);
      g_autoptr (KeepStore) store = keep_store_new (scratch_path (names[i]));

      assert_ok (keep_store_save (store, room, KEEP_SAVE_NEW, NULL, &error));
      assert_taken (dup_value (room, "/genStamp"), i == 0 ? "'tilekeep/1'" : NULL);
      write_scratch ("theirs.json", json ("{'seed':1}"));
    }
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  add_test ("/store/an-unchanged-room-writes-nothing", test_an_unchanged_room_writes_nothing);
  add_test ("/store/stamps", test_stamps);
  add_test ("/store/another-writer-is-never-overwritten", test_another_writer_is_never_overwritten);
  add_test ("/store/one-writer-at-a-time", test_one_writer_at_a_time);
  add_test ("/store/mode-and-links-stay", test_mode_and_links_stay);
  add_test ("/store/a-cancelled-save-changes-nothing", test_a_cancelled_save_changes_nothing);
  add_test ("/store/an-edit-during-a-save-stays-unsaved", test_an_edit_during_a_save_stays_unsaved);
  add_test ("/store/copies", test_copies);
  add_test ("/store/no-stamp-beside-another-games-rooms", test_no_stamp_beside_another_games_rooms);
  return g_test_run ();
}
