#pragma once

#include "widgets/keep-editor.h"

#define KEEP_TYPE_ANCHOR_VIEW (keep_anchor_view_get_type ())
G_DECLARE_FINAL_TYPE (KeepAnchorView, keep_anchor_view, KEEP, ANCHOR_VIEW, GtkDrawingArea)

void keep_anchor_view_show (KeepAnchorView *self, cairo_surface_t *picture, KeepJson anchor);
