#pragma once

#include "document/keep-profile-edits.h"
#include "widgets/keep-drop-down.h"

/* Puts a changed setting into @edit. @json is NULL if the setting was cleared. */
typedef void (*KeepWriteFunc) (gpointer owner,
                               KeepProfileEdit *edit,
                               const char *pointer,
                               const char *json);
typedef void (*KeepPressFunc) (gpointer owner, const char *pointer);

/* One row. Its value is the one at the pointer `at` + `member` in the profile, and is written
 * there, unless it has a function to `write` it; it is then given as `json`. */
typedef struct
{
  const char *title;
  const char *at;
  const char *member; /* starts with a slash; may be NULL */
  const char *subtitle;
  const char *usual; /* what counts while it is not set, as it would be typed */
  KeepWriteFunc write;
  const char *json;
  KeepItemPictureFunc draw; /* for the list of a choice; it gets the owner */
  gboolean is_hidden;       /* a row that is left out instead has all after it made anew */
} KeepSetting;

#define KEEP_TYPE_SETTINGS_FORM (keep_settings_form_get_type ())
G_DECLARE_FINAL_TYPE (KeepSettingsForm, keep_settings_form, KEEP, SETTINGS_FORM, GtkBox)

void keep_settings_form_attach (KeepSettingsForm *self, KeepDocument *document, gpointer owner);
void keep_settings_form_apply_typing (KeepSettingsForm *self);
gboolean keep_settings_form_drop_typing (KeepSettingsForm *self);

/* After each change, all rows are added again between these two. Those that were there already keep
 * their widgets, and so the focus. */
void keep_settings_form_begin (KeepSettingsForm *self);
void keep_settings_form_end (KeepSettingsForm *self);

void
keep_settings_form_add_group (KeepSettingsForm *self, const char *title, const char *description);
AdwExpanderRow *
keep_settings_form_open_expander (KeepSettingsForm *self, const char *title, const char *subtitle);
void keep_settings_form_close_expander (KeepSettingsForm *self);
void
keep_settings_form_add_entry (KeepSettingsForm *self, KeepTyped type, const KeepSetting *setting);
void keep_settings_form_add_switch (KeepSettingsForm *self, const KeepSetting *setting);
void keep_settings_form_add_choice (KeepSettingsForm *self,
                                    const KeepSetting *setting,
                                    const char *const *values,
                                    const char *const *labels);
void keep_settings_form_add_button (KeepSettingsForm *self,
                                    const KeepSetting *setting,
                                    const char *label,
                                    KeepPressFunc func);
void keep_settings_form_add_picker (KeepSettingsForm *self,
                                    const KeepSetting *setting,
                                    KeepValueType type,
                                    const char *value,
                                    const char *label);
void keep_settings_form_add_picture (KeepSettingsForm *self,
                                     cairo_surface_t *picture,
                                     KeepPressFunc remove);
void keep_settings_form_add_note (KeepSettingsForm *self, const char *title, const char *text);
gpointer keep_settings_form_add_widget (KeepSettingsForm *self, GType type, gboolean *is_new);
