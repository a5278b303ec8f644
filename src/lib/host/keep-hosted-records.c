/* The game's changes to records. A record lies in the room, among the transients, or in an area as
 * its resident. */

#include "config.h"

#include "base/keep-error-private.h"
#include "host/keep-chunk-records-private.h"
#include "host/keep-hosted-room-private.h"
#include "host/keep-positions-private.h"
#include "host/keep-record-validation-private.h"
#include "layout/keep-game-text-private.h"
#include "model/keep-part.h"
#include "model/keep-record-private.h"
#include "json/keep-json-private.h"

typedef struct
{
  KeepHandle handle;  /* as the game knows it */
  KeepRecord *record; /* validated; its own handle gives only its kind */
  char *window;
  char *area;
  char *masked;
  gboolean is_by_id; /* the game gave no handle */
  gboolean passes_filter;
} Put;

static void
clear_put (gpointer data)
{
  Put *put = data;

  keep_record_unref (put->record);
  g_free (put->window);
  g_free (put->area);
  g_free (put->masked);
}

static gboolean
fail_unknown (GError **error)
{
  return keep_fail (error, KEEP_ERROR_NOT_FOUND, _ ("The room has no record with that handle"));
}

/* A game in C has the handle of a refused put, and may put the record again or remove it. Returns
 * whether @handle was such a one. */
static gboolean
take_unused_handle (KeepHostedRoom *self, KeepHandle handle)
{
  gboolean is_unused = g_hash_table_contains (self->unused_handles, &handle);

  keep_undo_log_put (&self->content->undo, self->unused_handles, &handle, sizeof handle, NULL,
                     NULL);
  return is_unused;
}

/* A window gives an area without its residents, so an area that comes back without them keeps those
 * that it has. */
static char *
dup_stored_text (const KeepRecord *before, const KeepRecord *after, GError **error)
{
  KeepJson json = keep_record_get_json (after);
  KeepJson residents = before != NULL && keep_record_get_kind (after) == KEEP_KIND_AREAS
                           ? keep_json_member (keep_record_get_json (before), "entities")
                           : KEEP_JSON_NONE;
  g_autofree char *list = g_strndup (residents.text, residents.length);

  return list != NULL && keep_json_member (json, "entities").text == NULL
             ? keep_json_set (json, "/entities", list, error)
             : g_strndup (json.text, json.length);
}

/* In a game's own layout, a transaction accepts a record that is a list, or a second one under one
 * key. The save would then fail, so they are refused here. */
static gboolean
require_fits_layout (KeepSnapshot *snapshot,
                     KeepHandle handle,
                     const KeepRecord *before,
                     GError **error)
{
  KeepKind kind = keep_handle_get_kind (handle);
  g_autoptr (KeepRecord) record = keep_snapshot_dup_record (snapshot, handle, NULL);
  KeepJson json = keep_record_get_json (record);
  KeepJson key = keep_json_member (json, KEEP_KEY_MEMBER);
  KeepJson list = keep_json_member (json, KEEP_LIST_MEMBER);
  g_autofree char *name = keep_json_dup_string (key);
  g_autoptr (GPtrArray) others = NULL;

  if (*json.text == '[' && !keep_game_text_takes_lists (snapshot->game_text, kind))
    return keep_fail (error, KEEP_ERROR_INVALID, _ ("A record must be a JSON object"));
  if (name == NULL ||
      (before != NULL && list.text == NULL &&
       keep_json_is_string (keep_json_member (keep_record_get_json (before), KEEP_KEY_MEMBER),
                            name)))
    return TRUE;
  others = keep_snapshot_share_records (snapshot, kind, error);
  for (guint i = 0; others != NULL && i < others->len; i++)
    {
      KeepJson other = keep_record_get_json (others->pdata[i]);

      if (others->pdata[i] != record &&
          keep_json_is_string (keep_json_member (other, KEEP_KEY_MEMBER), name) &&
          keep_json_same_text (keep_json_member (other, KEEP_LIST_MEMBER), list))
        return keep_fail (error, KEEP_ERROR_INVALID, _ ("Another record has the key “%s”"), name);
    }
  return others != NULL;
}

