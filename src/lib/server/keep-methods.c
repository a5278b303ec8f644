/* The protocol's methods, which docs/server.md describes. Each only reads its params. */

#include "config.h"

#include "base/keep-error-private.h"
#include "server/keep-rpc-private.h"

#define ANSWER keep_call_answer, call

static gboolean
answer (KeepCall *call, const char *result)
{
  keep_call_answer (keep_json_wrap (result), NULL, call);
  return TRUE;
}

static gboolean
get_status (KeepCall *call, KeepHostedRoom *room, GError **error)
{
  g_autofree char *status = keep_host_dup_status (call->peer->host);

  return answer (call, status);
}

static gboolean
list_rooms (KeepCall *call, KeepHostedRoom *room, GError **error)
{
  g_autoptr (GPtrArray) rooms = keep_host_list_rooms (call->peer->host);
  g_autoptr (GString) list = g_string_new ("[");

  for (guint i = 0; i < rooms->len; i++)
    keep_json_append (list, "~{'id':%s,'persistent':%b,'dirty':%b}",
                      keep_hosted_room_get_id (rooms->pdata[i]),
                      keep_hosted_room_is_persistent (rooms->pdata[i]),
                      keep_hosted_room_is_dirty (rooms->pdata[i]));
  return answer (call, g_string_append_c (list, ']')->str);
}

static gboolean
create_room (KeepCall *call, KeepHostedRoom *room, GError **error)
{
  g_autofree char *members = keep_call_dup_json (call, "room");

  return keep_host_create_room (call->peer->host, members != NULL ? members : "{}", ANSWER,
                                error) != NULL;
}

static gboolean
load_room (KeepCall *call, KeepHostedRoom *room, GError **error)
{
  g_autofree char *id = NULL;

  return keep_call_read_text (call, "room", TRUE, &id, error) &&
         keep_host_load_room (call->peer->host, id, ANSWER, error);
}

static gboolean
get_room (KeepCall *call, KeepHostedRoom *room, GError **error)
{
  keep_hosted_room_read_header (room, ANSWER);
  return TRUE;
}

static gboolean
set_in_room (KeepCall *call, KeepHostedRoom *room, GError **error)
{
  g_autofree char *pointer = NULL;
  g_autofree char *value = keep_call_dup_json (call, "value");

  return keep_call_read_text (call, "pointer", TRUE, &pointer, error) &&
         keep_hosted_room_set (room, pointer, value, ANSWER, error);
}

static gboolean
read_edit (KeepJson json, KeepEdit *edit)
{
  KeepJson tile = keep_json_element (json, 2);

  edit->tile = KEEP_TILE_NONE;
  return keep_json_get_int (keep_json_element (json, 0), &edit->x) &&
         keep_json_get_int (keep_json_element (json, 1), &edit->y) &&
         (keep_json_get_kind (tile) == KEEP_JSON_NULL ||
          (keep_json_get_int (tile, &edit->tile) && keep_tile_is_valid (edit->tile))) &&
         keep_json_element (json, 3).text == NULL;
}

static gboolean
set_terrain (KeepCall *call, KeepHostedRoom *room, GError **error)
{
  g_autoptr (GArray) edits = g_array_new (FALSE, FALSE, sizeof (KeepEdit));
  gboolean is_sound = keep_json_get_kind (keep_call_get (call, "edits")) == KEEP_JSON_ARRAY;
  g_autofree char *window = NULL;

  for (KeepJsonIter iter = keep_json_iter (keep_call_get (call, "edits"));
       is_sound && keep_json_iter_next (&iter);)
    is_sound = read_edit (iter.value, &g_array_index (g_array_set_size (edits, iter.index + 1),
                                                      KeepEdit, iter.index));
  if (!is_sound)
    return keep_fail (error, KEEP_ERROR_INVALID,
                      _ ("“edits” must be a list of [x, y, tile], with integers; a tile has 32 "
                         "bits, or is null"));
  return keep_call_read_text (call, "window", FALSE, &window, error) &&
         keep_hosted_room_set_tiles (room, window, (KeepEdit *) edits->data, edits->len, ANSWER,
                                     error);
}

static gboolean
list_edits (KeepCall *call, KeepHostedRoom *room, GError **error)
{
  KeepRect cells = KEEP_RECT_EVERYWHERE;

  if (!keep_call_read_rect (call, &cells, error))
    return FALSE;
  keep_hosted_room_list_edits (room, cells, ANSWER);
  return TRUE;
}

static gboolean
put_record (KeepCall *call, KeepHostedRoom *room, GError **error)
{
  g_autofree char *record = keep_call_dup_json (call, "record");
  g_autofree char *window = NULL;
  g_autofree char *area = NULL;
  KeepPut put = { .json = record != NULL ? record : "null" };

  if (!keep_call_read_kind (call, &put.kind, error) ||
      (keep_call_is_given (call, "handle") && !keep_call_read_handle (call, &put.handle, error)) ||
      !keep_call_read_text (call, "window", FALSE, &window, error) ||
      !keep_call_read_text (call, "area", FALSE, &area, error))
    return FALSE;
  put.window = window;
  put.area = area;
  return keep_hosted_room_put (room, &put, ANSWER, error);
}

