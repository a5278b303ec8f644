#pragma once

#include "keep-window.h"

void keep_folder_dialog_show (KeepWindow *window, const char *folder);
