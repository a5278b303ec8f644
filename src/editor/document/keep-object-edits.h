#pragma once

#include "document/keep-document.h"

typedef enum
{
  KEEP_ARRANGE_TO_FRONT,
  KEEP_ARRANGE_TO_BACK,
  KEEP_ARRANGE_FORWARD,
  KEEP_ARRANGE_BACKWARD,
  KEEP_ARRANGE_HIDE,
  KEEP_ARRANGE_SHOW,
  KEEP_ARRANGE_LOCK,
  KEEP_ARRANGE_UNLOCK,
  KEEP_ARRANGE_SHOW_ALL, /* whatever is selected */
} KeepArrangeAction;

const char *keep_grip_role_get_label (KeepGripRole role);

/* Each is one undo step. All but the last work on the selected records. */
void keep_edit_arrange (KeepDocument *document, KeepArrangeAction arrangement);
void keep_edit_turn_records (KeepDocument *document, KeepTurn turn);
void keep_edit_drag_grip (KeepDocument *document,
                          const KeepFigureGrip *grip,
                          KeepVector distance,
                          gboolean is_free);
void keep_edit_set_point (KeepDocument *document, const char *field, int index, KeepVector point);
void keep_edit_set_reference (KeepDocument *document,
                              const char *field,
                              int index,
                              const KeepPartRef *target);
void keep_edit_add_shape (KeepDocument *document, const KeepRecord *shape);
void keep_edit_set_records_layer (KeepDocument *document, KeepLayer layer);
