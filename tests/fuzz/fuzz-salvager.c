/* Any bytes as a damaged room. The result must be strict JSON, or be refused for a reason of its
 * content. */

#include "config.h"

#include "fuzz.h"
#include "repair/keep-repair-private.h"

int
LLVMFuzzerTestOneInput (const guint8 *data, size_t size)
{
  KeepRepairChoices choices = { .document = (int) (size % 3) };
  g_autoptr (GBytes) text = g_bytes_new (data, size);
  g_autoptr (KeepRepair) repair = keep_repair_allocate ("a.json", get_profile (), &choices, NULL);
  g_autoptr (GError) error = NULL;

  if (!keep_repair_salvage (repair, text, &error))
    g_assert_cmpstr (keep_error_is_damage (error) ? error->message : NULL, ==, NULL);
  else if (repair->room != NULL)
    {
      g_autoptr (GBytes) written = keep_snapshot_dup_text (repair->room->snapshot, NULL, NULL);
      const char *start = g_bytes_get_data (written, NULL);

      g_assert_false (keep_json_has_comment (start, start + g_bytes_get_size (written)));
      assert_round_trip (repair->room);
    }
  return 0;
}
