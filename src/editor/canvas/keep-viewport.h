#pragma once

#include "tools/keep-gesture.h"

/* The zoom level at which one of our tiles has its usual 32 pixels. */
#define KEEP_USUAL_LEVEL 2

#define KEEP_TYPE_VIEWPORT (keep_viewport_get_type ())
G_DECLARE_FINAL_TYPE (KeepViewport, keep_viewport, KEEP, VIEWPORT, GObject)

KeepViewport *keep_viewport_new (KeepDocument *document);
void keep_viewport_set_size (KeepViewport *self, int width, int height);
gboolean keep_viewport_is_framed (KeepViewport *self);
const KeepCamera *keep_viewport_get_camera (KeepViewport *self);
void keep_viewport_set_camera (KeepViewport *self, const KeepCamera *camera);
void keep_viewport_set_parallax (KeepViewport *self, gboolean has_parallax);
KeepPoint keep_viewport_locate (KeepViewport *self, const KeepLayerInfo *layer, double x, double y);
void keep_viewport_pan (KeepViewport *self, double dx, double dy);
void keep_viewport_zoom (KeepViewport *self, int level);
void keep_viewport_zoom_at (KeepViewport *self, int level, double x, double y);
void keep_viewport_show_home (KeepViewport *self);
void keep_viewport_show_world (KeepViewport *self);
