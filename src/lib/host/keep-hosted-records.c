/* The game's changes to records. One is in the room, among the transients, or an area's resident.
 */

#include "config.h"

#include "base/keep-error-private.h"
#include "host/keep-host-private.h"
#include "layout/keep-game-text-private.h"
#include "model/keep-part.h"
#include "model/keep-record-private.h"

static gboolean
fail_unknown (GError **error)
{
  return keep_fail (error, KEEP_ERROR_NOT_FOUND, _ ("The room has no record with that handle"));
}

/* @record is NULL to remove the one under @handle. */
static void
put_transient (KeepHostedRoom *self, KeepHandle handle, KeepRecord *record)
{
  keep_room_index_replace (&self->index, g_hash_table_lookup (self->transients, &handle), record);
  keep_undo_log_put (&self->undo, self->transients, &handle, sizeof handle,
                     record != NULL ? keep_record_ref (record) : NULL,
                     (GDestroyNotify) keep_record_unref);
}

/* Returns whether there was one. */
gboolean
keep_hosted_room_drop_transient (KeepHostedRoom *self, KeepHandle handle)
{
  gboolean is_there = g_hash_table_contains (self->transients, &handle);

  if (is_there)
    put_transient (self, handle, NULL);
  return is_there;
}

/* A game in C has such a handle, and may put its record again or remove it. */
static gboolean
take_unborn (KeepHostedRoom *self, KeepHandle handle)
{
  gboolean is_there = g_hash_table_contains (self->unborn, &handle);

  keep_undo_log_put (&self->undo, self->unborn, &handle, sizeof handle, NULL, NULL);
  return is_there;
}

/* A window gives an area without its residents, so one that comes back so keeps them. */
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

