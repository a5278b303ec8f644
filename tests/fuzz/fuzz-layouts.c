/* Any first line as a layout, and the rest as a save: read, edited, written and read again. */

#include "config.h"

#include "fuzz.h"

static void
note_cell (gint32 x, gint32 y, KeepTile tile, gpointer user_data)
{
  gint64 *last = user_data;

  memcpy (last, (gint64[]){ x, y, tile }, 3 * sizeof *last);
}

/* The edits may be refused, and so may the save. What is written must read back. */
static void
edit (KeepRoom *room, KeepProfile *profile, guint8 choice)
{
  g_autoptr (KeepTransaction) transaction = keep_transaction_new (room, "", NULL);
  g_autoptr (KeepRoom) again = NULL;
  g_autoptr (GBytes) written = NULL;
  g_autofree char *remainder = NULL;
  KeepKind kind = keep_profile_count_kinds (profile) - 1;
  gint64 last[3] = { 0, 0, 1 };

  keep_snapshot_foreach_edit (keep_room_get_snapshot (room), KEEP_MAIN_LAYER, KEEP_RECT_EVERYWHERE,
                              note_cell, last, NULL);
  if (transaction == NULL ||
      !keep_transaction_paint (transaction,
                               (KeepRect){ last[0] - (choice & 1), last[1], 1 + (choice & 2), 1 },
                               (choice & 4) != 0 ? KEEP_TILE_NONE : last[2], NULL) ||
      ((choice & 8) != 0 && keep_transaction_place (transaction, kind, NULL, 1, 2, NULL) == 0))
    return;
  written = keep_snapshot_dup_text (keep_room_get_snapshot (room), NULL, NULL);
  again = written != NULL ? keep_room_new_from_text (written, profile, NULL, NULL) : NULL;
  if (again == NULL)
    return;
  g_assert_cmpuint (keep_snapshot_count_edits (keep_room_get_snapshot (again)), ==,
                    keep_snapshot_count_edits (keep_room_get_snapshot (room)));
  remainder = keep_snapshot_dup_remainder (keep_room_get_snapshot (room), NULL);
  keep_transaction_set_remainder (transaction, (KeepJson){ remainder, strlen (remainder) }, NULL);
}

int
LLVMFuzzerTestOneInput (const guint8 *data, size_t size)
{
  const guint8 *end = size > 0 ? memchr (data, '\n', size) : NULL;
  g_autofree char *layout = end != NULL ? g_strndup ((const char *) data, end - data) : NULL;
  g_autoptr (KeepProfile) profile =
      layout != NULL
          ? keep_profile_new_with_layout (get_profile (), layout, KEEP_LAYOUT_SAVED, NULL)
          : NULL;
  g_autoptr (GBytes) text = profile != NULL ? g_bytes_new (end + 1, data + size - end - 1) : NULL;
  g_autoptr (KeepRoom) room =
      text != NULL ? keep_room_new_from_text (text, profile, NULL, NULL) : NULL;
  g_autoptr (GBytes) written = NULL;

  /* A long run or a large rectangle would starve the fuzzer. */
  if (room == NULL || !keep_profile_has_games_layout (profile) ||
      keep_snapshot_count_edits (keep_room_get_snapshot (room)) > 1 << 14)
    return 0;
  written = keep_snapshot_dup_text (keep_room_get_snapshot (room), NULL, NULL);
  g_assert_true (written != NULL && g_bytes_equal (written, text));
  edit (room, keep_snapshot_get_profile (keep_room_get_snapshot (room)), (guint8) size);
  return 0;
}
