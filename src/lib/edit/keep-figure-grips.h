#pragma once

#include "edit/keep-selection.h"
#include "model/keep-figure.h"

G_BEGIN_DECLS

typedef enum
{
  KEEP_GRIP_POINT,
  KEEP_GRIP_NEW_POINT, /* between two points; dragging it adds one */
  KEEP_GRIP_SIZE,
  KEEP_GRIP_ROTATION,
} KeepGripRole;

/* One handle of a record. */
typedef struct
{
  KeepGripRole role;
  KeepVector place; /* in the room */
  int across;       /* which sides it moves: -1, 0 or 1 */
  int down;
  double direction; /* in which that is, in degrees clockwise from the right */
  int field;        /* which of the blueprint's has the point; -1 for a polygon's or a path's own */
  int index;        /* of that point, or of the one that it adds */
} KeepFigureGrip;

KeepVector keep_profile_snap (KeepProfile *self, KeepVector point, gboolean is_free);
GArray *keep_part_list_grips (const KeepPart *self, double scale);
gboolean keep_transaction_drag_grip (KeepTransaction *self,
                                     const KeepPartRef *subject,
                                     const KeepFigureGrip *grip,
                                     KeepVector distance,
                                     gboolean is_free,
                                     GError **error);

G_END_DECLS
