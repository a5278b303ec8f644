#pragma once

#include "host/keep-frontend-private.h"
#include "host/keep-room-access-private.h"
#include "rpc/keep-line-channel-private.h"
#include "json/keep-json-private.h"

typedef struct _KeepListener KeepListener;
typedef struct _KeepMessage KeepMessage;

/* The other end of a connection. A thread reads from it and another writes to it, so that however
 * slow it is, the game's thread never waits. */
typedef struct
{
  KeepHost *host;
  gboolean is_game;
  KeepLineChannel in;
  KeepLineChannel out;
  GThread *reader;
  GThread *writer;

  GMutex lock;
  GCond changed;
  GQueue lines; /* to be written */
  gsize
      debt; /* the bytes of its messages that are not answered, and of ours that are not written */
  gboolean is_deaf;
  gboolean is_closing;

  /* The game thread's. */
  KeepHostedRoom *followed;
  gboolean is_asked; /* before each save */
  gint64 last_question;
} KeepPeer;

/* A host's frontend. */
typedef struct
{
  KeepHost *host;
  KeepListener *listener;
  GPtrArray *peers;
  KeepPeer *game;    /* NULL for one in C */
  int n_free_places; /* atomic: how many more peers the limit on descriptors allows */
} KeepServer;

/* keep-server.c */
void keep_server_drop_peer (KeepServer *self, KeepPeer *peer);

/* keep-listener.c */
KeepListener *keep_listener_new (KeepServer *server, KeepFolder *folder, GError **error);
void keep_listener_free (KeepListener *self);

/* keep-peer.c */
void keep_peer_add_debt (KeepPeer *self, gssize bytes);
void keep_peer_send (KeepPeer *self, GString *line);
KeepPeer *keep_peer_new (KeepHost *host, int in, int out, gboolean is_game);
void keep_peer_listen (KeepPeer *self);
void keep_peer_stop_listening (KeepPeer *self);
void keep_peer_free (KeepPeer *self);

/* keep-rpc.c */
KeepMessage *keep_message_new (KeepPeer *peer, GString *line, const GError *failure);
void keep_message_post (KeepMessage *self);
void keep_rpc_notify (KeepPeer *peer, const char *method, const char *params);
gint64 keep_rpc_ask_to_save (KeepPeer *game, const char *params);
