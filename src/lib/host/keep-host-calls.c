/* The game's calls on a host as a whole. */

#include "config.h"

#include <json-glib/json-glib.h>

#include "host/keep-host-private.h"
#include "host/keep-room-loader-private.h"

/**
 * keep_host_add_codec: (skip)
 * @self: a host
 * @component: its name in a chunk's `components`
 * @encode: called for a chunk that was marked, before it is saved or a window moves
 * @decode: called when a chunk that has the component reaches the game
 * @user_data: passed to both
 *
 * Lets the game keep a chunk component in its own structures. Call this before the host starts.
 */
void
keep_host_add_codec (KeepHost *self,
                     const char *component,
                     KeepEncodeFunc encode,
                     KeepDecodeFunc decode,
                     gpointer user_data)
{
  g_return_if_fail (KEEP_IS_HOST (self));
  g_return_if_fail (!self->context->is_running);
  g_return_if_fail (component != NULL);
  g_return_if_fail (encode != NULL && decode != NULL);

  g_hash_table_insert (self->context->codecs, g_strdup (component),
                       g_memdup2 (&(KeepCodec){ encode, decode, user_data }, sizeof (KeepCodec)));
}

/**
 * keep_host_get_room:
 * @self: a host
 * @id: a room's id
 *
 * Finds a room. For one that failed to load, the error gives the reason.
 *
 * Returns: (transfer none): the room, which lasts until its `room.reaped`
 */
KeepHostedRoom *
keep_host_get_room (KeepHost *self, const char *id, GError **error)
{
  g_return_val_if_fail (KEEP_IS_HOST (self), NULL);
  g_return_val_if_fail (id != NULL, NULL);

  return keep_room_table_find (self->table, id, error);
}

/**
 * keep_host_list_rooms:
 * @self: a host
 *
 * Lists the rooms, in the order that they came.
 *
 * Returns: (transfer container) (element-type KeepHostedRoom): the rooms
 */
GPtrArray *
keep_host_list_rooms (KeepHost *self)
{
  g_return_val_if_fail (KEEP_IS_HOST (self), NULL);

  return keep_room_table_list (self->table);
}

/**
 * keep_host_create_room:
 * @self: a host
 * @json: the room's members, with at least its `id`
 * @reply: (scope async) (closure user_data) (nullable): as for `room.create`; it also fails if the
 * @user_data: passed to @reply
 *   folder has a file of that name
 *
 * Makes a new room.
 *
 * Returns: (transfer none): the room, which takes calls at once
 */
KeepHostedRoom *
keep_host_create_room (
    KeepHost *self, const char *json, KeepReplyFunc reply, gpointer user_data, GError **error)
{
  g_return_val_if_fail (KEEP_IS_HOST (self), NULL);
  g_return_val_if_fail (json != NULL, NULL);

  return keep_create_room (self->table, json, (KeepReply){ reply, user_data }, error);
}

/**
 * keep_host_load_room:
 * @self: a host
 * @id: a room's id
 * @reply: (scope async) (closure user_data) (nullable): called once the room is announced
 * @user_data: passed to @reply
 *
 * Reads a room from its file, also one that failed or is new in the folder, and sends the game all
 * of it. Unsaved changes go to a backup, and earlier handles name nothing any more. If the file
 * does not load, the room stays as it is.
 *
 * Returns: whether @id could be a room's
 */
gboolean
keep_host_load_room (
    KeepHost *self, const char *id, KeepReplyFunc reply, gpointer user_data, GError **error)
{
  g_return_val_if_fail (KEEP_IS_HOST (self), FALSE);
  g_return_val_if_fail (id != NULL, FALSE);

  return keep_load_room (self->table, id, (KeepReply){ reply, user_data }, error);
}

/**
 * keep_host_set_author:
 * @self: a host
 * @author: (nullable): a player's id or, starting with `#`, a cause such as `#water`, of up to 256
 *   bytes; %NULL for the game itself
 *
 * Says whom the journals name for the changes that follow, until the next tick.
 *
 * Returns: whether that is a name which a journal can hold. If not, the game is the author.
 *
 * Since: 0.2
 */
gboolean
keep_host_set_author (KeepHost *self, const char *author, GError **error)
{
  g_return_val_if_fail (KEEP_IS_HOST (self), FALSE);

  return keep_scheduler_set_author (self->context->scheduler, author, error);
}

