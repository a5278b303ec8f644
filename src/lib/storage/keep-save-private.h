#pragma once

#include "storage/keep-store.h"

/* One save. It is begun and concluded on the room's thread, and run on any. */
typedef struct _KeepSave KeepSave;

KeepSave *keep_save_new (KeepRoom *room, KeepSaveMode mode, KeepProgress *progress);
void keep_save_free (KeepSave *save);
void keep_save_set_buffers (KeepSave *save, GPtrArray *buffers);
gboolean keep_save_run (KeepSave *save, KeepStore *self, GError **error);
void keep_save_disconnect (KeepSave *save);
gboolean keep_save_conclude (KeepSave *save);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KeepSave, keep_save_free)
