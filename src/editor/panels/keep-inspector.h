#pragma once

#include "panels/keep-panel.h"

#define KEEP_TYPE_INSPECTOR (keep_inspector_get_type ())
G_DECLARE_FINAL_TYPE (KeepInspector, keep_inspector, KEEP, INSPECTOR, KeepPanel)

gboolean keep_inspector_apply (KeepInspector *self);