/* Puts @record in the room. The chunk that a player stands in counts as visited. */
static gboolean
put_saved (KeepRoomContent *content,
           KeepTransaction *transaction,
           KeepRecord *before,
           const KeepRecord *record,
           GError **error)
{
  KeepHandle handle = keep_record_get_handle (record);
  KeepRect cells = keep_handle_get_kind (handle) == KEEP_KIND_PLAYERS
                       ? keep_record_get_bounds (record, content->room->snapshot->profile)
                       : (KeepRect){ 0 };

  if ((before == NULL &&
       !keep_transaction_ensure_kind (transaction, keep_handle_get_kind (handle), error)) ||
      !keep_transaction_put_text (transaction, handle, before,
                                  dup_stored_text (before, record, error), error) ||
      (content->room->snapshot->game_text != NULL &&
       !require_fits_layout (content->room->snapshot, handle, before, error)))
    return FALSE;
  return keep_rect_is_empty (cells) ||
         !keep_require_chunk (keep_chunk_key_at (cells.x, cells.y), NULL) ||
         keep_chunk_record_freeze_base (content, transaction, keep_chunk_key_at (cells.x, cells.y),
                                        error);
}

/* The game's thread judged the put before the worker could exempt its entity from a new filter. */
static gboolean
is_saved (KeepHostedRoom *self, const Put *put, KeepHandle handle)
{
  return put->passes_filter || keep_room_index_is_exempt (self->content->index, handle);
}

/* For a record that is not a resident yet. @given is local to @corner. */
static gboolean
store (KeepHostedRoom *self,
       const Put *put,
       KeepTransaction *transaction,
       const KeepRecord *given,
       const double corner[2],
       GError **error)
{
  KeepRoomContent *content = self->content;
  KeepHandle handle = keep_record_get_handle (given);
  g_autoptr (KeepRecord) before = NULL;
  g_autoptr (KeepRecord) record = NULL;
  const KeepRecord *old;
  char *text;

  if (!keep_snapshot_look_up_record (content->room->snapshot, handle, &before, error))
    return FALSE;
  old = before != NULL ? before : g_hash_table_lookup (content->transients, &handle);
  if (old == NULL)
    {
      gboolean was_unused = take_unused_handle (self, handle);

      if (!was_unused && !put->is_by_id)
        return fail_unknown (error);
    }
  if (!keep_room_index_require_free_id (content->index, old, given, error))
    return FALSE;
  if (put->area != NULL && before == NULL && is_saved (self, put, handle))
    {
      keep_room_content_drop_transient (content, handle);
      return keep_residents_add (self->residents, transaction, put->area, given, corner, error);
    }
  text = keep_dup_shifted_record (
      content->room->snapshot->profile, keep_handle_get_kind (handle), keep_record_get_json (given),
      old != NULL ? keep_record_get_json (old) : KEEP_JSON_NONE, corner, error);
  if (text == NULL)
    return FALSE;
  record = keep_record_new_take (handle, text);
  if (is_saved (self, put, handle))
    {
      keep_room_content_drop_transient (content, handle);
      return put_saved (content, transaction, before, record, error);
    }
  keep_room_content_put_transient (content, handle, record);
  if (before != NULL)
    keep_transaction_put_record (transaction, handle, before, NULL);
  return TRUE;
}

/* What lies under @handle: in the room, among the transients, or in an area. Sets @record to NULL
 * if nothing does. */
static gboolean
look_up (KeepHostedRoom *self, KeepHandle handle, KeepRecord **record, GError **error)
{
  KeepRecord *transient = g_hash_table_lookup (self->content->transients, &handle);
  const KeepResident *resident = keep_residents_find (self->residents, handle);

  if (transient == NULL && resident == NULL)
    return keep_snapshot_look_up_record (self->content->room->snapshot, handle, record, error);
  *record = transient != NULL ? keep_record_ref (transient)
                              : keep_record_new_take (handle, g_strdup (resident->text));
  return TRUE;
}

/* Sets @handle to the one that the put's record is to have, and @old to what it replaces, if
 * anything. */
static gboolean
find_target (KeepTask *task, KeepHandle *handle, KeepRecord **old, GError **error)
{
  const Put *put = keep_task_get_args (task);
  KeepRoomContent *content = task->room->content;

  *handle = keep_room_index_import (content->index, put->handle);
  if (*handle == 0)
    return fail_unknown (error);
  if (!look_up (task->room, *handle, old, error))
    return FALSE;
  /* An earlier call may have changed the id of the record that the put's id named. A game in C
   * already has that record's handle, so it must put again. Another gets a handle with the reply.
   */
  if (!put->is_by_id || keep_room_index_require_same_id (content->index, *old, put->record,
                                                         task->is_remote ? NULL : error))
    return TRUE;
  if (!task->is_remote)
    return FALSE;
  g_clear_pointer (old, keep_record_unref);
  *handle = keep_room_index_find_same_id (content->index, put->record);
  if (*handle == 0)
    *handle = keep_room_content_make_handle (content, keep_record_get_kind (put->record));
  return TRUE;
}

