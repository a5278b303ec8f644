#pragma once

#include "app/keep-start-page.h"
#include "app/keep-window.h"
#include "page/keep-page.h"

struct _KeepWindow
{
  AdwApplicationWindow parent_instance;

  AdwWindowTitle *title;
  GtkWidget *live_mark;
  GtkWidget *undo_button;
  GtkWidget *redo_button;
  GtkWidget *save_button;
  AdwToastOverlay *toasts;
  GtkStack *stack;
  KeepStartPage *start_page;
  AdwTabView *tabs;
  GtkDropTarget *drop_target;
  GMenu *recent_section;

  GPtrArray *offered_drafts; /* the last is being asked about; holding the others keeps them from
                                coming up again */

  gboolean is_closing; /* it closes once its tabs have */
  gboolean is_disposed;
  guint logout_inhibitor;
};

KeepPage *keep_window_get_page (KeepWindow *self);

void keep_window_add_page (KeepWindow *self, KeepPage *page);

/* keep-window-actions.c */
void keep_window_init_actions (KeepWindow *self);
void keep_window_update_actions (KeepWindow *self);
