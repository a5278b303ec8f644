#pragma once

#include "profile/keep-profile.h"

G_BEGIN_DECLS

/**
 * KeepBaseStatus:
 * @KEEP_BASE_UNKNOWN: we cannot make this room's terrain
 * @KEEP_BASE_PREVIEW: we have a generator of that name, but the game's may differ
 * @KEEP_BASE_EXACT: what we make is what the game makes
 */
typedef enum
{
  KEEP_BASE_UNKNOWN,
  KEEP_BASE_PREVIEW,
  KEEP_BASE_EXACT,
} KeepBaseStatus;

/**
 * KeepBase:
 *
 * The terrain under a room's overlay, as its header and profile decide it.
 */
typedef struct _KeepBase KeepBase;

KEEP_API KeepBaseStatus keep_base_get_status (const KeepBase *self);
KEEP_API KeepBaseStatus keep_base_probe (const KeepBase *self);
KEEP_API const char *keep_base_get_reason (const KeepBase *self);
KEEP_API const KeepWorld *keep_base_get_world (const KeepBase *self);
KEEP_API KeepRect keep_base_get_extent (const KeepBase *self);
KEEP_API KeepViewpoint keep_base_get_viewpoint (const KeepBase *self);
KEEP_API KeepGenerator *keep_base_get_generator (const KeepBase *self);
KEEP_API const char *keep_base_status_get_name (KeepBaseStatus status);

G_END_DECLS
