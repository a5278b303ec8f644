/* Two versions are compared by one layout, so that a kind or a layer means the same in both. */

#include "config.h"

#include "base/keep-error-private.h"
#include "diff/keep-common-layout-private.h"
#include "diff/keep-diff-private.h"

gboolean
keep_snapshots_share_layout (KeepSnapshot *a, KeepSnapshot *b)
{
  return g_str_equal (keep_profile_get_layout_text (a->profile),
                      keep_profile_get_layout_text (b->profile));
}

/* @self as the layout of @model reads it. */
KeepSnapshot *
keep_snapshot_dup_read_like (KeepSnapshot *self,
                             KeepSnapshot *model,
                             KeepProgress *progress,
                             GError **error)
{
  g_autoptr (GBytes) text = NULL;
  g_autoptr (KeepRoom) room = NULL;

  if (keep_snapshots_share_layout (self, model))
    return keep_snapshot_ref (self);
  text = keep_snapshot_dup_text (self, progress, error);
  if (text == NULL)
    return NULL;
  room = keep_room_new_from_text (text, model->profile, NULL, NULL);
  if (room != NULL && keep_snapshots_share_layout (room->snapshot, model))
    return keep_snapshot_ref (room->snapshot);
  keep_set_error (error, KEEP_ERROR_OTHER_ROOM,
                  _ ("The two are not versions of one room: no one layout reads both"));
  return NULL;
}

/* @self as JSON in which nothing is understood. */
KeepSnapshot *
keep_snapshot_dup_plain (KeepSnapshot *self, KeepProgress *progress, GError **error)
{
  g_autoptr (KeepProfile) plain =
      keep_profile_new_with_layout (self->profile, "{}", KEEP_LAYOUT_NONE, error);
  g_autoptr (GBytes) text = plain != NULL ? keep_snapshot_dup_text (self, progress, error) : NULL;
  g_autoptr (KeepRoom) room =
      text != NULL ? keep_room_new_from_text (text, plain, NULL, error) : NULL;

  return room != NULL ? keep_snapshot_ref (room->snapshot) : NULL;
}
