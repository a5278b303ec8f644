/* The protocol's methods, which docs/server.md describes. Each reads its params, and hands
 * them to the host. */

#include "config.h"

#include "base/keep-error-private.h"
#include "host/keep-frontend-private.h"
#include "server/keep-live-methods-private.h"
#include "server/keep-methods-private.h"

#define ANSWER call->reply.func, call->reply.user_data

static gboolean
get_status (KeepCall *call, KeepHostedRoom *room, GError **error)
{
  g_autofree char *status = keep_host_dup_status (call->caller->host);

  return keep_call_answer (call, status);
}

static gboolean
list_rooms (KeepCall *call, KeepHostedRoom *room, GError **error)
{
  g_autoptr (GPtrArray) rooms = keep_host_list_rooms (call->caller->host);
  g_autoptr (JsonArray) list = json_array_new ();
  g_autoptr (JsonNode) root = json_node_init_array (json_node_alloc (), list);
  g_autofree char *text = NULL;

  for (guint i = 0; i < rooms->len; i++)
    {
      KeepHostedRoom *listed = rooms->pdata[i];
      JsonObject *entry = json_object_new ();

      json_object_set_string_member (entry, "id", keep_hosted_room_get_id (listed));
      json_object_set_boolean_member (entry, "persistent", keep_hosted_room_is_persistent (listed));
      json_object_set_boolean_member (entry, "dirty", keep_hosted_room_is_dirty (listed));
      json_array_add_object_element (list, entry);
    }
  text = json_to_string (root, FALSE);
  return keep_call_answer (call, text);
}

static gboolean
create_room (KeepCall *call, KeepHostedRoom *room, GError **error)
{
  g_autofree char *members = keep_call_dup_json (call, "room");

  return keep_host_create_room (call->caller->host, members != NULL ? members : "{}", ANSWER,
                                error) != NULL;
}

static gboolean
load_room (KeepCall *call, KeepHostedRoom *room, GError **error)
{
  g_autofree char *id = NULL;

  return keep_call_read_text (call, "room", TRUE, &id, error) &&
         keep_host_load_room (call->caller->host, id, ANSWER, error);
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

  edit->tile = keep_tile_from_json (tile);
  return keep_json_get_int (keep_json_element (json, 0), &edit->x) &&
         keep_json_get_int (keep_json_element (json, 1), &edit->y) &&
         (keep_json_get_kind (tile) == KEEP_JSON_NULL || edit->tile != KEEP_TILE_NONE) &&
         keep_json_element (json, 3).text == NULL;
}

static gboolean
set_terrain (KeepCall *call, KeepHostedRoom *room, GError **error)
{
  g_autoptr (GArray) edits = g_array_new (FALSE, FALSE, sizeof (KeepEdit));
  gboolean is_sound = keep_json_get_kind (keep_call_get (call, "edits")) == KEEP_JSON_ARRAY;
  g_autofree char *window = NULL;
  g_autofree char *layer = NULL;

  for (KeepJsonIter iter = keep_json_iter (keep_call_get (call, "edits"));
       is_sound && keep_json_iter_next (&iter);)
    {
      KeepEdit edit = { 0 };

      is_sound = read_edit (iter.value, &edit);
      g_array_append_val (edits, edit);
    }
  if (!is_sound)
    return keep_fail (error, KEEP_ERROR_INVALID,
                      _ ("“edits” must be a list of [x, y, tile], with integers; a tile has 32 "
                         "bits, is null, or is a text where the game’s tiles are"));
  return keep_call_read_text (call, "window", FALSE, &window, error) &&
         keep_call_read_text (call, "layer", FALSE, &layer, error) &&
         keep_hosted_room_set_layer_tiles (room, window, layer, (KeepEdit *) edits->data,
                                           edits->len, ANSWER, error);
}

static gboolean
list_edits (KeepCall *call, KeepHostedRoom *room, GError **error)
{
  KeepRect cells = KEEP_RECT_EVERYWHERE;
  g_autofree char *layer = NULL;

  if (!keep_call_read_rect (call, &cells, error) ||
      !keep_call_read_text (call, "layer", FALSE, &layer, error))
    return FALSE;
  keep_hosted_room_list_layer_edits (room, layer, &cells, ANSWER);
  return TRUE;
}

static gboolean
put_record (KeepCall *call, KeepHostedRoom *room, GError **error)
{
  g_autofree char *record = keep_call_dup_json (call, "record");
  g_autofree char *window = NULL;
  g_autofree char *area = NULL;
  KeepPut put = { .json = record != NULL ? record : "null" };

  if (!keep_call_read_kind (call, room, &put.kind, error) ||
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
      (keep_call_is_given (call, "kind") && !keep_call_read_kind (call, room, &kind, error)))
    return FALSE;
  if (keep_call_is_given (call, "kind"))
    keep_hosted_room_list_kind (room, kind, &cells, ANSWER);
  else
    keep_hosted_room_list_records (room, KEEP_ALL_KINDS, cells, ANSWER);
  return TRUE;
}

static gboolean
join_player (KeepCall *call, KeepHostedRoom *room, GError **error)
{
  g_autofree char *id = NULL;

  if (!keep_call_read_text (call, "id", TRUE, &id, error))
    return FALSE;
  keep_hosted_room_join_by_id (room, keep_call_get (call, "id"), call->reply);
  return TRUE;
}

