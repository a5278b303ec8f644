#pragma once

#include "widgets/keep-editor.h"

#define KEEP_TYPE_ANIMATION_CLOCK (keep_animation_clock_get_type ())
G_DECLARE_FINAL_TYPE (KeepAnimationClock, keep_animation_clock, KEEP, ANIMATION_CLOCK, GObject)

KeepAnimationClock *keep_animation_clock_new (GtkWidget *widget);
guint32 keep_animation_clock_get_time (KeepAnimationClock *self);
void keep_animation_clock_redraw_in (KeepAnimationClock *self, guint32 time_left);
