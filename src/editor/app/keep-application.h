#pragma once

#include "app/keep-editor.h"

#define KEEP_TYPE_APPLICATION (keep_application_get_type ())
G_DECLARE_FINAL_TYPE (KeepApplication, keep_application, KEEP, APPLICATION, AdwApplication)

KeepApplication *keep_application_new (void);
GSettings *keep_get_settings (void);
char *keep_locate_profile_for (const char *room_path);
KeepStore *keep_make_store (const char *path);
