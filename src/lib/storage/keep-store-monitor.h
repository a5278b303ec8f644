#pragma once

#include "storage/keep-store.h"

G_BEGIN_DECLS

#define KEEP_TYPE_STORE_MONITOR (keep_store_monitor_get_type ())
G_DECLARE_FINAL_TYPE (KeepStoreMonitor, keep_store_monitor, KEEP, STORE_MONITOR, GObject)

KeepStoreMonitor *keep_store_monitor_new (KeepStore *store);
void keep_store_monitor_set_store (KeepStoreMonitor *self, KeepStore *store);

G_END_DECLS
