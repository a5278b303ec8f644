/* One call of a JSON-RPC message, and the reading of its params. A param that is wrong gets a
 * message that names it. */

#pragma once

#include "host/keep-host.h"
#include "host/keep-room-access-private.h"
#include "model/keep-chunk-private.h"
#include "server/keep-follower-private.h"
#include "json/keep-json-private.h"

/* What the server keeps for one connection. */
typedef struct
{
  KeepHost *host;
  KeepPeer *peer;
  KeepFollower *follower;
  gboolean is_game;
  gboolean is_asked; /* before each save. This is the game thread's */
} KeepCaller;

typedef struct _KeepMethod KeepMethod;

typedef struct
{
  KeepCaller *caller;
  const KeepMethod *method; /* NULL if it names none that we have */
  KeepEntries params;
  KeepReply reply;
} KeepCall;

typedef enum
{
  KEEP_METHOD_NAMES_ROOM = 1 << 0,
  KEEP_METHOD_IS_GAMES = 1 << 1,
  /* If it is refused, so are the changes of its batch. */
  KEEP_METHOD_CHANGES = 1 << 2,
  /* Its result may be as large as a room. */
  KEEP_METHOD_IS_BULKY = 1 << 3,
  /* It runs on the peer's thread, so it neither waits for a tick nor costs the game any time. */
  KEEP_METHOD_IS_DIRECT = 1 << 4,
} KeepMethodTraits;

struct _KeepMethod
{
  const char *name;
  const char *params; /* the names of all that it takes, with “, ” between */
  KeepMethodTraits traits;
  /* Unless this fails, the call's reply must be sent once, now or later. */
  gboolean (*handle) (KeepCall *call, KeepHostedRoom *room, GError **error);
};

KeepJson keep_entries_find_name (const KeepEntries *entries, const char *name);
KeepJson keep_call_get (const KeepCall *self, const char *name);
gboolean keep_call_answer (KeepCall *self, const char *result);
gboolean keep_call_require_known_params (KeepCall *self, KeepJson params, GError **error);
gboolean keep_call_is_given (KeepCall *self, const char *name);
gboolean keep_call_read_text (
    KeepCall *self, const char *name, gboolean is_needed, char **text, GError **error);
gboolean keep_call_read_int (KeepCall *self, const char *name, gint64 *number, GError **error);
gboolean keep_call_read_switch (KeepCall *self, const char *name, gboolean *is_on, GError **error);
gboolean keep_call_read_cell (KeepCall *self, KeepRect *cell, GError **error);
gboolean keep_call_read_chunk (KeepCall *self, KeepChunkKey *key, GError **error);
gboolean keep_call_read_rect (KeepCall *self, KeepRect *cells, GError **error);
gboolean keep_call_read_kind (KeepCall *self, KeepHostedRoom *room, KeepKind *kind, GError **error);
gboolean keep_call_read_handle (KeepCall *self, KeepHandle *handle, GError **error);
char *keep_call_dup_json (KeepCall *self, const char *name);
