#pragma once

#include <gio/gio.h>

#include "base/keep-api.h"

G_BEGIN_DECLS

#define KEEP_TYPE_PROGRESS (keep_progress_get_type ())
KEEP_API
G_DECLARE_FINAL_TYPE (KeepProgress, keep_progress, KEEP, PROGRESS, GCancellable)

KEEP_API KeepProgress *keep_progress_new (void);
KEEP_API double keep_progress_get_fraction (KeepProgress *self);
KEEP_API void keep_progress_set_stage (KeepProgress *self, double from, double to);
KEEP_API gboolean keep_progress_report (KeepProgress *self, double fraction, GError **error);

G_END_DECLS
