#pragma once

#include "storage/backup/keep-backup.h"

G_BEGIN_DECLS

/**
 * KeepWatcher:
 *
 * Keeps backups of rooms that another program writes. It belongs to one thread at a time.
 */
typedef struct _KeepWatcher KeepWatcher;

KEEP_API KeepWatcher *keep_watcher_new (double interval);
KEEP_API KeepWatcher *keep_watcher_ref (KeepWatcher *self);
KEEP_API void keep_watcher_unref (KeepWatcher *self);
KEEP_API void keep_watcher_set_takes_any (KeepWatcher *self, gboolean takes_any);
KEEP_API void keep_watcher_note (KeepWatcher *self, const char *room_path);
KEEP_API gboolean keep_watcher_poll (KeepWatcher *self,
                                     const char *room_path,
                                     KeepProfile *profile,
                                     gboolean *has_kept,
                                     GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KeepWatcher, keep_watcher_unref)

G_END_DECLS
