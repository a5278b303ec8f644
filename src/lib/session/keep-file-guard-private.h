#pragma once

#include "storage/keep-store.h"

#define KEEP_TYPE_FILE_GUARD (keep_file_guard_get_type ())
G_DECLARE_FINAL_TYPE (KeepFileGuard, keep_file_guard, KEEP, FILE_GUARD, GObject)

KeepFileGuard *keep_file_guard_new (KeepRoom *room);
void keep_file_guard_start (KeepFileGuard *self, const char *path);
void keep_file_guard_set_paused (KeepFileGuard *self, gboolean is_paused);
void keep_file_guard_verify_soon (KeepFileGuard *self);