static gboolean
remove_record (KeepCall *call, KeepHostedRoom *room, GError **error)
{
  KeepHandle handle;

  if (!keep_call_read_handle (call, &handle, error))
    return FALSE;
  keep_hosted_room_remove (room, handle, ANSWER);
  return TRUE;
}

static gboolean
list_records (KeepCall *call, KeepHostedRoom *room, GError **error)
{
  KeepRect cells = { 0 };
  KeepKind kind = 0;

  if (!keep_call_read_rect (call, &cells, error) ||
      (keep_call_is_given (call, "kind") && !keep_call_read_kind (call, &kind, error)))
    return FALSE;
  keep_hosted_room_list_records (
      room, keep_call_is_given (call, "kind") ? KEEP_KIND_BIT (kind) : KEEP_ALL_KINDS, cells,
      ANSWER);
  return TRUE;
}

static gboolean
join (KeepCall *call, KeepHostedRoom *room, GError **error)
{
  g_autofree char *id = NULL;

  if (!keep_call_read_text (call, "id", TRUE, &id, error))
    return FALSE;
  keep_hosted_room_join (room, id, ANSWER);
  return TRUE;
}

static gboolean
leave (KeepCall *call, KeepHostedRoom *room, GError **error)
{
  g_autofree char *id = NULL;

  if (!keep_call_read_text (call, "id", TRUE, &id, error))
    return FALSE;
  keep_hosted_room_leave (room, id);
  return answer (call, "null");
}

static gboolean
match_resources (KeepCall *call, KeepHostedRoom *room, GError **error)
{
  g_autoptr (GPtrArray) nodes = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  gboolean is_sound = keep_json_get_kind (keep_call_get (call, "nodes")) == KEEP_JSON_ARRAY;

  for (KeepJsonIter iter = keep_json_iter (keep_call_get (call, "nodes"));
       is_sound && keep_json_iter_next (&iter);)
    {
      g_ptr_array_add (nodes, keep_json_dup_text (iter.value));
      is_sound = nodes->pdata[iter.index] != NULL;
    }
  if (!is_sound)
    return keep_fail (error, KEEP_ERROR_INVALID, _ ("“nodes” must be a list of ids"));
  keep_hosted_room_match_resources (room, (const char *const *) nodes->pdata, ANSWER);
  return TRUE;
}

static gboolean
get_chunk (KeepCall *call, KeepHostedRoom *room, GError **error)
{
  KeepChunkKey key;

  if (!keep_call_read_chunk (call, &key, error))
    return FALSE;
  keep_hosted_room_describe_chunk (room, key.x, key.y, ANSWER);
  return TRUE;
}

static gboolean
load_chunk (KeepCall *call, KeepHostedRoom *room, GError **error)
{
  KeepChunkKey key;

  if (!keep_call_read_chunk (call, &key, error))
    return FALSE;
  keep_hosted_room_load_chunk (room, key.x, key.y, ANSWER);
  return TRUE;
}

static gboolean
set_component (KeepCall *call, KeepHostedRoom *room, GError **error)
{
  g_autofree char *component = NULL;
  g_autofree char *value = keep_call_dup_json (call, "value");
  KeepChunkKey key;

  if (!keep_call_read_chunk (call, &key, error) ||
      !keep_call_read_text (call, "component", TRUE, &component, error))
    return FALSE;
  keep_hosted_room_set_component (room, key.x, key.y, component, value, ANSWER);
  return TRUE;
}

static gboolean
mark_chunk (KeepCall *call, KeepHostedRoom *room, GError **error)
{
  g_autofree char *component = NULL;
  KeepChunkKey key;

  if (!keep_call_read_chunk (call, &key, error) ||
      !keep_call_read_text (call, "component", FALSE, &component, error))
    return FALSE;
  keep_hosted_room_mark (room, key.x, key.y, component, ANSWER);
  return TRUE;
}

static gboolean
ask_before_saving (KeepCall *call, KeepHostedRoom *room, GError **error)
{
  return keep_call_read_switch (call, "on", &call->peer->is_asked, error) && answer (call, "null");
}

static gboolean
move_window (KeepCall *call, KeepHostedRoom *room, GError **error)
{
  g_autofree char *window = NULL;
  KeepRect cell;

  return keep_call_read_text (call, "window", TRUE, &window, error) &&
         keep_call_read_cell (call, &cell, error) &&
         keep_hosted_room_move_window (room, window, cell.x, cell.y, NULL, ANSWER, error);
}

static gboolean
close_window (KeepCall *call, KeepHostedRoom *room, GError **error)
{
  g_autofree char *window = NULL;

  if (!keep_call_read_text (call, "window", TRUE, &window, error))
    return FALSE;
  keep_hosted_room_close_window (room, window, ANSWER);
  return TRUE;
}

