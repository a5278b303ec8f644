#include "config.h"

#include "base/keep-error-private.h"
#include "model/keep-snapshot-private.h"
#include "server/keep-held-snapshots-private.h"
#include "storage/keep-stored-source-private.h"

#define MOST_SNAPSHOTS 8

typedef struct
{
  gint64 number;
  KeepSnapshot *snapshot;
} Held;

struct _KeepHeldSnapshots
{
  GMutex lock;
  GHashTable *held; /* by number */
  gint64 newest;
  gint64 last_read;
  gsize n_sent; /* the bytes that have been read since the newest was added */
};

static void
free_held (Held *self)
{
  keep_snapshot_unref (self->snapshot);
  g_free (self);
}

KeepHeldSnapshots *
keep_held_snapshots_new (void)
{
  KeepHeldSnapshots *self = g_new0 (KeepHeldSnapshots, 1);

  g_mutex_init (&self->lock);
  self->held = g_hash_table_new (g_int64_hash, g_int64_equal);
  return self;
}

void
keep_held_snapshots_free (KeepHeldSnapshots *self)
{
  keep_held_snapshots_release_all (self);
  g_hash_table_unref (self->held);
  g_mutex_clear (&self->lock);
  g_free (self);
}

gboolean
keep_held_snapshots_is_full (KeepHeldSnapshots *self)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  return g_hash_table_size (self->held) >= MOST_SNAPSHOTS;
}

/* Returns the snapshot's number. */
gint64
keep_held_snapshots_add (KeepHeldSnapshots *self, KeepSnapshot *snapshot)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  Held *held = g_new0 (Held, 1);

  self->newest++;
  self->n_sent = 0;
  held->number = self->newest;
  held->snapshot = keep_snapshot_ref (snapshot);
  g_hash_table_insert (self->held, &held->number, held);
  return held->number;
}

/* The result stays valid, since only the calling thread releases snapshots. */
static Held *
find_held (KeepHeldSnapshots *self, gint64 number)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  return g_hash_table_lookup (self->held, &number);
}

/* Each revision of a database that is read takes a descriptor. Only the newest and the one that is
 * being read keep theirs. */
static void
disconnect_last_read (KeepHeldSnapshots *self, const Held *next)
{
  const Held *last = find_held (self, self->last_read);
  const Held *newest;

  g_mutex_lock (&self->lock);
  newest = g_hash_table_lookup (self->held, &self->newest);
  g_mutex_unlock (&self->lock);
  if (last != NULL && last->snapshot->source != next->snapshot->source &&
      (newest == NULL || last->snapshot->source != newest->snapshot->source))
    keep_source_disconnect (last->snapshot->source);
  self->last_read = next->number;
}

/* The snapshot lasts until it is released. */
KeepSnapshot *
keep_held_snapshots_get (KeepHeldSnapshots *self, gint64 number, GError **error)
{
  const Held *held = find_held (self, number);

  if (held == NULL)
    {
      keep_set_error (error, KEEP_ERROR_INVALID, _ ("The server holds no such snapshot"));
      return NULL;
    }
  disconnect_last_read (self, held);
  return held->snapshot;
}

void
keep_held_snapshots_count_sent (KeepHeldSnapshots *self, gsize bytes)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  self->n_sent += bytes;
}

/* How many bytes the client has read since it was given the newest snapshot. */
gsize
keep_held_snapshots_get_sent (KeepHeldSnapshots *self)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  return self->n_sent;
}

/* The snapshot is freed outside the lock, which the room's worker may want. */
void
keep_held_snapshots_release (KeepHeldSnapshots *self, gint64 number)
{
  gpointer held = NULL;

  g_mutex_lock (&self->lock);
  g_hash_table_steal_extended (self->held, &number, NULL, &held);
  g_mutex_unlock (&self->lock);
  if (held != NULL)
    free_held (held);
}

void
keep_held_snapshots_release_all (KeepHeldSnapshots *self)
{
  GList *all;

  g_mutex_lock (&self->lock);
  all = g_hash_table_get_values (self->held);
  g_hash_table_remove_all (self->held);
  g_mutex_unlock (&self->lock);
  g_list_free_full (all, (GDestroyNotify) free_held);
}
