#pragma once

#include "panels/keep-panel.h"

#define KEEP_TYPE_TIMELINE (keep_timeline_get_type ())
G_DECLARE_FINAL_TYPE (KeepTimeline, keep_timeline, KEEP, TIMELINE, KeepPanel)