/* What the game sent, under the handle that it is to have. */
static KeepRecord *
dup_given (KeepTask *task, GError **error)
{
  const Put *put = keep_task_get_args (task);
  KeepRoomContent *content = task->room->content;
  KeepJson json = keep_record_get_json (put->record);
  g_autoptr (KeepRecord) old = NULL;
  g_auto (KeepOutline) outline = { 0 };
  KeepHandle handle;

  if (!find_target (task, &handle, &old, error))
    return NULL;
  if (keep_room_index_has_secret_fields (content->index) &&
      !keep_require_no_secret_fields (
          content->room->snapshot->profile, (int) keep_record_get_kind (put->record),
          keep_outline_read (&outline, json),
          old != NULL ? keep_record_get_json (old) : KEEP_JSON_NONE, error))
    return NULL;
  return keep_record_new_take (handle, g_strndup (json.text, json.length));
}

static gboolean
put_record (KeepTask *task, KeepTransaction *transaction, GError **error)
{
  const Put *put = keep_task_get_args (task);
  KeepHostedRoom *self = task->room;
  g_autoptr (KeepRecord) given = dup_given (task, error);
  KeepRoomWindow *window;
  KeepHandle handle;
  double corner[2];
  gboolean is_stored;

  if (given == NULL || !keep_windows_find (self->windows, put->window, &window, error))
    return FALSE;
  handle = keep_record_get_handle (given);
  corner[0] = window != NULL ? (double) window->cells.x : 0;
  corner[1] = window != NULL ? (double) window->cells.y : 0;
  if (keep_residents_find (self->residents, handle) != NULL)
    is_stored = keep_residents_put (self->residents, transaction, handle, given, corner, error);
  else
    is_stored = store (self, put, transaction, given, corner, error);
  if (!is_stored)
    return FALSE;
  if (window != NULL)
    keep_windows_add_held (self->windows, window, handle);
  if (task->reply.func == NULL)
    return TRUE;
  keep_json_append (keep_task_get_result (task), "{'handle':%l,'saved':%b",
                    keep_room_index_export (self->content->index, handle),
                    is_saved (self, put, handle) && keep_room_content_is_written (self->content));
  keep_json_append (task->result, put->masked != NULL ? ",'masked':%j}" : "}",
                    keep_json_wrap (put->masked));
  return TRUE;
}

/* A put by id has claimed that id in the index, so that the next one gets the same handle. */
static void
end_put (KeepTask *task)
{
  const Put *put = keep_task_get_args (task);
  KeepHostedRoom *self = task->room;
  KeepHandle handle = keep_room_index_import (self->content->index, put->handle);
  g_autoptr (KeepRecord) record = NULL;
  gboolean is_unused;

  if (!put->is_by_id || handle == 0 || self->content->room == NULL)
    return;
  is_unused = task->is_refused && look_up (self, handle, &record, NULL) && record == NULL;
  keep_room_index_end_put (self->content->index, put->record, is_unused ? handle : 0);
  if (is_unused && !task->is_remote)
    g_hash_table_insert (self->unused_handles, g_memdup2 (&handle, sizeof handle), self);
}

static const KeepTaskType put_task = {
  .edit = put_record, .end_batch = end_put, .clear_args = clear_put, .args_size = sizeof (Put)
};

static gboolean
require_valid_kind (KeepProfile *profile, const KeepPut *put, GError **error)
{
  if (!keep_profile_has_kind (profile, put->kind))
    return keep_fail (error, KEEP_ERROR_INVALID, _ ("The room has no such kind of record"));
  if (put->handle != 0 && keep_handle_get_kind (put->handle) != put->kind)
    return keep_fail (error, KEEP_ERROR_INVALID,
                      _ ("That is the handle of another kind of record"));
  return put->area == NULL || put->kind == KEEP_KIND_ENTITIES ||
         keep_fail (error, KEEP_ERROR_INVALID, _ ("Only an entity can be a resident"));
}

