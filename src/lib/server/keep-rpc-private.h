/* JSON-RPC 2.0. A message is one call or a batch of them, and is taken within one tick. */

#pragma once

#include "host/keep-host-private.h"

typedef struct
{
  KeepMessage *message;
  KeepPeer *peer;
  KeepEntries
      members; /* found on the peer's thread, so that a long message costs the game nothing */
  KeepEntries params;
  gboolean is_object;
} KeepCall;

typedef enum
{
  KEEP_METHOD_NAMES_ROOM = 1 << 0,
  KEEP_METHOD_IS_GAMES = 1 << 1,
} KeepMethodTraits;

typedef struct
{
  const char *name;
  KeepMethodTraits traits;
  /* Unless it fails, it sees to it that keep_call_answer() is called once. */
  gboolean (*run) (KeepCall *call, KeepHostedRoom *room, GError **error);
} KeepMethod;

/* keep-rpc.c */
KeepJson keep_call_get (const KeepCall *self, const char *name);
void keep_call_answer (KeepJson result, const GError *error, gpointer data);

/* keep-params.c */
gboolean keep_call_is_given (KeepCall *call, const char *name);
gboolean keep_call_read_text (
    KeepCall *call, const char *name, gboolean is_needed, char **text, GError **error);
gboolean keep_call_read_switch (KeepCall *call, const char *name, gboolean *is_on, GError **error);
gboolean keep_call_read_cell (KeepCall *call, KeepRect *cell, GError **error);
gboolean keep_call_read_chunk (KeepCall *call, KeepChunkKey *key, GError **error);
gboolean keep_call_read_rect (KeepCall *call, KeepRect *cells, GError **error);
gboolean keep_call_read_kind (KeepCall *call, KeepKind *kind, GError **error);
gboolean keep_call_read_handle (KeepCall *call, KeepHandle *handle, GError **error);
char *keep_call_dup_json (KeepCall *call, const char *name);

/* keep-methods.c */
const KeepMethod *keep_find_method (const char *name);
