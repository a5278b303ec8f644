#pragma once

#include "storage/file/keep-replace-private.h"

gboolean keep_require_whole_file (const char *path, const char *room, GError **error);
gboolean keep_replace_options_init (const char *path,
                                    KeepProfile *profile,
                                    KeepReplaceOptions *old,
                                    KeepRoom **sound,
                                    GError **error);
gboolean keep_replace_room (const char *path,
                            GBytes *content,
                            KeepReplaceOptions old,
                            KeepRoom *present,
                            KeepSnapshot *written,
                            char **kept_as,
                            KeepProgress *progress,
                            GError **error);
