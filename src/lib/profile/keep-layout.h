/* What a profile's layout says of records, and profiles that are narrowed to one layout. */

#pragma once

#include "profile/keep-profile.h"

G_BEGIN_DECLS

/**
 * KeepRole:
 * @KEEP_ROLE_ID: what tells it from the others of its kind
 * @KEEP_ROLE_NAME: what people call it
 * @KEEP_ROLE_TYPE: what sort of thing it is
 * @KEEP_ROLE_OWNER: the id of the player who owns it
 * @KEEP_ROLE_X: its position across
 * @KEEP_ROLE_Y: its position down
 * @KEEP_ROLE_POSITION: a text such as "(3, 4)", where the game has no x and y
 * @KEEP_ROLE_STATS: the object with health and the like
 *
 * The fields of a record that Tilekeep understands.
 */
typedef enum
{
  KEEP_ROLE_ID,
  KEEP_ROLE_NAME,
  KEEP_ROLE_TYPE,
  KEEP_ROLE_OWNER,
  KEEP_ROLE_X,
  KEEP_ROLE_Y,
  KEEP_ROLE_POSITION,
  KEEP_ROLE_STATS,
} KeepRole;

#define KEEP_N_ROLES (KEEP_ROLE_STATS + 1)

/**
 * KeepLayoutOrigin:
 * @KEEP_LAYOUT_BUILT_IN: Tilekeep's own format, perhaps with more kinds
 * @KEEP_LAYOUT_SAVED: a game's own, from its profile
 * @KEEP_LAYOUT_GUESSED: a game's own that nobody has confirmed, so its terrain cannot be changed
 * @KEEP_LAYOUT_NONE: the file is JSON in which no terrain and no records were found
 *
 * Where a layout came from.
 */
typedef enum
{
  KEEP_LAYOUT_BUILT_IN,
  KEEP_LAYOUT_SAVED,
  KEEP_LAYOUT_GUESSED,
  KEEP_LAYOUT_NONE,
} KeepLayoutOrigin;

KEEP_API KeepProfile *keep_profile_new_with_layout (KeepProfile *profile,
                                                    const char *layout,
                                                    KeepLayoutOrigin origin,
                                                    GError **error);
KEEP_API KeepLayoutOrigin keep_profile_get_layout_origin (KeepProfile *self);
KEEP_API const char *keep_profile_get_layout_text (KeepProfile *self);
KEEP_API const char *keep_profile_get_room (KeepProfile *self);
KEEP_API const char *const *keep_profile_get_rooms (KeepProfile *self);

KEEP_API guint keep_profile_count_kinds (KeepProfile *self);
KEEP_API gboolean keep_profile_has_kind (KeepProfile *self, KeepKind kind);
KEEP_API gboolean keep_profile_find_kind (KeepProfile *self, const char *name, KeepKind *kind);
KEEP_API const char *keep_profile_get_kind_name (KeepProfile *self, KeepKind kind);
KEEP_API const char *keep_profile_get_kind_title (KeepProfile *self, KeepKind kind);

KEEP_API const char *keep_profile_get_pointer (KeepProfile *self, KeepKind kind, KeepRole role);
KEEP_API double keep_profile_get_units_per_tile (KeepProfile *self, KeepKind kind);

G_END_DECLS

#ifdef KEEP_COMPILATION
#include "profile/keep-layout-internal.h"
#endif
