/* When one room is saved, and who waits for that. All is for the game's thread. */

#pragma once

#include "host/keep-room-codecs-private.h"
#include "host/keep-room-file-private.h"

typedef struct _KeepAutosave KeepAutosave;

KeepAutosave *
keep_autosave_new (KeepRoomContent *content, KeepRoomFile *file, KeepRoomCodecs *codecs);
void keep_autosave_free (KeepAutosave *self);
gboolean keep_autosave_is_saving (const KeepAutosave *self);
guint keep_autosave_get_failures (const KeepAutosave *self, const char **last_reason);

void keep_autosave_note_change (KeepAutosave *self, gboolean is_setting);
void keep_autosave_hurry (KeepAutosave *self);
void keep_autosave_request (KeepAutosave *self, KeepReply reply);
void keep_autosave_add_expected_requests (KeepAutosave *self, int count);
void keep_autosave_pause (KeepAutosave *self, KeepInvokeFunc on_paused, gpointer user_data);
void keep_autosave_resume (KeepAutosave *self);

gint64 keep_autosave_tick (KeepAutosave *self, gboolean may_begin);
gboolean keep_autosave_scan (KeepAutosave *self);
void keep_autosave_answer (KeepAutosave *self, gint64 question, gboolean is_vetoed);
void keep_autosave_drop_question (KeepAutosave *self);
void keep_autosave_rescue (KeepAutosave *self);
