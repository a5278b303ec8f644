#pragma once

#include "panels/keep-panel.h"

#define KEEP_TYPE_RECORD_LIST (keep_record_list_get_type ())
G_DECLARE_FINAL_TYPE (KeepRecordList, keep_record_list, KEEP, RECORD_LIST, KeepPanel)

void keep_record_list_focus_search (KeepRecordList *self);
