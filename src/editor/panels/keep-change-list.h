#pragma once

#include "panels/keep-panel.h"

#define KEEP_TYPE_CHANGE_LIST (keep_change_list_get_type ())

G_DECLARE_FINAL_TYPE (KeepChangeList, keep_change_list, KEEP, CHANGE_LIST, KeepPanel)
