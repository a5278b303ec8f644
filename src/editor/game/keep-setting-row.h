#pragma once

#include "document/keep-document.h"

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
void keep_setting_row_show_sprites (KeepSettingRow *self, KeepDocument *document);
void keep_setting_row_show_button (KeepSettingRow *self, const char *label);
void keep_setting_row_apply_typing (KeepSettingRow *self);
gboolean keep_setting_row_drop_typing (KeepSettingRow *self);
void keep_setting_row_mark_refused (KeepSettingRow *self);
