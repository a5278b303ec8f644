/* The rows of one revision that our later saves have replaced. Each revision that is still in use
 * has one such table, and they form a list from the oldest to the newest. Any thread may use them.
 */

#pragma once

#include "storage/sqlite/keep-row-cache-private.h"

typedef struct _KeepRetiredRows KeepRetiredRows;

KeepRetiredRows *keep_retired_rows_new (guint64 root);
void keep_retired_rows_free (KeepRetiredRows *self);
void keep_retired_rows_add (KeepRetiredRows *self, KeepRowKey key, KeepRow *row);
void keep_retired_rows_link (KeepRetiredRows *self, KeepRetiredRows *next);
guint64 keep_retired_rows_look_up (KeepRetiredRows *self, KeepRowKey key, KeepRow **row);
