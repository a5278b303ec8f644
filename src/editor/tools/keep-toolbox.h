#pragma once

#include "tools/keep-stamp.h"
#include "tools/keep-tool.h"

#define KEEP_TYPE_TOOLBOX (keep_toolbox_get_type ())
G_DECLARE_FINAL_TYPE (KeepToolbox, keep_toolbox, KEEP, TOOLBOX, GObject)

KeepToolbox *keep_toolbox_new (KeepDocument *document);
KeepDocument *keep_toolbox_get_document (KeepToolbox *self);
KeepToolSettings *keep_toolbox_get_settings (KeepToolbox *self);
KeepStamp *keep_toolbox_get_stamp (KeepToolbox *self);
KeepTool *keep_toolbox_get_tool (KeepToolbox *self);
KeepTool *keep_toolbox_find_tool (KeepToolbox *self, const char *name);
const KeepToolInfo *keep_toolbox_get_tool_info (KeepToolbox *self);
gboolean keep_toolbox_is_using (KeepToolbox *self, const char *name);
gboolean keep_toolbox_has_option (KeepToolbox *self, KeepToolOptions option);
const char *keep_toolbox_get_cursor (KeepToolbox *self, const KeepPoint *point);
void keep_toolbox_set_tool (KeepToolbox *self, const char *name);
void keep_toolbox_choose_tile (KeepToolbox *self, KeepTile tile);
void keep_toolbox_choose_terrain (KeepToolbox *self, GQuark set, guint terrain);
void keep_toolbox_pick_tile (KeepToolbox *self, const KeepPoint *point);
gboolean keep_toolbox_nudge (KeepToolbox *self, gint64 dx, gint64 dy);
void keep_toolbox_ask_for_menu (KeepToolbox *self, const KeepPoint *point, gboolean selects);
void keep_toolbox_lock (KeepToolbox *self);

const KeepLayerInfo *keep_toolbox_get_layer (KeepToolbox *self);
gboolean keep_toolbox_is_pressed (KeepToolbox *self);
void keep_toolbox_press (KeepToolbox *self, const KeepPoint *point, gboolean is_secondary);
void keep_toolbox_drag (KeepToolbox *self, const KeepPoint *point);
void keep_toolbox_lift (KeepToolbox *self);
void keep_toolbox_interrupt (KeepToolbox *self);
gboolean keep_toolbox_cancel (KeepToolbox *self);
void keep_toolbox_draw (KeepToolbox *self, const KeepMarks *marks, const KeepPoint *hover);
