/* What a write of a whole room finds in its place, and whether it may replace that. */

#include "config.h"

#include "base/keep-error-private.h"
#include "storage/file/keep-replace-private.h"
#include "storage/file/keep-room-bytes-private.h"
#include "storage/keep-overwrite-private.h"
#include "storage/keep-store.h"
#include "storage/keep-verdict-private.h"

/* @room is what followed a “#” in the name of the file @path, or NULL. */
gboolean
keep_require_whole_file (const char *path, const char *room, GError **error)
{
  if (room == NULL)
    return TRUE;
  keep_set_error (
      error, KEEP_ERROR_INVALID,
      _ ("This would replace the file’s other rooms too, and not only “%s”; nothing was changed"),
      room);
  keep_file_prefix_error (error, path);
  return FALSE;
}

/* Reads what a write is about to replace. @sound gets it, if it is a room or other sound JSON. */
gboolean
keep_replace_options_init (const char *path,
                           KeepProfile *profile,
                           KeepReplaceOptions *old,
                           KeepRoom **sound,
                           GError **error)
{
  g_autoptr (GError) fault = NULL;
  g_autoptr (GBytes) text = NULL;

  *old = (KeepReplaceOptions){ .retention = keep_retention_read (profile) };
  *sound = NULL;
  if (!g_file_test (path, G_FILE_TEST_EXISTS))
    return TRUE;
  text = keep_read_room_bytes (path, NULL, error);
  if (text == NULL)
    return FALSE;
  keep_judge_bytes (text, path, keep_profile_get_whole (profile), sound, NULL, &fault);
  if (*sound == NULL && fault->code != KEEP_ERROR_DAMAGED &&
      keep_storage_from_bytes (text, "") == KEEP_STORAGE_SQLITE)
    {
      /* Another program's database, or a newer one of ours. */
      g_propagate_error (error, g_steal_pointer (&fault));
      return FALSE;
    }
  old->expected = keep_fingerprint (text);
  old->kind = *sound != NULL ? KEEP_BACKUP_RECENT : KEEP_BACKUP_DAMAGED;
  if (*sound == NULL || keep_version_require_writable (
                            keep_snapshot_get_version (keep_room_get_snapshot (*sound)), error))
    return TRUE;
  keep_file_prefix_error (error, path);
  return FALSE;
}

/* As keep_replace_file(), and tells the journal what differs. @content holds @written, and @present
 * is the sound room that it replaces, if any. @written is NULL if the file gets another journal. */
gboolean
keep_replace_room (const char *path,
                   GBytes *content,
                   KeepReplaceOptions old,
                   KeepRoom *present,
                   KeepSnapshot *written,
                   char **kept_as,
                   KeepProgress *progress,
                   GError **error)
{
  g_autoptr (KeepJournalSave) journal =
      written == NULL ? NULL
                      : keep_journal_save_new_for_replacement (
                            path, present != NULL ? keep_room_get_snapshot (present) : NULL,
                            written, keep_author_for_causes (NULL, old.causes), progress);

  if ((old.causes & KEEP_CAUSE_RESTORE) == 0)
    keep_journal_save_set_creates (journal);
  old.journal = journal;
  return keep_replace_file (path, content, &old, kept_as, progress, error);
}

/**
 * keep_set_aside:
 * @room_path: (type filename): a room's file
 * @profile: (nullable): %NULL for the one that governs the file's folder
 *
 * Moves a damaged file out of the rooms folder, to where it is never deleted, so that a server can
 * start without it. A sound room is refused.
 *
 * Returns: (transfer full) (type filename): where it is now
 */
char *
keep_set_aside (const char *room_path, KeepProfile *profile, GError **error)
{
  g_autofree char *file = NULL;
  g_autoptr (KeepRoom) sound = NULL;
  KeepReplaceOptions old;
  char *kept_as = NULL;

  g_return_val_if_fail (room_path != NULL, NULL);

  file = keep_path_split_room (room_path, NULL);
  if (!keep_replace_options_init (file, profile, &old, &sound, error))
    return NULL;
  if (sound == NULL && old.expected.exists)
    {
      keep_replace_file (file, NULL, &old, &kept_as, NULL, error);
      return kept_as;
    }
  keep_set_error (error, KEEP_ERROR_INVALID, "%s",
                  sound != NULL ? _ ("This room is sound, so it is not set aside")
                                : _ ("There is no such file"));
  keep_file_prefix_error (error, room_path);
  return NULL;
}
