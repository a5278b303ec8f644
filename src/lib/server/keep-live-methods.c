/* The methods by which the editor and the commands work on a live room. They are between two copies
 * of Tilekeep, and no part of a game's protocol. */

#include "config.h"

#include "base/keep-error-private.h"
#include "host/keep-frontend-private.h"
#include "model/keep-snapshot-private.h"
#include "remote/keep-live-encoding-private.h"
#include "server/keep-live-methods-private.h"

/* An answer of chunks or records ends once it has this many bytes, or has taken this long. The
 * client asks for the rest again, and its other reads get their turn in between. */
#define PAGE_BYTES ((gsize) 512 << 10)
#define PAGE_TIME (8 * G_TIME_SPAN_MILLISECOND)

static gboolean
list_files (KeepCall *call, KeepHostedRoom *room, GError **error)
{
  g_autofree char *names = keep_host_dup_file_names (call->caller->host);

  return keep_call_answer (call, names);
}

static gboolean
follow_room (KeepCall *call, KeepHostedRoom *room, GError **error)
{
  g_autofree char *file = NULL;

  if (!keep_call_read_text (call, "file", TRUE, &file, error))
    return FALSE;
  room = keep_host_find_file (call->caller->host, file, error);
  return room != NULL && keep_follower_follow (call->caller->follower, room, call->reply, error);
}

static gboolean
save_room (KeepCall *call, KeepHostedRoom *room, GError **error)
{
  g_autofree char *file = NULL;

  if (!keep_call_read_text (call, "file", TRUE, &file, error))
    return FALSE;
  room = keep_host_find_file (call->caller->host, file, error);
  if (room != NULL)
    keep_hosted_room_save (room, call->reply.func, call->reply.user_data);
  return room != NULL;
}

static gboolean
take_changes (KeepCall *call, KeepHostedRoom *room, GError **error)
{
  return keep_follower_take_changes (call->caller->follower, call->reply, error);
}

static gboolean
apply_changes (KeepCall *call, KeepHostedRoom *room, GError **error)
{
  KeepSubmission submission = {
    .changes = keep_call_get (call, "changes"),
    .has_same_handles = keep_json_is_true (keep_call_get (call, "sameHandles")),
    .needs_backup = keep_json_is_true (keep_call_get (call, "backup")),
    .is_migration = keep_json_is_true (keep_call_get (call, "migration")),
  };
  gint64 operation = KEEP_OPERATION_EDIT;

  keep_json_get_int (keep_call_get (call, "operation"), &operation);
  submission.operation = CLAMP (operation, KEEP_OPERATION_EDIT, KEEP_OPERATION_MIGRATION);
  return keep_follower_submit (call->caller->follower, &submission, call->reply, error);
}

static KeepHeldSnapshots *
get_snapshots (KeepCall *call)
{
  return keep_follower_get_snapshots (call->caller->follower);
}

/* A call that reads a held snapshot, with the params that several of them share. */
typedef struct
{
  gint64 number;
  KeepSnapshot *snapshot;
  KeepRect cells;
  KeepLayer layer;
  KeepKind kind;
} Query;

static gboolean
read_query (KeepCall *call, Query *query, GError **error)
{
  g_autofree char *layer = NULL;
  gint64 kind = 0;

  *query = (Query){ .cells = KEEP_RECT_EVERYWHERE };
  if (!keep_call_read_int (call, "snapshot", &query->number, error) ||
      !keep_call_read_rect (call, &query->cells, error) ||
      !keep_call_read_text (call, "layer", FALSE, &layer, error) ||
      (keep_call_is_given (call, "kind") && !keep_call_read_int (call, "kind", &kind, error)))
    return FALSE;
  query->snapshot = keep_held_snapshots_get (get_snapshots (call), query->number, error);
  if (query->snapshot == NULL)
    return FALSE;
  if (kind < 0 || kind >= query->snapshot->n_kinds)
    return keep_fail (error, KEEP_ERROR_INVALID,
                      _ ("The layout of this save has no such kind of record"));
  query->kind = (KeepKind) kind;
  query->layer = layer != NULL ? keep_layer_from_id (layer) : KEEP_ALL_LAYERS;
  return TRUE;
}

