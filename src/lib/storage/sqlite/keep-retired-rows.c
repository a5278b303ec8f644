#include "config.h"

#include "storage/sqlite/keep-retired-rows-private.h"

struct _KeepRetiredRows
{
  GMutex *lock;     /* counted by reference, and shared by the whole list */
  guint64 root;     /* the checksum of the header of the last revision that this stands for */
  GHashTable *rows; /* by KeepRowKey; NULL for a row that did not exist */
  KeepRetiredRows *previous;
  KeepRetiredRows *next;
};

static void
release_lock (GMutex *lock)
{
  g_atomic_rc_box_release_full (lock, (GDestroyNotify) g_mutex_clear);
}

/* @root is the checksum of the revision's header. */
KeepRetiredRows *
keep_retired_rows_new (guint64 root)
{
  KeepRetiredRows *self = g_new0 (KeepRetiredRows, 1);

  self->lock = g_atomic_rc_box_new (GMutex);
  g_mutex_init (self->lock);
  self->root = root;
  self->rows = g_hash_table_new_full (keep_row_key_hash, keep_row_key_equal, g_free,
                                      (GDestroyNotify) keep_row_unref);
  return self;
}

/* The older revision needs only the first version of each row. So however many saves follow it, it
 * holds no more rows than the room has had. */
static void
hand_to_previous (KeepRetiredRows *self)
{
  GHashTableIter iter;
  gpointer key;
  gpointer row;

  for (g_hash_table_iter_init (&iter, self->rows); g_hash_table_iter_next (&iter, &key, &row);)
    if (!g_hash_table_contains (self->previous->rows, key))
      {
        g_hash_table_iter_steal (&iter);
        g_hash_table_insert (self->previous->rows, key, row);
      }
  self->previous->root = self->root;
  self->previous->next = self->next;
}

void
keep_retired_rows_free (KeepRetiredRows *self)
{
  g_mutex_lock (self->lock);
  if (self->previous != NULL)
    hand_to_previous (self);
  if (self->next != NULL)
    self->next->previous = self->previous;
  g_mutex_unlock (self->lock);
  release_lock (self->lock);
  g_hash_table_unref (self->rows);
  g_free (self);
}

/* Before a save replaces @row, which is NULL for one that the save adds. */
void
keep_retired_rows_add (KeepRetiredRows *self, KeepRowKey key, KeepRow *row)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (self->lock);

  g_hash_table_insert (self->rows, g_memdup2 (&key, sizeof key),
                       row != NULL ? keep_row_ref (row) : NULL);
}

/* Once the save that made the revision of @next is durable, and before anyone else uses that. */
void
keep_retired_rows_link (KeepRetiredRows *self, KeepRetiredRows *next)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (self->lock);

  release_lock (next->lock);
  next->lock = g_atomic_rc_box_acquire (self->lock);
  if (self->next != NULL)
    self->next->previous = NULL;
  self->next = next;
  next->previous = self;
}

/* Puts the revision's own row in the place of @row, if a later save of ours has replaced it. If
 * none has, the result is the checksum of the header that our last save wrote. */
guint64
keep_retired_rows_look_up (KeepRetiredRows *self, KeepRowKey key, KeepRow **row)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (self->lock);
  gpointer old;

  while (!g_hash_table_lookup_extended (self->rows, &key, NULL, &old))
    {
      if (self->next == NULL)
        return self->root;
      self = self->next;
    }
  keep_row_unref (*row);
  *row = old != NULL ? keep_row_ref (old) : NULL;
  return self->root;
}
