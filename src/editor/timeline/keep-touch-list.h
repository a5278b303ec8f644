#pragma once

#include "panels/keep-panel.h"

#define KEEP_TYPE_TOUCH_LIST (keep_touch_list_get_type ())
G_DECLARE_FINAL_TYPE (KeepTouchList, keep_touch_list, KEEP, TOUCH_LIST, KeepPanel)
