#pragma once

#include "widgets/keep-editor.h"

/* Stands for the room as it is now, where a moment is asked for. */
#define KEEP_PRESENT G_MAXINT64

#define KEEP_TYPE_PAST (keep_past_get_type ())
G_DECLARE_FINAL_TYPE (KeepPast, keep_past, KEEP, PAST, GObject)

KeepPast *keep_past_new (KeepSession *session);
void keep_past_seek (KeepPast *self, gint64 at);
gint64 keep_past_get_wanted (KeepPast *self);
gint64 keep_past_get_moment (KeepPast *self);
KeepRoom *keep_past_get_room (KeepPast *self);
KeepProgress *keep_past_get_progress (KeepPast *self);
