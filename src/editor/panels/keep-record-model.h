#pragma once

#include "widgets/keep-editor.h"

#define KEEP_TYPE_RECORD_ITEM (keep_record_item_get_type ())
G_DECLARE_FINAL_TYPE (KeepRecordItem, keep_record_item, KEEP, RECORD_ITEM, GObject)

KeepRecord *keep_record_item_get_record (KeepRecordItem *self);

#define KEEP_TYPE_RECORD_MODEL (keep_record_model_get_type ())
G_DECLARE_FINAL_TYPE (KeepRecordModel, keep_record_model, KEEP, RECORD_MODEL, GObject)

KeepRecordModel *keep_record_model_new (void);
GPtrArray *keep_record_model_get_records (KeepRecordModel *self);
void keep_record_model_set_records (KeepRecordModel *self, GPtrArray *records);
