#include "config.h"

#include "base/keep-error-private.h"
#include "host/keep-announcement-private.h"
#include "host/keep-room-loader-private.h"
#include "storage/file/keep-temporary-private.h"
#include "json/keep-json-private.h"

#define MOST_ID_BYTES 190
/* What a NUL in a JSON string is read as. */
#define UNREADABLE "\uFFFD"

/* Where two files have one id, both fail, since only their owner can say which is the room. */
static void
fail_shared_ids (GPtrArray *results)
{
  g_autoptr (GHashTable) firsts = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < results->len; i++)
    {
      KeepLoadResult *second = results->pdata[i];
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
      keep_set_claimed_twice (&first->error, second->id, first->address, second->address);
      second->error = g_error_copy (first->error);
      first->is_at_fault = second->is_at_fault = FALSE;
    }
}

static void
report_failure (KeepRoomTable *table, KeepLoadResult *loaded)
{
  KeepHostContext *context = table->context;
  g_autofree char *kept_as = NULL;
  g_autoptr (GError) error = NULL;

  if (g_error_matches (loaded->error, KEEP_ERROR, KEEP_ERROR_NOT_A_ROOM))
    {
      keep_host_context_log (context, NULL, G_LOG_LEVEL_MESSAGE, _ ("Skipped: %s"),
                             loaded->error->message);
      return;
    }
  keep_host_context_log (context, NULL, G_LOG_LEVEL_WARNING, _ ("The room “%s” did not load: %s"),
                         loaded->id, loaded->error->message);
  if (context->settings.starts_afresh && loaded->is_at_fault)
    kept_as = keep_catalog_set_aside (context->catalog, loaded->address, &error);
  if (kept_as != NULL)
    keep_host_context_log (context, NULL, G_LOG_LEVEL_WARNING,
                           _ ("“%s” starts afresh; its old file is now %s"), loaded->id, kept_as);
  else if (error != NULL)
    keep_host_context_log (context, NULL, G_LOG_LEVEL_WARNING, "%s", error->message);
  if (kept_as == NULL)
    keep_room_table_add_failure (table, loaded);
}

/* Deletes the temporary files that a crash left of the sound rooms. A damaged room's may be its
 * best copy, and stay. */
static void
clear_temporaries (KeepHostContext *context, GPtrArray *results)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < results->len; i++)
    {
      const KeepLoadResult *loaded = results->pdata[i];

      if (loaded->error == NULL && loaded->lease != NULL)
        g_ptr_array_add (names, g_path_get_basename (loaded->address));
    }
  keep_clear_all_temporaries (context->folder, names);
}

/* Returns the room, which belongs to @table. */
static KeepHostedRoom *
add_room (KeepRoomTable *table, KeepLoadResult *loaded)
{
  g_autoptr (KeepHostedRoom) room = keep_hosted_room_new (table->context, loaded->id);

  room->file_name = g_filename_display_basename (loaded->address);
  keep_hosted_room_reset (room, loaded);
  keep_room_table_add (table, room);
  table->has_foreign_rooms |= loaded->is_foreign;
  return room;
}

static gboolean
announce_room (KeepTask *task, GError **error)
{
  return keep_announce_room (task->room->content, task->room->codecs, FALSE, error);
}

/* This reads on the game's thread. The rooms are announced with the next ticks. */
gboolean
keep_load_all_rooms (KeepRoomTable *table, GError **error)
{
  static const KeepTaskType announce_task = { .work = announce_room };
  KeepHostContext *context = table->context;
  g_auto (GStrv) addresses = keep_catalog_list (context->catalog, error);
  g_autoptr (GPtrArray) results =
      g_ptr_array_new_with_free_func ((GDestroyNotify) keep_load_result_free);

  if (addresses == NULL)
    return FALSE;
  for (const char *const *problem = keep_profile_get_problems (context->profile); *problem != NULL;
       problem++)
    keep_host_context_log (context, NULL, G_LOG_LEVEL_WARNING, "%s", *problem);
  for (gsize i = 0; addresses[i] != NULL; i++)
    g_ptr_array_add (results, keep_load_result_new (context, addresses[i], FALSE));
  fail_shared_ids (results);
  clear_temporaries (context, results);
  for (guint i = 0; i < results->len; i++)
    {
      KeepLoadResult *loaded = results->pdata[i];
      KeepHostedRoom *room;

      if (loaded->error != NULL)
        {
          report_failure (table, loaded);
          continue;
        }
      room = add_room (table, loaded);
      keep_task_queue_send (&room->queue, &announce_task, NULL, KEEP_NO_REPLY);
    }
  return TRUE;
}

/* A new room's id is its file's name. */
static gboolean
require_valid_id (const char *id, GError **error)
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

typedef struct
{
  KeepRoomTable *table;
  char *masked;
} Create;

static void
clear_create (gpointer args)
{
  g_free (((Create *) args)->masked);
}

