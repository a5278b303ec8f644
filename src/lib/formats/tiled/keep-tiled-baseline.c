/* The room that an export carries in a property, to tell later what was changed in the map.
 *
 * It is packed with zstd: the room's JSON without its edits, a NUL, and then the chunks. Version
 * 0.1 packed the whole JSON with zlib. */

#include "config.h"

#include <xxhash.h>
#include <zstd.h>

#include "base/keep-error-private.h"
#include "base/keep-gzip-private.h"
#include "edit/keep-transaction-private.h"
#include "formats/tiled/keep-baseline-chunks-private.h"
#include "formats/tiled/keep-cell-writer-private.h"
#include "formats/tiled/keep-return-notes-private.h"
#include "formats/tiled/keep-tiled-baseline-private.h"
#include "formats/tiled/keep-tiled-cells-private.h"
#include "formats/tiled/keep-tiled-json-private.h"
#include "formats/tiled/keep-tiled-layers-private.h"
#include "formats/tiled/keep-tiled-tree-private.h"
#include "layout/keep-room-text-private.h"
#include "migrate/keep-migrate-version-private.h"
#include "model/keep-record-private.h"
#include "model/keep-room-private.h"

#define BLOCK_SIZE (1 << 18)
/* How zstd's first bytes look in base64. */
#define ZSTD_START "KLUv"

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ZSTD_CCtx, ZSTD_freeCCtx)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (ZSTD_DCtx, ZSTD_freeDCtx)

typedef struct
{
  const KeepExportContent *room;
  ZSTD_CCtx *compressor;
  GString *text; /* not yet packed */
  GString *packed;
  int base64[2];
  KeepProgress *progress;
} Writer;

static void
pack (Writer *self, ZSTD_EndDirective directive)
{
  ZSTD_inBuffer in = { self->text->str, self->text->len, 0 };
  guchar block[1 << 15];
  gsize n_left = 1;

  if (directive == ZSTD_e_continue && in.size < BLOCK_SIZE)
    return;
  while (in.pos < in.size || (directive == ZSTD_e_end && n_left != 0 && !ZSTD_isError (n_left)))
    {
      ZSTD_outBuffer out = { block, sizeof block, 0 };

      n_left = ZSTD_compressStream2 (self->compressor, &out, &in, directive);
      keep_append_base64 (self->packed, block, out.pos, self->base64);
    }
  g_string_truncate (self->text, 0);
}

/* The room's notes stay behind. Their digest keeps a new export from being taken for one of theirs.
 */
static void
write_source (Writer *self)
{
  KeepJson header = self->room->snapshot->header;
  KeepJson notes = keep_json_lookup (header, keep_header_locate_notes (header));
  g_autoptr (JsonObject) tiled = keep_tiled_from_json (
      keep_header_has_games_tiled (header) ? KEEP_JSON_NONE : keep_json_member (header, "tiled"));

  if (notes.text != NULL)
    json_object_set_int_member (tiled, KEEP_TILED_NOTES, XXH32 (notes.text, notes.length, 0));
  if (keep_tiled_is_empty (tiled))
    return;
  keep_tiled_print_open (g_string_append (self->text, ",\"tiled\":"), tiled);
  g_string_append_c (self->text, '}');
}

/* What tells the map's objects and tilesets again. */
static void
write_facts (Writer *self, JsonObject *tilesets)
{
  g_autofree char *json = keep_tiled_dup_json (tilesets);
  const double *cell = self->room->space.cell_size;

  keep_json_append (
      self->text,
      ",'exported':{'infinite':%b,'tilewidth':%d,'tileheight':%d,'tilesets':%j,'objects':[",
      self->room->is_infinite, (int) cell[0], (int) cell[1], keep_json_wrap (json));
  for (guint i = 0; i < self->room->records->len; i++)
    keep_json_append (self->text, "%d,",
                      g_array_index (self->room->records, KeepExportRecord, i).id);
  keep_json_append (self->text, "]}");
}

