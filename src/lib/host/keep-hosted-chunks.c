/* The game's calls on chunks: their tiles, their components, and freezing their base. */

#include "config.h"

#include "base/keep-error-private.h"
#include "host/keep-host-private.h"
#include "model/keep-base-private.h"
#include "model/keep-record-private.h"
#include "profile/keep-profile-private.h"

/* Sets @record to NULL if the chunk has none. */
gboolean
keep_hosted_room_find_chunk (KeepHostedRoom *self,
                             KeepChunkKey key,
                             KeepRecord **record,
                             GError **error)
{
  g_autofree char *id = keep_json_format ("[%d,%d]", key.x, key.y);
  KeepHandle handle = keep_room_index_find (&self->index, KEEP_KIND_CHUNKS, keep_json_wrap (id));

  *record = NULL;
  return keep_require_chunk (key, error) &&
         (handle == 0 ||
          keep_snapshot_look_up_record (self->room->snapshot, handle, record, error));
}

/* Sets or, without @json, removes a value in a chunk's record, which is made if need be. */
static gboolean
set_in_chunk (KeepHostedRoom *self,
              KeepTransaction *transaction,
              KeepChunkKey key,
              const char *pointer,
              const char *json,
              GError **error)
{
  g_autofree char *blank = keep_json_format ("{'x':%d,'y':%d}", key.x, key.y);
  g_autoptr (KeepRecord) before = NULL;
  KeepJson old;
  char *text;

  if (!keep_hosted_room_find_chunk (self, key, &before, error))
    return FALSE;
  old = before != NULL ? keep_record_get_json (before) : keep_json_wrap (blank);
  if (json == NULL && keep_json_lookup (old, pointer).text == NULL)
    return TRUE;
  if (before == NULL && !keep_transaction_ensure_kind (transaction, KEEP_KIND_CHUNKS, error))
    return FALSE;
  text = json != NULL ? keep_json_set_with_parents (old, pointer, json, error)
                      : keep_json_remove (old, pointer, error);
  if (before == NULL && text != NULL)
    keep_profile_put_versions (self->room->snapshot->profile, KEEP_KIND_CHUNKS, &text);
  return keep_transaction_put_text (transaction,
                                    before != NULL
                                        ? keep_record_get_handle (before)
                                        : keep_hosted_room_make_handle (self, KEEP_KIND_CHUNKS),
                                    before, text, error);
}

static gboolean
set_component (KeepTask *task, KeepTransaction *transaction, GError **error)
{
  KeepProfile *profile = task->room->room->snapshot->profile;
  g_autofree char *pointer = keep_json_pointer_append ("/components", task->name);
  g_autoptr (KeepAdmittedValue) admitted = NULL;
  g_autoptr (KeepRecord) stored = NULL;
  g_autofree char *components = NULL;
  g_autofree char *value = NULL;

  if (keep_profile_has_games_layout (profile))
    return keep_fail (error, KEEP_ERROR_INVALID,
                      _ ("A save in a game’s own layout has no place for a chunk’s components"));
  admitted = keep_admit_value (profile, KEEP_KIND_CHUNKS, pointer, task->text, error);
  if (admitted == NULL || !keep_hosted_room_find_chunk (task->room, task->key, &stored, error) ||
      !keep_admitted_value_check (admitted, profile, KEEP_KIND_CHUNKS,
                                  stored != NULL ? keep_record_get_json (stored) : KEEP_JSON_NONE,
                                  error))
    return FALSE;
  if (keep_profile_is_runtime (profile, task->name))
    return TRUE;
  /* As a member of a record, it gets its version. */
  components =
      keep_json_dup_strict (keep_json_member (keep_json_wrap (admitted->nest), "components"));
  keep_profile_put_versions (profile, KEEP_KIND_CHUNKS, &components);
  if (admitted->value != NULL)
    value = keep_json_dup_strict (
        keep_json_lookup (keep_json_wrap (components), strrchr (admitted->pointer, '/')));
  keep_admitted_value_answer (admitted, task);
  return set_in_chunk (task->room, transaction, task->key, admitted->pointer, value, error);
}

void
keep_hosted_room_send_component (KeepHostedRoom *self,
                                 KeepChunkKey key,
                                 const char *component,
                                 const char *json,
                                 KeepTaskRole role,
                                 KeepReply reply)
{
  keep_task_call (self, reply.func, reply.user_data,
                  (KeepTask){ set_component, .role = role, .key = key, .name = g_strdup (component),
                              .text = g_strdup (json) });
}

/**
 * keep_hosted_room_set_component:
 * @x: the chunk
 * @y: likewise
 * @json: (nullable): %NULL to remove the component
 * @reply: (nullable) (scope async):
 */
void
keep_hosted_room_set_component (KeepHostedRoom *self,
                                gint32 x,
                                gint32 y,
                                const char *component,
                                const char *json,
                                KeepReplyFunc reply,
                                gpointer user_data)
{
  keep_hosted_room_send_component (self, (KeepChunkKey){ x, y }, component, json, KEEP_TASK_USUAL,
                                   (KeepReply){ reply, user_data });
}