static GBytes *
read_packed (KeepCall *call, const char *name, GError **error)
{
  GBytes *bytes = keep_live_decode (keep_call_get (call, name));

  if (bytes == NULL)
    keep_set_error (error, KEEP_ERROR_INVALID, _ ("“%s” must be a text"), name);
  return bytes;
}

static gboolean
answer_packed (KeepCall *call, const GByteArray *packed)
{
  g_autofree char *text = keep_live_encode (packed);

  keep_held_snapshots_count_sent (get_snapshots (call), packed->len);
  return keep_call_answer (call, text);
}

static gboolean
list_chunks (KeepCall *call, KeepHostedRoom *room, GError **error)
{
  g_autoptr (GByteArray) out = g_byte_array_new ();
  g_autoptr (GArray) summaries = NULL;
  Query query;

  if (read_query (call, &query, error))
    summaries = keep_snapshot_list_chunks (query.snapshot, query.layer, query.cells, error);
  if (summaries == NULL)
    return FALSE;
  for (guint i = 0; i < summaries->len; i++)
    keep_live_pack_summary (out, &g_array_index (summaries, KeepChunkSummary, i));
  return answer_packed (call, out);
}

static gboolean
measure_layer (KeepCall *call, KeepHostedRoom *room, GError **error)
{
  g_autoptr (GByteArray) out = g_byte_array_new ();
  guint64 n_edits;
  KeepRect bounds;
  Query query;

  if (!read_query (call, &query, error) ||
      !keep_snapshot_measure_layer (query.snapshot, query.layer, &n_edits, &bounds, error))
    return FALSE;
  keep_pack_number (out, n_edits);
  keep_pack_rect (out, bounds);
  return answer_packed (call, out);
}

static gboolean
find_spots (KeepCall *call, KeepHostedRoom *room, GError **error)
{
  g_autoptr (GByteArray) out = g_byte_array_new ();
  g_autoptr (GArray) spots = NULL;
  Query query;

  if (read_query (call, &query, error))
    spots =
        keep_snapshot_find_spots (query.snapshot, KEEP_KIND_BIT (query.kind), query.cells, error);
  if (spots == NULL)
    return FALSE;
  for (guint i = 0; i < spots->len; i++)
    {
      const KeepSpot *spot = &g_array_index (spots, KeepSpot, i);

      /* The kinds from the 64th on share one bit. */
      if (keep_handle_get_kind (spot->handle) == query.kind)
        keep_live_pack_spot (out, spot);
    }
  return answer_packed (call, out);
}

typedef struct
{
  GByteArray *out;
  gint64 end_time;
} Page;

static Page
begin_page (GByteArray *out)
{
  return (Page){ out, g_get_monotonic_time () + PAGE_TIME };
}

static gboolean
has_room (const Page *page)
{
  return page->out->len < PAGE_BYTES && g_get_monotonic_time () < page->end_time;
}

/* Reads the next key of a request from @keys, and appends what the snapshot has for it. */
typedef gboolean (*PackFunc) (KeepSnapshot *snapshot,
                              KeepUnpacker *keys,
                              GByteArray *out,
                              GError **error);

static gboolean
require_sound_key (const KeepUnpacker *keys, GError **error)
{
  return !keys->has_failed ||
         keep_fail (error, KEEP_ERROR_INVALID, _ ("“keys” must be a packed list of keys"));
}

static gboolean
pack_and_unref_chunk (GByteArray *out, KeepChunk *chunk)
{
  if (chunk == NULL)
    return FALSE;
  keep_live_pack_chunk (out, chunk);
  keep_chunk_unref (chunk);
  return TRUE;
}

static gboolean
pack_chunk (KeepSnapshot *snapshot, KeepUnpacker *keys, GByteArray *out, GError **error)
{
  KeepChunkKey key = keep_live_unpack_key (keys);

  return require_sound_key (keys, error) &&
         pack_and_unref_chunk (out, keep_snapshot_dup_chunk (snapshot, key, error));
}

static gboolean
pack_sketch (KeepSnapshot *snapshot, KeepUnpacker *keys, GByteArray *out, GError **error)
{
  KeepChunkKey key = keep_live_unpack_key (keys);

  return require_sound_key (keys, error) &&
         pack_and_unref_chunk (out, keep_snapshot_dup_sketch (snapshot, key, error));
}

