#pragma once

#include "tools/keep-toolbox.h"

/* What a tool does with the pointer. A call that fails sets the error, which takes the whole
 * gesture back. */
typedef struct
{
  const char *name;
  const char *cursor;
  /* FALSE, without an error, if there is nothing to drag. */
  gboolean (*press) (KeepToolbox *self, const KeepPoint *point, GError **error);
  gboolean (*drag) (KeepToolbox *self, const KeepPoint *point, GError **error);
  void (*draw) (KeepToolbox *self, const KeepOverlay *overlay, const KeepPoint *hover);
} KeepTool;

struct _KeepToolbox
{
  GObject parent_instance;

  KeepDocument *document;
  const KeepTool *tool;
  KeepTile tile;
  gboolean is_locked;

  /* The gesture under way. */
  gboolean is_pressed;
  KeepPoint first;
  KeepPoint last;
  KeepTransaction *transaction; /* the document's, once the gesture edits */
};

extern const KeepTool keep_pointer_tool;
extern const KeepTool keep_brush_tool;
extern const KeepTool keep_eraser_tool;
extern const KeepTool keep_revert_tool;

gboolean keep_toolbox_begin (KeepToolbox *self, const char *label);
