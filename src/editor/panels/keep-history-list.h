#pragma once

#include "panels/keep-panel.h"

#define KEEP_TYPE_HISTORY_LIST (keep_history_list_get_type ())
G_DECLARE_FINAL_TYPE (KeepHistoryList, keep_history_list, KEEP, HISTORY_LIST, KeepPanel)
