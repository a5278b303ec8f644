#include "config.h"

#include "base/keep-error-private.h"
#include "edit/keep-change-set-private.h"
#include "host/keep-announcement-private.h"
#include "host/keep-result-json-private.h"
#include "json/keep-json-private.h"

/* A larger room is not sent unasked: its game reads it through windows. */
#define MOST_EDITS 250000
#define MOST_RECORDS 50000

static void
append_weather (GString *out, KeepJson weather)
{
  KeepJson inputs = keep_json_member (weather, "inputs");
  const char *from = keep_json_get_kind (inputs) >= KEEP_JSON_ARRAY && keep_json_count (inputs) > 0
                         ? "inputs"
                         : "state";

  if (keep_json_member (weather, from).text == NULL)
    keep_json_append (out, "null");
  else
    keep_json_append (out, "{'from':%s,%s:%j,'seed':%j,'at':%j}", from, from,
                      keep_json_member (weather, from), keep_json_member (weather, "seed"),
                      keep_json_member (weather, "at"));
}

static gboolean
append_records (
    GString *out, KeepRoomContent *content, KeepRoomCodecs *codecs, KeepKind kind, GError **error)
{
  g_autoptr (GPtrArray) records =
      keep_snapshot_share_records (content->room->snapshot, kind, error);
  g_autoptr (GHashTable) nodes =
      kind == KEEP_KIND_RESOURCES
          ? keep_snapshot_dup_map_nodes (content->room->snapshot, content->context->profile)
          : NULL;
  guint n_skipped = 0;

  for (guint i = 0; records != NULL && i < records->len; i++)
    {
      KeepJson json = keep_record_get_json (records->pdata[i]);

      if ((keep_json_get_kind (json) != KEEP_JSON_OBJECT &&
           content->room->snapshot->game_text == NULL) ||
          (kind == KEEP_KIND_RESOURCES &&
           !keep_resource_is_on_map (content->room->snapshot, json, nodes)))
        n_skipped++;
      else
        keep_append_record (out, content, keep_record_get_handle (records->pdata[i]), json);
      if (kind == KEEP_KIND_CHUNKS)
        keep_room_codecs_decode (codecs, records->pdata[i]);
    }
  if (n_skipped > 0)
    keep_room_content_log (
        content,
        kind == KEEP_KIND_RESOURCES
            ? _ ("Skipped and kept, since the map has no such node: %u of the %s")
            : _ ("Skipped and kept, since they are malformed: %u of the %s"),
        n_skipped, keep_profile_get_kind_name (content->room->snapshot->profile, kind));
  return records != NULL;
}

/* The member "layers": those beside the main one, back to front. */
static gboolean
append_other_layers (GString *out, KeepSnapshot *snapshot, KeepRect cells, GError **error)
{
  guint n_layers;
  const KeepLayerInfo *layers = keep_snapshot_get_layers (snapshot, &n_layers);

  keep_json_append (out, ",'layers':[");
  for (guint i = 0; i < n_layers; i++)
    {
      if (layers[i].layer == KEEP_MAIN_LAYER || !layers[i].is_stored ||
          layers[i].type != KEEP_LAYER_TILES)
        continue;
      keep_json_append (out, "~{'layer':%s,'edits':", keep_layer_get_id (layers[i].layer));
      if (!keep_append_edits (out, snapshot, layers[i].layer, cells, error))
        return FALSE;
      g_string_append_c (out, '}');
    }
  g_string_append_c (out, ']');
  return TRUE;
}

static gboolean
announce_terrain (KeepRoomContent *content, gboolean is_whole, GError **error)
{
  KeepSnapshot *snapshot = content->room->snapshot;
  KeepRect cells = is_whole ? KEEP_RECT_EVERYWHERE : (KeepRect){ 0 };
  g_autoptr (GString) out = g_string_new (NULL);

  keep_json_append (out, "{'room':%s,'whole':%b,'header':", content->id, is_whole);
  keep_append_header (out, snapshot);
  keep_json_append (out, ",'map':");
  keep_append_map (out, content);
  keep_json_append (out, ",'weather':");
  append_weather (out, keep_snapshot_find_setting (snapshot, "/world/weather"));
  keep_json_append (out, ",'edits':");
  if (!keep_append_edits (out, snapshot, KEEP_MAIN_LAYER, cells, error) ||
      !append_other_layers (out, snapshot, cells, error))
    return FALSE;
  keep_room_content_notify (content, "room.terrain",
                            g_string_free (g_string_append_c (g_steal_pointer (&out), '}'), FALSE));
  return TRUE;
}

