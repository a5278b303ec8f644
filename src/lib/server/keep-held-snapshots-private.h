/* The snapshots of a room that the server holds for one client, each under a number. A room's
 * worker adds them; everything else happens on the peer's thread. */

#pragma once

#include "model/keep-snapshot.h"

typedef struct _KeepHeldSnapshots KeepHeldSnapshots;

KeepHeldSnapshots *keep_held_snapshots_new (void);
void keep_held_snapshots_free (KeepHeldSnapshots *self);
gboolean keep_held_snapshots_is_full (KeepHeldSnapshots *self);
gint64 keep_held_snapshots_add (KeepHeldSnapshots *self, KeepSnapshot *snapshot);
KeepSnapshot *keep_held_snapshots_get (KeepHeldSnapshots *self, gint64 number, GError **error);
void keep_held_snapshots_count_sent (KeepHeldSnapshots *self, gsize bytes);
gsize keep_held_snapshots_get_sent (KeepHeldSnapshots *self);
void keep_held_snapshots_release (KeepHeldSnapshots *self, gint64 number);
void keep_held_snapshots_release_all (KeepHeldSnapshots *self);
