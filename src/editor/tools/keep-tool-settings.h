#pragma once

#include "document/keep-document.h"
#include "widgets/keep-marks.h"

/* What a terrain tool does to the cells that it touches. */
typedef enum
{
  KEEP_INK_PAINT,
  KEEP_INK_ERASE,
  KEEP_INK_REVERT,
} KeepInkMode;

#define KEEP_TYPE_INK_MODE (keep_ink_mode_get_type ())
GType keep_ink_mode_get_type (void);
const char *keep_ink_mode_get_label (KeepInkMode mode);

#define KEEP_TYPE_TOOL_SETTINGS (keep_tool_settings_get_type ())
G_DECLARE_FINAL_TYPE (KeepToolSettings, keep_tool_settings, KEEP, TOOL_SETTINGS, GObject)

KeepToolSettings *keep_tool_settings_new (KeepDocument *document);
KeepDocument *keep_tool_settings_get_document (KeepToolSettings *self);
KeepTile keep_tool_settings_get_tile (KeepToolSettings *self);
void keep_tool_settings_set_tile (KeepToolSettings *self, KeepTile tile);
const KeepTerrainSet *keep_tool_settings_get_terrain (KeepToolSettings *self, guint *terrain);
void keep_tool_settings_set_terrain (KeepToolSettings *self, GQuark set, guint terrain);
KeepInkMode keep_tool_settings_get_ink_mode (KeepToolSettings *self);
int keep_tool_settings_get_size (KeepToolSettings *self);
KeepShape keep_tool_settings_get_shape (KeepToolSettings *self);

gboolean keep_tool_settings_is_random (KeepToolSettings *self);
KeepInk keep_tool_settings_get_mix (KeepToolSettings *self);
void keep_tool_settings_add_to_mix (KeepToolSettings *self, KeepTile tile);
void keep_tool_settings_drop_from_mix (KeepToolSettings *self, guint index);
void keep_tool_settings_shuffle_mix (KeepToolSettings *self);

void keep_tool_settings_turn (KeepToolSettings *self, KeepTurn turn);
KeepInk keep_tool_settings_get_ink (KeepToolSettings *self, KeepInkMode mode);
void keep_tool_settings_preview_ink (KeepToolSettings *self,
                                     KeepInkMode mode,
                                     const KeepMarks *marks,
                                     const KeepRegion *region);
