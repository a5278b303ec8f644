/* JSON-RPC 2.0. A message is one call or a batch of them, and is taken within one tick. */

#pragma once

#include "model/keep-chunk-private.h"
#include "server/keep-server-private.h"

typedef struct _KeepMethod KeepMethod;

typedef struct
{
  KeepMessage *message;
  KeepPeer *peer;
  KeepEntries
      members; /* found on the peer's thread, so that a long message costs the game nothing */
  KeepEntries params;
  const KeepMethod *method; /* NULL if it names none that we have */
  GError *error;            /* what is wrong with the names or the form of its params */
} KeepCall;

typedef enum
{
  KEEP_METHOD_NAMES_ROOM = 1 << 0,
  KEEP_METHOD_IS_GAMES = 1 << 1,
  KEEP_METHOD_CHANGES = 1 << 2,  /* if it is refused, so are the changes of its batch */
  KEEP_METHOD_IS_BULKY = 1 << 3, /* what it sends may be as large as a room */
} KeepMethodTraits;

struct _KeepMethod
{
  const char *name;
  const char *params; /* the names of all that it takes, with “, ” between */
  KeepMethodTraits traits;
  /* Unless it fails, it sees to it that keep_call_answer() is called once. */
  gboolean (*run) (KeepCall *call, KeepHostedRoom *room, GError **error);
};

/* keep-rpc.c */
KeepJson keep_call_get (const KeepCall *self, const char *name);
void keep_call_answer (KeepJson result, const GError *error, gpointer data);

/* keep-params.c */
gboolean keep_call_check_params (KeepCall *call, KeepJson params, GError **error);
gboolean keep_call_is_given (KeepCall *call, const char *name);
gboolean keep_call_read_text (
    KeepCall *call, const char *name, gboolean is_needed, char **text, GError **error);
gboolean keep_call_read_switch (KeepCall *call, const char *name, gboolean *is_on, GError **error);
gboolean keep_call_read_cell (KeepCall *call, KeepRect *cell, GError **error);
gboolean keep_call_read_chunk (KeepCall *call, KeepChunkKey *key, GError **error);
gboolean keep_call_read_rect (KeepCall *call, KeepRect *cells, GError **error);
gboolean keep_call_read_kind (KeepCall *call, KeepHostedRoom *room, KeepKind *kind, GError **error);
gboolean keep_call_read_handle (KeepCall *call, KeepHandle *handle, GError **error);
char *keep_call_dup_json (KeepCall *call, const char *name);

/* keep-methods.c */
const KeepMethod *keep_find_method (const char *name);
