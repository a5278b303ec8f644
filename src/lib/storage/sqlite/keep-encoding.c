/* Compressing chunks ahead of their save, so that its transaction is short. */

#include "config.h"

#include "model/keep-snapshot-private.h"
#include "storage/keep-chunk-codec-private.h"
#include "storage/keep-pack-private.h"
#include "storage/sqlite/keep-encoding-private.h"
#include "storage/sqlite/keep-revision-private.h"

typedef struct
{
  KeepChunkKey key;
  KeepChunk *chunk;
  GBytes *bytes;
} Encoded;

static void
free_encoded (gpointer data)
{
  Encoded *self = data;

  keep_chunk_unref (self->chunk);
  g_bytes_unref (self->bytes);
  g_free (self);
}

GHashTable *
keep_encoded_table_new (void)
{
  return keep_chunk_table_new (free_encoded);
}

static GBytes *
dup_encoded (KeepRevision *self, const KeepChunk *chunk)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->encoded_lock);
  const Encoded *encoded = g_hash_table_lookup (self->encoded, &chunk->summary.key);

  return encoded != NULL && encoded->chunk == chunk ? g_bytes_ref (encoded->bytes) : NULL;
}

/* A chunk as its row holds it. @self is NULL for a new database. */
GBytes *
keep_revision_encode (KeepRevision *self, const KeepChunk *chunk)
{
  GBytes *ready = self != NULL ? dup_encoded (self, chunk) : NULL;
  g_autoptr (GByteArray) runs = ready == NULL ? keep_chunk_pack (chunk) : NULL;

  return ready != NULL ? ready : keep_compress (runs);
}

/* Encodes at most @most of the chunks that @snapshot has changed, and returns how many. */
guint
keep_revision_encode_ahead (KeepRevision *self, KeepSnapshot *snapshot, guint most)
{
  GHashTableIter iter;
  gpointer change;
  guint count = 0;

  for (g_hash_table_iter_init (&iter, snapshot->chunks);
       count < most && g_hash_table_iter_next (&iter, &change, NULL);)
    {
      KeepChunk *chunk = ((KeepChunkChange *) change)->side[KEEP_AFTER];
      g_autoptr (GBytes) ready = dup_encoded (self, chunk);
      Encoded encoded = { chunk->summary.key, chunk };

      if (ready != NULL)
        continue;
      encoded.bytes = keep_revision_encode (NULL, keep_chunk_ref (chunk));
      g_mutex_lock (&self->encoded_lock);
      g_hash_table_add (self->encoded, g_memdup2 (&encoded, sizeof encoded));
      g_mutex_unlock (&self->encoded_lock);
      count++;
    }
  return count;
}
