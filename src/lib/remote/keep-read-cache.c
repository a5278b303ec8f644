/* There are two generations. What is put or used goes into the young one. When that has half of the
 * bytes, it becomes the old one, and the old one is dropped. */

#include "config.h"

#include "remote/keep-read-cache-private.h"

#define N_TYPES (KEEP_CACHED_RECORD + 1)
/* What the allocator and the table add to an item. */
#define OVERHEAD 128

typedef struct
{
  GHashTable *tables[N_TYPES];
  gsize size;
} Generation;

struct _KeepReadCache
{
  GMutex lock;
  Generation young;
  Generation old;
  gsize limit;
};

static Generation
make_generation (void)
{
  return (Generation){ {
      [KEEP_CACHED_CHUNK] = keep_chunk_table_new ((GDestroyNotify) keep_chunk_unref),
      [KEEP_CACHED_SKETCH] = keep_chunk_table_new ((GDestroyNotify) keep_chunk_unref),
      [KEEP_CACHED_RECORD] = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free,
                                                    (GDestroyNotify) keep_record_unref),
  } };
}

static void
clear_generation (Generation *self)
{
  for (int type = 0; type < N_TYPES; type++)
    g_hash_table_unref (self->tables[type]);
}

KeepReadCache *
keep_read_cache_new (gsize limit)
{
  KeepReadCache *self = g_new (KeepReadCache, 1);

  *self = (KeepReadCache){ .young = make_generation (), .old = make_generation (), .limit = limit };
  g_mutex_init (&self->lock);
  return self;
}

void
keep_read_cache_free (KeepReadCache *self)
{
  clear_generation (&self->young);
  clear_generation (&self->old);
  g_mutex_clear (&self->lock);
  g_free (self);
}

static gpointer
ref_item (KeepCachedType type, gpointer item)
{
  return type == KEEP_CACHED_RECORD ? (gpointer) keep_record_ref (item) : keep_chunk_ref (item);
}

static void
put_young (KeepReadCache *self, KeepCachedType type, gpointer item)
{
  GHashTable *table = self->young.tables[type];

  if (type == KEEP_CACHED_RECORD)
    {
      KeepHandle handle = keep_record_get_handle (item);

      g_hash_table_replace (table, g_memdup2 (&handle, sizeof handle), keep_record_ref (item));
      self->young.size += keep_record_get_json (item).length + OVERHEAD;
    }
  else
    {
      g_hash_table_add (table, keep_chunk_ref (item));
      self->young.size += keep_chunk_get_size (item) + OVERHEAD;
    }
  if (self->young.size <= self->limit / 2)
    return;
  clear_generation (&self->old);
  self->old = self->young;
  self->young = make_generation ();
}

/* @item is a KeepChunk or a KeepRecord, as @type says. */
void
keep_read_cache_put (KeepReadCache *self, KeepCachedType type, gpointer item)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  put_young (self, type, item);
}

/* @key points to a KeepChunkKey or to a KeepHandle. Returns NULL if that is not cached. */
gpointer
keep_read_cache_dup (KeepReadCache *self, KeepCachedType type, gconstpointer key)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  gpointer item = g_hash_table_lookup (self->young.tables[type], key);

  if (item != NULL)
    return ref_item (type, item);
  item = g_hash_table_lookup (self->old.tables[type], key);
  if (item == NULL)
    return NULL;
  ref_item (type, item);
  put_young (self, type, item);
  return item;
}

gboolean
keep_read_cache_has (KeepReadCache *self, KeepCachedType type, gconstpointer key)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  return g_hash_table_contains (self->young.tables[type], key) ||
         g_hash_table_contains (self->old.tables[type], key);
}
