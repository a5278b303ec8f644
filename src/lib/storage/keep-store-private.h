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
  gsize load;      /* that of the room which it last loaded or saved; see KeepRoom */
  GWeakRef source; /* what it last loaded or saved */
  gint64 seen_at;  /* when that was, as a journal's time */
  char *author;    /* NULL for the default one */
  GError *journal_error;
  int is_saving; /* atomic */
};

KeepStore *keep_store_new_hosted (const char *path);
KeepStore *keep_store_new_successor (KeepStore *self);
KeepBackend *keep_store_dup_backend (KeepStore *self);
void keep_store_set_backend (KeepStore *self, KeepBackend *backend);
KeepDirtyRegion keep_store_get_changes (KeepStore *self, KeepSource *since, KeepSource *until);
GBytes *keep_dup_current_content (const char *path,
                                  gboolean as_stored,
                                  KeepProgress *progress,
                                  GError **error);
void keep_store_remember (KeepStore *self, KeepSource *source);
KeepStoreState *keep_store_get_state (KeepStore *self);
char *keep_room_dup_served_id (KeepRoom *room, const char *path);
