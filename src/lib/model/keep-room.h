#pragma once

#include "model/keep-snapshot.h"

G_BEGIN_DECLS

/**
 * KeepDirtyRegion:
 * @tiles: holds every cell whose terrain changed
 * @records: holds the old and new bounds of every record that changed
 * @kinds: the kinds of those records
 * @header: whether any other member changed
 * @everything: whether the base or the profile changed, and with it the look of every cell
 */
typedef struct
{
  KeepRect tiles;
  KeepRect records;
  KeepKinds kinds;
  gboolean header;
  gboolean everything;
} KeepDirtyRegion;

/**
 * KeepRoomSettings:
 * @name: (nullable):
 * @seed: (nullable): an integer or any text; %NULL picks one at random
 * @generator: (nullable): %NULL for the profile's first
 * @floor: (nullable): %NULL for the generator's own
 * @width: 0 for the profile's or the generator's own size
 * @height: likewise
 * @mode: (nullable):
 * @plugins: (nullable) (array zero-terminated=1):
 * @temporary: whether a server should let the room go, not keep it
 */
typedef struct
{
  const char *name;
  const char *seed;
  const char *generator;
  const char *floor;
  gint64 width;
  gint64 height;
  const char *mode;
  const char *const *plugins;
  gboolean temporary;
} KeepRoomSettings;

#define KEEP_TYPE_ROOM (keep_room_get_type ())
KEEP_API
G_DECLARE_FINAL_TYPE (KeepRoom, keep_room, KEEP, ROOM, GObject)

KEEP_API KeepRoom *
keep_room_new (const KeepRoomSettings *settings, KeepProfile *profile, GError **error);
KEEP_API KeepRoom *keep_room_new_from_text (GBytes *text,
                                            KeepProfile *profile,
                                            KeepProgress *progress,
                                            GError **error);
KEEP_API KeepRoom *keep_room_new_blank (KeepProfile *profile);
KEEP_API KeepRoom *keep_room_fork (KeepRoom *self);
KEEP_API KeepSnapshot *keep_room_get_snapshot (KeepRoom *self);
KEEP_API gboolean keep_room_is_modified (KeepRoom *self);
KEEP_API void keep_room_set_profile (KeepRoom *self, KeepProfile *profile);

G_END_DECLS
