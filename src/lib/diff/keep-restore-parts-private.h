#pragma once

#include "diff/keep-goods-private.h"
#include "diff/keep-record-goods-private.h"

/* A record that differs from the backup, and what a restore makes of it. */
typedef struct
{
  KeepRecordGoods *goods;
  KeepJson sides[2]; /* now, and in the backup */
  gboolean is_restored;
} KeepRestoreRecord;

void keep_restore_moved_parts (GArray *records, KeepProfile *profile);
