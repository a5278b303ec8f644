/* Reading the file of one backup. */

#include "config.h"

#include "model/keep-room-private.h"
#include "storage/backup/keep-backup-read-private.h"
#include "storage/backup/keep-zip-private.h"
#include "storage/file/keep-room-bytes-private.h"

GBytes *
keep_backup_read (const KeepBackup *self, KeepProgress *progress, GError **error)
{
  if (self->member != NULL)
    return keep_zip_read (self->path, self->member, progress, error);
  return keep_read_room_bytes (self->path, progress, error);
}

/* The room in @bytes, which were read from the backup. It does not know yet which version of the
 * tiles the room once had: see keep_recall_version_of_backup(). @profile may be NULL. */
KeepRoom *
keep_backup_parse (const KeepBackup *self,
                   GBytes *bytes,
                   KeepProfile *profile,
                   KeepProgress *progress,
                   GError **error)
{
  g_autoptr (KeepProfile) found =
      profile != NULL ? g_object_ref (profile) : keep_profile_load_for (self->path);
  g_autoptr (KeepSource) source = keep_decode_room (
      bytes, self->path, &(KeepReading){ found, self->room, TRUE }, progress, error);

  return source != NULL ? keep_room_new_for_source (source, found) : NULL;
}
