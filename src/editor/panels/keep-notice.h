#pragma once

#include "panels/keep-panel.h"

#define KEEP_TYPE_NOTICE (keep_notice_get_type ())
G_DECLARE_FINAL_TYPE (KeepNotice, keep_notice, KEEP, NOTICE, KeepPanel)
