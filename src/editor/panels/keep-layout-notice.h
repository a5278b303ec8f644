#pragma once

#include "panels/keep-panel.h"

#define KEEP_TYPE_LAYOUT_NOTICE (keep_layout_notice_get_type ())
G_DECLARE_FINAL_TYPE (KeepLayoutNotice, keep_layout_notice, KEEP, LAYOUT_NOTICE, KeepPanel)
