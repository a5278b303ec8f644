#pragma once

#include "document/keep-comparison.h"
#include "panels/keep-backup-list.h"
#include "panels/keep-change-list.h"
#include "panels/keep-compare-bar.h"

#include "panels/keep-build-list.h"
#include "panels/keep-history-list.h"
#include "panels/keep-inspector.h"
#include "panels/keep-layer-list.h"
#include "panels/keep-layout-notice.h"
#include "panels/keep-minimap.h"
#include "panels/keep-notice.h"
#include "panels/keep-palette.h"
#include "panels/keep-problem-list.h"
#include "panels/keep-record-list.h"
#include "panels/keep-room-bar.h"
#include "panels/keep-status-bar.h"
#include "panels/keep-tool-bar.h"
#include "panels/keep-version-list.h"
#include "tree/keep-tree-view.h"
#include "workspace/keep-workspace.h"

struct _KeepWorkspace
{
  AdwBin parent_instance;

  KeepNotice *notice;
  KeepLayoutNotice *layout_notice;
  KeepPalette *palette;
  GtkStack *lists;
  KeepProblemList *problems;
  KeepVersionList *versions;
  KeepRecordList *records;
  KeepBuildList *builds;
  KeepHistoryList *history;
  KeepChangeList *changes;
  KeepBackupList *backups;
  GtkStack *views;
  GtkWidget *world;
  KeepTreeView *tree;
  KeepRoomBar *room_bar;
  KeepCompareBar *compare_bar;
  KeepToolBar *tool_bar;
  KeepMinimap *minimap;
  KeepCanvas *canvas;
  KeepLayerList *layers;
  KeepInspector *inspector;
  KeepStatusBar *status_bar;

  KeepToolbox *toolbox;
  KeepDocument *document; /* the toolbox's */
  GSimpleActionGroup *actions;
  gboolean is_cutting;
};

gboolean keep_workspace_shows_tree (KeepWorkspace *self);

/* keep-workspace-actions.c */
void keep_workspace_init_actions (KeepWorkspace *self);

/* keep-workspace-edit.c */
void keep_workspace_init_edit_actions (KeepWorkspace *self);

/* keep-workspace-view.c */
void keep_workspace_init_view_actions (KeepWorkspace *self);