static gboolean
leave_player (KeepCall *call, KeepHostedRoom *room, GError **error)
{
  g_autofree char *id = NULL;

  if (!keep_call_read_text (call, "id", TRUE, &id, error))
    return FALSE;
  keep_hosted_room_leave (room, id);
  return keep_call_answer (call, "null");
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
  g_autofree char *state = NULL;
  gboolean waits = TRUE;
  KeepChunkKey key;

  if (!keep_call_read_chunk (call, &key, error) ||
      (keep_call_is_given (call, "wait") && !keep_call_read_switch (call, "wait", &waits, error)))
    return FALSE;
  if (waits)
    {
      keep_hosted_room_describe_chunk (room, key.x, key.y, ANSWER);
      return TRUE;
    }
  state = keep_hosted_room_dup_chunk_state (room, key.x, key.y);
  return keep_call_answer (call, state);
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
  if (!keep_call_read_switch (call, "on", &call->caller->is_asked, error))
    return FALSE;
  if (!call->caller->is_asked)
    keep_host_drop_questions (call->caller->host);
  return keep_call_answer (call, "null");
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
  gboolean takes = FALSE;

  if (!keep_call_read_text (call, "owner", TRUE, &owner, error) ||
      !keep_call_read_rect (call, &cells, error) ||
      (keep_json_get_kind (keep_call_get (call, "take")) > KEEP_JSON_NULL &&
       !keep_call_read_switch (call, "take", &takes, error)))
    return FALSE;
  if (takes)
    keep_hosted_room_take_build (room, owner, &cells, ANSWER);
  else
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
refuse_batch (KeepCall *call, KeepHostedRoom *room, GError **error)
{
  g_autofree char *message = NULL;
  g_autoptr (GError) cause = NULL;

  if (!keep_call_read_text (call, "message", TRUE, &message, error))
    return FALSE;
  keep_set_error (&cause, KEEP_ERROR_INVALID, "%s", message);
  keep_hosted_room_refuse (room, cause, NULL);
  return keep_call_answer (call, "null");
}

static gboolean
save_rooms (KeepCall *call, KeepHostedRoom *room, GError **error)
{
  g_autofree char *id = NULL;

  if (!keep_call_read_text (call, "room", FALSE, &id, error))
    return FALSE;
  if (id == NULL)
    {
      keep_host_save_all (call->caller->host, ANSWER);
      return TRUE;
    }
  room = keep_host_get_room (call->caller->host, id, error);
  if (room != NULL)
    keep_hosted_room_save (room, ANSWER);
  return room != NULL;
}

static gboolean
set_saving (KeepCall *call, KeepHostedRoom *room, GError **error)
{
  gboolean is_on;

  if (!keep_call_read_switch (call, "on", &is_on, error))
    return FALSE;
  keep_host_set_saving (call->caller->host, is_on);
  return keep_call_answer (call, "null");
}

static gboolean
back_up (KeepCall *call, KeepHostedRoom *room, GError **error)
{
  keep_host_back_up (call->caller->host, ANSWER);
  return TRUE;
}

#define ROOM KEEP_METHOD_NAMES_ROOM
#define GAME KEEP_METHOD_IS_GAMES
#define CHANGE (KEEP_METHOD_IS_GAMES | KEEP_METHOD_CHANGES)
#define BULKY KEEP_METHOD_IS_BULKY

const KeepMethod *
keep_find_method (const char *name)
{
  static const KeepMethod methods[] = {
    { "terrain.set", "room, edits, layer, window, by", ROOM | CHANGE, set_terrain },
    { "terrain.edits", "room, rect, layer", ROOM | BULKY, list_edits },
    { "records.put", "room, kind, record, handle, window, area, by", ROOM | CHANGE, put_record },
    { "records.remove", "room, handle, by", ROOM | CHANGE, remove_record },
    { "records.list", "room, kind, rect", ROOM | BULKY, list_records },
    { "rooms.list", "", BULKY, list_rooms },
    { "room.create", "room, by", CHANGE, create_room },
    { "room.load", "room", BULKY, load_room },
    { "room.get", "room", ROOM | BULKY, get_room },
    { "room.set", "room, pointer, value, by", ROOM | CHANGE, set_in_room },
    { "players.join", "room, id, by", ROOM | GAME | BULKY, join_player },
    { "players.leave", "room, id", ROOM | GAME, leave_player },
    { "resources.match", "room, nodes", ROOM | BULKY, match_resources },
    { "chunks.get", "room, x, y, wait", ROOM, get_chunk },
    { "chunks.load", "room, x, y, by", ROOM | GAME | BULKY, load_chunk },
    { "chunks.set", "room, x, y, component, value, by", ROOM | CHANGE, set_component },
    { "chunks.mark", "room, x, y, component, by", ROOM, mark_chunk },
    { "chunks.ask", "on", GAME, ask_before_saving },
    { "window.move", "room, window, x, y, by", ROOM | CHANGE | BULKY, move_window },
    { "window.close", "room, window", ROOM | GAME, close_window },
    { "builds.save", "room, owner, rect, take, by", ROOM | CHANGE, save_build },
    { "builds.place", "room, owner, x, y, by", ROOM | CHANGE | BULKY, place_build },
    { "batch.refuse", "room, message", ROOM | CHANGE, refuse_batch },
    { "status", "", BULKY, get_status },
    { "save", "room", 0, save_rooms },
    { "saving.set", "on", 0, set_saving },
    { "backup", "", 0, back_up },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (methods); i++)
    if (g_str_equal (methods[i].name, name))
      return &methods[i];
  for (const KeepMethod *method = keep_live_methods; method->name != NULL; method++)
    if (g_str_equal (method->name, name))
      return method;
  return NULL;
}
