#pragma once

#include "document/keep-document.h"
#include "widgets/keep-drop-down.h"

#define KEEP_ROW_PICTURE_SIZE 32

#define KEEP_TYPE_SETTING_ROW (keep_setting_row_get_type ())
G_DECLARE_FINAL_TYPE (KeepSettingRow, keep_setting_row, KEEP, SETTING_ROW, AdwActionRow)

void keep_setting_row_show_text (KeepSettingRow *self,
                                 KeepTyped type,
                                 KeepJson value,
                                 const char *usual);
void keep_setting_row_show_switch (KeepSettingRow *self, KeepJson value, const char *usual);
void keep_setting_row_show_choice (KeepSettingRow *self,
                                   KeepJson value,
                                   const char *const *values,
                                   const char *const *labels);
void keep_setting_row_illustrate (KeepSettingRow *self, KeepItemPictureFunc func, gpointer data);
void keep_setting_row_show_picture (KeepSettingRow *self, cairo_surface_t *picture);
void keep_setting_row_show_picker (KeepSettingRow *self,
                                   KeepDocument *document,
                                   KeepValueType type,
                                   const char *value,
                                   const char *label);
void keep_setting_row_show_button (KeepSettingRow *self, const char *label);
void keep_setting_row_apply_typing (KeepSettingRow *self);
gboolean keep_setting_row_drop_typing (KeepSettingRow *self);
void keep_setting_row_mark_refused (KeepSettingRow *self);