/**
 * keep_host_set_saving:
 * @self: a host
 * @is_on: whether rooms are saved
 *
 * The master switch. While it is off, rooms stay dirty and no save begins, not even at the stop.
 */
void
keep_host_set_saving (KeepHost *self, gboolean is_on)
{
  g_return_if_fail (KEEP_IS_HOST (self));

  keep_saver_set_on (self->saver, is_on);
}

/**
 * keep_host_save_all:
 * @self: a host
 * @reply: (scope async) (closure user_data) (nullable): called once every room is durable, or with
 * those
 * @user_data: passed to @reply
 *   that are not
 *
 * Saves all the rooms now.
 */
void
keep_host_save_all (KeepHost *self, KeepReplyFunc reply, gpointer user_data)
{
  g_return_if_fail (KEEP_IS_HOST (self));

  keep_saver_save_all (self->saver, (KeepReply){ reply, user_data });
}

/**
 * keep_host_back_up:
 * @self: a host
 * @reply: (scope async) (closure user_data) (nullable): as for `backup`
 * @user_data: passed to @reply
 *
 * Saves the dirty rooms, pauses saving, writes a zip of the folder, and resumes. Play goes on.
 */
void
keep_host_back_up (KeepHost *self, KeepReplyFunc reply, gpointer user_data)
{
  g_return_if_fail (KEEP_IS_HOST (self));

  keep_saver_back_up (self->saver, (KeepReply){ reply, user_data });
}

/* A file's name may be in any encoding. @text may be NULL. */
static void
set_text_member (JsonObject *object, const char *name, const char *text)
{
  g_autofree char *valid = text != NULL ? g_utf8_make_valid (text, -1) : NULL;

  json_object_set_string_member (object, name, valid);
}

static JsonArray *
describe_rooms (KeepRoomTable *table)
{
  g_autoptr (GPtrArray) rooms = keep_room_table_list (table);
  JsonArray *list = json_array_new ();

  for (guint i = 0; i < rooms->len; i++)
    {
      KeepHostedRoom *room = rooms->pdata[i];
      JsonObject *entry = json_object_new ();
      const char *failure;
      guint n_failures = keep_autosave_get_failures (room->autosave, &failure);

      set_text_member (entry, "id", room->id);
      json_object_set_boolean_member (entry, "persistent", keep_hosted_room_is_persistent (room));
      json_object_set_boolean_member (entry, "dirty", keep_hosted_room_is_dirty (room));
      json_object_set_boolean_member (entry, "saving", keep_autosave_is_saving (room->autosave));
      json_object_set_int_member (entry, "failedSaves", n_failures);
      set_text_member (entry, "failure", failure);
      json_object_set_int_member (entry, "players", g_hash_table_size (room->players));
      json_array_add_object_element (list, entry);
    }
  return list;
}

static JsonArray *
describe_failures (KeepRoomTable *table)
{
  g_autoptr (GList) ids =
      g_list_sort (g_hash_table_get_keys (table->failures), (GCompareFunc) strcmp);
  JsonArray *list = json_array_new ();

  for (const GList *link = ids; link != NULL; link = link->next)
    {
      JsonObject *entry = json_object_new ();

      set_text_member (entry, "id", link->data);
      set_text_member (entry, "message", g_hash_table_lookup (table->failures, link->data));
      json_array_add_object_element (list, entry);
    }
  return list;
}

/**
 * keep_host_dup_status:
 * @self: a host
 *
 * Says how saving goes, for the host and for each room, and which rooms failed to load.
 *
 * Returns: (transfer full): the JSON of the method `status`
 */
char *
keep_host_dup_status (KeepHost *self)
{
  g_autoptr (JsonNode) root = NULL;
  JsonObject *status;

  g_return_val_if_fail (KEEP_IS_HOST (self), NULL);

  status = json_object_new ();
  json_object_set_boolean_member (status, "saving", !self->context->saves.is_off);
  json_object_set_boolean_member (status, "backingUp", keep_saver_is_backing_up (self->saver));
  json_object_set_array_member (status, "rooms", describe_rooms (self->table));
  json_object_set_array_member (status, "failed", describe_failures (self->table));
  root = json_node_new (JSON_NODE_OBJECT);
  json_node_take_object (root, status);
  return json_to_string (root, FALSE);
}
