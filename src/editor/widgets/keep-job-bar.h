#pragma once

#include "widgets/keep-editor.h"

#define KEEP_TYPE_JOB_BAR (keep_job_bar_get_type ())
G_DECLARE_FINAL_TYPE (KeepJobBar, keep_job_bar, KEEP, JOB_BAR, AdwBin)

void keep_job_bar_show (KeepJobBar *self, const char *title, KeepProgress *progress);
void keep_job_bar_hide (KeepJobBar *self);
