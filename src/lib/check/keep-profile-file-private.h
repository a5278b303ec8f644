#pragma once

#include "json/keep-json.h"

char *keep_profile_text_add_layouts (GBytes *text,
                                     const char *const *layouts,
                                     const char *outdated,
                                     GError **error);
gboolean keep_profile_file_add_layouts (const char *path,
                                        const char *const *layouts,
                                        const char *outdated,
                                        GError **error);
gboolean keep_profile_file_create (const char *path, const char *text, GError **error);
