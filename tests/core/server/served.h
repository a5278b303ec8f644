#pragma once

#include "../support.h"
#include "rpc/keep-line-channel-private.h"

/* A server on a thread of its own, as `tilekeep serve` runs one, in the scratch folder "rooms". The
 * test is its game. Nothing is saved unless the game asks. Texts have ' for ", as for json(). */
typedef struct
{
  const char *folder;
  KeepProfile *profile;
  KeepLineChannel *game;
  GPtrArray *notifications; /* the lines that have come while answers were awaited */
  GMutex tick_lock;         /* holding it keeps the game's thread from ticking */
  int fds[2];
  GThread *thread;
} Served;

Served *served_start (KeepProfile *profile);
void served_stop (Served *self);
void served_send (Served *self, const char *line);
char *served_read_answer (Served *self);
char *served_await (Served *self, const char *method);
char *served_call (Served *self, const char *method, const char *format, ...) G_GNUC_PRINTF (3, 4);

/* For a call that must succeed, and whose result does not matter. */
#define served_do(...) g_free (served_call (__VA_ARGS__))

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Served, served_stop)
