#pragma once

#include "app/keep-editor.h"

GStrv keep_recent_list (void);
void keep_recent_add (const char *path);
char *keep_path_dup_label (const char *path);
