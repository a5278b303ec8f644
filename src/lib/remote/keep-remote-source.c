#include "config.h"

#include "layout/keep-game-text-private.h"
#include "layout/keep-room-reader-private.h"
#include "model/keep-record-private.h"
#include "profile/keep-profile-private.h"
#include "remote/keep-listings-private.h"
#include "remote/keep-live-encoding-private.h"
#include "remote/keep-read-cache-private.h"
#include "remote/keep-remote-snapshot-private.h"
#include "remote/keep-remote-source-private.h"
#include "rpc/keep-rpc-error-private.h"

/* A request asks for no more chunks than fill this share of the cache. */
#define READ_AHEAD_SHARE 32
/* Several threads draw a far view at once, so their reads show no order. A sketch is small. */
#define LEAST_SKETCHES_AHEAD 128

G_DECLARE_FINAL_TYPE (KeepRemoteSource, keep_remote_source, KEEP, REMOTE_SOURCE, GObject)

struct _KeepRemoteSource
{
  GObject parent_instance;

  KeepRemoteSnapshot *remote;
  KeepSourceInfo info;
  KeepSharedText *header;
  char *placement; /* of the server's profile */
  gsize cache_size;
  KeepReadCache *cache;
  KeepListings *chunk_listings;
  KeepListings *spot_listings;
  KeepSpotIndex spots; /* for a profile that places records otherwise than the server's does */

  GMutex lists_lock;
  GPtrArray *lists[KEEP_MAX_KINDS]; /* the records of each kind that has been asked for whole */
};

static const KeepSourceInfo *
get_info (KeepSource *source)
{
  return &((KeepRemoteSource *) source)->info;
}

static gboolean
require_unpacked (const KeepUnpacker *in, GError **error)
{
  if (in->has_failed)
    keep_set_bad_answer (error);
  return !in->has_failed;
}

static void
append_layer (GString *params, KeepLayer layer)
{
  if (layer != KEEP_ALL_LAYERS)
    keep_json_append (params, ",'layer':%s", keep_layer_get_id (layer));
}

/* Appends to @items what @method lists in @cells. */
static gboolean
fetch_listing (KeepRemoteSource *self,
               const char *method,
               GString *params,
               KeepRect cells,
               void (*unpack) (KeepUnpacker *in, gpointer item),
               GArray *items,
               GError **error)
{
  g_autoptr (GBytes) answer = NULL;
  KeepUnpacker in;

  keep_json_append (params, ",'rect':[%l,%l,%l,%l]", cells.x, cells.y, cells.width, cells.height);
  answer = keep_remote_snapshot_read (self->remote, method, params->str, error);
  if (answer == NULL)
    return FALSE;
  for (in = keep_unpacker (answer); in.left > 0 && !in.has_failed;)
    {
      gsize offset = (gsize) items->len * g_array_get_element_size (items);

      g_array_set_size (items, items->len + 1);
      unpack (&in, items->data + offset);
    }
  return require_unpacked (&in, error);
}

static GArray *
list_chunks (KeepSource *source, KeepLayer layer, KeepRect cells, GError **error)
{
  KeepRemoteSource *self = (KeepRemoteSource *) source;
  g_autoptr (GArray) summaries = keep_listings_find (self->chunk_listings, layer, cells);
  g_autoptr (GString) params = NULL;

  if (summaries != NULL)
    return g_steal_pointer (&summaries);
  summaries = g_array_new (FALSE, FALSE, sizeof (KeepChunkSummary));
  if (self->info.n_edits == 0 || keep_rect_is_empty (cells))
    return g_steal_pointer (&summaries);
  params = g_string_new (NULL);
  append_layer (params, layer);
  if (!fetch_listing (self, "snapshot.listChunks", params, cells, keep_live_unpack_summary,
                      summaries, error))
    return NULL;
  keep_listings_add (self->chunk_listings, layer, cells, summaries);
  return g_steal_pointer (&summaries);
}

static gboolean
measure_layer (
    KeepSource *source, KeepLayer layer, guint64 *n_edits, KeepRect *bounds, GError **error)
{
  KeepRemoteSource *self = (KeepRemoteSource *) source;
  g_autoptr (GString) params = g_string_new (NULL);
  g_autoptr (GBytes) answer = NULL;
  KeepUnpacker in;

  append_layer (params, layer);
  answer = keep_remote_snapshot_read (self->remote, "snapshot.measureLayer", params->str, error);
  if (answer == NULL)
    return FALSE;
  in = keep_unpacker (answer);
  *n_edits = keep_unpack_number (&in, G_MAXUINT64);
  *bounds = keep_unpack_rect (&in);
  return require_unpacked (&in, error);
}

