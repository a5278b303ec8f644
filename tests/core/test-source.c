/* A room whose source is slow and fails, as a database's may. */

#include "config.h"

#include "model/keep-room-private.h"
#include "model/keep-room-text-private.h"
#include "support.h"

static gboolean
is_always_pending (KeepSource *source, KeepRect cells)
{
  return TRUE;
}

static KeepChunk *
fail_to_read (KeepSource *source, KeepChunkKey key, GError **error)
{
  g_set_error_literal (error, KEEP_ERROR, KEEP_ERROR_SYNTAX, "damaged chunk");
  return NULL;
}

static void
test_a_failed_read_is_never_untouched_ground (void)
{
  g_autoptr (KeepRoom) room = load_room ("{'seed':1,'terrain':[[0,0,1]]}");
  KeepSourceInterface *iface = KEEP_SOURCE_GET_IFACE (room->snapshot->source);
  KeepSourceInterface sound = *iface;
  g_autoptr (KeepTransaction) edit = keep_transaction_new (room, "", NULL);
  KeepTile tile;

  iface->read_chunk = fail_to_read;
  iface->is_pending = is_always_pending;
  g_assert_true (keep_snapshot_is_pending (room->snapshot, (KeepRect){ 0, 0, 1, 1 }));
  assert_fails (
      keep_snapshot_read_tiles (room->snapshot, &(KeepGrid){ 0, 0, 1, 1, 1 }, &tile, &error),
      KEEP_ERROR_SYNTAX, "damaged chunk");
  assert_fails (keep_snapshot_dup_text (room->snapshot, NULL, &error), KEEP_ERROR_SYNTAX,
                "damaged chunk");
  assert_fails (keep_render (room->snapshot, &(KeepView){ 1, 0, 0, 4, 4, 1 }, NULL, &error),
                KEEP_ERROR_SYNTAX, "damaged chunk");
  assert_fails (keep_transaction_paint (edit, (KeepRect){ 1, 1, 1, 1 }, 2, &error),
                KEEP_ERROR_SYNTAX, "damaged chunk");
  g_assert_false (keep_room_is_modified (room));
  *iface = sound;
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  add_test ("/source/a-failed-read-is-never-untouched-ground",
            test_a_failed_read_is_never_untouched_ground);
  return g_test_run ();
}
