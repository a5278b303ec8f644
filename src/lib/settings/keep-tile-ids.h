#pragma once

#include "model/keep-room.h"
#include "profile/keep-tileset.h"

GArray *keep_list_taken_ids (KeepSnapshot *snapshot,
                             const char *room_path,
                             KeepProgress *progress,
                             GError **error);
void keep_sort_ids (GArray *ids);
guint keep_count_taken_ids (const GArray *taken, gint64 first, gint64 n_ids);
gint64 keep_propose_first_id (KeepProfile *profile, const GArray *taken, gint64 n_ids);
gboolean keep_require_free_ids (
    KeepProfile *profile, const char *tileset, gint64 first, gint64 n_ids, GError **error);
