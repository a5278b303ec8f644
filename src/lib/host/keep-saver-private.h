/* Saving across a host's rooms: the timers, the master switch and the zips. All is for the game's
 * thread. */

#pragma once

#include "host/keep-room-table-private.h"

typedef struct _KeepSaver KeepSaver;

KeepSaver *keep_saver_new (KeepRoomTable *table);
void keep_saver_free (KeepSaver *self);
void keep_saver_start (KeepSaver *self);
gint64 keep_saver_tick (KeepSaver *self);
void keep_saver_set_on (KeepSaver *self, gboolean is_on);
void keep_saver_save_all (KeepSaver *self, KeepReply reply);
void keep_saver_back_up (KeepSaver *self, KeepReply reply);
gboolean keep_saver_is_backing_up (KeepSaver *self);
