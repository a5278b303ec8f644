/* Chunk components that a game in C keeps in its own structures. The game marks those that have
 * changed, and its codecs are asked for them only when they are needed. */

#pragma once

#include "host/keep-room-content-private.h"

/* The host's context has one for each component's name. */
typedef struct
{
  KeepEncodeFunc encode;
  KeepDecodeFunc decode;
  gpointer user_data;
} KeepCodec;

typedef struct _KeepRoomCodecs KeepRoomCodecs;

KeepRoomCodecs *keep_room_codecs_new (KeepRoomContent *content);
void keep_room_codecs_free (KeepRoomCodecs *self);

/* On the game's thread. */
void keep_room_codecs_mark (KeepRoomCodecs *self, KeepChunkKey key, const char *component);
void keep_room_codecs_unmark_all (KeepRoomCodecs *self);
void keep_room_codecs_encode (KeepRoomCodecs *self, gboolean joins_batch);

/* On the room's worker. */
void keep_room_codecs_decode (KeepRoomCodecs *self, const KeepRecord *record);
