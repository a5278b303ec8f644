#include "config.h"

#include "host/keep-chunk-json-private.h"
#include "host/keep-chunk-records-private.h"
#include "model/keep-base-private.h"
#include "json/keep-json-private.h"

/* Sets @flags to “ready”, and to “on disk” or “newly generated” by whether the file has anything of
 * the chunk. */
gboolean
keep_read_stored_chunk_flags (KeepRoomContent *content,
                              KeepChunkKey key,
                              KeepChunkFlags *flags,
                              GError **error)
{
  g_autoptr (KeepSnapshot) stored =
      keep_snapshot_new (content->room->snapshot->source, content->room->snapshot->profile);
  g_autoptr (GArray) records =
      keep_require_chunk (key, error)
          ? keep_snapshot_find_spots (stored, KEEP_KIND_BIT (KEEP_KIND_CHUNKS),
                                      keep_chunk_key_get_cells (key), error)
          : NULL;
  gboolean is_stored = records != NULL && records->len > 0;

  if (records == NULL)
    return FALSE;
  for (guint i = 0; i < stored->layers->len && !is_stored; i++)
    {
      g_autoptr (GArray) chunks =
          keep_snapshot_list_chunks (stored, g_array_index (stored->layers, KeepLayerInfo, i).layer,
                                     keep_chunk_key_get_cells (key), error);

      if (chunks == NULL)
        return FALSE;
      is_stored = chunks->len > 0;
    }
  *flags = KEEP_CHUNK_READY |
           (content->has_file && is_stored ? KEEP_CHUNK_ON_DISK : KEEP_CHUNK_NEWLY_GENERATED);
  return TRUE;
}

/* Appends the members "flags" and "dirty". */
gboolean
keep_append_chunk_flags (GString *out, KeepRoomContent *content, KeepChunkKey key, GError **error)
{
  KeepChunkFlags flags;

  if (!keep_read_stored_chunk_flags (content, key, &flags, error))
    return FALSE;
  flags |= keep_chunk_states_get_flags (content->chunk_states, key) &
           (KEEP_CHUNK_TICKING | KEEP_CHUNK_DIRTY | KEEP_CHUNK_SAVING);
  keep_chunk_states_append (content->chunk_states, out, key, flags);
  return TRUE;
}

/* A preview is not the game's terrain, so without an exact base a tile that has no edit is null. */
static gboolean
read_chunk (
    KeepSnapshot *snapshot, KeepChunkKey key, gboolean is_frozen, KeepTile *tiles, GError **error)
{
  KeepGrid grid = keep_chunk_key_get_grid (key);
  gboolean has_base =
      snapshot->game_text == NULL &&
      (key.layer == KEEP_MAIN_LAYER || keep_base_has_layer (snapshot->base, key.layer)) &&
      (is_frozen || keep_base_get_status (snapshot->base) == KEEP_BASE_EXACT);

  if (has_base)
    return keep_snapshot_read_tiles (snapshot, &grid, tiles, error);
  return keep_snapshot_read_edits (snapshot, &grid, tiles, error);
}

static void
append_tiles (GString *out, const KeepTile *tiles)
{
  keep_json_append (out, ",'tiles':");
  for (int i = 0; i < KEEP_CHUNK_CELLS; i++)
    keep_tile_append_json (g_string_append_c (out, i == 0 ? '[' : ','), tiles[i]);
  g_string_append_c (out, ']');
}

static gboolean
is_blank (const KeepTile *tiles)
{
  for (int i = 0; i < KEEP_CHUNK_CELLS; i++)
    if (tiles[i] != KEEP_TILE_NONE)
      return FALSE;
  return TRUE;
}

/* The member "layers": those beside the main one that have a tile here, back to front. */
static gboolean
append_other_layers (GString *out, KeepSnapshot *snapshot, KeepChunkKey key, GError **error)
{
  KeepTile tiles[KEEP_CHUNK_CELLS];

  keep_json_append (out, ",'layers':[");
  for (guint i = 0; i < snapshot->layers->len; i++)
    {
      key.layer = g_array_index (snapshot->layers, KeepLayerInfo, i).layer;
      if (key.layer == KEEP_MAIN_LAYER)
        continue;
      if (!read_chunk (snapshot, key, FALSE, tiles, error))
        return FALSE;
      if (is_blank (tiles))
        continue;
      keep_json_append (out, "~{'layer':%s", keep_layer_get_id (key.layer));
      append_tiles (out, tiles);
      g_string_append_c (out, '}');
    }
  g_string_append_c (out, ']');
  return TRUE;
}

/* The result of `chunks.load`. The codecs get the chunk's components. */
gboolean
keep_append_chunk (GString *out,
                   KeepRoomContent *content,
                   KeepRoomCodecs *codecs,
                   KeepChunkKey key,
                   GError **error)
{
  g_autoptr (KeepRecord) record = NULL;
  KeepSnapshot *snapshot = content->room->snapshot;
  KeepTile tiles[KEEP_CHUNK_CELLS];
  KeepJson json;

  if (!keep_chunk_record_find (content, key, &record, error))
    return FALSE;
  json = record != NULL ? keep_record_get_json (record) : KEEP_JSON_NONE;
  if (!read_chunk (snapshot, key, keep_json_member (json, "base").text != NULL, tiles, error))
    return FALSE;
  keep_json_append (out, "{'x':%d,'y':%d,'components':%j", key.x, key.y,
                    keep_json_member (json, "components"));
  append_tiles (out, tiles);
  if (!append_other_layers (out, snapshot, key, error) ||
      !keep_append_chunk_flags (out, content, key, error))
    return FALSE;
  g_string_append_c (out, '}');
  keep_room_codecs_decode (codecs, record);
  return TRUE;
}