/* The answer has the item of the first key, and may have those of the next ones. */
static GBytes *
fetch_keys (KeepRemoteSource *self, const char *method, const GByteArray *keys, GError **error)
{
  g_autofree char *text = keep_live_encode (keys);
  g_autofree char *params = g_strconcat (",\"keys\":", text, NULL);

  return keep_remote_snapshot_read (self->remote, method, params, error);
}

/* Returns @key, followed by the keys to fetch ahead. */
static GArray *
choose_chunks (KeepRemoteSource *self, KeepCachedType type, KeepChunkKey key)
{
  g_autoptr (GArray) next = keep_listings_predict (
      self->chunk_listings, &key, type == KEEP_CACHED_SKETCH ? LEAST_SKETCHES_AHEAD : 0);
  GArray *keys = g_array_new (FALSE, FALSE, sizeof (KeepChunkKey));
  guint most_edits = type == KEEP_CACHED_SKETCH ? KEEP_SKETCH_CELLS : KEEP_CHUNK_CELLS;
  gsize size = 0;

  g_array_append_val (keys, key);
  for (guint i = 0; i < next->len && size < self->cache_size / READ_AHEAD_SHARE; i++)
    {
      const KeepChunkSummary *summary = &g_array_index (next, KeepChunkSummary, i);

      if (keep_read_cache_has (self->cache, type, &summary->key))
        continue;
      g_array_append_val (keys, summary->key);
      size += MIN (summary->n_edits, most_edits) * sizeof (KeepEntry);
    }
  return keys;
}

static KeepChunk *
fetch_chunk (KeepRemoteSource *self, KeepCachedType type, KeepChunkKey key, GError **error)
{
  const char *method = type == KEEP_CACHED_SKETCH ? "snapshot.sketches" : "snapshot.chunks";
  g_autoptr (GArray) keys = choose_chunks (self, type, key);
  g_autoptr (GByteArray) packed = g_byte_array_new ();
  g_autoptr (KeepChunk) wanted = NULL;
  g_autoptr (GBytes) answer = NULL;
  KeepUnpacker in;

  for (guint i = 0; i < keys->len; i++)
    keep_live_pack_key (packed, g_array_index (keys, KeepChunkKey, i));
  answer = fetch_keys (self, method, packed, error);
  if (answer == NULL)
    return NULL;
  in = keep_unpacker (answer);
  for (guint i = 0; i == 0 || (i < keys->len && in.left > 0); i++)
    {
      g_autoptr (KeepChunk) chunk =
          keep_live_unpack_chunk (&in, g_array_index (keys, KeepChunkKey, i));

      if (!require_unpacked (&in, error))
        return NULL;
      keep_read_cache_put (self->cache, type, chunk);
      if (i == 0)
        wanted = g_steal_pointer (&chunk);
    }
  return g_steal_pointer (&wanted);
}

static KeepChunk *
read_chunk (KeepSource *source, KeepChunkKey key, GError **error)
{
  KeepRemoteSource *self = (KeepRemoteSource *) source;
  KeepChunk *chunk = keep_read_cache_dup (self->cache, KEEP_CACHED_CHUNK, &key);

  if (chunk != NULL)
    return chunk;
  if (self->info.n_edits == 0)
    return keep_chunk_new_empty (key);
  return fetch_chunk (self, KEEP_CACHED_CHUNK, key, error);
}

static KeepChunk *
read_sketch (KeepSource *source, KeepChunkKey key, GError **error)
{
  KeepRemoteSource *self = (KeepRemoteSource *) source;
  KeepChunk *sketch = keep_read_cache_dup (self->cache, KEEP_CACHED_SKETCH, &key);

  return sketch != NULL ? sketch : fetch_chunk (self, KEEP_CACHED_SKETCH, key, error);
}

static gboolean
fetch_page (
    KeepRemoteSource *self, KeepKind kind, gint64 *position, GPtrArray *records, GError **error)
{
  g_autofree char *params = keep_json_format (",'kind':%d,'from':%l", kind, *position);
  g_autoptr (GBytes) answer =
      keep_remote_snapshot_read (self->remote, "snapshot.listRecords", params, error);
  KeepUnpacker in;

  if (answer == NULL)
    return FALSE;
  in = keep_unpacker (answer);
  *position = (gint64) keep_unpack_number (&in, G_MAXINT64);
  do
    {
      KeepRecord *record = keep_live_unpack_record (&in, answer);

      if (record == NULL)
        {
          keep_set_bad_answer (error);
          return FALSE;
        }
      g_ptr_array_add (records, record);
    }
  while (in.left > 0);
  return TRUE;
}

