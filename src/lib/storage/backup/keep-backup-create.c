/* Backing up one room on request. */

#include "config.h"

#include "storage/backup/keep-backup-create-private.h"
#include "storage/keep-store-private.h"
#include "storage/keep-verdict-private.h"

gboolean
keep_back_up_file (const char *room_path,
                   KeepProfile *profile,
                   KeepBackUpFlags flags,
                   KeepProgress *progress,
                   GError **error)
{
  g_autofree char *file = keep_path_split_room (room_path, NULL);
  g_autoptr (GBytes) bytes =
      keep_dup_current_content (file, (flags & KEEP_BACK_UP_AS_STORED) != 0, progress, error);
  g_autoptr (GError) fault = NULL;
  g_autoptr (KeepRoom) room = NULL;
  g_autofree char *kept = NULL;

  if (bytes == NULL)
    return FALSE;
  keep_judge_bytes (bytes, room_path, keep_profile_get_whole (profile), &room, progress, &fault);
  if (fault == NULL || (room != NULL && (flags & KEEP_BACK_UP_ANY_JSON) != 0))
    kept = keep_add_backup (file, bytes, FALSE, KEEP_BACKUP_RECENT, keep_retention_read (profile),
                            error);
  else
    g_propagate_error (error, g_steal_pointer (&fault));
  return kept != NULL;
}

/**
 * keep_back_up:
 * @room_path: (type filename): a room's file
 * @profile: (nullable): says how many backups stay; %NULL for the defaults
 * @progress: (nullable): to follow and cancel the work
 *
 * Keeps a copy of the room as it is, with what a running server has not saved yet. A damaged one is
 * refused, so that it displaces no sound backup. A game that hosts the room calls
 * keep_host_back_up() instead, since its own thread would have to answer.
 *
 * Returns: whether there now is a backup of this version
 */
gboolean
keep_back_up (const char *room_path, KeepProfile *profile, KeepProgress *progress, GError **error)
{
  g_return_val_if_fail (room_path != NULL, FALSE);

  return keep_back_up_file (room_path, profile, KEEP_BACK_UP_ANY_JSON, progress, error);
}
