/* Prints the seconds of three strokes of terrain: a line, one eight times as long, and the first in
 * a room with 64 times the tiles. */

#include "config.h"

#include "profile/keep-profile-private.h"
#include <tilekeep.h>

#define ROUNDS 9
#define N_TERRAINS 4

/* Each terrain meets only the next, so the last needs two between itself and the first. */
static KeepProfile *
new_profile (void)
{
  GString *text = g_string_new (NULL);
  g_autoptr (GBytes) bytes = NULL;

  keep_json_append (text, "{'terrainSets':{'Land':{'terrains':[{},{},{},{}],'tiles':[");
  for (int i = 0; i < 16 * (N_TERRAINS - 1); i++)
    {
      keep_json_append (text, "~{'id':%d,'terrains':[", i + 1);
      for (int corner = 0; corner < 4; corner++)
        keep_json_append (text, "~0,%d", 1 + i / 16 + (i >> corner & 1));
      g_string_append (text, "]}");
    }
  bytes = g_string_free_to_bytes (g_string_append (text, "]}}}"));
  return keep_profile_new_from_text (bytes, KEEP_PROFILE_FILE_NAME);
}

static KeepRoom *
new_room (KeepProfile *profile, int side)
{
  static const char text[] = "{\"v\":1,\"terrain\":[]}";
  g_autoptr (GBytes) bytes = g_bytes_new_static (text, strlen (text));
  KeepRoom *room = keep_room_new_from_text (bytes, profile, NULL, NULL);
  g_autoptr (KeepTransaction) transaction = keep_transaction_new (room, "", NULL);

  keep_transaction_paint (transaction, (KeepRect){ 0, 0, side, side }, 1, NULL);
  keep_change_set_free (keep_transaction_commit (transaction));
  return room;
}

static double
time_stroke (KeepRoom *room, int length)
{
  KeepInk ink = { .terrain_set = g_quark_from_string ("Land"), N_TERRAINS };
  g_autoptr (KeepRegion) line =
      keep_region_new_stroke (KEEP_SHAPE_ELLIPSE, 3, 10, 10, 10 + length, 10 + length, NULL);
  g_autoptr (KeepTransaction) transaction = keep_transaction_new (room, "", NULL);
  g_autoptr (GTimer) timer = g_timer_new ();
  g_autoptr (GError) error = NULL;

  if (!keep_transaction_paint_region (transaction, line, &ink, NULL, &error))
    g_error ("%s", error->message);
  return g_timer_elapsed (timer, NULL);
}

int
main (void)
{
  g_autoptr (KeepProfile) profile = new_profile ();
  g_autoptr (KeepRoom) small = new_room (profile, 512);
  g_autoptr (KeepRoom) large = new_room (profile, 4096);

  for (int i = 0; i < ROUNDS; i++)
    g_print ("%f\t%f\t%f\n", time_stroke (small, 60), time_stroke (small, 480),
             time_stroke (large, 60));
  return 0;
}
