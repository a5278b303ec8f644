#pragma once

#include "edit/keep-edit-figures.h"
#include "edit/keep-rearrange-private.h"

/* Where a point goes. */
typedef KeepVector (*KeepMapFunc) (KeepVector point, gconstpointer user_data);

/* These change a part's @text as keep_text_put() does. */
void keep_figure_put_rotation (double degrees, char **text, GError **error);
void keep_figure_map_points (
    const KeepFigure *self, KeepMapFunc func, gconstpointer user_data, char **text, GError **error);
void keep_part_map_points (const KeepPart *self,
                           KeepShift shift,
                           KeepMapFunc func,
                           gconstpointer user_data,
                           char **text,
                           GError **error);
void keep_figure_put_member (const char *name, const char *json, char **text, GError **error);

char *keep_figure_dup_point (double pixels, KeepJson old, KeepVector point);
gboolean keep_require_figure_size (KeepVector extent, GError **error);
gboolean keep_transaction_rewrite_selection (KeepTransaction *self,
                                             const KeepSelection *selection,
                                             KeepShiftFunc func,
                                             KeepRewriteFunc rewrite,
                                             gpointer user_data,
                                             GError **error);
