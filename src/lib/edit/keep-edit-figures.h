#pragma once

#include "edit/keep-selection.h"
#include "model/keep-figure.h"

G_BEGIN_DECLS

gboolean keep_profile_require_figures (KeepProfile *self, GError **error);
gboolean
keep_selection_require_unlocked (const KeepSelection *self, KeepSnapshot *snapshot, GError **error);
KeepSelection *
keep_selection_dup_pickable (const KeepSelection *self, KeepSnapshot *snapshot, GError **error);
KeepSelection *keep_snapshot_select_hidden (KeepSnapshot *self, GError **error);

KeepRecord *keep_make_shape (KeepProfile *profile,
                             KeepFigureType type,
                             const KeepVector *points,
                             guint n_points,
                             GError **error);
gboolean keep_transaction_set_hidden (KeepTransaction *self,
                                      const KeepSelection *selection,
                                      gboolean is_hidden,
                                      GError **error);
gboolean keep_transaction_set_locked (KeepTransaction *self,
                                      const KeepSelection *selection,
                                      gboolean is_locked,
                                      GError **error);

/* keep-reorder.c */
gboolean keep_transaction_reorder (KeepTransaction *self,
                                   const KeepSelection *selection,
                                   gboolean is_to_front,
                                   GError **error);
gboolean keep_transaction_reorder_by_one (KeepTransaction *self,
                                          const KeepSelection *selection,
                                          gboolean is_forward,
                                          GError **error);

G_END_DECLS