/* The room reader accepts a trailing comma. */
static void
write_layers (Writer *self)
{
  keep_json_append (self->text, ",'terrain':[],'layers':[");
  for (guint i = 0; i < self->room->layers->len; i++)
    {
      JsonObject *entry = self->room->layers->pdata[i];
      gboolean has_list = keep_tiled_get_entry_type (entry) == KEEP_LAYER_TILES &&
                          !keep_tiled_is_text (entry, "id", KEEP_MAIN_LAYER_ID);

      keep_tiled_print_open (self->text, entry);
      keep_json_append (self->text, has_list ? ",'terrain':[]}," : "},");
    }
  keep_json_append (self->text, "]");
}

static gboolean
write_records (Writer *self, GError **error)
{
  KeepSnapshot *snapshot = self->room->snapshot;
  GArray *records = self->room->records;

  for (guint i = 0; i < records->len; i++)
    {
      KeepHandle handle = g_array_index (records, KeepExportRecord, i).handle;
      KeepKind kind = keep_handle_get_kind (handle);
      g_autoptr (KeepRecord) record = keep_snapshot_dup_record (snapshot, handle, error);

      if (record == NULL || !keep_progress_report (self->progress, 0, error))
        return FALSE;
      if (i == 0 ||
          kind != keep_handle_get_kind (g_array_index (records, KeepExportRecord, i - 1).handle))
        keep_json_append (self->text, i > 0 ? "],%s:[" : ",%s:[",
                          keep_profile_get_kind_name (snapshot->profile, kind));
      keep_json_append (self->text, "%j,", keep_record_get_json (record));
      pack (self, ZSTD_e_continue);
    }
  keep_json_append (self->text, records->len > 0 ? "]" : "");
  return TRUE;
}

static gboolean
write_chunks (Writer *self, guint index, GError **error)
{
  KeepSnapshot *snapshot = self->room->snapshot;
  KeepRect cells = self->room->is_infinite ? KEEP_RECT_EVERYWHERE : self->room->space.cells;
  KeepLayer layer =
      keep_layer_from_id (keep_tiled_get_text (self->room->layers->pdata[index], "id", ""));
  g_autoptr (GArray) summaries = keep_snapshot_list_chunks (snapshot, layer, cells, error);

  for (guint i = 0; summaries != NULL && i < summaries->len; i++)
    {
      g_autoptr (KeepChunk) chunk = keep_snapshot_dup_chunk (
          snapshot, g_array_index (summaries, KeepChunkSummary, i).key, error);

      if (chunk == NULL || !keep_progress_report (self->progress, 0, error))
        return FALSE;
      keep_baseline_append_chunk (self->text, chunk, index, cells);
      pack (self, ZSTD_e_continue);
    }
  return summaries != NULL;
}

/* As much of the room as gives these cells and objects again; nothing of a game's own layout. A
 * digest of the map's @path tells it from other exports of the same. @tilesets are those of the
 * profile that went out, by name. */
char *
keep_export_content_dup_baseline (const KeepExportContent *self,
                                  const char *path,
                                  JsonObject *tilesets,
                                  KeepProgress *progress,
                                  GError **error)
{
  static const char *const members[] = { "id",       "seed", "gen",     "floor",
                                         "genStamp", "size", "tilekeep" };
  g_autofree char *absolute = g_canonicalize_filename (path, NULL);
  g_autoptr (ZSTD_CCtx) compressor = ZSTD_createCCtx ();
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (GString) packed = g_string_new (NULL);
  Writer writer = { self, compressor, text, packed, .progress = progress };
  KeepJson header = self->snapshot->header;
  KeepRect cells = self->space.cells;
  gint64 version = keep_snapshot_find_certain_version (self->snapshot);

  if (keep_profile_has_games_layout (self->snapshot->profile))
    return g_strdup ("");
  ZSTD_CCtx_setParameter (compressor, ZSTD_c_compressionLevel, 1);
  ZSTD_CCtx_setParameter (compressor, ZSTD_c_checksumFlag, 1);
  keep_json_append (text, "{'rect':[%l,%l,%l,%l],'export':%l", cells.x, cells.y, cells.width,
                    cells.height, (gint64) g_str_hash (absolute));
  if (version > 0)
    keep_json_append (text, ",'terrainRv':%l", version);
  for (gsize i = 0; i < G_N_ELEMENTS (members); i++)
    if (keep_json_member (header, members[i]).text != NULL)
      keep_json_append (text, ",%s:%j", members[i], keep_json_member (header, members[i]));
  write_source (&writer);
  write_facts (&writer, tilesets);
  write_layers (&writer);
  if (!write_records (&writer, error))
    return NULL;
  g_string_append_len (text, "}", 2);
  for (guint i = 0; i < self->layers->len; i++)
    if (!write_chunks (&writer, i, error))
      return NULL;
  pack (&writer, ZSTD_e_end);
  keep_append_base64 (packed, NULL, 0, writer.base64);
  return g_string_free (g_steal_pointer (&packed), FALSE);
}

