#pragma once

#include "form/keep-control-row.h"

#define KEEP_TYPE_DROP_DOWN_ROW (keep_drop_down_row_get_type ())
G_DECLARE_FINAL_TYPE (KeepDropDownRow, keep_drop_down_row, KEEP, DROP_DOWN_ROW, KeepControlRow)
