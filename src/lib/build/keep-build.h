#pragma once

#include "edit/keep-selection.h"

G_BEGIN_DECLS

#define KEEP_BUILD_SUFFIX ".build.json"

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

KEEP_API KeepBuild *keep_build_new (KeepSnapshot *snapshot,
                                    const KeepRegion *region,
                                    const KeepSelection *records,
                                    KeepProgress *progress,
                                    GError **error);
KEEP_API KeepBuild *keep_build_new_for_owner (KeepSnapshot *snapshot,
                                              KeepRect cells,
                                              const char *owner,
                                              KeepTransaction *taking,
                                              KeepProgress *progress,
                                              GError **error);
KEEP_API KeepBuild *keep_build_parse (GBytes *text, KeepProfile *profile, GError **error);
KEEP_API KeepBuild *keep_build_turn (const KeepBuild *self, KeepTurn turn);
KEEP_API KeepBuild *keep_build_dup_without_goods (const KeepBuild *self);
KEEP_API KeepBuild *keep_build_ref (const KeepBuild *self);
KEEP_API void keep_build_unref (KeepBuild *self);

KEEP_API KeepRect keep_build_get_bounds (const KeepBuild *self, gint64 x, gint64 y);
KEEP_API gboolean keep_build_has_layer (const KeepBuild *self, KeepLayer layer);
KEEP_API GBytes *
keep_build_dup_text (const KeepBuild *self, const char *owner, const char *session);
KEEP_API KeepRoom *keep_build_dup_room (const KeepBuild *self, GError **error);

KEEP_API KeepSelection *keep_transaction_place_build (KeepTransaction *self,
                                                      const KeepBuild *build,
                                                      gint64 x,
                                                      gint64 y,
                                                      KeepProgress *progress,
                                                      GError **error);
KEEP_API KeepSelection *keep_transaction_duplicate (
    KeepTransaction *self, const KeepSelection *selection, gint64 dx, gint64 dy, GError **error);
KEEP_API gboolean keep_transaction_clear_region (KeepTransaction *self,
                                                 const KeepRegion *region,
                                                 KeepProgress *progress,
                                                 GError **error);
KEEP_API gboolean keep_transaction_take_region (KeepTransaction *self,
                                                const KeepRegion *region,
                                                KeepProgress *progress,
                                                GError **error);
KEEP_API gboolean keep_transaction_move_region (KeepTransaction *self,
                                                const KeepRegion *region,
                                                gint64 dx,
                                                gint64 dy,
                                                KeepProgress *progress,
                                                GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KeepBuild, keep_build_unref)

G_END_DECLS