static gboolean
announce_records (KeepRoomContent *content,
                  KeepRoomCodecs *codecs,
                  const char *event,
                  KeepKinds kinds,
                  GError **error)
{
  g_autoptr (GString) out = g_string_new (NULL);

  keep_json_append (out, "{'room':%s,'records':[", content->id);
  for (KeepKind kind = 0; kind < content->room->snapshot->n_kinds; kind++)
    if ((kinds & KEEP_KIND_BIT (kind)) != 0 && !append_records (out, content, codecs, kind, error))
      return FALSE;
  keep_room_content_notify (content, event,
                            g_string_free (g_string_append (g_steal_pointer (&out), "]}"), FALSE));
  return TRUE;
}

/* Terrain and world come first, so that physics can be rebuilt, then placed things, then players.
 * Unless @is_asked_for, a large room is announced without its edits and placed things. */
gboolean
keep_announce_room (KeepRoomContent *content,
                    KeepRoomCodecs *codecs,
                    gboolean is_asked_for,
                    GError **error)
{
  KeepSnapshot *snapshot = content->room->snapshot;
  KeepKinds players = KEEP_KIND_BIT (KEEP_KIND_PLAYERS);
  guint64 n_records = 0;
  gboolean is_whole;

  for (KeepKind kind = 0; kind < snapshot->n_kinds; kind++)
    n_records += snapshot->n_records[kind];
  is_whole = is_asked_for || (snapshot->n_edits <= MOST_EDITS && n_records <= MOST_RECORDS);
  return announce_terrain (content, is_whole, error) &&
         announce_records (
             content, codecs, "room.placed",
             is_whole ? KEEP_ALL_KINDS & ~players : KEEP_KIND_BIT (KEEP_KIND_RESOURCES), error) &&
         announce_records (content, codecs, "room.players", players, error);
}

static void
append_cell (KeepLayer layer, gint32 x, gint32 y, KeepTile before, KeepTile after, gpointer out)
{
  keep_json_append (out, "~[%d,%d,", x, y);
  keep_tile_append_json (out, after);
  g_string_append_c (out, ']');
}

/* The main layer comes first. */
static int
compare_by_layer (gconstpointer a, gconstpointer b)
{
  KeepLayer first = ((const KeepChunkKey *) a)->layer;
  KeepLayer second = ((const KeepChunkKey *) b)->layer;

  return first != second ? (first > second ? 1 : -1) : keep_chunk_key_compare (a, b);
}

/* The member "edits", and "layers" if another than the main one has changed. */
static void
append_changed_cells (GString *out, const KeepChangeSet *changes)
{
  g_autoptr (GList) sorted =
      g_list_sort (g_hash_table_get_keys (changes->chunks), compare_by_layer);
  KeepLayer layer = KEEP_MAIN_LAYER;

  keep_json_append (out, "'edits':[");
  for (const GList *link = sorted; link != NULL; link = link->next)
    {
      const KeepChunkChange *change = link->data;

      if (change->key.layer != layer)
        {
          keep_json_append (out, layer == KEEP_MAIN_LAYER ? "],'layers':[" : "]}");
          layer = change->key.layer;
          keep_json_append (out, "~{'layer':%s,'edits':[", keep_layer_get_id (layer));
        }
      keep_chunk_change_foreach (change, append_cell, out);
    }
  g_string_append (out, layer == KEEP_MAIN_LAYER ? "]" : "]}]");
}

/* The params of `room.edited`. The codecs get the components among @changes. */
char *
keep_describe_changes (KeepRoomContent *content,
                       KeepRoomCodecs *codecs,
                       const KeepChangeSet *changes)
{
  GString *out = g_string_new (NULL);
  GHashTableIter iter;
  gpointer item;

  keep_json_append (out, "{'room':%s,", content->id);
  append_changed_cells (out, changes);
  keep_json_append (out, ",'records':[");
  for (g_hash_table_iter_init (&iter, changes->records);
       g_hash_table_iter_next (&iter, &item, NULL);)
    {
      const KeepRecordChange *change = item;

      keep_append_record (out, content, change->handle,
                          keep_record_change_get_json (change, KEEP_AFTER));
      if (keep_handle_get_kind (change->handle) == KEEP_KIND_CHUNKS)
        keep_room_codecs_decode (codecs, change->side[KEEP_AFTER]);
    }
  keep_json_append (out, changes->header[KEEP_AFTER] != NULL ? "],'header':" : "]");
  if (changes->header[KEEP_AFTER] != NULL)
    keep_append_header (out, content->room->snapshot);
  return g_string_free (g_string_append_c (out, '}'), FALSE);
}
