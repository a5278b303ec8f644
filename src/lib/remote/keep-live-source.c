#include "config.h"

#include "edit/keep-change-set-private.h"
#include "model/keep-record-private.h"
#include "model/keep-snapshot-private.h"
#include "remote/keep-live-encoding-private.h"
#include "remote/keep-live-source-private.h"

G_DECLARE_FINAL_TYPE (KeepLiveSource, keep_live_source, KEEP, LIVE_SOURCE, GObject)

struct _KeepLiveSource
{
  GObject parent_instance;

  KeepSnapshot *snapshot;
  KeepSourceInfo info;
  KeepSpotIndex spots;
  KeepSourceIdentity identity;
  /* Records with a later serial were added by us, and have other handles on the server. */
  guint64 shared_serial;
};

static KeepSnapshot *
get_snapshot (KeepSource *source)
{
  return ((KeepLiveSource *) source)->snapshot;
}

static const KeepSourceInfo *
get_info (KeepSource *source)
{
  return &((KeepLiveSource *) source)->info;
}

static GArray *
list_chunks (KeepSource *source, KeepLayer layer, KeepRect cells, GError **error)
{
  return keep_snapshot_list_chunks (get_snapshot (source), layer, cells, error);
}

static gboolean
measure_layer (
    KeepSource *source, KeepLayer layer, guint64 *n_edits, KeepRect *bounds, GError **error)
{
  return keep_snapshot_measure_layer (get_snapshot (source), layer, n_edits, bounds, error);
}

static KeepChunk *
read_chunk (KeepSource *source, KeepChunkKey key, GError **error)
{
  return keep_snapshot_dup_chunk (get_snapshot (source), key, error);
}

static KeepChunk *
read_sketch (KeepSource *source, KeepChunkKey key, GError **error)
{
  return keep_snapshot_dup_sketch (get_snapshot (source), key, error);
}

static GPtrArray *
list_records (KeepSource *source, KeepKind kind, GError **error)
{
  return keep_snapshot_share_records (get_snapshot (source), kind, error);
}

static gboolean
read_record (KeepSource *source, KeepHandle handle, KeepRecord **record, GError **error)
{
  return keep_snapshot_look_up_record (get_snapshot (source), handle, record, error);
}

static gboolean
places_alike (KeepProfile *a, KeepProfile *b)
{
  g_autofree char *placement = a != b ? keep_live_dup_placement (b) : NULL;

  return a == b || keep_live_has_placement (a, placement);
}

static gboolean
find_spots (KeepSource *source,
            KeepProfile *profile,
            KeepKind kind,
            KeepRect cells,
            GArray *found,
            GError **error)
{
  g_autoptr (GArray) spots = NULL;

  if (get_info (source)->n_records[kind] == 0)
    return TRUE;
  if (!places_alike (profile, get_snapshot (source)->profile))
    return keep_spot_index_find (&((KeepLiveSource *) source)->spots, source, profile, kind, cells,
                                 found, error);
  spots = keep_snapshot_find_spots (get_snapshot (source), KEEP_KIND_BIT (kind), cells, error);
  /* The kinds from the 64th on share one bit. */
  for (guint i = 0; spots != NULL && i < spots->len; i++)
    if (keep_handle_get_kind (g_array_index (spots, KeepSpot, i).handle) == kind)
      g_array_append_val (found, g_array_index (spots, KeepSpot, i));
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

/* Whether the server knows the records that @changes, made to @source, alter by their handles. */
static gboolean
shares_handles (KeepSource *source, const KeepChangeSet *changes)
{
  GHashTableIter iter;
  gpointer item;

  for (g_hash_table_iter_init (&iter, changes->records);
       g_hash_table_iter_next (&iter, &item, NULL);)
    if (((KeepRecordChange *) item)->side[KEEP_BEFORE] != NULL &&
        keep_handle_get_serial (((KeepRecordChange *) item)->handle) >
            KEEP_LIVE_SOURCE (source)->shared_serial)
      return FALSE;
  return TRUE;
}

static KeepSourceIdentity
get_identity (KeepSource *source)
{
  return KEEP_LIVE_SOURCE (source)->identity;
}

static void
stored_source_iface_init (KeepStoredSourceInterface *iface)
{
  iface->get_identity = get_identity;
  iface->shares_handles = shares_handles;
}

G_DEFINE_FINAL_TYPE_WITH_CODE (KeepLiveSource,
                               keep_live_source,
                               G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (KEEP_TYPE_SOURCE, source_iface_init)
                                   G_IMPLEMENT_INTERFACE (KEEP_TYPE_STORED_SOURCE,
                                                          stored_source_iface_init))

static void
keep_live_source_finalize (GObject *object)
{
  keep_spot_index_clear (&KEEP_LIVE_SOURCE (object)->spots);
  keep_snapshot_unref (KEEP_LIVE_SOURCE (object)->snapshot);
  G_OBJECT_CLASS (keep_live_source_parent_class)->finalize (object);
}

static void
keep_live_source_class_init (KeepLiveSourceClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = keep_live_source_finalize;
}

static void
keep_live_source_init (KeepLiveSource *self)
{
  keep_spot_index_init (&self->spots);
}

/* @snapshot is the mirror's, or else a room as it was sent to the server. */
KeepSource *
keep_live_source_new (KeepSnapshot *snapshot, KeepSourceIdentity identity)
{
  KeepLiveSource *self = g_object_new (keep_live_source_get_type (), NULL);

  self->snapshot = keep_snapshot_ref (snapshot);
  self->info = (KeepSourceInfo){ snapshot->header_text, .n_edits = snapshot->n_edits,
                                 .last_serial = snapshot->last_serial, .profile = snapshot->profile,
                                 .game_text = snapshot->game_text };
  memcpy (self->info.n_records, snapshot->n_records, sizeof self->info.n_records);
  self->identity = identity;
  self->shared_serial = KEEP_IS_LIVE_SOURCE (snapshot->source)
                            ? KEEP_LIVE_SOURCE (snapshot->source)->shared_serial
                            : snapshot->last_serial;
  return KEEP_SOURCE (self);
}