/* Returns NULL unless the whole kind has been fetched. */
static GPtrArray *
dup_fetched_list (KeepRemoteSource *self, KeepKind kind)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lists_lock);

  return self->lists[kind] != NULL ? g_ptr_array_ref (self->lists[kind]) : NULL;
}

static GPtrArray *
list_records (KeepSource *source, KeepKind kind, GError **error)
{
  KeepRemoteSource *self = (KeepRemoteSource *) source;
  g_autoptr (GPtrArray) records = dup_fetched_list (self, kind);
  gint64 position = 0;

  if (records != NULL)
    return g_steal_pointer (&records);
  records = keep_record_list_new ();
  while (records->len < self->info.n_records[kind])
    if (!fetch_page (self, kind, &position, records, error))
      return NULL;
  g_ptr_array_sort (records, keep_record_compare);
  g_mutex_lock (&self->lists_lock);
  if (self->lists[kind] == NULL)
    self->lists[kind] = g_ptr_array_ref (records);
  g_mutex_unlock (&self->lists_lock);
  return g_steal_pointer (&records);
}

static gboolean
fetch_record (KeepRemoteSource *self, KeepHandle handle, KeepRecord **record, GError **error)
{
  g_autoptr (GArray) next = keep_listings_predict (self->spot_listings, &handle, 0);
  g_autoptr (GByteArray) keys = g_byte_array_new ();
  g_autoptr (GBytes) answer = NULL;
  KeepUnpacker in;

  keep_pack_number (keys, handle);
  for (guint i = 0; i < next->len; i++)
    if (!keep_read_cache_has (self->cache, KEEP_CACHED_RECORD, &g_array_index (next, KeepSpot, i)))
      keep_pack_number (keys, g_array_index (next, KeepSpot, i).handle);
  answer = fetch_keys (self, "snapshot.records", keys, error);
  if (answer == NULL)
    return FALSE;
  in = keep_unpacker (answer);
  do
    {
      g_autoptr (KeepRecord) fetched = keep_live_unpack_record (&in, answer);

      if (fetched == NULL)
        continue;
      keep_read_cache_put (self->cache, KEEP_CACHED_RECORD, fetched);
      if (*record == NULL && keep_record_get_handle (fetched) == handle)
        *record = g_steal_pointer (&fetched);
    }
  while (in.left > 0 && !in.has_failed);
  return *record != NULL || require_unpacked (&in, error);
}

static gboolean
read_record (KeepSource *source, KeepHandle handle, KeepRecord **record, GError **error)
{
  KeepRemoteSource *self = (KeepRemoteSource *) source;
  KeepKind kind = keep_handle_get_kind (handle);
  g_autoptr (GPtrArray) list = NULL;
  guint index;

  *record = NULL;
  if (self->info.n_records[kind] == 0 || keep_handle_get_serial (handle) > self->info.last_serial)
    return TRUE;
  list = dup_fetched_list (self, kind);
  if (list != NULL && keep_record_list_find (list, handle, &index))
    *record = keep_record_ref (list->pdata[index]);
  if (list != NULL)
    return TRUE;
  *record = keep_read_cache_dup (self->cache, KEEP_CACHED_RECORD, &handle);
  return *record != NULL || fetch_record (self, handle, record, error);
}

static GArray *
fetch_spots (KeepRemoteSource *self, KeepKind kind, KeepRect cells, GError **error)
{
  g_autoptr (GArray) spots = g_array_new (FALSE, FALSE, sizeof (KeepSpot));
  g_autoptr (GString) params = g_string_new (NULL);

  keep_json_append (params, ",'kind':%d", kind);
  if (!fetch_listing (self, "snapshot.findSpots", params, cells, keep_live_unpack_spot, spots,
                      error))
    return NULL;
  keep_listings_add (self->spot_listings, kind, cells, spots);
  return g_steal_pointer (&spots);
}

static gboolean
find_spots (KeepSource *source,
            KeepProfile *profile,
            KeepKind kind,
            KeepRect cells,
            GArray *found,
            GError **error)
{
  KeepRemoteSource *self = (KeepRemoteSource *) source;
  KeepRect within = keep_rect_intersection (cells, KEEP_RECT_EVERYWHERE);
  g_autoptr (GArray) spots = NULL;

  if (self->info.n_records[kind] == 0 || keep_rect_is_empty (within))
    return TRUE;
  if (!keep_live_has_placement (profile, self->placement))
    return keep_spot_index_find (&self->spots, source, profile, kind, cells, found, error);
  spots = keep_listings_find (self->spot_listings, kind, within);
  if (spots == NULL)
    spots = fetch_spots (self, kind, within, error);
  if (spots != NULL)
    g_array_append_vals (found, spots->data, spots->len);
  return spots != NULL;
}

