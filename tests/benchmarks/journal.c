/* Usage: benchmark-journal ROOM SECONDS < EVENTS
 *
 * Gives a room the journal of a long run in a short time. Each line of the input is an event as
 * player,x,y,before,after. They are spread over the last SECONDS at 100 a second, each at a time of
 * its own, and saved every three seconds. */

#include "config.h"

#include <fcntl.h>
#include <stdio.h>
#include <tilekeep.h>

#include "storage/journal/keep-journal-purge-private.h"
#include "storage/journal/keep-journal-tail-private.h"
#include "storage/journal/keep-room-version-private.h"

#define EVENTS_A_SAVE 300
#define INTERVAL 10

static gboolean
add_event (KeepSegmentEncoder *encoder, guint64 seq, gint64 at)
{
  char line[128];
  g_auto (GStrv) fields =
      fgets (line, sizeof line, stdin) != NULL ? g_strsplit (line, ",", 5) : NULL;
  KeepJournalEntry entry = { seq, at, .type = KEEP_JOURNAL_CELLS, .width = 1, .height = 1 };

  if (fields == NULL || g_strv_length (fields) < 5)
    return FALSE;
  entry.by = fields[0];
  entry.x = (gint32) g_ascii_strtoll (fields[1], NULL, 10);
  entry.y = (gint32) g_ascii_strtoll (fields[2], NULL, 10);
  entry.tiles[KEEP_BEFORE] =
      *fields[3] != '\0' ? g_ascii_strtoll (fields[3], NULL, 10) : KEEP_TILE_NONE;
  entry.tiles[KEEP_AFTER] = g_ascii_strtoll (fields[4], NULL, 10);
  keep_segment_encoder_add (encoder, &entry);
  return TRUE;
}

int
main (int argc, char **argv)
{
  g_autoptr (KeepProfile) profile = keep_profile_new_builtin ();
  KeepJournalLimits limits = keep_journal_limits_read (profile);
  guint64 version = keep_room_version_read (argv[1]);
  g_auto (KeepFd) room = open (argv[1], O_PATH | O_CLOEXEC);
  gint64 at = keep_journal_now () - 1000 * g_ascii_strtoll (argv[2], NULL, 10);
  struct stat info;

  g_assert_cmpint (fstat (room, &info), ==, 0);
  for (guint n = EVENTS_A_SAVE; n == EVENTS_A_SAVE; at += (gint64) INTERVAL * EVENTS_A_SAVE)
    {
      g_autoptr (KeepSegmentEncoder) encoder = keep_segment_encoder_new (0, at);
      KeepSegmentHead model = { keep_room_mark (&info), .versions = { version, version },
                                .since = at };
      g_auto (KeepJournalTail) tail = { 0 };

      for (n = 0;
           n < EVENTS_A_SAVE &&
           add_event (encoder, n, at + (gint64) INTERVAL * n + g_random_int_range (0, INTERVAL));)
        n++;
      g_assert_true (keep_segment_encoder_finish (encoder, n, NULL) &&
                     keep_journal_tail_open (&tail, argv[1], NULL, version, NULL) &&
                     keep_journal_tail_add (&tail, encoder, model, room, NULL));
      g_assert_true (!tail.is_new_file ||
                     keep_journal_purge (tail.folder, &limits, at, room, NULL));
    }
  return 0;
}
