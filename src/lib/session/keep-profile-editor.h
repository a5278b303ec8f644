#pragma once

#include "profile/keep-profile-edit.h"

#define KEEP_TYPE_PROFILE_EDITOR (keep_profile_editor_get_type ())
G_DECLARE_FINAL_TYPE (KeepProfileEditor, keep_profile_editor, KEEP, PROFILE_EDITOR, GObject)

KeepProfileEditor *keep_profile_editor_open (const char *path);
const char *keep_profile_editor_get_path (KeepProfileEditor *self);
gboolean keep_profile_editor_has_file (KeepProfileEditor *self);
KeepJson keep_profile_editor_get_json (KeepProfileEditor *self);
void keep_profile_editor_refresh (KeepProfileEditor *self);
void keep_profile_editor_write_in_background (KeepProfileEditor *self);
void keep_finish_profile_writes (void);

KeepProfileEdit *keep_profile_editor_begin (KeepProfileEditor *self, const char *label);
gboolean
keep_profile_editor_commit (KeepProfileEditor *self, KeepProfileEdit *edit, GError **error);

const char *keep_profile_editor_get_undo_label (KeepProfileEditor *self);
const char *keep_profile_editor_get_redo_label (KeepProfileEditor *self);
gboolean keep_profile_editor_undo (KeepProfileEditor *self, GError **error);
gboolean keep_profile_editor_redo (KeepProfileEditor *self, GError **error);
