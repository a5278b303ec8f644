/* A hosted room's tiles and records, as its worker has them. Every change goes through here, so
 * that the index, the chunks' states and the observers follow it, and a batch can be rolled back.
 * All is for the room's worker, unless it says otherwise. */

#pragma once

#include "host/keep-chunk-states-private.h"
#include "host/keep-host-context-private.h"
#include "host/keep-observers-private.h"
#include "host/keep-room-index-private.h"
#include "host/keep-room-journal-private.h"
#include "model/keep-room-private.h"
#include "storage/journal/keep-journal-purge-private.h"

typedef struct
{
  /* Each put reads this and `index`, so they lie together. It is private. */
  int published; /* atomic: what the game's thread may ask */

  /* Others may read these, and use the parts. */
  KeepRoomIndex *index;
  KeepHostContext *context;
  KeepTaskQueue *queue;
  const char *id;
  KeepChunkStates *chunk_states;
  KeepObservers *observers;
  KeepUndoLog undo;
  KeepRoomJournal journal;
  KeepRoom *room;         /* NULL until it is loaded, and once it is closed */
  GError *closed;         /* why it is closed */
  GHashTable *transients; /* by handle, the entities that the filter keeps out of the room */
  gboolean has_file;
  gboolean has_logged_inexact_base;

  /*< private >*/
  KeepSaveFilter filter;
  KeepJournalLimits journal_limits;
  gboolean is_persistent;
  gboolean is_file_persistent;
  gboolean has_reported_change; /* since the last save began */
  KeepInvokeFunc on_modified;
  gpointer user_data;
} KeepRoomContent;

KeepRoomContent *keep_room_content_new (KeepHostContext *context,
                                        KeepTaskQueue *queue,
                                        const char *id,
                                        KeepInvokeFunc on_modified,
                                        gpointer user_data);
void keep_room_content_free (KeepRoomContent *self);
void
keep_room_content_reset (KeepRoomContent *self, KeepRoom *room, GPtrArray *ids, gboolean has_file);
void keep_room_content_close (KeepRoomContent *self, const GError *reason);

/* On any thread. */
gboolean keep_room_content_is_persistent (KeepRoomContent *self);
gboolean keep_room_content_is_dirty (KeepRoomContent *self);

gboolean keep_room_content_is_written (KeepRoomContent *self);
gboolean keep_room_content_has_unsaved (KeepRoomContent *self);
KeepChangeSet *keep_room_content_commit (KeepRoomContent *self,
                                         KeepTransaction *transaction,
                                         gboolean is_foreign,
                                         GError **error);
void keep_room_content_journal (KeepRoomContent *self, const KeepTask *task, gint64 at);
void keep_room_content_mark_modified (KeepRoomContent *self);
void keep_room_content_set_change_reported (KeepRoomContent *self, gboolean is_reported);
void keep_room_content_mark_saved (KeepRoomContent *self);
void keep_room_content_restore_filter (KeepRoomContent *self);
KeepHandle keep_room_content_make_handle (KeepRoomContent *self, KeepKind kind);
void keep_room_content_put_transient (KeepRoomContent *self, KeepHandle handle, KeepRecord *record);
gboolean keep_room_content_drop_transient (KeepRoomContent *self, KeepHandle handle);

void keep_room_content_notify (KeepRoomContent *self, const char *name, char *params);
void keep_room_content_log (KeepRoomContent *self, const char *format, ...) G_GNUC_PRINTF (2, 3);
