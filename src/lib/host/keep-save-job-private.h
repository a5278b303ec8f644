/* One save of a hosted room, on its way through the threads: a worker takes the snapshot, the game
 * may veto, a writer writes, and a worker marks the room as saved. The functions are for the game's
 * thread. */

#pragma once

#include "host/keep-room-file-private.h"

typedef struct _KeepSaveJob KeepSaveJob;

/* The job is freed when this returns. @chunks are the params of `chunks.saved`, or NULL if nothing
 * was written. */
typedef void (*KeepSaveDoneFunc) (const char *chunks, const GError *error, gpointer user_data);

KeepSaveJob *keep_save_job_start (KeepRoomContent *content,
                                  KeepRoomFile *file,
                                  KeepSaveDoneFunc on_done,
                                  gpointer user_data);
gint64 keep_save_job_get_question (const KeepSaveJob *self);
gint64 keep_save_job_get_answer_due (const KeepSaveJob *self);
void keep_save_job_answer (KeepSaveJob *self, gboolean is_vetoed);
