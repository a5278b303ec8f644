#pragma once

#include "canvas/keep-viewport.h"
#include "tools/keep-toolbox.h"

#define KEEP_TYPE_CANVAS (keep_canvas_get_type ())
G_DECLARE_FINAL_TYPE (KeepCanvas, keep_canvas, KEEP, CANVAS, GtkWidget)

GtkWidget *keep_canvas_new_for_viewing (KeepRoom *room, const char *label);
void keep_canvas_set_toolbox (KeepCanvas *self, KeepToolbox *toolbox);
KeepToolbox *keep_canvas_get_toolbox (KeepCanvas *self);
KeepDocument *keep_canvas_get_document (KeepCanvas *self);
KeepViewport *keep_canvas_get_viewport (KeepCanvas *self);
const KeepCamera *keep_canvas_get_camera (KeepCanvas *self);
void keep_canvas_set_camera (KeepCanvas *self, const KeepCamera *camera);
const KeepPoint *keep_canvas_get_hover (KeepCanvas *self);
KeepShowFlags keep_canvas_get_flags (KeepCanvas *self);
void keep_canvas_set_flags (KeepCanvas *self, KeepShowFlags flags);
gboolean keep_canvas_is_sharp (KeepCanvas *self);
void keep_canvas_set_color_by (KeepCanvas *self, KeepColorBy by);
const KeepColoring *keep_canvas_get_coloring (KeepCanvas *self);
