#include "config.h"

#include "model/keep-part.h"
#include "model/keep-record-private.h"
#include "model/keep-snapshot-private.h"
#include "profile/keep-profile-private.h"
#include "remote/keep-live-encoding-private.h"
#include "storage/keep-chunk-codec-private.h"
#include "json/keep-json-private.h"

/* The largest number of a chunk whose cells can still be counted in 32 bits. */
#define MAX_CHUNK_NUMBER (G_MAXINT32 / KEEP_CHUNK_SIZE)

/* Returns a JSON string. */
char *
keep_live_encode (const GByteArray *packed)
{
  g_autofree char *text = g_base64_encode (packed->data, packed->len);

  return g_strconcat ("\"", text, "\"", NULL);
}

/* Returns NULL unless @text is a JSON string. */
GBytes *
keep_live_decode (KeepJson text)
{
  guint8 *bytes;
  gsize length;

  if (keep_json_get_kind (text) != KEEP_JSON_STRING)
    return NULL;
  /* The decoder skips the quotes, like any other byte outside its alphabet. */
  bytes = g_malloc (text.length / 4 * 3 + 3);
  length = g_base64_decode_step (text.text, text.length, bytes, &(int){ 0 }, &(guint){ 0 });
  return g_bytes_new_take (bytes, length);
}

static void
pack_span (GByteArray *out, KeepJson span)
{
  keep_pack_number (out, span.length);
  g_byte_array_append (out, (const guint8 *) span.text, span.length);
}

/* An empty span is absent. */
static KeepJson
unpack_span (KeepUnpacker *in)
{
  gsize length = keep_unpack_number (in, G_MAXUINT32);
  const guint8 *bytes = keep_unpack_bytes (in, length);

  return bytes != NULL ? (KeepJson){ (const char *) bytes, length } : KEEP_JSON_NONE;
}

void
keep_live_pack_key (GByteArray *out, KeepChunkKey key)
{
  keep_pack_signed (out, key.x);
  keep_pack_signed (out, key.y);
  keep_pack_number (out, key.layer != KEEP_MAIN_LAYER);
  if (key.layer != KEEP_MAIN_LAYER)
    pack_span (out, keep_json_wrap (keep_layer_get_id (key.layer)));
}

KeepChunkKey
keep_live_unpack_key (KeepUnpacker *in)
{
  KeepChunkKey key = { .layer = KEEP_MAIN_LAYER };

  key.x = (gint32) keep_unpack_signed (in, MAX_CHUNK_NUMBER);
  key.y = (gint32) keep_unpack_signed (in, MAX_CHUNK_NUMBER);
  if (keep_unpack_number (in, 1) == 1)
    {
      KeepJson span = unpack_span (in);
      g_autofree char *id = g_strndup (span.text, span.length);

      key.layer = keep_layer_from_id (id != NULL ? id : "");
    }
  return key;
}

void
keep_live_pack_summary (GByteArray *out, const KeepChunkSummary *summary)
{
  const guint8 edges[] = { summary->left, summary->top, summary->right, summary->bottom };

  keep_live_pack_key (out, summary->key);
  keep_pack_number (out, summary->n_edits);
  g_byte_array_append (out, edges, sizeof edges);
}

/* Fills in @item, a KeepChunkSummary. */
void
keep_live_unpack_summary (KeepUnpacker *in, gpointer item)
{
  KeepChunkSummary *summary = item;

  summary->key = keep_live_unpack_key (in);
  summary->n_edits = keep_unpack_number (in, KEEP_CHUNK_CELLS);
  summary->left = keep_unpack_number (in, KEEP_CHUNK_SIZE - 1);
  summary->top = keep_unpack_number (in, KEEP_CHUNK_SIZE - 1);
  summary->right = keep_unpack_number (in, KEEP_CHUNK_SIZE - 1);
  summary->bottom = keep_unpack_number (in, KEEP_CHUNK_SIZE - 1);
}

void
keep_live_pack_spot (GByteArray *out, const KeepSpot *spot)
{
  keep_pack_number (out, spot->handle);
  keep_pack_rect (out, spot->bounds);
}

/* Fills in @item, a KeepSpot. */
void
keep_live_unpack_spot (KeepUnpacker *in, gpointer item)
{
  KeepSpot *spot = item;

  spot->handle = keep_unpack_number (in, G_MAXINT64);
  spot->bounds = keep_unpack_rect (in);
}

static gboolean
has_text_tiles (const KeepChunk *chunk)
{
  for (guint i = 0; i < chunk->summary.n_edits; i++)
    if (keep_tile_is_text (keep_entry_get_tile (chunk->entries[i])))
      return TRUE;
  return FALSE;
}

/* Returns @chunk with each tile's index in @palette, a JSON list that is made here. */
static KeepChunk *
dup_indexed (const KeepChunk *chunk, GString *palette)
{
  g_autoptr (GHashTable) indices =
      g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL);
  KeepEntry entries[KEEP_CHUNK_CELLS];

  for (guint i = 0; i < chunk->summary.n_edits; i++)
    {
      KeepTile tile = keep_entry_get_tile (chunk->entries[i]);
      gpointer index;

      if (!g_hash_table_lookup_extended (indices, &tile, NULL, &index))
        {
          index = GUINT_TO_POINTER (g_hash_table_size (indices));
          g_hash_table_insert (indices, g_memdup2 (&tile, sizeof tile), index);
          g_string_append_c (palette, palette->len == 0 ? '[' : ',');
          keep_tile_append_json (palette, tile);
        }
      entries[i] =
          keep_entry_new (keep_entry_get_cell (chunk->entries[i]), GPOINTER_TO_UINT (index));
    }
  g_string_append_c (palette, ']');
  return keep_chunk_new (chunk->summary.key, entries, chunk->summary.n_edits);
}

