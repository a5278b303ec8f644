#pragma once

#include "panels/keep-panel.h"

#define KEEP_TYPE_INSPECTOR (keep_inspector_get_type ())
G_DECLARE_FINAL_TYPE (KeepInspector, keep_inspector, KEEP, INSPECTOR, KeepPanel)

void keep_inspector_reveal (KeepInspector *self, const char *pointer);
gboolean keep_inspector_apply (KeepInspector *self);
