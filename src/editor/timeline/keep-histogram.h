#pragma once

#include "widgets/keep-editor.h"

#define KEEP_TYPE_HISTOGRAM (keep_histogram_get_type ())
G_DECLARE_FINAL_TYPE (KeepHistogram, keep_histogram, KEEP, HISTOGRAM, GtkWidget)

void keep_histogram_show (KeepHistogram *self,
                          const KeepActivity *activity,
                          GPtrArray *backups,
                          gint64 whole_since);
void keep_histogram_set_moment (KeepHistogram *self, gint64 at);