/* The reverse of dup_indexed(). Returns NULL if the two do not fit. */
static KeepChunk *
dup_resolved (const KeepChunk *indexed, KeepJson palette)
{
  g_autoptr (GArray) tiles = g_array_new (FALSE, FALSE, sizeof (KeepTile));
  KeepEntry entries[KEEP_CHUNK_CELLS];

  if (!keep_json_parse (palette.text, (gssize) palette.length, &palette, NULL))
    return NULL;
  for (KeepJsonIter iter = keep_json_iter (palette); keep_json_iter_next (&iter);)
    {
      KeepTile tile = keep_tile_from_json (iter.value);

      if (tile == KEEP_TILE_NONE)
        return NULL;
      g_array_append_val (tiles, tile);
    }
  for (guint i = 0; i < indexed->summary.n_edits; i++)
    {
      KeepTile index = keep_entry_get_tile (indexed->entries[i]);

      if (index < 0 || index >= tiles->len)
        return NULL;
      entries[i] = keep_entry_new (keep_entry_get_cell (indexed->entries[i]),
                                   g_array_index (tiles, KeepTile, index));
    }
  return keep_chunk_new (indexed->summary.key, entries, indexed->summary.n_edits);
}

/* A chunk is two spans: its palette if it has tiles that are texts, and its runs if it has edits.
 */
void
keep_live_pack_chunk (GByteArray *out, const KeepChunk *chunk)
{
  g_autoptr (GString) palette = g_string_new (NULL);
  g_autoptr (KeepChunk) indexed = has_text_tiles (chunk) ? dup_indexed (chunk, palette) : NULL;
  g_autoptr (GByteArray) runs = chunk->summary.n_edits > 0
                                    ? keep_chunk_pack (indexed != NULL ? indexed : chunk)
                                    : g_byte_array_new ();

  pack_span (out, (KeepJson){ palette->str, palette->len });
  pack_span (out, (KeepJson){ (const char *) runs->data, runs->len });
}

/* Returns NULL only if the unpacker has failed. */
KeepChunk *
keep_live_unpack_chunk (KeepUnpacker *in, KeepChunkKey key)
{
  KeepJson palette = unpack_span (in);
  KeepJson runs = unpack_span (in);
  g_autoptr (GBytes) packed = g_bytes_new_static (runs.text, runs.length);
  KeepChunk *chunk;

  if (in->has_failed)
    return NULL;
  chunk = runs.length > 0 ? keep_chunk_unpack (key, packed) : keep_chunk_new_empty (key);
  if (chunk != NULL && palette.length > 0)
    {
      g_autoptr (KeepChunk) indexed = chunk;

      chunk = dup_resolved (indexed, palette);
    }
  in->has_failed = chunk == NULL;
  return chunk;
}

/* @record is NULL for one that does not exist. The NUL after a record's text ends a number that is
 * read from it. */
void
keep_live_pack_record (GByteArray *out, const KeepRecord *record)
{
  keep_pack_number (out, record != NULL ? keep_record_get_handle (record) : 0);
  if (record == NULL)
    return;
  pack_span (out, keep_record_get_json (record));
  keep_pack_number (out, 0);
}

/* The record's text stays in @owner, the bytes that @in reads. */
KeepRecord *
keep_live_unpack_record (KeepUnpacker *in, GBytes *owner)
{
  KeepHandle handle = keep_unpack_number (in, G_MAXINT64);
  KeepJson json;

  if (handle == 0)
    return NULL;
  json = unpack_span (in);
  keep_unpack_number (in, 0);
  if (in->has_failed || json.text == NULL ||
      !keep_json_parse (json.text, (gssize) json.length, &json, NULL))
    {
      in->has_failed = TRUE;
      return NULL;
    }
  return keep_record_new (handle, owner, json);
}

/* Two profiles of one layout put each record in the same cells if this is the same for both. */
char *
keep_live_dup_placement (KeepProfile *profile)
{
  GString *text = g_string_new (NULL);

  keep_json_append (text, "[%d", (int) profile->tile_size);
  if (profile->tile_height != profile->tile_size)
    keep_json_append (text, ",%d", (int) profile->tile_height);
  for (KeepKind kind = 0; kind < KEEP_N_OWN_KINDS; kind++)
    keep_json_append (text, ",%s",
                      keep_part_get_position_pointer (&(KeepPart){ .kind = kind }, profile));
  g_string_append_c (text, ']');
  return g_string_free (text, FALSE);
}

gboolean
keep_live_has_placement (KeepProfile *profile, const char *placement)
{
  g_autofree char *its_own = keep_live_dup_placement (profile);

  return g_strcmp0 (its_own, placement) == 0;
}

/* All that a client knows of a snapshot without asking further. */
void
keep_live_describe_snapshot (GString *out, KeepSnapshot *snapshot, gint64 number)
{
  g_autofree char *placement = keep_live_dup_placement (snapshot->profile);
  g_autofree char *header = keep_json_quote (snapshot->header_text);

  keep_json_append (out, "{'snapshot':%l,'layout':%s,'placement':%s,'edits':%l,'lastSerial':%l",
                    number, keep_profile_get_layout_text (snapshot->profile), placement,
                    (gint64) snapshot->n_edits, (gint64) snapshot->last_serial);
  keep_json_append (out, ",'records':[");
  for (KeepKind kind = 0; kind < snapshot->n_kinds; kind++)
    keep_json_append (out, "~%l", (gint64) snapshot->n_records[kind]);
  keep_json_append (out, "],'header':");
  g_string_append (out, header);
  g_string_append_c (out, '}');
}