static gboolean
pack_record (KeepSnapshot *snapshot, KeepUnpacker *keys, GByteArray *out, GError **error)
{
  KeepHandle handle = keep_unpack_number (keys, G_MAXINT64);
  g_autoptr (KeepRecord) record = NULL;

  if (!require_sound_key (keys, error) ||
      !keep_snapshot_look_up_record (snapshot, handle, &record, error))
    return FALSE;
  keep_live_pack_record (out, record);
  return TRUE;
}

/* Only the first key is needed, and the others are read ahead. So a failure at one of those, such
 * as a damaged row, just ends the answer. */
static gboolean
answer_keys (KeepCall *call, PackFunc pack, GError **error)
{
  g_autoptr (GByteArray) out = g_byte_array_new ();
  g_autoptr (GBytes) packed = NULL;
  Page page = begin_page (out);
  KeepUnpacker keys;
  Query query;

  if (read_query (call, &query, error))
    packed = read_packed (call, "keys", error);
  if (packed == NULL)
    return FALSE;
  keys = keep_unpacker (packed);
  if (!pack (query.snapshot, &keys, out, error))
    return FALSE;
  while (keys.left > 0 && has_room (&page))
    if (!pack (query.snapshot, &keys, out, NULL))
      break;
  return answer_packed (call, out);
}

static gboolean
read_chunks (KeepCall *call, KeepHostedRoom *room, GError **error)
{
  return answer_keys (call, pack_chunk, error);
}

static gboolean
read_sketches (KeepCall *call, KeepHostedRoom *room, GError **error)
{
  return answer_keys (call, pack_sketch, error);
}

static gboolean
read_records (KeepCall *call, KeepHostedRoom *room, GError **error)
{
  return answer_keys (call, pack_record, error);
}

static gboolean
add_to_page (KeepRecord *record, gpointer page)
{
  keep_live_pack_record (((Page *) page)->out, record);
  return has_room (page);
}

/* The answer has the position to go on from, and then records in no order. */
static gboolean
list_records (KeepCall *call, KeepHostedRoom *room, GError **error)
{
  g_autoptr (GByteArray) records = g_byte_array_new ();
  g_autoptr (GByteArray) out = g_byte_array_new ();
  Page page = begin_page (records);
  gint64 from = 0;
  guint64 position;
  Query query;

  if (!read_query (call, &query, error) || !keep_call_read_int (call, "from", &from, error))
    return FALSE;
  position = (guint64) from;
  if (!keep_snapshot_visit_records (query.snapshot, query.kind, &position, add_to_page, &page,
                                    error))
    return FALSE;
  keep_pack_number (out, position);
  return answer_packed (call, g_byte_array_append (out, records->data, records->len));
}

static gboolean
release_snapshot (KeepCall *call, KeepHostedRoom *room, GError **error)
{
  gint64 number;

  if (!keep_call_read_int (call, "snapshot", &number, error))
    return FALSE;
  keep_held_snapshots_release (get_snapshots (call), number);
  return keep_call_answer (call, "null");
}

#define DIRECT KEEP_METHOD_IS_DIRECT

const KeepMethod keep_live_methods[] = {
  { "live.files", "", 0, list_files },
  { "live.follow", "file", KEEP_METHOD_IS_BULKY, follow_room },
  { "live.changes", "", KEEP_METHOD_IS_BULKY, take_changes },
  { "live.apply", "changes, by, operation, sameHandles, backup, migration", 0, apply_changes },
  { "live.save", "file", 0, save_room },
  { "snapshot.listChunks", "snapshot, layer, rect", DIRECT, list_chunks },
  { "snapshot.measureLayer", "snapshot, layer", DIRECT, measure_layer },
  { "snapshot.chunks", "snapshot, keys", DIRECT, read_chunks },
  { "snapshot.sketches", "snapshot, keys", DIRECT, read_sketches },
  { "snapshot.findSpots", "snapshot, kind, rect", DIRECT, find_spots },
  { "snapshot.listRecords", "snapshot, kind, from", DIRECT, list_records },
  { "snapshot.records", "snapshot, keys", DIRECT, read_records },
  { "snapshot.release", "snapshot", DIRECT, release_snapshot },
  { NULL },
};
