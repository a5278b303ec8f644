/* What the server does with a hosted room, beside a game's calls. */

#pragma once

#include "host/keep-hosted-calls-private.h"
#include "host/keep-observers-private.h"
#include "host/keep-outside-edit-private.h"
#include "host/keep-reply-private.h"

/* Runs on the room's worker. What it appends to @result is the reply; nothing stands for null. */
typedef gboolean (*KeepHostedRoomFunc) (KeepHostedRoom *room,
                                        gpointer data,
                                        GString *result,
                                        GError **error);

/* On the game's thread. */
void keep_hosted_room_invoke (KeepHostedRoom *self,
                              KeepHostedRoomFunc func,
                              gpointer data,
                              GDestroyNotify free_data,
                              KeepReply reply);
char *keep_hosted_room_dup_chunk_state (KeepHostedRoom *self, gint32 x, gint32 y);

/* On the room's worker. */
KeepRoom *keep_hosted_room_get_room (KeepHostedRoom *self);
void keep_hosted_room_add_observer (KeepHostedRoom *self,
                                    gconstpointer key,
                                    const KeepObserver *observer,
                                    gpointer data);
gpointer keep_hosted_room_find_observer (KeepHostedRoom *self, gconstpointer key);
void keep_hosted_room_remove_observer (KeepHostedRoom *self, gconstpointer key);
