#pragma once

#include "build/keep-build.h"

#define KEEP_BUILD_SUFFIX ".build.json"

KeepBuild *keep_build_new (KeepSnapshot *snapshot,
                           const KeepRegion *region,
                           const KeepSelection *records,
                           KeepProgress *progress,
                           GError **error);
KeepRect keep_build_get_bounds (const KeepBuild *self, gint64 x, gint64 y);
gboolean keep_build_has_layer (const KeepBuild *self, KeepLayer layer);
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
