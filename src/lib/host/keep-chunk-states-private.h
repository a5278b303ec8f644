/* The flags and dirty components of the chunks that are in a window, dirty or being saved. Any
 * thread may read them and set flags; the rest is for the room's worker. */

#pragma once

#include "edit/keep-change-set.h"
#include "host/keep-hosted-room.h"
#include "host/keep-undo-log-private.h"
#include "model/keep-chunk-private.h"

typedef struct _KeepChunkStates KeepChunkStates;

KeepChunkStates *keep_chunk_states_new (KeepUndoLog *undo);
void keep_chunk_states_free (KeepChunkStates *self);
void keep_chunk_states_reset (KeepChunkStates *self);
KeepChunkFlags keep_chunk_states_get_flags (KeepChunkStates *self, KeepChunkKey key);
void keep_chunk_states_set_flags (KeepChunkStates *self,
                                  KeepChunkKey key,
                                  KeepChunkFlags mask,
                                  KeepChunkFlags flags);
void keep_chunk_states_append (KeepChunkStates *self,
                               GString *out,
                               KeepChunkKey key,
                               KeepChunkFlags flags);
void keep_chunk_states_mark_dirty (KeepChunkStates *self, KeepChunkKey key, const char *component);
void keep_chunk_states_mark_changes (KeepChunkStates *self,
                                     const KeepChangeSet *changes,
                                     KeepProfile *profile);
GArray *keep_chunk_states_begin_save (KeepChunkStates *self);
void keep_chunk_states_end_save (KeepChunkStates *self, gboolean is_saved);
