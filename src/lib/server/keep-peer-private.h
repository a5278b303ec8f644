/* The other end of a connection. One thread reads from it and another writes to it, so that however
 * slow it is, the game's thread never waits. */

#pragma once

#include "rpc/keep-line-channel-private.h"

typedef struct _KeepPeer KeepPeer;

/* These run on the peer's reading thread. */
typedef struct
{
  /* Takes @line, which is NULL for one that @failure kept from being read. */
  void (*received) (GString *line, const GError *failure, gpointer data);
  /* Nothing more will be received. */
  void (*ended) (gpointer data);
} KeepPeerHandler;

KeepPeer *keep_peer_new (KeepLineChannel *channel, gboolean is_game);
void keep_peer_free (KeepPeer *self);
void keep_peer_listen (KeepPeer *self, const KeepPeerHandler *handler, gpointer data);
void keep_peer_stop_listening (KeepPeer *self);
void keep_peer_await_turn (KeepPeer *self);
void keep_peer_add_unanswered (KeepPeer *self, gssize bytes);
void keep_peer_send (KeepPeer *self, GString *line);
void keep_peer_send_call (KeepPeer *self, gint64 id, const char *method, const char *params);
