#pragma once

#include "canvas/keep-overlay.h"
#include "document/keep-document.h"

/* Where the pointer is, in tiles. */
typedef struct
{
  double x;
  double y;
  gint64 column;
  gint64 row;
  GdkModifierType modifiers;
  KeepView view;
} KeepPoint;

/* Which settings a tool heeds. */
typedef enum
{
  KEEP_TOOL_HAS_INK = 1 << 0,
  KEEP_TOOL_HAS_SIZE = 1 << 1,
  KEEP_TOOL_HAS_SHAPE = 1 << 2,
  KEEP_TOOL_HAS_MIX = 1 << 3,
  KEEP_TOOL_HAS_STAMP = 1 << 4,
  KEEP_TOOL_HAS_REGION = 1 << 5,
} KeepToolOptions;

#define KEEP_TYPE_TOOLBOX (keep_toolbox_get_type ())
G_DECLARE_FINAL_TYPE (KeepToolbox, keep_toolbox, KEEP, TOOLBOX, GObject)

KeepToolbox *keep_toolbox_new (KeepDocument *document);
KeepDocument *keep_toolbox_get_document (KeepToolbox *self);
const char *keep_toolbox_get_cursor (KeepToolbox *self);
void keep_toolbox_set_tool (KeepToolbox *self, const char *name);
void keep_toolbox_set_locked (KeepToolbox *self);
KeepTile keep_toolbox_get_tile (KeepToolbox *self);
void keep_toolbox_set_tile (KeepToolbox *self, KeepTile tile);
void keep_toolbox_choose_tile (KeepToolbox *self, KeepTile tile);

void keep_toolbox_press (KeepToolbox *self, const KeepPoint *point, gboolean is_secondary);
void keep_toolbox_drag (KeepToolbox *self, const KeepPoint *point);
void keep_toolbox_lift (KeepToolbox *self);
void keep_toolbox_release (KeepToolbox *self);
gboolean keep_toolbox_cancel (KeepToolbox *self);
void keep_toolbox_draw (KeepToolbox *self, const KeepOverlay *overlay, const KeepPoint *hover);
KeepToolOptions keep_toolbox_get_options (KeepToolbox *self);
const char *keep_toolbox_get_hint (KeepToolbox *self);

/* keep-ink.c */
KeepInk keep_toolbox_get_mix (KeepToolbox *self);
void keep_toolbox_drop_from_mix (KeepToolbox *self, guint index);

/* keep-stamp-tool.c */
void keep_toolbox_load_stamp (KeepToolbox *self, GBytes *text, const char *path);
void keep_toolbox_turn_stamp (KeepToolbox *self, KeepTurn turn);
GBytes *keep_toolbox_get_stamp_text (KeepToolbox *self);
