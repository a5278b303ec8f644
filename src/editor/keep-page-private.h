#pragma once

#include "keep-file-watch.h"
#include "keep-job-bar.h"
#include "keep-page.h"
#include "keep-workspace.h"
#include "repair/keep-repair-view.h"

struct _KeepPage
{
  AdwBin parent_instance;

  AdwToastOverlay *toasts;
  AdwBin *content;
  KeepJobBar *job_bar;
  AdwStatusPage *failure;

  char *path;               /* NULL while untitled */
  gboolean is_worth_saving; /* though it is untitled and has no edits */

  /* NULL until the room has loaded. */
  KeepDocument *document;
  KeepWorkspace *workspace;
  KeepStore *store;
  KeepFileWatch *profile_watch;

  /* While the file is damaged. */
  KeepRepairView *repair_view;
  KeepProfile *repair_profile;

  /* keep-page-guard.c */
  KeepDraft *draft;
  guint draft_timer;
  guint draft_rest;
  KeepWatcher *watcher;
  guint watch_timer;
  gboolean is_polling;
  gboolean has_told_guard_failure;

  gboolean is_loading;
  gboolean is_saving;
  gboolean saves_again; /* Save was pressed during a save */
  gboolean is_closing;  /* "close-decided" is owed */
};

void keep_page_announce (KeepPage *self);
void keep_page_decide_close (KeepPage *self, gboolean may_close);
void keep_page_show_room (KeepPage *self, KeepRoom *room);

void keep_page_show_status (KeepPage *self, const char *title, const char *text);
void keep_page_show_failure (KeepPage *self, const GError *error);

/* keep-page-repair.c */
void keep_page_repair (KeepPage *self);
void keep_page_accept_repair (KeepPage *self);
void keep_page_set_aside (KeepPage *self);

/* keep-page-guard.c */
void keep_page_update_draft (KeepPage *self);
void keep_page_discard_draft (KeepPage *self);
void keep_page_watch_file (KeepPage *self);
void keep_page_stop_watching (KeepPage *self);

/* keep-page-load.c */
void keep_page_load (KeepPage *self);
void keep_page_load_profile (KeepPage *self);
void keep_page_watch_profile (KeepPage *self);