/* The layout would take a list or a second record under one key, and then fail to save it. */
static gboolean
check_fits_layout (KeepSnapshot *snapshot,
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
  others = keep_snapshot_list_records (snapshot, kind, error);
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

static gboolean
put_saved (KeepHostedRoom *self,
           KeepTransaction *transaction,
           KeepRecord *before,
           const KeepRecord *record,
           GError **error)
{
  KeepHandle handle = keep_record_get_handle (record);
  KeepRect cells = keep_handle_get_kind (handle) == KEEP_KIND_PLAYERS
                       ? keep_record_get_bounds (record, self->room->snapshot->profile)
                       : (KeepRect){ 0 };

  if ((before == NULL &&
       !keep_transaction_ensure_kind (transaction, keep_handle_get_kind (handle), error)) ||
      !keep_transaction_put_text (transaction, handle, before,
                                  dup_stored_text (before, record, error), error) ||
      (self->room->snapshot->game_text != NULL &&
       !check_fits_layout (self->room->snapshot, handle, before, error)))
    return FALSE;
  return keep_rect_is_empty (cells) ||
         !keep_require_chunk (keep_chunk_key_at (cells.x, cells.y), NULL) ||
         keep_hosted_room_visit (self, transaction, keep_chunk_key_at (cells.x, cells.y), error);
}

/* @given is local to @corner. */
static gboolean
store (KeepTask *task,
       KeepTransaction *transaction,
       const KeepRecord *given,
       const double corner[2],
       GError **error)
{
  KeepHostedRoom *self = task->room;
  KeepHandle handle = keep_record_get_handle (given);
  g_autoptr (KeepRecord) before = NULL;
  g_autoptr (KeepRecord) record = NULL;
  const KeepRecord *old;
  char *text;

  if (!keep_snapshot_look_up_record (self->room->snapshot, handle, &before, error))
    return FALSE;
  old = before != NULL ? before : g_hash_table_lookup (self->transients, &handle);
  if (old == NULL && !take_unborn (self, handle) && !task->is_new)
    return fail_unknown (error);
  if (!keep_room_index_check_id (&self->index, old, given, error))
    return FALSE;
  if (task->is_saved && task->name != NULL && before == NULL)
    {
      keep_hosted_room_drop_transient (self, handle);
      return keep_hosted_room_add_resident (self, transaction, task->name, given, corner, error);
    }
  text = keep_hosted_room_dup_placed (
      self, keep_handle_get_kind (handle), keep_record_get_json (given),
      old != NULL ? keep_record_get_json (old) : KEEP_JSON_NONE, corner, error);
  if (text == NULL)
    return FALSE;
  record = keep_record_new_take (handle, text);
  if (task->is_saved)
    {
      keep_hosted_room_drop_transient (self, handle);
      return put_saved (self, transaction, before, record, error);
    }
  put_transient (self, handle, record);
  if (before != NULL)
    keep_transaction_put_record (transaction, handle, before, NULL);
  return TRUE;
}

/* What lies under @handle: in the room, among the transients, or in an area. Sets @record to NULL
 * if nothing does. */
static gboolean
look_up (KeepHostedRoom *self, KeepHandle handle, KeepRecord **record, GError **error)
{
  KeepRecord *transient = g_hash_table_lookup (self->transients, &handle);
  const KeepResident *resident = g_hash_table_lookup (self->residents, &handle);

  if (transient == NULL && resident == NULL)
    return keep_snapshot_look_up_record (self->room->snapshot, handle, record, error);
  *record = transient != NULL ? keep_record_ref (transient)
                              : keep_record_new_take (handle, g_strdup (resident->text));
  return TRUE;
}

/* What the game sent, under the handle that it is to have. */
static KeepRecord *
dup_given (KeepTask *task, GError **error)
{
  KeepHostedRoom *self = task->room;
  KeepHandle handle = keep_room_index_import (&self->index, task->handle);
  KeepKind kind = keep_record_get_kind (task->data);
  KeepJson json = keep_record_get_json (task->data);
  g_autoptr (KeepRecord) old = NULL;
  g_auto (KeepOutline) outline = { 0 };

  if ((handle == 0 && !fail_unknown (error)) || !look_up (self, handle, &old, error))
    return NULL;
  /* An earlier call has renamed the record that had its id. A game in C has that one's handle. */
  if (task->is_new && !keep_room_index_check_same_id (&self->index, old, task->data,
                                                      !task->is_remote ? error : NULL))
    {
      if (!task->is_remote)
        return NULL;
      g_clear_pointer (&old, keep_record_unref);
      handle = keep_room_index_find_namesake (&self->index, task->data);
      if (handle == 0)
        handle = keep_hosted_room_make_handle (self, kind);
    }
  if (g_atomic_int_get (&self->index.has_secret_fields) &&
      !keep_require_no_secret_fields (
          self->room->snapshot->profile, (int) kind, keep_outline_read (&outline, json),
          old != NULL ? keep_record_get_json (old) : KEEP_JSON_NONE, error))
    return NULL;
  return keep_record_new_take (handle, g_strndup (json.text, json.length));
}

static gboolean
put_record (KeepTask *task, KeepTransaction *transaction, GError **error)
{
  KeepHostedRoom *self = task->room;
  g_autoptr (KeepRecord) given = dup_given (task, error);
  KeepRoomWindow *window;
  KeepHandle handle;
  double corner[2];

  if (given == NULL || !keep_task_find_window (task, &window, error))
    return FALSE;
  handle = keep_record_get_handle (given);
  corner[0] = window != NULL ? (double) window->cells.x : 0;
  corner[1] = window != NULL ? (double) window->cells.y : 0;
  if (!(g_hash_table_contains (self->residents, &handle)
            ? keep_hosted_room_put_resident (self, transaction, handle, given, corner, error)
            : store (task, transaction, given, corner, error)))
    return FALSE;
  if (window != NULL)
    keep_handle_set_add (window->held, handle);
  if (task->reply.func == NULL)
    return TRUE;
  keep_json_append (keep_task_get_result (task), "{'handle':%l,'saved':%b",
                    keep_room_index_export (&self->index, handle),
                    task->is_saved && keep_hosted_room_is_written (self));
  keep_json_append (task->result, task->text != NULL ? ",'masked':%j}" : "}",
                    keep_json_wrap (task->text));
  return TRUE;
}

/* For a put without a handle. */
static void
end_claim (KeepTask *task)
{
  KeepHostedRoom *self = task->room;
  KeepHandle handle = keep_room_index_import (&self->index, task->handle);
  g_autoptr (KeepRecord) record = NULL;
  gboolean is_unborn;

  if (handle == 0 || self->room == NULL)
    return;
  is_unborn = task->is_refused && look_up (self, handle, &record, NULL) && record == NULL;
  keep_room_index_end_claim (&self->index, task->data, is_unborn ? handle : 0);
  if (is_unborn && !task->is_remote)
    g_hash_table_insert (self->unborn, g_memdup2 (&handle, sizeof handle), self);
}

static gboolean
check_put (KeepProfile *profile, const KeepPut *put, GError **error)
{
  if (!keep_profile_has_kind (profile, put->kind))
    return keep_fail (error, KEEP_ERROR_INVALID, _ ("The room has no such kind of record"));
  if (put->handle != 0 && keep_handle_get_kind (put->handle) != put->kind)
    return keep_fail (error, KEEP_ERROR_INVALID,
                      _ ("That is the handle of another kind of record"));
  return put->area == NULL || put->kind == KEEP_KIND_ENTITIES ||
         keep_fail (error, KEEP_ERROR_INVALID, _ ("Only an entity can be a resident"));
}

/* Where the room stores secret fields already, only the worker can tell whether one is new. */
static KeepRecord *
admit (KeepHostedRoom *self, KeepPut *put, char **masked, GError **error)
{
  g_autoptr (KeepProfile) profile = keep_room_index_dup_profile (&self->index);
  KeepOutline *outline = &self->host->outline;
  gboolean is_placed_thing;
  g_autoptr (KeepRecord) record =
      check_put (profile, put, error)
          ? keep_admit_record (profile, put, outline, &is_placed_thing, masked, error)
          : NULL;

  if (record == NULL ||
      (!g_atomic_int_get (&self->index.has_secret_fields) &&
       !keep_require_no_secret_fields (profile, (int) put->kind, outline->nodes, KEEP_JSON_NONE,
                                       error)) ||
      !keep_room_index_admit (&self->index, profile, put, outline->nodes, is_placed_thing, error))
    return NULL;
  return g_steal_pointer (&record);
}

/**
 * keep_hosted_room_put:
 * @put: (inout): gets the record's handle, and whether it will be saved
 * @reply: (nullable) (scope async): as for `records.put`; it fails if the handle names nothing any
 *   more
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
  gboolean is_new = put->handle == 0;
  g_autoptr (GError) fault = NULL;
  g_autofree char *masked = NULL;
  KeepRecord *record = admit (self, put, &masked, &fault);

  if (record == NULL)
    return keep_hosted_room_refuse (self, fault, error);
  keep_task_call (self, reply, user_data,
                  (KeepTask){ put_record, .settle = is_new ? end_claim : NULL,
                              .handle = put->handle, .name = g_strdup (put->area),
                              .text = g_steal_pointer (&masked), .window = g_strdup (put->window),
                              .is_new = is_new, .is_saved = put->is_saved, .data = record,
                              .free_data = (GDestroyNotify) keep_record_unref });
  put->is_saved &= keep_hosted_room_is_persistent (self);
  return TRUE;
}

static gboolean
remove_record (KeepTask *task, KeepTransaction *transaction, GError **error)
{
  KeepHostedRoom *self = task->room;
  KeepHandle handle = keep_room_index_import (&self->index, task->handle);
  g_autoptr (KeepRecord) before = NULL;

  if (g_hash_table_contains (self->residents, &handle))
    return keep_hosted_room_put_resident (self, transaction, handle, NULL, NULL, error);
  if (keep_hosted_room_drop_transient (self, handle) || take_unborn (self, handle))
    return TRUE;
  if (!keep_snapshot_look_up_record (self->room->snapshot, handle, &before, error) ||
      (before == NULL && !fail_unknown (error)))
    return FALSE;
  keep_transaction_put_record (transaction, handle, before, NULL);
  return TRUE;
}

/**
 * keep_hosted_room_remove:
 * @reply: (nullable) (scope async):
 */
void
keep_hosted_room_remove (KeepHostedRoom *self,
                         KeepHandle handle,
                         KeepReplyFunc reply,
                         gpointer user_data)
{
  keep_task_call (self, reply, user_data, (KeepTask){ remove_record, .handle = handle });
}
