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
 *
 * What must be read or drawn again after a change. Only the library makes one, so it may grow.
 */
typedef struct
{
  KeepRect tiles;
  KeepRect records;
  KeepKinds kinds;
  gboolean header;
  gboolean everything;
} KeepDirtyRegion;

#define KEEP_TYPE_DIRTY_REGION (keep_dirty_region_get_type ())
KEEP_API GType keep_dirty_region_get_type (void);

/**
 * KeepRoomSettings:
 * @name: (nullable): what people call it
 * @seed: (nullable): an integer or any text; %NULL picks one at random
 * @generator: (nullable): %NULL for the profile's first
 * @floor: (nullable): %NULL for the generator's own
 * @width: 0 for the profile's or the generator's own size
 * @height: likewise
 * @mode: (nullable): the game's mode of play
 * @plugins: (nullable) (array zero-terminated=1): the names for `config.plugins`
 * @temporary: whether a server should let the room go, not keep it
 *
 * What a new room is to be. Fill in what you need, and leave the rest zero.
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
  /*< private >*/
  gpointer padding[8];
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
KEEP_API KeepSnapshot *keep_room_get_snapshot (KeepRoom *self);
KEEP_API gboolean keep_room_is_modified (KeepRoom *self);
KEEP_API void keep_room_set_profile (KeepRoom *self, KeepProfile *profile);

G_END_DECLS

#ifdef KEEP_COMPILATION
#include "model/keep-room-internal.h"
#endif
