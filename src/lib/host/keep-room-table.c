#include "config.h"

#include "base/keep-error-private.h"
#include "host/keep-room-table-private.h"
#include "json/keep-json-private.h"

KeepRoomTable *
keep_room_table_new (KeepHostContext *context)
{
  KeepRoomTable *self = g_new0 (KeepRoomTable, 1);

  self->context = context;
  self->rooms = g_ptr_array_new_with_free_func (g_object_unref);
  self->rooms_by_id = g_hash_table_new (g_str_hash, g_str_equal);
  self->failures = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  self->failed_addresses = g_ptr_array_new_with_free_func (g_free);
  self->uncreated = g_ptr_array_new_with_free_func (g_object_unref);
  return self;
}

void
keep_room_table_free (KeepRoomTable *self)
{
  g_ptr_array_unref (self->uncreated);
  g_ptr_array_unref (self->failed_addresses);
  g_hash_table_unref (self->failures);
  g_hash_table_unref (self->rooms_by_id);
  g_ptr_array_unref (self->rooms);
  g_free (self);
}

void
keep_room_table_add (KeepRoomTable *self, KeepHostedRoom *room)
{
  g_ptr_array_add (self->rooms, g_object_ref (room));
  g_hash_table_insert (self->rooms_by_id, room->id, room);
}

void
keep_room_table_remove (KeepRoomTable *self, KeepHostedRoom *room)
{
  room->is_removed = TRUE;
  g_hash_table_remove (self->rooms_by_id, room->id);
  g_ptr_array_remove (self->rooms, room);
}

/* At the start. No new room can then take that id. */
void
keep_room_table_add_failure (KeepRoomTable *self, const KeepLoadResult *loaded)
{
  g_hash_table_insert (self->failures, g_strdup (loaded->id), g_strdup (loaded->error->message));
  g_ptr_array_add (self->failed_addresses, g_strdup (loaded->address));
}

KeepHostedRoom *
keep_room_table_find (KeepRoomTable *self, const char *id, GError **error)
{
  KeepHostedRoom *room = g_hash_table_lookup (self->rooms_by_id, id);
  const char *failure = g_hash_table_lookup (self->failures, id);

  if (room != NULL && room->file_name != NULL)
    return room;
  if (failure != NULL)
    keep_set_error (error, KEEP_ERROR_NOT_FOUND, _ ("The room “%s” did not load: %s"), id, failure);
  else
    keep_set_error (error, KEEP_ERROR_NOT_FOUND, _ ("There is no room “%s”"), id);
  return NULL;
}

/* The rooms that are loaded. */
GPtrArray *
keep_room_table_list (KeepRoomTable *self)
{
  GPtrArray *rooms = g_ptr_array_new_with_free_func (g_object_unref);

  for (guint i = 0; i < self->rooms->len; i++)
    if (keep_room_table_get (self, i)->file_name != NULL)
      g_ptr_array_add (rooms, g_object_ref (self->rooms->pdata[i]));
  return rooms;
}

KeepHostedRoom *
keep_room_table_find_file (KeepRoomTable *self, const char *name, GError **error)
{
  for (guint i = 0; i < self->rooms->len; i++)
    if (g_strcmp0 (keep_room_table_get (self, i)->file_name, name) == 0)
      return self->rooms->pdata[i];
  keep_set_error (error, KEEP_ERROR_NOT_FOUND, _ ("The server does not hold the file “%s”"), name);
  return NULL;
}

gboolean
keep_room_table_require_free_id (KeepRoomTable *self, const char *id, GError **error)
{
  const char *failure = g_hash_table_lookup (self->failures, id);

  if (failure != NULL)
    return keep_fail (error, KEEP_ERROR_BUSY,
                      _ ("The id “%s” belongs to a room that did not load: %s"), id, failure);
  return !g_hash_table_contains (self->rooms_by_id, id) ||
         keep_fail (error, KEEP_ERROR_BUSY, _ ("There is a room “%s” already"), id);
}

static void
reap_room (KeepRoomTable *self, KeepHostedRoom *room)
{
  const char *reason = _ ("The room was freed, since it was idle");
  G_GNUC_UNUSED g_autoptr (KeepHostedRoom) held = g_object_ref (room);
  g_autofree char *params = keep_json_format ("{'room':%s}", room->id);

  keep_room_table_remove (self, room);
  keep_hosted_room_close (room, reason);
  keep_host_context_log (self->context, room->id, G_LOG_LEVEL_MESSAGE, "%s", reason);
  keep_host_context_notify (self->context, room, "room.reaped", params);
}

/* Frees the rooms that are idle and not persistent. Returns when the next may be idle. */
gint64
keep_room_table_reap (KeepRoomTable *self)
{
  double idle_time = self->context->settings.idle_time;
  gint64 now = self->context->now;

  if (now < self->next_reaping)
    return self->next_reaping;
  self->next_reaping = keep_host_context_after (self->context, idle_time);
  for (guint i = self->rooms->len; idle_time > 0 && i > 0; i--)
    {
      KeepHostedRoom *room = keep_room_table_get (self, i - 1);
      gint64 idle_from = room->last_call + keep_seconds_to_time_span (idle_time);

      if (keep_hosted_room_is_persistent (room) || g_hash_table_size (room->players) > 0)
        continue;
      if (idle_from > now)
        self->next_reaping = MIN (self->next_reaping, idle_from);
      else if (room->load_waiters != NULL || keep_hosted_room_is_dirty (room))
        self->next_reaping = MIN (self->next_reaping, now + G_TIME_SPAN_SECOND);
      else
        reap_room (self, room);
    }
  return self->next_reaping;
}