static void
source_iface_init (KeepSourceInterface *iface)
{
  iface->get_info = get_info;
  iface->list_chunks = list_chunks;
  iface->measure_layer = measure_layer;
  iface->read_chunk = read_chunk;
  iface->read_sketch = read_sketch;
  iface->list_records = list_records;
  iface->read_record = read_record;
  iface->find_spots = find_spots;
}

G_DEFINE_FINAL_TYPE_WITH_CODE (KeepRemoteSource,
                               keep_remote_source,
                               G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (KEEP_TYPE_SOURCE, source_iface_init))

static void
keep_remote_source_finalize (GObject *object)
{
  KeepRemoteSource *self = KEEP_REMOTE_SOURCE (object);

  for (KeepKind kind = 0; kind < KEEP_MAX_KINDS; kind++)
    g_clear_pointer (&self->lists[kind], g_ptr_array_unref);
  g_mutex_clear (&self->lists_lock);
  keep_spot_index_clear (&self->spots);
  keep_listings_free (self->spot_listings);
  keep_listings_free (self->chunk_listings);
  keep_read_cache_free (self->cache);
  keep_remote_snapshot_free (self->remote);
  g_clear_pointer (&self->info.game_text, keep_game_text_unref);
  g_object_unref (self->info.profile);
  g_free (self->placement);
  g_clear_pointer (&self->header, keep_shared_text_unref);
  G_OBJECT_CLASS (keep_remote_source_parent_class)->finalize (object);
}

static void
keep_remote_source_class_init (KeepRemoteSourceClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = keep_remote_source_finalize;
}

static KeepRect
get_summary_bounds (gconstpointer summary)
{
  return keep_chunk_summary_get_bounds (summary);
}

static KeepRect
get_spot_bounds (gconstpointer spot)
{
  return ((const KeepSpot *) spot)->bounds;
}

static int
compare_handles (gconstpointer a, gconstpointer b)
{
  KeepHandle first = *(const KeepHandle *) a;
  KeepHandle second = *(const KeepHandle *) b;

  return (first > second) - (first < second);
}

static void
keep_remote_source_init (KeepRemoteSource *self)
{
  static const KeepListedType summaries = { sizeof (KeepChunkSummary), keep_chunk_key_compare,
                                            get_summary_bounds };
  static const KeepListedType spots = { sizeof (KeepSpot), compare_handles, get_spot_bounds };

  g_mutex_init (&self->lists_lock);
  keep_spot_index_init (&self->spots);
  self->chunk_listings = keep_listings_new (&summaries);
  self->spot_listings = keep_listings_new (&spots);
}

static guint64
read_count (KeepJson number)
{
  gint64 count = 0;

  keep_json_get_int (number, &count);
  return MAX (count, 0);
}

/* In a game's own layout, the header is the whole text of the save. */
static gboolean
read_header (KeepRemoteSource *self, KeepJson string, GError **error)
{
  g_autofree char *text = keep_json_dup_string (string);

  if (text == NULL)
    {
      keep_set_bad_answer (error);
      return FALSE;
    }
  self->header = keep_shared_text_new (text);
  self->info.header = self->header;
  if (!keep_profile_has_games_layout (self->info.profile))
    return TRUE;
  self->info.game_text = keep_game_text_new (self->header, self->info.profile->layout, error);
  return self->info.game_text != NULL;
}

/* @description is from keep_live_describe_snapshot(), and @profile has the layout that it names.
 * The server drops the snapshot when the source is freed. */
KeepSource *
keep_remote_source_new (KeepRpcClient *client,
                        KeepJson description,
                        KeepProfile *profile,
                        gsize cache_size,
                        GError **error)
{
  g_autoptr (KeepRemoteSource) self = g_object_new (keep_remote_source_get_type (), NULL);
  gint64 number = (gint64) read_count (keep_json_member (description, "snapshot"));
  KeepJsonIter counts = keep_json_iter (keep_json_member (description, "records"));

  self->remote = keep_remote_snapshot_new (client, number);
  self->cache_size = cache_size;
  self->cache = keep_read_cache_new (cache_size);
  self->placement = keep_json_dup_string (keep_json_member (description, "placement"));
  self->info.profile = g_object_ref (profile);
  self->info.n_edits = read_count (keep_json_member (description, "edits"));
  self->info.last_serial = read_count (keep_json_member (description, "lastSerial"));
  while (keep_json_iter_next (&counts) && counts.index < KEEP_MAX_KINDS)
    self->info.n_records[counts.index] = read_count (counts.value);
  if (!read_header (self, keep_json_member (description, "header"), error))
    return NULL;
  return KEEP_SOURCE (g_steal_pointer (&self));
}
