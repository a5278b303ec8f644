#pragma once

#include "edit/keep-selection.h"

G_BEGIN_DECLS

/**
 * KeepTurn:
 * @KEEP_TURN_FLIP_X: left and right change places
 * @KEEP_TURN_FLIP_Y: top and bottom change places
 * @KEEP_TURN_RIGHT: a quarter turn clockwise
 * @KEEP_TURN_LEFT: a quarter turn anticlockwise
 *
 * A way to flip or turn a build.
 */
typedef enum
{
  KEEP_TURN_FLIP_X,
  KEEP_TURN_FLIP_Y,
  KEEP_TURN_RIGHT,
  KEEP_TURN_LEFT,
} KeepTurn;

/**
 * KeepBuild:
 *
 * A piece of a room that can be placed elsewhere. Its tiles and records lie relative to the
 * middle of its bottom edge. It never changes.
 */
typedef struct _KeepBuild KeepBuild;

KEEP_API GType keep_build_get_type (void);

KEEP_API KeepBuild *keep_build_new_for_owner (KeepSnapshot *snapshot,
                                              const KeepRect *cells,
                                              const char *owner,
                                              KeepTransaction *taking,
                                              KeepProgress *progress,
                                              GError **error);
KEEP_API KeepBuild *keep_build_parse (GBytes *text, KeepProfile *profile, GError **error);
KEEP_API KeepBuild *keep_build_turn (const KeepBuild *self, KeepTurn turn);
KEEP_API KeepBuild *keep_build_dup_without_goods (const KeepBuild *self);
KEEP_API KeepBuild *keep_build_ref (const KeepBuild *self);
KEEP_API void keep_build_unref (KeepBuild *self);

KEEP_API GBytes *
keep_build_dup_text (const KeepBuild *self, const char *owner, const char *session);

KEEP_API KeepSelection *keep_transaction_place_build (KeepTransaction *self,
                                                      const KeepBuild *build,
                                                      gint64 x,
                                                      gint64 y,
                                                      KeepProgress *progress,
                                                      GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KeepBuild, keep_build_unref)

G_END_DECLS

#ifdef KEEP_COMPILATION
#include "build/keep-build-internal.h"
#endif
