/* Which rooms a host has: those of its folder at the start, new ones, and those loaded or reaped
 * since. */

#include "config.h"

#include "base/keep-error-private.h"
#include "host/keep-host-private.h"
#include "storage/file/keep-temporary-private.h"

#define MOST_ID_BYTES 190
/* What a NUL in a JSON string is read as. */
#define UNREADABLE "\uFFFD"

static void
add_room (KeepHost *self, KeepHostedRoom *room)
{
  g_ptr_array_add (self->rooms, g_object_ref (room));
  g_hash_table_insert (self->rooms_by_id, room->id, room);
}

static void
remove_room (KeepHost *self, KeepHostedRoom *room)
{
  g_hash_table_remove (self->rooms_by_id, room->id);
  g_ptr_array_remove (self->rooms, room);
}

static void
refuse (KeepHost *self, const KeepLoadResult *loaded)
{
  g_hash_table_insert (self->refusals, g_strdup (loaded->id), g_strdup (loaded->error->message));
  g_ptr_array_add (self->refused_paths, g_strdup (loaded->path));
}

/**
 * keep_host_get_room:
 *
 * Returns: (transfer none): the room, until its `room.reaped`; one that failed to load gives the
 * reason
 */
KeepHostedRoom *
keep_host_get_room (KeepHost *self, const char *id, GError **error)
{
  KeepHostedRoom *room = g_hash_table_lookup (self->rooms_by_id, id);
  const char *refusal = g_hash_table_lookup (self->refusals, id);

  if (room != NULL && room->file != NULL)
    return room;
  if (refusal != NULL)
    keep_set_error (error, KEEP_ERROR_NOT_FOUND, _ ("The room “%s” did not load: %s"), id, refusal);
  else
    keep_set_error (error, KEEP_ERROR_NOT_FOUND, _ ("There is no room “%s”"), id);
  return NULL;
}

/**
 * keep_host_list_rooms: (skip)
 *
 * Returns: (transfer full) (element-type KeepHostedRoom): the rooms, in the order that they
 * came
 */
GPtrArray *
keep_host_list_rooms (KeepHost *self)
{
  GPtrArray *rooms = g_ptr_array_new_with_free_func (g_object_unref);

  for (guint i = 0; i < self->rooms->len; i++)
    if (((KeepHostedRoom *) self->rooms->pdata[i])->file != NULL)
      g_ptr_array_add (rooms, g_object_ref (self->rooms->pdata[i]));
  return rooms;
}

KeepHostedRoom *
keep_host_find_file (KeepHost *self, const char *name, GError **error)
{
  for (guint i = 0; i < self->rooms->len; i++)
    if (g_strcmp0 (((KeepHostedRoom *) self->rooms->pdata[i])->file, name) == 0)
      return self->rooms->pdata[i];
  keep_set_error (error, KEEP_ERROR_NOT_FOUND, _ ("The server does not hold the file “%s”"), name);
  return NULL;
}

/* Two files with one id: it is not for us to say which is the room. */
static void
refuse_twins (GPtrArray *arrivals)
{
  g_autoptr (GHashTable) firsts = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < arrivals->len; i++)
    {
      KeepLoadResult *second = arrivals->pdata[i];
      KeepLoadResult *first = g_hash_table_lookup (firsts, second->id);

      if (g_error_matches (second->error, KEEP_ERROR, KEEP_ERROR_NOT_A_ROOM))
        continue;
      if (first == NULL)
        {
          g_hash_table_insert (firsts, second->id, second);
          continue;
        }
      g_clear_error (&first->error);
      g_clear_error (&second->error);
      keep_set_claimed_twice (&first->error, second->id, first->path, second->path);
      second->error = g_error_copy (first->error);
      first->is_at_fault = second->is_at_fault = FALSE;
    }
}

static void
report_failure (KeepHost *self, KeepLoadResult *loaded)
{

  g_autofree char *kept_as = NULL;
  g_autoptr (GError) error = NULL;

  if (g_error_matches (loaded->error, KEEP_ERROR, KEEP_ERROR_NOT_A_ROOM))
    {
      keep_host_log (self, NULL, G_LOG_LEVEL_MESSAGE, _ ("Skipped: %s"), loaded->error->message);
      return;
    }
  keep_host_log (self, NULL, G_LOG_LEVEL_WARNING, _ ("The room “%s” did not load: %s"), loaded->id,
                 loaded->error->message);
  if (self->settings.starts_afresh && loaded->is_at_fault)
    kept_as = keep_load_result_set_aside (loaded, &error);
  if (kept_as != NULL)
    keep_host_log (self, NULL, G_LOG_LEVEL_WARNING,
                   _ ("“%s” starts afresh; its old file is now %s"), loaded->id, kept_as);
  else if (error != NULL)
    keep_host_log (self, NULL, G_LOG_LEVEL_WARNING, "%s", error->message);
  if (kept_as == NULL)
    refuse (self, loaded);
}

