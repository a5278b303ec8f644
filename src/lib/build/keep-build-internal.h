#pragma once

#include "build/keep-build.h"
#include "edit/keep-paint.h"

#define KEEP_BUILD_SUFFIX ".build.json"

/* In cells. */
typedef struct
{
  gint64 dx;
  gint64 dy;
} KeepOffset;

gboolean keep_profile_has_flips (const KeepProfile *self);
gboolean keep_ink_turn (KeepInk *ink, KeepProfile *profile, KeepTurn turn, GError **error);

KeepBuild *keep_build_new (KeepSnapshot *snapshot,
                           const KeepRegion *region,
                           const KeepSelection *records,
                           KeepProgress *progress,
                           GError **error);
KeepRect keep_build_get_bounds (const KeepBuild *self, gint64 x, gint64 y);
gboolean keep_build_has_layer (const KeepBuild *self, KeepLayer layer);
gsize keep_build_count_cells (const KeepBuild *self);
gboolean keep_build_is_small (const KeepBuild *self);
KeepRoom *keep_build_dup_room (const KeepBuild *self, GError **error);
KeepSelection *keep_transaction_duplicate (
    KeepTransaction *self, const KeepSelection *selection, gint64 dx, gint64 dy, GError **error);
gboolean keep_transaction_clear_region (KeepTransaction *self,
                                        const KeepRegion *region,
                                        KeepProgress *progress,
                                        GError **error);
gboolean keep_transaction_take_region (KeepTransaction *self,
                                       const KeepRegion *region,
                                       KeepProgress *progress,
                                       GError **error);
gboolean keep_transaction_move_region (KeepTransaction *self,
                                       const KeepRegion *region,
                                       gint64 dx,
                                       gint64 dy,
                                       KeepProgress *progress,
                                       GError **error);
gboolean keep_transaction_move_region_on (KeepTransaction *self,
                                          KeepRoom *start,
                                          const KeepRegion *region,
                                          KeepOffset before,
                                          KeepOffset after,
                                          GError **error);
KeepRegion *keep_transaction_turn_region (KeepTransaction *self,
                                          const KeepRegion *region,
                                          KeepTurn turn,
                                          GError **error);
gboolean keep_transaction_turn_records (KeepTransaction *self,
                                        const KeepSelection *selection,
                                        KeepTurn turn,
                                        GError **error);
gboolean keep_transaction_repeat_build (KeepTransaction *self,
                                        const KeepBuild *build,
                                        gint64 x,
                                        gint64 y,
                                        const KeepRegion *grid,
                                        KeepProgress *progress,
                                        GError **error);
