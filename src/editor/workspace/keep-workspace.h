#pragma once

#include "canvas/keep-canvas.h"
#include "widgets/keep-dock.h"

#define KEEP_TYPE_WORKSPACE (keep_workspace_get_type ())
G_DECLARE_FINAL_TYPE (KeepWorkspace, keep_workspace, KEEP, WORKSPACE, AdwBin)

void keep_workspace_prepare (void);
KeepWorkspace *keep_workspace_new (KeepDocument *document);
KeepDockSide *keep_workspace_get_bottom_panel (KeepWorkspace *self);
KeepCanvas *keep_workspace_get_canvas (KeepWorkspace *self);
gboolean keep_workspace_finish_input (KeepWorkspace *self);
gboolean keep_workspace_is_engaged (KeepWorkspace *self);
