#pragma once

#include "widgets/keep-editor.h"

#define KEEP_TYPE_BANNER (keep_banner_get_type ())

G_DECLARE_FINAL_TYPE (KeepBanner, keep_banner, KEEP, BANNER, AdwBin)

void keep_banner_show (KeepBanner *self, const char *text, const char *button, const char *action);
void keep_banner_hide (KeepBanner *self);
