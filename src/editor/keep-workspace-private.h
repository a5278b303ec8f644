#pragma once

#include "keep-workspace.h"
#include "panels/keep-inspector.h"
#include "panels/keep-notice.h"
#include "panels/keep-palette.h"
#include "panels/keep-problem-list.h"
#include "panels/keep-record-list.h"
#include "panels/keep-status-bar.h"
#include "panels/keep-version-list.h"

struct _KeepWorkspace
{
  AdwBin parent_instance;

  KeepNotice *notice;
  KeepPalette *palette;
  GtkStack *lists;
  KeepProblemList *problems;
  KeepVersionList *versions;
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
