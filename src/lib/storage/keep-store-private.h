#pragma once

#include "storage/file/keep-room-bytes-private.h"
#include "storage/keep-backend-private.h"
#include "storage/keep-store.h"

struct _KeepStore
{
  GObject parent_instance;

  KeepStoreState state;
  GMutex backend_lock;  /* for the pointer, which any thread may read */
  KeepBackend *backend; /* NULL until it has loaded or saved */
  gboolean is_hosted;
};

/* One save. It is begun and concluded on the room's thread, and run on any. */
typedef struct _KeepSave KeepSave;

KeepStore *keep_store_new_hosted (const char *path);
KeepStore *keep_store_new_successor (KeepStore *self);
KeepBackend *keep_store_dup_backend (KeepStore *self);
void keep_store_set_backend (KeepStore *self, KeepBackend *backend);
KeepDirtyRegion keep_store_get_changes (KeepStore *self, KeepSource *since, KeepSource *until);
GBytes *keep_store_dup_backup (KeepStore *self,
                               KeepProfile *profile,
                               KeepProgress *progress,
                               GError **error);
KeepStoreState *keep_store_get_state (KeepStore *self);
KeepSave *keep_save_new (KeepRoom *room, KeepSaveMode mode, KeepProgress *progress);
void keep_save_free (KeepSave *save);
gboolean keep_save_run (KeepSave *save, KeepStore *self, GError **error);
void keep_save_disconnect (KeepSave *save);
gboolean keep_save_conclude (KeepSave *save);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KeepSave, keep_save_free)