/* On the game's thread. Returns the record to store, and gives @put its handle. */
static KeepRecord *
validate (KeepHostedRoom *self, KeepPut *put, char **masked, GError **error)
{
  KeepRoomIndex *index = self->content->index;
  g_autoptr (KeepProfile) profile = keep_room_index_dup_profile (index);
  KeepOutline *outline = &self->context->outline;
  g_autoptr (KeepRecord) record = NULL;
  gboolean is_placed_thing;

  if (!require_valid_kind (profile, put, error))
    return NULL;
  record = keep_validate_record (profile, put, outline, &is_placed_thing, masked, error);
  if (record == NULL)
    return NULL;
  /* Where the room stores secret fields already, only the worker can tell whether one is new. */
  if (!keep_room_index_has_secret_fields (index) &&
      !keep_require_no_secret_fields (profile, (int) put->kind, outline->nodes, KEEP_JSON_NONE,
                                      error))
    return NULL;
  if (!keep_room_index_begin_put (index, profile, put, outline->nodes, is_placed_thing, error))
    return NULL;
  return g_steal_pointer (&record);
}

/**
 * keep_hosted_room_put:
 * @self: a hosted room
 * @put: the record; this sets its `handle` and `is_saved`
 * @reply: (scope async) (closure user_data) (nullable): as for `records.put`; it fails if the
 * handle
 * @user_data: passed to @reply
 *   names nothing any more
 *
 * Adds or replaces a record, less its run-time components, and with any token in its texts masked.
 *
 * Returns: whether it can be stored: not with a new field such as `password`, or a number that is
 *   not finite. In a room that stores such a field already, the reply refuses a new one.
 */
gboolean
keep_hosted_room_put (
    KeepHostedRoom *self, KeepPut *put, KeepReplyFunc reply, gpointer user_data, GError **error)
{
  g_autoptr (GError) fault = NULL;
  g_autofree char *masked = NULL;
  Put args;

  g_return_val_if_fail (keep_hosted_room_has_host (self), FALSE);
  g_return_val_if_fail (put != NULL && put->json != NULL, FALSE);

  args.is_by_id = put->handle == 0;
  args.record = validate (self, put, &masked, &fault);
  if (args.record == NULL)
    return keep_hosted_room_refuse (self, fault, error);
  args.handle = put->handle;
  args.window = g_strdup (put->window);
  args.area = g_strdup (put->area);
  args.masked = g_steal_pointer (&masked);
  args.passes_filter = put->is_saved;
  keep_hosted_room_call (self, &put_task, &args, (KeepReply){ reply, user_data });
  put->is_saved &= keep_room_content_is_persistent (self->content);
  return TRUE;
}

static gboolean
remove_record (KeepTask *task, KeepTransaction *transaction, GError **error)
{
  KeepHostedRoom *self = task->room;
  KeepHandle handle =
      keep_room_index_import (self->content->index, *(KeepHandle *) keep_task_get_args (task));
  g_autoptr (KeepRecord) before = NULL;

  keep_windows_remove_held (self->windows, handle);
  if (keep_residents_find (self->residents, handle) != NULL)
    return keep_residents_put (self->residents, transaction, handle, NULL, NULL, error);
  if (keep_room_content_drop_transient (self->content, handle))
    return TRUE;
  if (take_unused_handle (self, handle))
    return TRUE;
  if (!keep_snapshot_look_up_record (self->content->room->snapshot, handle, &before, error))
    return FALSE;
  if (before == NULL)
    return fail_unknown (error);
  keep_transaction_put_record (transaction, handle, before, NULL);
  return TRUE;
}

/**
 * keep_hosted_room_remove:
 * @self: a hosted room
 * @handle: from a put, a list or a notification
 * @reply: (scope async) (closure user_data) (nullable): fails if the handle names nothing
 * @user_data: passed to @reply
 *
 * Removes a record.
 */
void
keep_hosted_room_remove (KeepHostedRoom *self,
                         KeepHandle handle,
                         KeepReplyFunc reply,
                         gpointer user_data)
{
  static const KeepTaskType remove_task = { .edit = remove_record, .args_size = sizeof handle };

  g_return_if_fail (keep_hosted_room_has_host (self));

  keep_hosted_room_call (self, &remove_task, &handle, (KeepReply){ reply, user_data });
}
