/* A room's windows. Each is the 3 × 3 chunks around a player, which the game holds in local
 * coordinates. All of this runs on the room's worker, and is rolled back with its batch. */

#pragma once

#include "base/keep-rect.h"
#include "host/keep-undo-log-private.h"
#include "model/keep-record.h"

typedef struct
{
  KeepRect cells;
  GHashTable *held; /* its keys are the handles that the game has through the window */
} KeepRoomWindow;

typedef struct _KeepWindows KeepWindows;

KeepWindows *keep_windows_new (KeepUndoLog *undo);
void keep_windows_free (KeepWindows *self);
void keep_windows_reset (KeepWindows *self);
gboolean
keep_windows_find (KeepWindows *self, const char *name, KeepRoomWindow **window, GError **error);
KeepRoomWindow *
keep_windows_move (KeepWindows *self, const char *name, KeepRect cells, const KeepRoomWindow **old);
const KeepRoomWindow *keep_windows_close (KeepWindows *self, const char *name);
gboolean keep_windows_overlap (KeepWindows *self, KeepRect cells);
gboolean keep_windows_hold (KeepWindows *self, KeepHandle handle);
void keep_windows_add_held (KeepWindows *self, KeepRoomWindow *window, KeepHandle handle);
void keep_windows_remove_held (KeepWindows *self, KeepHandle handle);