static gboolean
freezes_chunks (KeepHostedRoom *self)
{
  KeepSnapshot *snapshot = self->room->snapshot;
  KeepJson setting = keep_json_lookup (snapshot->header, "/config/saveNewChunks");

  if (snapshot->game_text != NULL ||
      (setting.text != NULL ? !keep_json_is_true (setting)
                            : !self->host->settings.saves_new_chunks))
    return FALSE;
  if (keep_base_get_status (snapshot->base) == KEEP_BASE_EXACT)
    return TRUE;
  if (!self->has_told_base)
    keep_hosted_room_say (
        self, g_strdup_printf (_ ("No chunk is frozen, since the base is not exact. %s"),
                               keep_base_get_reason (snapshot->base)));
  self->has_told_base = TRUE;
  return FALSE;
}

static KeepGrid
get_grid (KeepChunkKey key)
{
  return (KeepGrid){ key.x * KEEP_CHUNK_SIZE, key.y * KEEP_CHUNK_SIZE, 1,
                     KEEP_CHUNK_SIZE,         KEEP_CHUNK_SIZE,         key.layer };
}

/* Freezes the chunk's base, if the room does that. A generator that fails leaves it for next time.
 */
gboolean
keep_hosted_room_visit (KeepHostedRoom *self,
                        KeepTransaction *transaction,
                        KeepChunkKey key,
                        GError **error)
{
  g_autoptr (KeepRecord) record = NULL;
  g_autoptr (GString) runs = g_string_new ("[");
  KeepTile tiles[KEEP_CHUNK_CELLS];
  KeepGrid grid;

  if (!freezes_chunks (self))
    return TRUE;
  if (!keep_hosted_room_find_chunk (self, key, &record, error))
    return FALSE;
  if (record != NULL && keep_json_member (keep_record_get_json (record), "base").text != NULL)
    return TRUE;
  grid = get_grid (key);
  if (!keep_snapshot_read_base (self->room->snapshot, &grid, tiles, error))
    return FALSE;
  for (int start = 0, end = 1; end <= KEEP_CHUNK_CELLS; end++)
    if (end == KEEP_CHUNK_CELLS || tiles[end] != tiles[start])
      {
        keep_json_append (runs, "~%d,%l", end - start, tiles[start]);
        start = end;
      }
  return tiles[0] == KEEP_TILE_NONE ||
         set_in_chunk (self, transaction, key, "/base", g_string_append_c (runs, ']')->str, error);
}

/* A preview is not the game's terrain, so without an exact base a tile that has no edit is null. */
static gboolean
read_chunk (
    KeepSnapshot *snapshot, KeepChunkKey key, gboolean is_frozen, KeepTile *tiles, GError **error)
{
  KeepGrid grid = get_grid (key);
  gboolean has_base =
      snapshot->game_text == NULL &&
      (key.layer == KEEP_MAIN_LAYER || keep_base_has_layer (snapshot->base, key.layer)) &&
      (is_frozen || keep_base_get_status (snapshot->base) == KEEP_BASE_EXACT);

  return (has_base ? keep_snapshot_read_tiles : keep_snapshot_read_edits) (snapshot, &grid, tiles,
                                                                           error);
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

/* A chunk as the game gets it. */
gboolean
keep_hosted_room_append_chunk (KeepHostedRoom *self, GString *out, KeepChunkKey key, GError **error)
{
  g_autoptr (KeepRecord) record = NULL;
  KeepSnapshot *snapshot = self->room->snapshot;
  KeepTile tiles[KEEP_CHUNK_CELLS];
  KeepJson json;

  if (!keep_hosted_room_find_chunk (self, key, &record, error))
    return FALSE;
  json = record != NULL ? keep_record_get_json (record) : KEEP_JSON_NONE;
  if (!read_chunk (snapshot, key, keep_json_member (json, "base").text != NULL, tiles, error))
    return FALSE;
  keep_json_append (out, "{'x':%d,'y':%d,'components':%j", key.x, key.y,
                    keep_json_member (json, "components"));
  append_tiles (out, tiles);
  if (!append_other_layers (out, snapshot, key, error) ||
      !keep_append_chunk_flags (out, self, key, error))
    return FALSE;
  g_string_append_c (out, '}');
  keep_hosted_room_decode (self, record);
  return TRUE;
}

static gboolean
visit (KeepTask *task, KeepTransaction *transaction, GError **error)
{
  return keep_hosted_room_visit (task->room, transaction, task->key, error);
}

static gboolean
load_chunk (KeepTask *task, GError **error)
{
  return keep_hosted_room_append_chunk (task->room, keep_task_get_result (task), task->key, error);
}

/**
 * keep_hosted_room_load_chunk:
 * @x: the chunk
 * @y: likewise
 * @reply: (scope async): as for `chunks.load`
 */
void
keep_hosted_room_load_chunk (
    KeepHostedRoom *self, gint32 x, gint32 y, KeepReplyFunc reply, gpointer user_data)
{
  keep_task_call (self, reply, user_data,
                  (KeepTask){ visit, load_chunk, .role = KEEP_TASK_INCIDENTAL, .key = { x, y } });
}
