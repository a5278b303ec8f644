#pragma once

#include "edit/keep-edit-figures.h"
#include "edit/keep-rearrange-private.h"

/* Where a point goes. */
typedef KeepVector (*KeepMapFunc) (KeepVector point, gconstpointer user_data);

/* These change a part's @text as keep_text_put() does. */
void keep_figure_put_rotation (const KeepFigure *self, double degrees, char **text, GError **error);
void keep_figure_map_points (
    const KeepFigure *self, KeepMapFunc func, gconstpointer user_data, char **text, GError **error);
void keep_part_map_points (const KeepPart *self,
                           KeepShift shift,
                           KeepMapFunc func,
                           gconstpointer user_data,
                           char **text,
                           GError **error);
void keep_figure_put_number (
    const KeepFigure *self, KeepFigureValue value, double number, char **text, GError **error);
void keep_figure_put_switch (
    const KeepFigure *self, KeepFigureValue value, gboolean is_on, char **text, GError **error);

char *keep_dup_point (KeepVector units, KeepJson old, KeepVector point);
gboolean keep_require_figure_size (KeepVector extent, GError **error);
gboolean keep_transaction_rewrite_selection (KeepTransaction *self,
                                             const KeepSelection *selection,
                                             KeepShiftFunc func,
                                             KeepRewriteFunc rewrite,
                                             gpointer user_data,
                                             GError **error);
