/* The game's calls on a room's header. */

#include "config.h"

#include "base/keep-error-private.h"
#include "host/keep-hosted-room-private.h"
#include "host/keep-record-validation-private.h"
#include "host/keep-result-json-private.h"
#include "layout/keep-room-text-private.h"
#include "layout/keep-room-writer-private.h"
#include "json/keep-json-private.h"

static gboolean
read_header (KeepTask *task, GError **error)
{
  keep_append_header (keep_task_get_result (task), task->room->content->room->snapshot);
  return TRUE;
}

/**
 * keep_hosted_room_read_header:
 * @self: a hosted room
 * @reply: (scope async) (closure user_data) (nullable): as for `room.get`
 * @user_data: passed to @reply
 *
 * Reads the room's members, without its tiles and records.
 */
void
keep_hosted_room_read_header (KeepHostedRoom *self, KeepReplyFunc reply, gpointer user_data)
{
  static const KeepTaskType read_task = { .work = read_header };

  g_return_if_fail (keep_hosted_room_has_host (self));

  keep_hosted_room_call (self, &read_task, NULL, (KeepReply){ reply, user_data });
}

typedef struct
{
  KeepValidValue *valid;
  gboolean is_filter; /* the index has the new value already */
} SetValue;

static void
clear_set_value (gpointer args)
{
  keep_valid_value_free (((SetValue *) args)->valid);
}

static gboolean
fail_not_header (GError **error)
{
  return keep_fail (
      error, KEEP_ERROR_INVALID,
      _ ("This sets a member of the header: not the id, a layer or a list of records"));
}

/* Only reading a game's text again shows whether a pointer led into its cells or records. */
static gboolean
set_in_game_text (KeepTransaction *transaction, const KeepValidValue *valid, GError **error)
{
  KeepSnapshot *snapshot = transaction->room->snapshot;
  g_autoptr (GBytes) text = g_bytes_new (snapshot->header_text, strlen (snapshot->header_text));
  g_autoptr (KeepRoom) copy = keep_room_new_from_text (text, snapshot->profile, NULL, error);
  g_autoptr (KeepTransaction) trial = copy != NULL ? keep_transaction_new (copy, "", error) : NULL;

  if (trial == NULL || !keep_transaction_set_deep (trial, valid->pointer, valid->value, error))
    return FALSE;
  if (g_hash_table_size (trial->done->chunks) + g_hash_table_size (trial->done->records) > 0 ||
      (trial->done->header[KEEP_AFTER] != NULL &&
       keep_json_same_text (copy->snapshot->header, snapshot->header)))
    return fail_not_header (error);
  keep_transaction_put_header_text (transaction, copy->snapshot->header_text);
  return TRUE;
}

static gboolean
set_value (KeepTask *task, KeepTransaction *transaction, GError **error)
{
  const KeepValidValue *valid = ((SetValue *) keep_task_get_args (task))->valid;
  KeepSnapshot *snapshot = task->room->content->room->snapshot;
  /* A member `layers` that is not a list of our layers is the game's own, and may be set. */
  gboolean had_layers = keep_snapshot_has_bulk_member (snapshot, "layers");

  keep_valid_value_append_result (valid, keep_task_get_result (task));
  if (!keep_valid_value_require_no_new_secret (valid, snapshot->profile, KEEP_IN_HEADER,
                                               snapshot->header, error))
    return FALSE;
  if (snapshot->game_text != NULL)
    return set_in_game_text (transaction, valid, error);
  if (!keep_transaction_set_deep (transaction, valid->pointer, valid->value, error))
    return FALSE;
  return !(had_layers || keep_snapshot_has_bulk_member (transaction->room->snapshot, "layers")) ||
         keep_json_member (keep_json_wrap (valid->nest), "layers").text == NULL ||
         fail_not_header (error);
}

static void
restore_filter_if_refused (KeepTask *task)
{
  const SetValue *args = keep_task_get_args (task);

  if (args->is_filter && task->is_refused)
    keep_room_content_restore_filter (task->room->content);
}

static const KeepTaskType set_value_task = { .edit = set_value,
                                             .end_batch = restore_filter_if_refused,
                                             .clear_args = clear_set_value,
                                             .args_size = sizeof (SetValue) };

static gboolean
require_header_pointer (KeepProfile *profile, const char *pointer, GError **error)
{
  g_autofree char *member = NULL;
  KeepKind kind;

  if (!keep_json_pointer_require_valid (pointer, error))
    return FALSE;
  if (*pointer == '\0')
    return fail_not_header (error);
  member = keep_json_pointer_next (&pointer);
  return keep_profile_has_games_layout (profile) ||
         !(keep_profile_find_kind (profile, member, &kind) || g_str_equal (member, "terrain") ||
           g_str_equal (member, "id")) ||
         fail_not_header (error);
}

static KeepValidValue *
validate (KeepHostedRoom *self,
          KeepProfile *profile,
          const char *pointer,
          const char *json,
          GError **error)
{
  g_autoptr (KeepValidValue) valid = NULL;

  if (!require_header_pointer (profile, pointer, error))
    return NULL;
  valid = keep_valid_value_new (profile, KEEP_IN_HEADER, pointer, json, error);
  /* Where the room stores secret fields already, only the worker can tell whether one is new. */
  if (valid != NULL && !keep_room_index_has_secret_fields (self->content->index) &&
      !keep_valid_value_require_no_new_secret (valid, profile, KEEP_IN_HEADER, KEEP_JSON_NONE,
                                               error))
    return NULL;
  return g_steal_pointer (&valid);
}

/**
 * keep_hosted_room_set:
 * @self: a hosted room
 * @pointer: into the header, such as `/world/hours`
 * @json: (nullable): the new value, or %NULL to remove the old one
 * @reply: (scope async) (closure user_data) (nullable): as for `room.set`
 * @user_data: passed to @reply
 *
 * Sets a value of the header, and makes the objects on the way to it.
 *
 * Returns: whether such a value can be stored there
 */
gboolean
keep_hosted_room_set (KeepHostedRoom *self,
                      const char *pointer,
                      const char *json,
                      KeepReplyFunc reply,
                      gpointer user_data,
                      GError **error)
{
  g_autoptr (KeepProfile) profile = NULL;
  g_autoptr (KeepValidValue) valid = NULL;
  g_autoptr (GError) fault = NULL;
  gboolean is_filter;

  g_return_val_if_fail (keep_hosted_room_has_host (self), FALSE);
  g_return_val_if_fail (pointer != NULL, FALSE);

  profile = keep_room_index_dup_profile (self->content->index);
  is_filter = g_str_equal (pointer, "/persist") && !keep_profile_has_games_layout (profile);
  valid = validate (self, profile, pointer, json, &fault);
  if (valid == NULL ||
      (is_filter && !keep_require_save_filter (keep_json_wrap (valid->value), &fault)))
    return keep_hosted_room_refuse (self, fault, error);
  /* The very next put must go by the new filter. */
  if (is_filter)
    keep_room_index_set_filter (self->content->index,
                                keep_save_filter_read (keep_json_wrap (valid->value)));
  if (!g_str_equal (pointer, "/world") && !g_str_has_prefix (pointer, "/world/"))
    keep_autosave_note_change (self->autosave, TRUE);
  keep_hosted_room_call (self, &set_value_task, &(SetValue){ g_steal_pointer (&valid), is_filter },
                         (KeepReply){ reply, user_data });
  return TRUE;
}