/* NULL if it is damaged, or too large. */
static GBytes *
unpack (GBytes *packed)
{
  g_autoptr (ZSTD_DCtx) decompressor = ZSTD_createDCtx ();
  g_autoptr (GString) plain = g_string_new (NULL);
  ZSTD_inBuffer in = { g_bytes_get_data (packed, NULL), g_bytes_get_size (packed), 0 };

  for (gsize n_wanted = 1; n_wanted != 0;)
    {
      gsize filled = plain->len;
      ZSTD_outBuffer out = { g_string_set_size (plain, filled + BLOCK_SIZE)->str + filled,
                             BLOCK_SIZE, 0 };

      n_wanted = ZSTD_decompressStream (decompressor, &out, &in);
      if (ZSTD_isError (n_wanted) || (n_wanted != 0 && in.pos == in.size && out.pos < out.size) ||
          filled > KEEP_MAX_ROOM_SIZE)
        return NULL;
      g_string_truncate (plain, filled + out.pos);
    }
  return g_string_free_to_bytes (g_steal_pointer (&plain));
}

/* Splits what was packed into its JSON and its chunks. FALSE if it is damaged. */
gboolean
keep_baseline_unpack (const char *base64, GBytes **text, GBytes **chunks)
{
  gsize size = 0;
  guchar *data = g_base64_decode (base64, &size);
  g_autoptr (GBytes) packed = g_bytes_new_take (data, size);
  g_autoptr (GBytes) plain =
      g_str_has_prefix (base64, ZSTD_START)
          ? unpack (packed)
          : keep_inflate (packed, G_ZLIB_COMPRESSOR_FORMAT_ZLIB, KEEP_MAX_ROOM_SIZE);
  const char *start = plain != NULL ? g_bytes_get_data (plain, &size) : NULL;
  gsize length = start != NULL ? strnlen (start, size) : 0;

  if (length == 0)
    return FALSE;
  *text = g_bytes_new_from_bytes (plain, 0, length);
  length = MIN (length + 1, size);
  *chunks = g_bytes_new_from_bytes (plain, length, size - length);
  return TRUE;
}

/* The same for all copies of one export. */
guint64
keep_tiled_map_hash_baseline (const KeepTiledMap *self)
{
  const char *packed = keep_tiled_get_property (self->json, KEEP_PROPERTY_BASELINE);

  return packed != NULL ? XXH64 (packed, strlen (packed), 0) : 0;
}

/* Whether version 0.1 exported it. */
gboolean
keep_tiled_map_is_old_export (const KeepTiledMap *self)
{
  const char *packed = keep_tiled_get_property (self->json, KEEP_PROPERTY_BASELINE);

  return packed != NULL && *packed != '\0' && !g_str_has_prefix (packed, ZSTD_START);
}

/* Gives the room its @chunks. A map from before exports had a version may be in any. */
static gboolean
complete (KeepBaseline *self, GBytes *chunks)
{
  g_autoptr (KeepTransaction) transaction = keep_transaction_new (self->room, "", NULL);
  g_autoptr (KeepEditBatch) batch = keep_edit_batch_new ();

  if (transaction == NULL ||
      !keep_baseline_read_chunks (chunks, keep_tiled_get_list (self->facts, "layers"), NULL,
                                  batch) ||
      !keep_transaction_put_batch (transaction, batch, NULL) ||
      (!keep_tiled_has (self->facts, "terrainRv") &&
       !keep_transaction_set (transaction, "/terrainRv", "null", NULL)))
    return FALSE;
  keep_change_set_free (keep_transaction_commit (transaction));
  return TRUE;
}

