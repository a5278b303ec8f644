/* The game's calls on a room's header. */

#include "config.h"

#include "base/keep-error-private.h"
#include "host/keep-host-private.h"
#include "layout/keep-room-text-private.h"

static gboolean
read_header (KeepTask *task, GError **error)
{
  keep_append_header (keep_task_get_result (task), task->room->room->snapshot);
  return TRUE;
}

/**
 * keep_hosted_room_read_header:
 * @reply: (scope async): as for `room.get`
 */
void
keep_hosted_room_read_header (KeepHostedRoom *self, KeepReplyFunc reply, gpointer user_data)
{
  keep_task_call (self, reply, user_data, (KeepTask){ .run = read_header });
}

/* Sets a value of the header, and makes the objects on its way. */
gboolean
keep_transaction_set_deep (KeepTransaction *self,
                           const char *pointer,
                           const char *json,
                           GError **error)
{
  for (const char *end = pointer; json != NULL && (end = strchr (end + 1, '/')) != NULL;)
    {
      g_autofree char *parent = g_strndup (pointer, end - pointer);

      if (keep_json_lookup (self->room->snapshot->header, parent).text == NULL &&
          !keep_transaction_put_header (self, parent, "{}", error))
        return FALSE;
    }
  return keep_transaction_put_header (self, pointer, json, error);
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
set_in_game_text (KeepTransaction *transaction, const KeepAdmittedValue *admitted, GError **error)
{
  KeepSnapshot *snapshot = transaction->room->snapshot;
  g_autoptr (GBytes) text = g_bytes_new (snapshot->header_text, strlen (snapshot->header_text));
  g_autoptr (KeepRoom) copy = keep_room_new_from_text (text, snapshot->profile, NULL, error);
  g_autoptr (KeepTransaction) trial = copy != NULL ? keep_transaction_new (copy, "", error) : NULL;

  if (trial == NULL ||
      !keep_transaction_set_deep (trial, admitted->pointer, admitted->value, error))
    return FALSE;
  if (g_hash_table_size (trial->done->chunks) + g_hash_table_size (trial->done->records) > 0 ||
      (trial->done->header[KEEP_AFTER] != NULL &&
       keep_json_same_text (copy->snapshot->header, snapshot->header)))
    return fail_not_header (error);
  keep_transaction_put_header_text (transaction, copy->snapshot->header_text);
  return TRUE;
}

static gboolean
set (KeepTask *task, KeepTransaction *transaction, GError **error)
{
  const KeepAdmittedValue *admitted = task->data;
  KeepSnapshot *snapshot = task->room->room->snapshot;
  /* A game's own `layers` of another shape is a member like any other. */
  gboolean had_layers = keep_snapshot_has_bulk_member (snapshot, "layers");

  keep_admitted_value_answer (admitted, task);
  if (!keep_admitted_value_check (admitted, snapshot->profile, KEEP_IN_HEADER, snapshot->header,
                                  error))
    return FALSE;
  if (snapshot->game_text != NULL)
    return set_in_game_text (transaction, admitted, error);
  if (!keep_transaction_set_deep (transaction, admitted->pointer, admitted->value, error))
    return FALSE;
  return !(had_layers || keep_snapshot_has_bulk_member (transaction->room->snapshot, "layers")) ||
         keep_json_member (keep_json_wrap (admitted->nest), "layers").text == NULL ||
         fail_not_header (error);
}

static void
restore_filter (KeepTask *task)
{
  KeepHostedRoom *self = task->room;

  if (task->is_refused && self->room != NULL)
    keep_room_index_set_filter (&self->index,
                                keep_snapshot_find_setting (self->room->snapshot, "/persist"));
}

static gboolean
check_pointer (KeepProfile *profile, const char *pointer, GError **error)
{
  g_autofree char *member = NULL;
  KeepKind kind;

  if (!keep_json_pointer_check (pointer, error))
    return FALSE;
  if (*pointer == '\0')
    return fail_not_header (error);
  member = keep_json_pointer_next (&pointer);
  return keep_profile_has_games_layout (profile) ||
         !(keep_profile_find_kind (profile, member, &kind) || g_str_equal (member, "terrain") ||
           g_str_equal (member, "id")) ||
         fail_not_header (error);
}

static KeepAdmittedValue *
admit (KeepHostedRoom *self,
       KeepProfile *profile,
       const char *pointer,
       const char *json,
       GError **error)
{
  g_autoptr (KeepAdmittedValue) admitted =
      check_pointer (profile, pointer, error)
          ? keep_admit_value (profile, KEEP_IN_HEADER, pointer, json, error)
          : NULL;

  /* Otherwise only the worker can tell. */
  if (admitted != NULL && !g_atomic_int_get (&self->index.has_secret_fields) &&
      !keep_admitted_value_check (admitted, profile, KEEP_IN_HEADER, KEEP_JSON_NONE, error))
    return NULL;
  return g_steal_pointer (&admitted);
}

/**
 * keep_hosted_room_set:
 * @pointer: into the header, such as `/world/hours`
 * @json: (nullable): the new value, or %NULL to remove the old one
 * @reply: (nullable) (scope async): as for `room.set`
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
  g_autoptr (KeepProfile) profile = keep_room_index_dup_profile (&self->index);
  g_autoptr (GError) fault = NULL;
  g_autoptr (KeepAdmittedValue) admitted = admit (self, profile, pointer, json, &fault);
  gboolean is_filter =
      g_str_equal (pointer, "/persist") && !keep_profile_has_games_layout (profile);

  if (admitted == NULL ||
      (is_filter && !keep_require_save_filter (keep_json_wrap (admitted->value), &fault)))
    return keep_hosted_room_refuse (self, fault, error);
  /* The very next put goes by it. */
  if (is_filter)
    keep_room_index_set_filter (&self->index, keep_json_wrap (admitted->value));
  if (!g_str_equal (pointer, "/world") && !g_str_has_prefix (pointer, "/world/"))
    keep_autosave_note_change (self, TRUE);
  keep_task_call (self, reply, user_data,
                  (KeepTask){ set, .settle = is_filter ? restore_filter : NULL,
                              .data = g_steal_pointer (&admitted),
                              .free_data = (GDestroyNotify) keep_admitted_value_free });
  return TRUE;
}
