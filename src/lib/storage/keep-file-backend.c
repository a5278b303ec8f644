/* What the backends that keep a room in one file have in common. */

#include "config.h"

#include "base/keep-error-private.h"
#include "base/keep-file-private.h"
#include "model/keep-room-private.h"
#include "storage/backup/keep-version-note-private.h"
#include "storage/keep-file-backend-private.h"
#include "storage/keep-verdict-private.h"

/* Even when the user has agreed to replace it, neither a damaged room nor a newer one is ever saved
 * over. */
static gboolean
read_what_is_replaced (KeepStoreState *state, KeepSnapshot *snapshot, GError **error)
{
  g_autoptr (GBytes) bytes = keep_read_room_bytes (state->path, NULL, error);
  g_autoptr (KeepRoom) old = NULL;
  gboolean is_room = bytes != NULL && keep_judge_bytes (bytes, state->path,
                                                        keep_profile_get_whole (snapshot->profile),
                                                        &old, NULL, error) == KEEP_VERDICT_ROOM;

  /* Plain JSON may replace its like. */
  if (old != NULL && keep_profile_get_layout_origin (snapshot->profile) == KEEP_LAYOUT_NONE)
    g_clear_error (error);
  else if (!is_room)
    g_clear_object (&old);
  if (old != NULL && keep_version_require_writable (old->snapshot->version, error))
    {
      state->known.expected = keep_fingerprint (bytes);
      return TRUE;
    }
  if (old != NULL)
    keep_file_prefix_error (error, state->path);
  g_prefix_error (error, _ ("Only a sound room can be replaced. "));
  return FALSE;
}

gboolean
keep_file_backend_claim (KeepBackend *self,
                         KeepStoreState *state,
                         KeepSnapshot *snapshot,
                         gboolean may_replace,
                         GError **error)
{
  if (may_replace && g_file_test (state->path, G_FILE_TEST_EXISTS))
    return read_what_is_replaced (state, snapshot, error);
  return keep_require_new_room_path (state->path, error);
}

/* Commits with @write, and keeps the notes in .tilekeep about the file up to date. */
KeepSource *
keep_file_backend_commit (KeepBackend *self,
                          KeepFileWriteFunc write,
                          KeepStoreState *state,
                          KeepSnapshot *snapshot,
                          KeepProgress *progress,
                          GError **error)
{
  gboolean is_first = !state->version.exists;
  KeepSource *source;

  keep_note_version (state->path, snapshot, (state->known.causes & KEEP_CAUSE_MIGRATION) != 0);
  source = write (self, state, snapshot, progress, error);
  if (source != NULL)
    keep_recall_record_versions (state->path, source);
  if (source != NULL && is_first)
    keep_note_room (state->path, snapshot);
  return source;
}
