/* The game's calls on a room's header. */

#include "config.h"

#include "base/keep-error-private.h"
#include "host/keep-host-private.h"

static gboolean
read_header (KeepErrand *errand, GError **error)
{
  keep_append_header (keep_errand_get_result (errand), errand->room->room->snapshot->header);
  return TRUE;
}

/**
 * keep_hosted_room_read_header:
 * @reply: (scope async): as for `room.get`
 */
void
keep_hosted_room_read_header (KeepHostedRoom *self, KeepReplyFunc reply, gpointer user_data)
{
  keep_errand_call (self, reply, user_data, (KeepErrand){ .run = read_header });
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
set (KeepErrand *errand, KeepTransaction *transaction, GError **error)
{
  return keep_transaction_set_deep (transaction, errand->name, errand->text, error);
}

/**
 * keep_hosted_room_set:
 * @pointer: into the header, such as `/world/hours`
 * @json: (nullable): the new value, or %NULL to remove the old one
 * @reply: (nullable) (scope async):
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
  const char *rest = pointer;
  g_autofree char *member = NULL;
  KeepJson value = KEEP_JSON_NONE;
  KeepKind kind;

  if (!keep_json_pointer_check (pointer, error))
    return FALSE;
  member = *pointer != '\0' ? keep_json_pointer_next (&rest) : NULL;
  if (member == NULL || keep_kind_from_name (member, &kind) || g_str_equal (member, "terrain") ||
      g_str_equal (member, "id"))
    return keep_fail (
        error, KEEP_ERROR_INVALID,
        _ ("This sets a member of the header: not the id, the terrain or a list of records"));
  if (json != NULL && (!keep_admit_value (self->host->profile, -1, pointer, json, error) ||
                       !keep_json_parse (json, -1, &value, error)))
    return FALSE;
  if (g_str_equal (pointer, "/persist") && !keep_check_save_filter (value, error))
    return FALSE;
  /* The very next put goes by it. */
  if (g_str_equal (pointer, "/persist"))
    keep_ledger_set_filter (&self->ledger, value);
  if (!g_str_equal (member, "world"))
    keep_autosave_note_change (self, TRUE);
  keep_errand_call (
      self, reply, user_data,
      (KeepErrand){ set, .name = g_strdup (pointer), .text = keep_json_dup_strict (value) });
  return TRUE;
}
