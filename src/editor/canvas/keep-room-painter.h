#pragma once

#include "widgets/keep-editor.h"

#define KEEP_TYPE_ROOM_PAINTER (keep_room_painter_get_type ())
G_DECLARE_FINAL_TYPE (KeepRoomPainter, keep_room_painter, KEEP, ROOM_PAINTER, GObject)

KeepRoomPainter *keep_room_painter_new (KeepRoom *room);
gboolean keep_room_painter_draw (KeepRoomPainter *self,
                                 GtkSnapshot *snapshot,
                                 const KeepView *view,
                                 const KeepLayerInfo *current);
guint32 keep_room_painter_get_time_left (KeepRoomPainter *self);
