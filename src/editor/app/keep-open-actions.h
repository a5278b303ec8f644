#pragma once

#include "app/keep-window.h"

void keep_add_open_actions (KeepWindow *window);
