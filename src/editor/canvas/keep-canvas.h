#pragma once

#include "tools/keep-toolbox.h"

#define KEEP_TYPE_CANVAS (keep_canvas_get_type ())
G_DECLARE_FINAL_TYPE (KeepCanvas, keep_canvas, KEEP, CANVAS, GtkWidget)

GtkWidget *keep_canvas_new_for_viewing (KeepRoom *room, const char *label);
void keep_canvas_set_toolbox (KeepCanvas *self, KeepToolbox *toolbox);
const KeepCamera *keep_canvas_get_camera (KeepCanvas *self);
void keep_canvas_set_camera (KeepCanvas *self, const KeepCamera *camera);
const KeepPoint *keep_canvas_get_hover (KeepCanvas *self);
KeepShowFlags keep_canvas_get_flags (KeepCanvas *self);
void keep_canvas_set_flags (KeepCanvas *self, KeepShowFlags flags);
void keep_canvas_set_shows_heat (KeepCanvas *self, gboolean shows_heat);
void keep_canvas_zoom (KeepCanvas *self, int level);
void keep_canvas_show_home (KeepCanvas *self);
void keep_canvas_show_world (KeepCanvas *self);

/* The level at which one of our tiles has its usual 32 pixels. */
#define KEEP_USUAL_LEVEL 2