static gboolean
read_baseline (KeepBaseline *self, const KeepTiledMap *map, KeepProfile *profile)
{
  const char *property = keep_tiled_get_property (map->json, KEEP_PROPERTY_BASELINE);
  g_autoptr (GBytes) text = NULL;
  g_autoptr (GBytes) chunks = NULL;

  if (property == NULL || !keep_baseline_unpack (property, &text, &chunks))
    return FALSE;
  self->digest = keep_tiled_map_hash_baseline (map);
  self->room = keep_room_new_from_text (text, profile, NULL, NULL);
  if (self->room == NULL)
    return FALSE;
  self->facts = keep_tiled_from_json (self->room->snapshot->header);
  self->is_infinite =
      keep_tiled_is_on (keep_tiled_get_object (self->facts, "exported"), "infinite");
  /* Version 0.1 listed no layers. */
  if (!keep_tiled_has (self->facts, "layers"))
    json_object_set_string_member (keep_tiled_append (self->facts, "layers"), "id",
                                   KEEP_MAIN_LAYER_ID);
  return keep_json_get_rect (keep_json_member (self->room->snapshot->header, "rect"),
                             &self->cells) &&
         MAX (self->cells.width, self->cells.height) <= KEEP_MAX_MAP_SIDE &&
         complete (self, chunks);
}

/* Version 0.1 did not note it. */
static gboolean
has_same_side (const KeepBaseline *self, const KeepTiledMap *map, const char *side)
{
  JsonObject *exported = keep_tiled_get_object (self->facts, "exported");

  return !keep_tiled_has (exported, side) ||
         keep_tiled_get_int (exported, side) == keep_tiled_get_int (map->json, side);
}

/* Reads the baseline of @map, which must be an export of the room @target. Clear it after a failure
 * too. */
gboolean
keep_baseline_init (KeepBaseline *self,
                    const KeepTiledMap *map,
                    KeepSnapshot *target,
                    GError **error)
{
  g_autofree char *our_id = keep_json_dup_text (keep_json_member (target->header, "id"));
  g_autofree char *id = NULL;

  *self = (KeepBaseline){ 0 };
  if (keep_profile_has_games_layout (target->profile))
    return keep_fail (error, KEEP_ERROR_INVALID,
                      _ ("A map cannot be brought back into a save in a game’s own layout"));
  if (!read_baseline (self, map, target->profile))
    return keep_fail (
        error, KEEP_ERROR_OTHER_ROOM,
        _ ("This map is no export of a room, or has lost its property “%s”. It can be "
           "imported as a new room"),
        KEEP_PROPERTY_BASELINE);
  id = keep_json_dup_text (keep_json_member (self->room->snapshot->header, "id"));
  if (id != NULL && our_id != NULL && !g_str_equal (id, our_id))
    return keep_fail (error, KEEP_ERROR_OTHER_ROOM,
                      _ ("This map is an export of another room, “%s”"), id);
  if (!keep_tiled_map_is_infinite (map) &&
      (self->is_infinite || keep_tiled_get_int (map->json, "width") != self->cells.width ||
       keep_tiled_get_int (map->json, "height") != self->cells.height))
    return keep_fail (error, KEEP_ERROR_OTHER_ROOM,
                      _ ("The map was resized, so there is no telling where its cells lie in the "
                         "room. Export the larger rectangle, and paste into that"));
  if (!has_same_side (self, map, "tilewidth") || !has_same_side (self, map, "tileheight"))
    return keep_fail (error, KEEP_ERROR_OTHER_ROOM,
                      _ ("The map’s tile size was changed, and the room has that of its profile. "
                         "Change it back, or import the map as a new room"));
  return TRUE;
}

/* Those that became objects, in the order of the export. */
GPtrArray *
keep_baseline_list_records (const KeepBaseline *self)
{
  GPtrArray *all = keep_record_list_new ();

  for (KeepKind kind = 0; kind < self->room->snapshot->n_kinds; kind++)
    {
      g_autoptr (GPtrArray) records =
          keep_snapshot_share_records (self->room->snapshot, kind, NULL);

      for (guint i = 0; kind != KEEP_KIND_CHUNKS && i < records->len; i++)
        g_ptr_array_add (all, keep_record_ref (records->pdata[i]));
    }
  return all;
}

void
keep_baseline_clear (KeepBaseline *self)
{
  g_clear_object (&self->room);
  g_clear_pointer (&self->facts, json_object_unref);
}
