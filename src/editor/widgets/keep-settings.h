#pragma once

#include "widgets/keep-editor.h"

GSettings *keep_get_settings (void);
void keep_choose_profile (const char *path);
char *keep_locate_profile_for (const char *room_path);
KeepStore *keep_make_store (const char *path);
