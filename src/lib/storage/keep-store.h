#pragma once

#include <gio/gio.h>

#include "model/keep-room.h"

G_BEGIN_DECLS

/**
 * KeepSaveMode:
 * @KEEP_SAVE_CHANGES: save a room that this store loaded or saved; an unchanged one writes nothing
 * @KEEP_SAVE_NEW: save any room as a file that must not exist yet; its id follows the file's name
 * @KEEP_SAVE_REPLACE: likewise, but the user has agreed to replace a sound room that is there
 *
 * What a save expects to find where the room is stored.
 */
typedef enum
{
  KEEP_SAVE_CHANGES,
  KEEP_SAVE_NEW,
  KEEP_SAVE_REPLACE,
} KeepSaveMode;

/**
 * KeepCapabilities:
 * @KEEP_CAPABILITY_LAZY: a load reads little, and the rest is read when it is needed. So a later
 *   read can find damage, and keep_store_verify() has something to check.
 * @KEEP_CAPABILITY_INCREMENTAL: a save writes only what has changed
 * @KEEP_CAPABILITY_LIVE: a running server holds the room. Loads include its unsaved changes, and it
 *   merges each save into the room as that is by then.
 *
 * What a store can do for its room, which depends on where that is kept.
 *
 * Since: 0.2
 */
typedef enum
{
  KEEP_CAPABILITY_LAZY = 1 << 0,
  KEEP_CAPABILITY_INCREMENTAL = 1 << 1,
  KEEP_CAPABILITY_LIVE = 1 << 2,
} KeepCapabilities;

#define KEEP_TYPE_STORE (keep_store_get_type ())
KEEP_API
G_DECLARE_FINAL_TYPE (KeepStore, keep_store, KEEP, STORE, GObject)

KEEP_API KeepStore *keep_store_new (const char *path);
KEEP_API const char *keep_store_get_path (KeepStore *self);
KEEP_API gboolean keep_store_has_capability (KeepStore *self, KeepCapabilities capability);

KEEP_API void keep_store_set_cache_size (KeepStore *self, gsize bytes);
KEEP_API void keep_store_set_takes_any (KeepStore *self, gboolean takes_any);
KEEP_API gboolean keep_store_set_author (KeepStore *self, const char *author, GError **error);
KEEP_API gboolean keep_store_verify (KeepStore *self, KeepProgress *progress, GError **error);
KEEP_API KeepRoom *
keep_store_load (KeepStore *self, KeepProfile *profile, KeepProgress *progress, GError **error);
KEEP_API gboolean keep_store_save (
    KeepStore *self, KeepRoom *room, KeepSaveMode mode, KeepProgress *progress, GError **error);
KEEP_API void keep_store_save_async (KeepStore *self,
                                     KeepRoom *room,
                                     KeepSaveMode mode,
                                     KeepProgress *progress,
                                     GAsyncReadyCallback callback,
                                     gpointer user_data);
KEEP_API gboolean keep_store_save_finish (KeepStore *self, GAsyncResult *result, GError **error);

G_END_DECLS

#ifdef KEEP_COMPILATION
#include "storage/keep-store-internal.h"
#endif