static gboolean
announce (KeepTask *task, GError **error)
{
  return keep_hosted_room_announce (task->room, FALSE, error);
}

/* While a room is damaged, what a crash left of it may be its best copy. */
static void
clear_leftovers (KeepHost *self, GPtrArray *arrivals)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < arrivals->len; i++)
    {
      const KeepLoadResult *loaded = arrivals->pdata[i];

      if (loaded->error == NULL && loaded->lock != NULL)
        g_ptr_array_add (names, g_path_get_basename (loaded->path));
    }
  keep_clear_all_temporaries (self->ours, names);
}

/* Until the rooms have arrived, calls from outside wait. */
gboolean
keep_host_load_all (KeepHost *self, GError **error)
{
  g_auto (GStrv) paths = keep_list_room_files (self->folder, error);
  g_autoptr (GPtrArray) arrivals =
      g_ptr_array_new_with_free_func ((GDestroyNotify) keep_load_result_free);

  if (paths == NULL)
    return FALSE;
  for (const char *const *problem = keep_profile_get_problems (self->profile); *problem != NULL;
       problem++)
    keep_host_log (self, NULL, G_LOG_LEVEL_WARNING, "%s", *problem);
  for (gsize i = 0; paths[i] != NULL; i++)
    g_ptr_array_add (arrivals, keep_load_result_new (self, paths[i], FALSE));
  refuse_twins (arrivals);
  clear_leftovers (self, arrivals);
  for (guint i = 0; i < arrivals->len; i++)
    {
      KeepLoadResult *loaded = arrivals->pdata[i];
      g_autoptr (KeepHostedRoom) room = NULL;

      if (loaded->error != NULL)
        {
          report_failure (self, loaded);
          continue;
        }
      room = keep_hosted_room_new (self, loaded->id);
      room->file = g_filename_display_basename (loaded->path);
      self->has_foreign_rooms |= loaded->is_foreign;
      keep_hosted_room_receive (room, loaded);
      add_room (self, room);
      keep_task_send (room, (KeepTask){ .run = announce });
    }
  keep_host_settle (self);
  keep_host_tell (self, NULL, "ready", "{}");
  return TRUE;
}

/* A new room's id is its file's name. */
static gboolean
check_id (const char *id, GError **error)
{
  gboolean is_sound = id != NULL && *id != '\0' && *id != '.' && strlen (id) <= MOST_ID_BYTES &&
                      strpbrk (id, "/\\") == NULL && g_utf8_validate (id, -1, NULL) &&
                      strstr (id, UNREADABLE) == NULL;
  g_autofree char *file = is_sound ? g_strconcat (id, ".json", NULL) : NULL;

  for (const char *at = id; is_sound && *at != '\0'; at++)
    is_sound = !g_ascii_iscntrl (*at);
  return (is_sound && keep_path_names_room (file)) ||
         keep_fail (error, KEEP_ERROR_INVALID,
                    _ ("A room’s id must be a text that can name its file: at most %d bytes, with "
                       "no slash or control character, no dot first, and no “.build” last"),
                    MOST_ID_BYTES);
}

static gboolean
check_is_free (KeepHost *self, const char *id, GError **error)
{
  const char *refusal = g_hash_table_lookup (self->refusals, id);

  if (refusal != NULL)
    return keep_fail (error, KEEP_ERROR_BUSY,
                      _ ("The id “%s” belongs to a room that did not load: %s"), id, refusal);
  return !g_hash_table_contains (self->rooms_by_id, id) ||
         keep_fail (error, KEEP_ERROR_BUSY, _ ("There is a room “%s” already"), id);
}

static gboolean
claim_file (KeepTask *task, GError **error)
{
  if (!keep_hosted_room_claim_file (task->room, error))
    return FALSE;
  keep_json_append (keep_task_get_result (task), "{'id':%s,'persistent':%b", task->room->id,
                    keep_hosted_room_is_persistent (task->room));
  keep_json_append (task->result, task->text != NULL ? ",'masked':%j}" : "}",
                    keep_json_wrap (task->text));
  return TRUE;
}

static void
finish_creating (KeepTask *task)
{
  /* A game in C was given the room, and may not have heard yet. */
  if (task->error != NULL && !task->is_remote)
    g_ptr_array_add (task->host->stillborn, g_object_ref (task->room));
  if (task->error != NULL)
    remove_room (task->host, task->room);
}

/**
 * keep_host_create_room:
 * @json: the room's members, with at least its `id`
 * @reply: (nullable) (scope async): also fails if the folder has a file of that name
 *
 * Returns: (transfer none): the room, which takes calls at once
 */
