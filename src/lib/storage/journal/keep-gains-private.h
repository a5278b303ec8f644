#pragma once

#include "model/keep-change-private.h"
#include "storage/journal/keep-journal-entry-private.h"

GArray *keep_record_change_list_gains (const KeepRecordChange *change, KeepProfile *profile);
