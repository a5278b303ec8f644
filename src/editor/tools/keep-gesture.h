#pragma once

#include "document/keep-document.h"

/* Where the pointer or the cell cursor is, in the tiles of the layer that the tools work on. */
typedef struct
{
  double x;
  double y;
  gint64 column;
  gint64 row;
  GdkModifierType modifiers;
  KeepView view; /* as that layer sees it */
  gboolean is_cell_cursor;
  KeepView room_view;
} KeepPoint;

KeepPoint keep_point_new (
    const KeepView *view, KeepSnapshot *snapshot, const KeepLayerInfo *layer, double x, double y);
KeepPoint
keep_point_for_layer (const KeepPoint *self, KeepSnapshot *snapshot, const KeepLayerInfo *layer);
gboolean keep_point_is_near (const KeepPoint *self, const KeepPoint *other);
KeepHandle
keep_point_pick (const KeepPoint *self, KeepSnapshot *snapshot, gboolean skips_locked, char **part);
KeepVector keep_point_snap (const KeepPoint *self, KeepProfile *profile);

/* One use of a tool, from the button going down until it comes up. It is at most one undo step. */
typedef struct
{
  KeepDocument *document;
  KeepPoint first;
  KeepPoint last;
  KeepTransaction *transaction; /* owned by the document; NULL until the gesture edits */
} KeepGesture;

KeepRect keep_gesture_get_cells (const KeepGesture *self);
gboolean keep_gesture_is_click (const KeepGesture *self);
gboolean keep_gesture_begin_edit (KeepGesture *self, const char *label);
void keep_gesture_cancel_edit (KeepGesture *self);
void keep_gesture_end (KeepGesture *self, GError *error);
