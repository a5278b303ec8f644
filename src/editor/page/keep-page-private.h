#pragma once

#include "document/keep-file-watch.h"
#include "page/keep-page.h"
#include "panels/keep-repair-view.h"
#include "widgets/keep-banner.h"
#include "widgets/keep-job-bar.h"
#include "workspace/keep-workspace.h"

typedef void (*KeepPageFunc) (KeepPage *self);

struct _KeepPage
{
  AdwBin parent_instance;

  AdwToastOverlay *toasts;
  AdwBin *content;
  KeepBanner *banner;
  KeepJobBar *job_bar;
  AdwStatusPage *failure;

  char *path;               /* NULL while untitled */
  char *room;               /* the id of the open one, if the file holds many */
  char *guessed_layout;     /* what the user went on with, without keeping it; else NULL */
  gboolean is_worth_saving; /* though it is untitled and has no edits */

  /* NULL until the room has loaded. */
  KeepDocument *document;
  KeepWorkspace *workspace;
  KeepStore *store;
  KeepFileWatch *profile_watch;

  /* While the file is damaged. */
  KeepRepairView *repair_view;
  KeepProfile *repair_profile;

  /* keep-page-follow.c */
  KeepFileWatch *file_watch;
  guint follow_timer;
  gboolean is_following;
  gboolean follows_again;
  gboolean saves_once_followed;
  gint64 unreadable_since; /* 0 while the file loads */
  gboolean has_other_writer;
  gboolean has_told_of_writer;
  gboolean has_warned_of_writer;
  KeepSnapshot *being_saved;
  KeepSnapshot *last_saved; /* before that save, so its unsaved changes are what the save wrote */
  KeepSnapshot *undone;     /* likewise, once another program has undone them */

  /* keep-page-guard.c */
  KeepDraft *draft;
  guint draft_timer;
  guint draft_rest;
  KeepAutoBackup *watcher;
  guint watch_timer;
  gboolean is_polling;
  gboolean needs_verifying;
  gboolean has_told_guard_failure;

  gboolean is_loading;
  gboolean is_saving;
  gboolean saves_again; /* Save was pressed during a save */
  guint n_save_attempts;
  gboolean is_closing; /* "close-decided" is owed */
};

gboolean keep_reads_alike (KeepProfile *a, KeepProfile *b);
void keep_page_announce (KeepPage *self);
void keep_page_decide_close (KeepPage *self, gboolean may_close);
void keep_page_note_room (KeepPage *self);
void keep_page_show_room (KeepPage *self, KeepRoom *room);

void keep_page_show_status (KeepPage *self, const char *title, const char *text);
void keep_page_show_failure (KeepPage *self, const GError *error);

void keep_page_close_room (KeepPage *self);

/* keep-page-follow.c */
void keep_page_follow (KeepPage *self);
void keep_page_stop_following (KeepPage *self);
void keep_page_start_following (KeepPage *self);
void keep_page_apply_again (KeepPage *self);

/* keep-page-save.c */
void keep_page_tell_save_failure (KeepPage *self, const GError *error);

/* keep-page-tiled.c */
void keep_page_read_map (KeepPage *self, const char *path);

/* keep-page-repair.c */
void keep_page_repair_file (KeepPage *self);
void keep_page_repair (KeepPage *self);
gboolean keep_page_defer_for_repair (KeepPage *self, KeepPageFunc then);
void keep_page_accept_repair (KeepPage *self);
void keep_page_set_aside (KeepPage *self);

/* keep-page-guess.c */
void keep_page_show_guess (KeepPage *self, KeepRoom *room);
void keep_page_keep_guess (KeepPage *self);
void keep_page_use_guess (KeepPage *self);
void keep_page_open_room (KeepPage *self, const char *room);

/* keep-page-guard.c */
void keep_page_update_draft (KeepPage *self);
void keep_page_renew_draft (KeepPage *self);
void keep_page_discard_draft (KeepPage *self);
void keep_page_watch_file (KeepPage *self);
void keep_page_stop_watching (KeepPage *self);

/* keep-page-load.c */
void keep_page_load (KeepPage *self);
void keep_page_load_profile (KeepPage *self);
void keep_page_adopt_profile (KeepPage *self);
void keep_page_watch_profile (KeepPage *self, KeepProfile *profile);
