#pragma once

#include "app/keep-window.h"

void keep_folder_dialog_show (KeepWindow *window, const char *folder);
