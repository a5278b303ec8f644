/* Rooms, records and changes, as the game is told of them. */

#include "config.h"

#include "base/keep-error-private.h"
#include "edit/keep-change-set-private.h"
#include "host/keep-host-private.h"

/* A larger room is not sent unasked: its game reads it through windows. */
#define MOST_EDITS 250000
#define MOST_RECORDS 50000

/* One entry of a list of records. */
void
keep_append_record (GString *out, KeepHostedRoom *room, KeepHandle handle, KeepJson json)
{
  keep_json_append (
      out, "~{'handle':%l,'kind':%s,'record':%j}", keep_room_index_export (&room->index, handle),
      keep_profile_get_kind_name (room->room->snapshot->profile, keep_handle_get_kind (handle)),
      json);
}

static void
append_layer_list (GString *out, KeepJson layers)
{
  keep_json_append (out, "~'layers':[");
  for (KeepJsonIter iter = keep_json_iter (layers); keep_json_iter_next (&iter);)
    {
      g_autofree char *bare = keep_json_remove (iter.value, "/terrain", NULL);

      keep_json_append (out, "~%j", bare != NULL ? keep_json_wrap (bare) : iter.value);
    }
  g_string_append_c (out, ']');
}

/* The header, without its hollow lists. */
void
keep_append_header (GString *out, KeepSnapshot *snapshot)
{
  if (snapshot->game_text != NULL)
    {
      keep_json_append (out, "%j", snapshot->header);
      return;
    }
  g_string_append_c (out, '{');
  for (KeepJsonIter iter = keep_json_iter (snapshot->header); keep_json_iter_next (&iter);)
    if (!keep_snapshot_is_bulk_member (snapshot, iter.key, iter.value))
      keep_json_append (out, "~%j:%j", iter.key, iter.value);
    else if (keep_json_is_string (iter.key, "layers"))
      append_layer_list (out, iter.value);
  g_string_append_c (out, '}');
}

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
append_records (GString *out, KeepHostedRoom *self, KeepKind kind, GError **error)
{
  g_autoptr (GPtrArray) records = keep_snapshot_list_records (self->room->snapshot, kind, error);
  g_autoptr (GHashTable) nodes =
      kind == KEEP_KIND_RESOURCES ? keep_hosted_room_dup_nodes (self, KEEP_JSON_NONE) : NULL;
  guint n_skipped = 0;

  for (guint i = 0; records != NULL && i < records->len; i++)
    {
      KeepJson json = keep_record_get_json (records->pdata[i]);

      if ((keep_json_get_kind (json) != KEEP_JSON_OBJECT &&
           self->room->snapshot->game_text == NULL) ||
          (kind == KEEP_KIND_RESOURCES && !keep_resource_applies (self, json, nodes)))
        n_skipped++;
      else
        keep_append_record (out, self, keep_record_get_handle (records->pdata[i]), json);
      if (kind == KEEP_KIND_CHUNKS)
        keep_hosted_room_decode (self, records->pdata[i]);
    }
  if (n_skipped > 0)
    keep_hosted_room_say (
        self, g_strdup_printf (
                  kind == KEEP_KIND_RESOURCES
                      ? _ ("Skipped and kept, since the map has no such node: %u of the %s")
                      : _ ("Skipped and kept, since they are malformed: %u of the %s"),
                  n_skipped, keep_profile_get_kind_name (self->room->snapshot->profile, kind)));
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
      if (layers[i].layer == KEEP_MAIN_LAYER || !layers[i].is_stored)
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
announce_terrain (KeepHostedRoom *self, gboolean is_whole, GError **error)
{
  KeepSnapshot *snapshot = self->room->snapshot;
  KeepRect cells = is_whole ? KEEP_RECT_EVERYWHERE : (KeepRect){ 0 };
  g_autoptr (GString) out = g_string_new (NULL);

  keep_json_append (out, "{'room':%s,'whole':%b,'header':", self->id, is_whole);
  keep_append_header (out, snapshot);
  keep_json_append (out, ",'map':");
  keep_append_map (out, self);
  keep_json_append (out, ",'weather':");
  append_weather (out, keep_snapshot_find_setting (snapshot, "/world/weather"));
  keep_json_append (out, ",'edits':");
  if (!keep_append_edits (out, snapshot, KEEP_MAIN_LAYER, cells, error) ||
      !append_other_layers (out, snapshot, cells, error))
    return FALSE;
  keep_hosted_room_tell (self, "room.terrain",
                         g_string_free (g_string_append_c (g_steal_pointer (&out), '}'), FALSE));
  return TRUE;
}

static gboolean
announce_records (KeepHostedRoom *self, const char *event, KeepKinds kinds, GError **error)
{
  g_autoptr (GString) out = g_string_new (NULL);

  keep_json_append (out, "{'room':%s,'records':[", self->id);
  for (KeepKind kind = 0; kind < self->room->snapshot->n_kinds; kind++)
    if ((kinds & KEEP_KIND_BIT (kind)) != 0 && !append_records (out, self, kind, error))
      return FALSE;
  keep_hosted_room_tell (self, event,
                         g_string_free (g_string_append (g_steal_pointer (&out), "]}"), FALSE));
  return TRUE;
}

/* Terrain and world first, so that physics can be rebuilt, then placed things, then players. */
gboolean
keep_hosted_room_announce (KeepHostedRoom *self, gboolean is_asked_for, GError **error)
{
  KeepSnapshot *snapshot = self->room->snapshot;
  KeepKinds players = KEEP_KIND_BIT (KEEP_KIND_PLAYERS);
  guint64 n_records = 0;
  gboolean is_whole;

  for (KeepKind kind = 0; kind < snapshot->n_kinds; kind++)
    n_records += snapshot->n_records[kind];
  is_whole = is_asked_for || (snapshot->n_edits <= MOST_EDITS && n_records <= MOST_RECORDS);
  return announce_terrain (self, is_whole, error) &&
         announce_records (
             self, "room.placed",
             is_whole ? KEEP_ALL_KINDS & ~players : KEEP_KIND_BIT (KEEP_KIND_RESOURCES), error) &&
         announce_records (self, "room.players", players, error);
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

/* A change that the game did not make itself. */
char *
keep_hosted_room_describe_changes (KeepHostedRoom *self, const KeepChangeSet *changes)
{
  GString *out = g_string_new (NULL);
  GHashTableIter iter;
  gpointer item;

  keep_json_append (out, "{'room':%s,", self->id);
  append_changed_cells (out, changes);
  keep_json_append (out, ",'records':[");
  for (g_hash_table_iter_init (&iter, changes->records);
       g_hash_table_iter_next (&iter, &item, NULL);)
    {
      const KeepRecordChange *change = item;

      keep_append_record (out, self, change->handle,
                          keep_record_change_get_json (change, KEEP_AFTER));
      if (keep_handle_get_kind (change->handle) == KEEP_KIND_CHUNKS)
        keep_hosted_room_decode (self, change->side[KEEP_AFTER]);
    }
  keep_json_append (out, changes->header[KEEP_AFTER] != NULL ? "],'header':" : "]");
  if (changes->header[KEEP_AFTER] != NULL)
    keep_append_header (out, self->room->snapshot);
  return g_string_free (g_string_append_c (out, '}'), FALSE);
}
