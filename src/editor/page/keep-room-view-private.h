#pragma once

#include "page/keep-owner-offer.h"
#include "page/keep-room-view.h"
#include "page/keep-step-toasts.h"

struct _KeepRoomView
{
  AdwBin parent_instance;

  KeepPageFrame *frame;
  KeepWorkspace *workspace;
  KeepDocument *document;
  KeepSession *session; /* the document's */
  KeepStepToasts *step_toasts;
  KeepOwnerOffer *owner_offer;
  gboolean has_told_damage; /* since the file could last be read */

  gboolean saves_after_edit;
  gboolean is_closing; /* "close-decided" is owed */
  char *chosen_path;   /* by Save As */
  gboolean may_replace;
  char *settings_folder; /* where the provisional profile was last copied */
  char *made_folder;     /* for the chooser to propose; it goes again if it stays empty */
};

void keep_room_view_follow_saves (KeepRoomView *self);
void keep_room_view_list_conflicts (KeepRoomView *self);
