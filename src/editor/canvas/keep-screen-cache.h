#pragma once

#include "widgets/keep-editor.h"

#define KEEP_TYPE_SCREEN_CACHE (keep_screen_cache_get_type ())
G_DECLARE_FINAL_TYPE (KeepScreenCache, keep_screen_cache, KEEP, SCREEN_CACHE, GObject)

KeepScreenCache *keep_screen_cache_new (KeepRoom *room);
void keep_screen_cache_set_plane (KeepScreenCache *self, const KeepPlane *plane);
void keep_screen_cache_show_changes (KeepScreenCache *self, KeepDiff *diff);
gboolean
keep_screen_cache_draw (KeepScreenCache *self, GtkSnapshot *snapshot, const KeepView *view);
guint32 keep_screen_cache_get_time_left (KeepScreenCache *self);
