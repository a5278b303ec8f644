#pragma once

#include "keep-file-watch.h"
#include "keep-job-bar.h"
#include "keep-page.h"
#include "keep-workspace.h"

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

  gboolean is_loading;
  gboolean is_saving;
  gboolean saves_again; /* Save was pressed during a save */
  gboolean is_closing;  /* "close-decided" is owed */
};

void keep_page_announce (KeepPage *self);
void keep_page_decide_close (KeepPage *self, gboolean may_close);
void keep_page_show_room (KeepPage *self, KeepRoom *room);

/* keep-page-load.c */
void keep_page_load (KeepPage *self);
void keep_page_load_profile (KeepPage *self);
void keep_page_watch_profile (KeepPage *self);