static gboolean
claim_file (KeepTask *task, GError **error)
{
  const Create *args = keep_task_get_args (task);
  KeepHostedRoom *room = task->room;

  if (!keep_room_file_claim (room->file, error))
    {
      keep_room_content_close (room->content, *error);
      return FALSE;
    }
  keep_json_append (keep_task_get_result (task), "{'id':%s,'persistent':%b", room->id,
                    keep_hosted_room_is_persistent (room));
  keep_json_append (task->result, args->masked != NULL ? ",'masked':%j}" : "}",
                    keep_json_wrap (args->masked));
  return TRUE;
}

static void
complete_create (KeepTask *task)
{
  const Create *args = keep_task_get_args (task);

  if (task->error == NULL)
    return;
  /* A game in C was given the room without a reference, and may go on calling it. */
  if (!task->is_remote)
    g_ptr_array_add (args->table->uncreated, g_object_ref (task->room));
  keep_room_table_remove (args->table, task->room);
}

KeepHostedRoom *
keep_create_room (KeepRoomTable *table, const char *json, KeepReply reply, GError **error)
{
  static const KeepTaskType create_task = { .work = claim_file,
                                            .complete = complete_create,
                                            .clear_args = clear_create,
                                            .args_size = sizeof (Create) };
  g_autoptr (KeepLoadResult) loaded = NULL;
  g_autofree char *id = NULL;
  KeepHostedRoom *room;
  KeepJson members;

  if (!keep_json_parse (json, -1, &members, error))
    return NULL;
  id = keep_json_dup_string (keep_json_member (members, "id"));
  if (!require_valid_id (id, error) || !keep_room_table_require_free_id (table, id, error))
    return NULL;
  loaded =
      keep_load_result_new_created (table->context, id, members, table->has_foreign_rooms, error);
  if (loaded == NULL)
    return NULL;
  room = add_room (table, loaded);
  keep_hosted_room_call (room, &create_task, &(Create){ table, g_steal_pointer (&loaded->masked) },
                         reply);
  return room;
}

typedef struct
{
  KeepRoomTable *table;
  KeepHostedRoom *room;
  char *file_name; /* set once the room has taken what was read */
} Load;

static void
clear_load (gpointer args)
{
  g_free (((Load *) args)->file_name);
}

static gboolean
load_room (KeepTask *task, GError **error)
{
  Load *args = keep_task_get_args (task);
  KeepHostedRoom *room = task->room;
  g_autoptr (KeepLoadResult) loaded =
      keep_room_file_read (room->file, args->table->failed_addresses, error);

  if (loaded == NULL)
    return FALSE;
  args->file_name = g_filename_display_basename (loaded->address);
  keep_hosted_room_reset (room, loaded);
  return keep_announce_room (room->content, room->codecs, TRUE, error);
}

static void
complete_load (KeepTask *task)
{
  Load *args = keep_task_get_args (task);
  KeepHostedRoom *room = task->room;
  g_autoptr (GArray) waiters = g_steal_pointer (&room->load_waiters);

  if (args->file_name != NULL)
    {
      g_free (room->file_name);
      room->file_name = g_steal_pointer (&args->file_name);
      g_hash_table_remove (args->table->failures, room->id);
      keep_room_codecs_unmark_all (room->codecs);
    }
  else if (room->file_name == NULL)
    keep_room_table_remove (args->table, room);
  keep_autosave_resume (room->autosave);
  keep_reply_list_send (waiters, NULL, task->error);
}

static void
on_saves_paused (gpointer data)
{
  static const KeepTaskType load_task = { .work = load_room,
                                          .complete = complete_load,
                                          .clear_args = clear_load,
                                          .args_size = sizeof (Load) };
  g_autofree Load *args = data;

  /* What only the game has so far belongs in the backup of unsaved changes too. */
  keep_room_codecs_encode (args->room->codecs, FALSE);
  keep_task_queue_send (&args->room->queue, &load_task, args, KEEP_NO_REPLY);
}

/* A load waits for the saves that are under way or asked for, and no other begins until it is done.
 */
gboolean
keep_load_room (KeepRoomTable *table, const char *id, KeepReply reply, GError **error)
{
  KeepHostedRoom *room = g_hash_table_lookup (table->rooms_by_id, id);
  g_autoptr (KeepHostedRoom) fresh = NULL;
  gboolean is_first;

  if (room == NULL)
    {
      if (!g_hash_table_contains (table->failures, id) && !require_valid_id (id, error))
        return FALSE;
      fresh = keep_hosted_room_new (table->context, id);
      room = fresh;
      keep_room_table_add (table, room);
    }
  room->last_call = table->context->now;
  is_first = room->load_waiters == NULL;
  if (is_first)
    room->load_waiters = keep_reply_list_new ();
  g_array_append_val (room->load_waiters, reply);
  if (is_first)
    keep_autosave_pause (room->autosave, on_saves_paused,
                         g_memdup2 (&(Load){ table, room }, sizeof (Load)));
  return TRUE;
}
