#pragma once

#include <tilekeep.h>

int LLVMFuzzerTestOneInput (const guint8 *data, size_t size);

static inline KeepProfile *
get_profile (void)
{
  static KeepProfile *profile;

  if (profile == NULL)
    {
      g_log_set_always_fatal (G_LOG_LEVEL_WARNING | G_LOG_LEVEL_CRITICAL);
      profile = keep_profile_new_builtin ();
    }
  return profile;
}

/* What we write must read back, and be written the same again. */
static inline void
assert_round_trip (KeepRoom *room)
{
  g_autoptr (GBytes) written = keep_snapshot_dup_text (keep_room_get_snapshot (room), NULL, NULL);
  g_autoptr (KeepRoom) again = keep_room_new_from_text (written, get_profile (), NULL, NULL);
  g_autofree char *first = keep_snapshot_dup_value (keep_room_get_snapshot (again), "", NULL);
  g_autoptr (GBytes) rewritten =
      keep_snapshot_dup_text (keep_room_get_snapshot (again), NULL, NULL);
  g_autoptr (KeepRoom) third = keep_room_new_from_text (rewritten, get_profile (), NULL, NULL);
  g_autofree char *second = keep_snapshot_dup_value (keep_room_get_snapshot (third), "", NULL);

  g_assert_cmpstr (first, ==, second);
}
