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
  void (*lift) (KeepToolbox *self, GError **error);
  KeepToolOptions options;
  const char *hint;
} KeepTool;

typedef struct
{
  KeepBuild *build;
  GBytes *text;
  GdkTexture *picture;
  KeepRect pictured; /* the picture's cells, for a build that stands on 0, 0 */
} KeepStamp;

/* The cells that a fill or a wand would take, and what that was worked out for. */
typedef struct
{
  KeepRegion *region;
  const KeepTool *tool;
  guint64 revision;
  KeepLayer layer;
  KeepRect fence;
  gint64 n_fenced;
  gint64 column;
  gint64 row;
} KeepReach;

struct _KeepToolbox
{
  GObject parent_instance;

  KeepDocument *document;
  const KeepTool *tool;
  KeepTile tile;
  gboolean is_locked;

  char *ink; /* "paint", "erase" or "revert", for the tools that can do each */
  int size;
  gboolean is_round;
  gboolean is_random;
  KeepInk mix;
  KeepStamp stamp;
  KeepStamp lifted; /* what is being moved */
  KeepReach reach;
  gboolean has_stroked; /* so that a line can start where the stroke ended */
  KeepPoint stroke_end;

  /* The gesture under way. */
  const KeepTool *pressed;
  gboolean is_moving;
  gboolean has_told_refusal;
  KeepPoint first;
  KeepPoint last;
  KeepTransaction *transaction; /* the document's, once the gesture edits */
};

extern const KeepTool keep_pointer_tool;
extern const KeepTool keep_brush_tool;
extern const KeepTool keep_eraser_tool;
extern const KeepTool keep_revert_tool;

extern const KeepTool keep_shape_tool;
extern const KeepTool keep_fill_tool;
extern const KeepTool keep_select_tool;
extern const KeepTool keep_wand_tool;
extern const KeepTool keep_same_tool;
extern const KeepTool keep_stamp_tool;
extern const KeepTool keep_capture_tool;

gboolean keep_toolbox_begin (KeepToolbox *self, const char *label);
void keep_toolbox_redraw (KeepToolbox *self);
KeepRect keep_toolbox_get_dragged (KeepToolbox *self);
gboolean keep_tool_await_lift (KeepToolbox *self, const KeepPoint *point, GError **error);

/* keep-ink.c */
KeepInk keep_toolbox_get_ink (KeepToolbox *self);
const char *keep_toolbox_get_ink_label (KeepToolbox *self);
void keep_toolbox_add_to_mix (KeepToolbox *self, KeepTile tile);
void
keep_toolbox_preview_ink (KeepToolbox *self, const KeepOverlay *overlay, const KeepRegion *region);

/* keep-select-tool.c */
void keep_toolbox_select (KeepToolbox *self, const KeepRegion *region, GdkModifierType modifiers);

/* keep-stamp-tool.c */
void keep_stamp_clear (KeepStamp *self);
void keep_stamp_draw (const KeepStamp *self, const KeepOverlay *overlay, gint64 x, gint64 y);
void keep_toolbox_picture_lifted (gpointer self, KeepBuild *build, GBytes *text);
