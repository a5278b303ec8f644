#pragma once

#include "session/keep-profile-editor.h"

char *keep_make_provisional_profile_path (void);
gboolean keep_profile_path_is_provisional (const char *path);
gboolean
keep_provisional_profile_copy (KeepProfileEditor *editor, const char *folder, GError **error);
void keep_provisional_profile_own (KeepProfileEditor *editor);

gboolean keep_profile_editor_would_copy (KeepProfileEditor *editor, const char *image_path);
char *keep_profile_editor_adopt_image (KeepProfileEditor *editor, const char *path, GError **error);
