/* Keeps unsaved work that cannot go to its file somewhere else, and says in the log where. All of
 * this runs on the room's worker. */

#pragma once

#include "host/keep-room-content-private.h"

typedef struct _KeepRescue KeepRescue;

KeepRescue *keep_rescue_new (KeepRoomContent *content, const char *path);
void keep_rescue_free (KeepRescue *self);
gboolean keep_rescue_back_up_unsaved (KeepRescue *self, GError **error);
gboolean keep_rescue_at_stop (KeepRescue *self, GError **error);
gboolean keep_rescue_if_folder_is_gone (KeepRescue *self, GError **error);
void keep_rescue_drop_copy (KeepRescue *self);
