#pragma once

#include "widgets/keep-editor.h"

GStrv keep_recent_list (void);
void keep_recent_add (const char *path);
