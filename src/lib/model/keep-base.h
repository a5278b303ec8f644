#pragma once

#include "profile/keep-profile.h"

G_BEGIN_DECLS

/**
 * KeepBaseStatus:
 * @KEEP_BASE_UNKNOWN: we cannot make this room's terrain
 * @KEEP_BASE_PREVIEW: we have a generator of that name, but the game's may differ
 * @KEEP_BASE_EXACT: what we make is what the game makes
 *
 * How far the terrain under a room's overlay can be trusted.
 */
typedef enum
{
  KEEP_BASE_UNKNOWN,
  KEEP_BASE_PREVIEW,
  KEEP_BASE_EXACT,
} KeepBaseStatus;

G_END_DECLS

#ifdef KEEP_COMPILATION
#include "model/keep-base-internal.h"
#endif
