#pragma once

#include "panels/keep-panel.h"

#define KEEP_TYPE_PAST_BAR (keep_past_bar_get_type ())
G_DECLARE_FINAL_TYPE (KeepPastBar, keep_past_bar, KEEP, PAST_BAR, KeepPanel)
