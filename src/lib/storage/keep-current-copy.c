#include "config.h"

#include "storage/file/keep-room-bytes-private.h"
#include "storage/journal/keep-author.h"
#include "storage/journal/keep-room-version-private.h"
#include "storage/keep-current-copy-private.h"
#include "storage/keep-store-private.h"

/* As keep_dup_current_content(); the content is NULL after a failure. @path is borrowed. */
KeepCurrentCopy
keep_current_copy_read (const char *path,
                        gboolean as_stored,
                        KeepProgress *progress,
                        GError **error)
{
  g_autoptr (KeepBackend) proxy = as_stored ? NULL : keep_backend_find_proxy (path);
  KeepCurrentCopy self = { path };

  if (proxy != NULL)
    self.stored = keep_dup_current_content (path, TRUE, NULL, NULL);
  self.content = keep_dup_current_content (path, as_stored, progress, error);
  return self;
}

void
keep_current_copy_clear (KeepCurrentCopy *self)
{
  g_clear_pointer (&self->content, g_bytes_unref);
  g_clear_pointer (&self->stored, g_bytes_unref);
}

/* @room is what the content holds. NULL if it has no journal. Only a server knows who made its
 * unsaved changes, so here they are the game's. */
KeepCarriedJournal *
keep_current_copy_dup_journal (const KeepCurrentCopy *self, KeepSnapshot *room)
{
  KeepProfile *profile = keep_snapshot_get_profile (room);
  GBytes *bytes = self->stored != NULL ? self->stored : self->content;
  KeepCarriedJournal *journal = keep_carried_journal_new (
      self->path, profile, keep_room_version_of_bytes (bytes, self->path));
  g_autoptr (KeepSnapshot) stored = NULL;

  if (journal == NULL || g_bytes_equal (bytes, self->content))
    return journal;
  stored = keep_decode_snapshot (bytes, self->path, &(KeepReading){ profile, NULL, TRUE });
  keep_carried_journal_add_changes (journal, stored, room, KEEP_GAME_AUTHOR);
  return journal;
}
