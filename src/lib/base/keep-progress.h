#pragma once

#include <gio/gio.h>

#include "base/keep-api.h"

G_BEGIN_DECLS

#define KEEP_TYPE_PROGRESS (keep_progress_get_type ())
KEEP_API
G_DECLARE_FINAL_TYPE (KeepProgress, keep_progress, KEEP, PROGRESS, GCancellable)

KEEP_API KeepProgress *keep_progress_new (void);
KEEP_API double keep_progress_get_fraction (KeepProgress *self);

G_END_DECLS

#ifdef KEEP_COMPILATION
#include "base/keep-progress-internal.h"
#endif
