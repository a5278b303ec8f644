/* Any bytes as a room: read, written, checked, fixed and drawn. */

#include "config.h"

#include "fuzz.h"

static void
try_fixes (KeepRoom *room)
{
  g_autoptr (KeepReport) report = keep_check (keep_room_get_snapshot (room), "a.json", NULL, NULL);
  GPtrArray *findings = keep_report_get_findings (report);

  for (guint i = 0; i < MIN (findings->len, 4); i++)
    {
      const KeepFinding *finding = findings->pdata[findings->len - 1 - i];
      g_autoptr (KeepTransaction) transaction = keep_transaction_new (room, "", NULL);

      /* Looking for a safe place reads millions of cells, which would starve the fuzzer. */
      if (transaction != NULL && !g_str_equal (finding->code, "player-stuck") &&
          keep_transaction_fix (transaction, report, finding, TRUE, NULL, NULL))
        assert_round_trip (room);
    }
}

int
LLVMFuzzerTestOneInput (const guint8 *data, size_t size)
{
  g_autoptr (GBytes) text = g_bytes_new (data, size);
  g_autoptr (KeepRoom) room = keep_room_new_from_text (text, get_profile (), NULL, NULL);
  KeepRect extent;
  KeepView view;

  if (room == NULL)
    return 0;
  assert_round_trip (room);
  try_fixes (room);
  keep_snapshot_find_extent (keep_room_get_snapshot (room), &extent, NULL);
  view = keep_view_fit (extent, 8);
  cairo_surface_destroy (keep_render (keep_room_get_snapshot (room), &view, NULL, NULL));
  return 0;
}
