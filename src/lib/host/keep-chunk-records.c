#include "config.h"

#include "base/keep-error-private.h"
#include "host/keep-chunk-records-private.h"
#include "host/keep-record-validation-private.h"
#include "model/keep-base-private.h"
#include "model/keep-record-private.h"
#include "profile/keep-profile-private.h"
#include "json/keep-json-private.h"

gboolean
keep_require_chunk (KeepChunkKey key, GError **error)
{
  return keep_rect_require_valid (keep_chunk_key_get_cells (key), error);
}

KeepGrid
keep_chunk_key_get_grid (KeepChunkKey key)
{
  return (KeepGrid){ key.x * KEEP_CHUNK_SIZE, key.y * KEEP_CHUNK_SIZE, 1,
                     KEEP_CHUNK_SIZE,         KEEP_CHUNK_SIZE,         key.layer };
}

/* Sets @record to NULL if the chunk has none. */
gboolean
keep_chunk_record_find (KeepRoomContent *content,
                        KeepChunkKey key,
                        KeepRecord **record,
                        GError **error)
{
  g_autofree char *id = keep_json_format ("[%d,%d]", key.x, key.y);
  KeepHandle handle = keep_room_index_find (content->index, KEEP_KIND_CHUNKS, keep_json_wrap (id));

  *record = NULL;
  return keep_require_chunk (key, error) &&
         (handle == 0 ||
          keep_snapshot_look_up_record (content->room->snapshot, handle, record, error));
}

/* Sets or, without @json, removes a value in a chunk's record, which is made if need be. */
static gboolean
set_in_chunk (KeepRoomContent *content,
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

  if (!keep_chunk_record_find (content, key, &before, error))
    return FALSE;
  old = before != NULL ? keep_record_get_json (before) : keep_json_wrap (blank);
  if (json == NULL && keep_json_lookup (old, pointer).text == NULL)
    return TRUE;
  if (before == NULL && !keep_transaction_ensure_kind (transaction, KEEP_KIND_CHUNKS, error))
    return FALSE;
  text = json != NULL ? keep_json_set_with_parents (old, pointer, json, error)
                      : keep_json_remove (old, pointer, error);
  if (before == NULL && text != NULL)
    keep_profile_put_versions (content->room->snapshot->profile, KEEP_KIND_CHUNKS, &text);
  return keep_transaction_put_text (transaction,
                                    before != NULL
                                        ? keep_record_get_handle (before)
                                        : keep_room_content_make_handle (content, KEEP_KIND_CHUNKS),
                                    before, text, error);
}

/* @json is NULL to remove the component. @result gets what `chunks.set` answers. */
gboolean
keep_chunk_record_set_component (KeepRoomContent *content,
                                 KeepTransaction *transaction,
                                 KeepChunkKey key,
                                 const char *component,
                                 const char *json,
                                 GString *result,
                                 GError **error)
{
  KeepProfile *profile = content->room->snapshot->profile;
  g_autofree char *pointer = keep_json_pointer_append ("/components", component);
  g_autoptr (KeepValidValue) valid = NULL;
  g_autoptr (KeepRecord) stored = NULL;
  g_autofree char *components = NULL;
  g_autofree char *value = NULL;

  if (keep_profile_has_games_layout (profile))
    return keep_fail (error, KEEP_ERROR_INVALID,
                      _ ("A save in a game’s own layout has no place for a chunk’s components"));
  valid = keep_valid_value_new (profile, KEEP_KIND_CHUNKS, pointer, json, error);
  if (valid == NULL || !keep_chunk_record_find (content, key, &stored, error) ||
      !keep_valid_value_require_no_new_secret (
          valid, profile, KEEP_KIND_CHUNKS,
          stored != NULL ? keep_record_get_json (stored) : KEEP_JSON_NONE, error))
    return FALSE;
  if (keep_profile_is_runtime (profile, component))
    return TRUE;
  /* The component gets its version as any member of a record does. */
  components = keep_json_dup_strict (keep_json_member (keep_json_wrap (valid->nest), "components"));
  keep_profile_put_versions (profile, KEEP_KIND_CHUNKS, &components);
  if (valid->value != NULL)
    value = keep_json_dup_strict (
        keep_json_lookup (keep_json_wrap (components), strrchr (valid->pointer, '/')));
  keep_valid_value_append_result (valid, result);
  return set_in_chunk (content, transaction, key, valid->pointer, value, error);
}

static gboolean
freezes_chunks (KeepRoomContent *content)
{
  KeepSnapshot *snapshot = content->room->snapshot;
  KeepJson setting = keep_json_lookup (snapshot->header, "/config/saveNewChunks");

  if (snapshot->game_text != NULL ||
      (setting.text != NULL ? !keep_json_is_true (setting)
                            : !content->context->settings.saves_new_chunks))
    return FALSE;
  if (keep_base_get_status (snapshot->base) == KEEP_BASE_EXACT)
    return TRUE;
  if (!content->has_logged_inexact_base)
    keep_room_content_log (content, _ ("No chunk is frozen, since the base is not exact. %s"),
                           keep_base_get_reason (snapshot->base));
  content->has_logged_inexact_base = TRUE;
  return FALSE;
}

/* Stores the chunk's base in its record, as runs of equal tiles, if the room is set to do that.
 * After a failure of the generator, the next visit tries again. */
gboolean
keep_chunk_record_freeze_base (KeepRoomContent *content,
                               KeepTransaction *transaction,
                               KeepChunkKey key,
                               GError **error)
{
  g_autoptr (KeepRecord) record = NULL;
  g_autoptr (GString) runs = g_string_new ("[");
  KeepTile tiles[KEEP_CHUNK_CELLS];
  KeepGrid grid;

  if (!freezes_chunks (content))
    return TRUE;
  if (!keep_chunk_record_find (content, key, &record, error))
    return FALSE;
  if (record != NULL && keep_json_member (keep_record_get_json (record), "base").text != NULL)
    return TRUE;
  grid = keep_chunk_key_get_grid (key);
  if (!keep_snapshot_read_base (content->room->snapshot, &grid, tiles, error))
    return FALSE;
  for (int start = 0, end = 1; end <= KEEP_CHUNK_CELLS; end++)
    if (end == KEEP_CHUNK_CELLS || tiles[end] != tiles[start])
      {
        keep_json_append (runs, "~%d,%l", end - start, tiles[start]);
        start = end;
      }
  return tiles[0] == KEEP_TILE_NONE || set_in_chunk (content, transaction, key, "/base",
                                                     g_string_append_c (runs, ']')->str, error);
}