static gboolean
save_build (KeepCall *call, KeepHostedRoom *room, GError **error)
{
  g_autofree char *owner = NULL;
  KeepRect cells = { 0 };

  if (!keep_call_read_text (call, "owner", TRUE, &owner, error) ||
      !keep_call_read_rect (call, &cells, error))
    return FALSE;
  keep_hosted_room_save_build (room, owner, cells, ANSWER);
  return TRUE;
}

static gboolean
place_build (KeepCall *call, KeepHostedRoom *room, GError **error)
{
  g_autofree char *owner = NULL;
  KeepRect cell;

  if (!keep_call_read_text (call, "owner", TRUE, &owner, error) ||
      !keep_call_read_cell (call, &cell, error))
    return FALSE;
  keep_hosted_room_place_build (room, owner, cell.x, cell.y, ANSWER);
  return TRUE;
}

static gboolean
save (KeepCall *call, KeepHostedRoom *room, GError **error)
{
  g_autofree char *id = NULL;

  if (!keep_call_read_text (call, "room", FALSE, &id, error) ||
      (id != NULL && (room = keep_host_get_room (call->peer->host, id, error)) == NULL))
    return FALSE;
  if (id != NULL)
    keep_hosted_room_save (room, ANSWER);
  else
    keep_host_save_all (call->peer->host, ANSWER);
  return TRUE;
}

static gboolean
set_saving (KeepCall *call, KeepHostedRoom *room, GError **error)
{
  gboolean is_on;

  if (!keep_call_read_switch (call, "on", &is_on, error))
    return FALSE;
  keep_host_set_saving (call->peer->host, is_on);
  return answer (call, "null");
}

static gboolean
back_up (KeepCall *call, KeepHostedRoom *room, GError **error)
{
  keep_host_back_up (call->peer->host, ANSWER);
  return TRUE;
}

static gboolean
open_live (KeepCall *call, KeepHostedRoom *room, GError **error)
{
  g_autofree char *file = NULL;
  KeepPeer *peer = call->peer;

  if (!keep_call_read_text (call, "file", TRUE, &file, error) ||
      (room = keep_host_find_file (peer->host, file, error)) == NULL)
    return FALSE;
  if (peer->followed != NULL)
    keep_hosted_room_unfollow (peer->followed, peer);
  g_set_object (&peer->followed, room);
  keep_hosted_room_follow (room, peer, (KeepReply){ ANSWER });
  return TRUE;
}

static gboolean
check_follows (KeepCall *call, GError **error)
{
  return call->peer->followed != NULL ||
         keep_fail (error, KEEP_ERROR_INVALID, _ ("Call “live.open” first"));
}

static gboolean
take_changes (KeepCall *call, KeepHostedRoom *room, GError **error)
{
  if (!check_follows (call, error))
    return FALSE;
  keep_hosted_room_take_changes (call->peer->followed, call->peer, (KeepReply){ ANSWER });
  return TRUE;
}

static gboolean
apply_changes (KeepCall *call, KeepHostedRoom *room, GError **error)
{
  KeepOutsideEdit edit = { call->peer, keep_call_get (call, "changes"),
                           keep_json_is_true (keep_call_get (call, "sameHandles")),
                           keep_json_is_true (keep_call_get (call, "backup")),
                           keep_json_is_true (keep_call_get (call, "migration")) };

  return check_follows (call, error) &&
         keep_hosted_room_apply (call->peer->followed, &edit, (KeepReply){ ANSWER }, error);
}

#define ROOM KEEP_METHOD_NAMES_ROOM
#define GAME KEEP_METHOD_IS_GAMES

const KeepMethod *
keep_find_method (const char *name)
{
  static const KeepMethod methods[] = {
    { "terrain.set", ROOM | GAME, set_terrain },
    { "terrain.edits", ROOM, list_edits },
    { "records.put", ROOM | GAME, put_record },
    { "records.remove", ROOM | GAME, remove_record },
    { "records.list", ROOM, list_records },
    { "rooms.list", 0, list_rooms },
    { "room.create", GAME, create_room },
    { "room.load", 0, load_room },
    { "room.get", ROOM, get_room },
    { "room.set", ROOM | GAME, set_in_room },
    { "players.join", ROOM | GAME, join },
    { "players.leave", ROOM | GAME, leave },
    { "resources.match", ROOM, match_resources },
    { "chunks.get", ROOM, get_chunk },
    { "chunks.load", ROOM | GAME, load_chunk },
    { "chunks.set", ROOM | GAME, set_component },
    { "chunks.mark", ROOM, mark_chunk },
    { "chunks.ask", GAME, ask_before_saving },
    { "window.move", ROOM | GAME, move_window },
    { "window.close", ROOM | GAME, close_window },
    { "builds.save", ROOM | GAME, save_build },
    { "builds.place", ROOM | GAME, place_build },
    { "status", 0, get_status },
    { "save", 0, save },
    { "saving.set", 0, set_saving },
    { "backup", 0, back_up },
    { "live.open", 0, open_live },
    { "live.changes", 0, take_changes },
    { "live.apply", 0, apply_changes },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (methods); i++)
    if (g_str_equal (methods[i].name, name))
      return &methods[i];
  return NULL;
}
