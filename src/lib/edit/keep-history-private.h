#pragma once

#include "edit/keep-history.h"

struct _KeepHistory
{
  KeepRoom *room;
  GQueue done;   /* the newest first */
  GQueue undone; /* the next to redo first */
  gsize size;
  gsize budget;
};

const KeepChangeSet *keep_history_peek (KeepHistory *self, gboolean is_forward);
void keep_history_substitute (KeepHistory *self, gboolean is_forward, KeepChangeSet *done);
