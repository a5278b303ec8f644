#pragma once

#include "base/keep-progress.h"

void keep_progress_set_stage (KeepProgress *self, double from, double to);
gboolean keep_progress_report (KeepProgress *self, double fraction, GError **error);