KeepHostedRoom *
keep_host_create_room (
    KeepHost *self, const char *json, KeepReplyFunc reply, gpointer user_data, GError **error)
{
  g_autoptr (KeepHostedRoom) room = NULL;
  g_autoptr (KeepLoadResult) loaded = NULL;
  g_autofree char *id = NULL;
  KeepJson members;

  if (!keep_json_parse (json, -1, &members, error))
    return NULL;
  id = keep_json_dup_string (keep_json_member (members, "id"));
  if (!check_id (id, error) || !check_is_free (self, id, error) ||
      (loaded = keep_load_result_new_created (self, id, members, error)) == NULL)
    return NULL;
  room = keep_hosted_room_new (self, id);
  room->file = g_filename_display_basename (loaded->path);
  keep_hosted_room_receive (room, loaded);
  add_room (self, room);
  keep_task_call (room, reply, user_data,
                  (KeepTask){ .run = claim_file,
                              .finish = finish_creating,
                              .text = g_strdup (loaded->masked) });
  return room;
}

static gboolean
load (KeepTask *task, GError **error)
{
  g_autoptr (KeepLoadResult) loaded = keep_hosted_room_read_again (task->room, error);

  if (loaded == NULL)
    return FALSE;
  task->name = g_filename_display_basename (loaded->path);
  keep_hosted_room_receive (task->room, loaded);
  return keep_hosted_room_announce (task->room, TRUE, error);
}

static void
finish_loading (KeepTask *task)
{
  KeepHostedRoom *room = task->room;
  g_autoptr (GArray) waiters = g_steal_pointer (&room->load_waiters);

  room->is_loading = FALSE;
  if (task->name != NULL)
    {
      g_free (room->file);
      room->file = g_steal_pointer (&task->name);
      g_hash_table_remove (task->host->refusals, room->id);
      g_hash_table_remove_all (room->marks);
    }
  else if (room->file == NULL)
    remove_room (task->host, room);
  keep_autosave_schedule (room);
  for (guint i = 0; i < waiters->len; i++)
    keep_reply_send (g_array_index (waiters, KeepReply, i), NULL, task->error);
}

/* A load waits for the saves that are under way or asked for, and no other begins until it is done.
 */
void
keep_host_resume_load (KeepHostedRoom *room)
{
  if (room->load_waiters == NULL || room->is_loading || room->autosave.riders != NULL ||
      room->autosave.waiters->len > 0 || room->n_deliveries > 0)
    return;
  room->is_loading = TRUE;
  keep_task_send (room, (KeepTask){ .run = load, .finish = finish_loading });
}

/**
 * keep_host_load_room:
 * @reply: (nullable) (scope async):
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
  KeepHostedRoom *room = g_hash_table_lookup (self->rooms_by_id, id);
  g_autoptr (KeepHostedRoom) fresh = NULL;

  if (room == NULL && !g_hash_table_contains (self->refusals, id) && !check_id (id, error))
    return FALSE;
  if (room == NULL)
    add_room (self, room = fresh = keep_hosted_room_new (self, id));
  if (room->load_waiters == NULL)
    room->load_waiters = g_array_new (FALSE, FALSE, sizeof (KeepReply));
  g_array_append_vals (room->load_waiters, &(KeepReply){ reply, user_data }, 1);
  room->last_call = self->now;
  keep_host_resume_load (room);
  return TRUE;
}

/* Frees the rooms that are idle and not persistent, and returns when the next may be. */
gint64
keep_host_reap (KeepHost *self)
{
  gint64 due = keep_host_after (self, self->settings.idle_time);

  if (self->now < self->next_reaping)
    return self->next_reaping;
  for (guint i = self->rooms->len; self->settings.idle_time > 0 && i-- > 0;)
    {
      KeepHostedRoom *room = self->rooms->pdata[i];
      gint64 idle = keep_host_after (self, self->settings.idle_time) - self->now + room->last_call;
      g_autoptr (KeepHostedRoom) reaped = NULL;
      g_autofree char *params = NULL;

      if (keep_hosted_room_is_persistent (room) || g_hash_table_size (room->players) > 0)
        continue;
      if (idle > self->now || room->load_waiters != NULL || keep_hosted_room_is_dirty (room))
        {
          due = MIN (due, idle > self->now ? idle : self->now + G_TIME_SPAN_SECOND);
          continue;
        }
      reaped = g_object_ref (room);
      remove_room (self, room);
      keep_hosted_room_forget (room, _ ("The room was freed, since it was idle"));
      keep_host_log (self, room, G_LOG_LEVEL_MESSAGE, _ ("The room was freed, since it was idle"));
      params = keep_json_format ("{'room':%s}", room->id);
      keep_host_tell (self, room, "room.reaped", params);
    }
  self->next_reaping = due;
  return due;
}
