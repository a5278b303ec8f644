#pragma once

#include "keep-workspace.h"
#include "panels/keep-inspector.h"
#include "panels/keep-palette.h"
#include "panels/keep-record-list.h"
#include "panels/keep-status-bar.h"

struct _KeepWorkspace
{
  AdwBin parent_instance;

  GtkInfoBar *notice;
  GtkLabel *notice_label;
  KeepPalette *palette;
  KeepRecordList *records;
  KeepCanvas *canvas;
  KeepInspector *inspector;
  KeepStatusBar *status_bar;

  KeepToolbox *toolbox;
  KeepDocument *document; /* the toolbox's */
  GSimpleActionGroup *actions;
};

/* keep-workspace-actions.c */
void keep_workspace_init_actions (KeepWorkspace *self);
