/* What a profile's layout says of records, and profiles that are narrowed to one layout. */

#pragma once

#include "profile/keep-profile.h"

G_BEGIN_DECLS

/**
 * KeepRole:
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

/* Members that a record has only while it is in memory: its name in the object that holds it, and
 * the pointer to its list where a kind has several. */
#define KEEP_KEY_MEMBER "@key"
#define KEEP_LIST_MEMBER "@in"

/**
 * KeepLayoutOrigin:
 * @KEEP_LAYOUT_BUILT_IN: Tilekeep's own format, perhaps with more kinds
 * @KEEP_LAYOUT_SAVED: a game's own, from its profile
 * @KEEP_LAYOUT_GUESSED: a game's own that nobody has confirmed, so its terrain cannot be changed
 * @KEEP_LAYOUT_NONE: the file is JSON in which no terrain and no records were found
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
KEEP_API gboolean keep_profile_has_games_layout (KeepProfile *self);
KEEP_API gboolean keep_profile_has_same_layouts (KeepProfile *self, KeepProfile *other);
KEEP_API const char *keep_profile_get_room (KeepProfile *self);
KEEP_API const char *const *keep_profile_get_rooms (KeepProfile *self);

KEEP_API guint keep_profile_count_kinds (KeepProfile *self);
KEEP_API gboolean keep_profile_has_kind (KeepProfile *self, KeepKind kind);
KEEP_API gboolean keep_profile_find_kind (KeepProfile *self, const char *name, KeepKind *kind);
KEEP_API const char *keep_profile_get_kind_name (KeepProfile *self, KeepKind kind);
KEEP_API const char *keep_profile_get_kind_title (KeepProfile *self, KeepKind kind);
KEEP_API const char *keep_profile_get_kind_noun (KeepProfile *self, KeepKind kind);
KEEP_API gboolean keep_profile_kind_needs_id (KeepProfile *self, KeepKind kind);

KEEP_API const char *keep_profile_get_pointer (KeepProfile *self, KeepKind kind, KeepRole role);
KEEP_API KeepJson keep_profile_find_field (KeepProfile *self,
                                           KeepKind kind,
                                           KeepJson record,
                                           KeepRole role);
KEEP_API double keep_profile_get_units_per_tile (KeepProfile *self, KeepKind kind);

/**
 * KeepInventory:
 * @at: the pointer, within a record, to the list or object of slots
 * @item: (nullable): the pointer to the item within a slot; %NULL if the slot's name is the item,
 * or the slot itself
 * @count: (nullable): likewise; %NULL if the slot is the count, or counts 1
 */
typedef struct
{
  char *at;
  char *item;
  char *count;
} KeepInventory;

KEEP_API const KeepInventory *
keep_profile_get_inventories (KeepProfile *self, KeepKind kind, guint *n_inventories);

G_END_DECLS
