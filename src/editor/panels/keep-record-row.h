#pragma once

#include "widgets/keep-editor.h"

#define KEEP_TYPE_RECORD_ROW (keep_record_row_get_type ())
G_DECLARE_FINAL_TYPE (KeepRecordRow, keep_record_row, KEEP, RECORD_ROW, GtkBox)

void keep_record_row_show (KeepRecordRow *self,
                           const KeepRecord *record,
                           KeepProfile *profile,
                           const char *column);
