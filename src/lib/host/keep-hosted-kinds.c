/* A room's kinds of record, and lists of their records. */

#include "config.h"

#include "base/keep-error-private.h"
#include "host/keep-host-private.h"
#include "model/keep-record-private.h"
#include "query/keep-column.h"

/**
 * keep_hosted_room_find_kind:
 * @name: such as "players", or one that the profile's layout declares
 * @kind: (out): its number, which holds for this room until it is loaded again
 *
 * Returns: whether the room has that kind. If not, the message says how to declare it.
 */
gboolean
keep_hosted_room_find_kind (KeepHostedRoom *self, const char *name, KeepKind *kind, GError **error)
{
  g_autoptr (KeepProfile) profile = keep_room_index_dup_profile (&self->index);
  g_autoptr (GError) fault = NULL;
  g_autofree char *example = NULL;

  if (keep_profile_parse_kind (profile, name, kind, &fault))
    return TRUE;
  example = keep_json_format (keep_profile_has_games_layout (profile)
                                  ? "'layout': {'records': [{'kind': %s, 'at': …}]}"
                                  : "'layout': {'extends': 'tilekeep', 'records': [{'kind': %s}]}",
                              name);
  return keep_fail (
      error, KEEP_ERROR_INVALID,
      _ ("%s. Or declare it in tilekeep.profile, as in %s, and start the server again"),
      fault->message, example);
}

/* Without cells, also those that have no place. */
static gboolean
collect (KeepTask *task, KeepKind kind, GPtrArray *found, GError **error)
{
  KeepSnapshot *snapshot = task->room->room->snapshot;
  gboolean is_everywhere = keep_rect_is_empty (task->cells);
  g_autoptr (GPtrArray) all =
      is_everywhere ? keep_snapshot_list_records (snapshot, kind, error) : NULL;
  g_autoptr (GArray) placed =
      is_everywhere
          ? NULL
          : keep_snapshot_find_records (snapshot, KEEP_KIND_BIT (kind), task->cells, error);
  GHashTableIter iter;
  gpointer transient;

  for (guint i = 0; all != NULL && i < all->len; i++)
    g_ptr_array_add (found, keep_record_ref (all->pdata[i]));
  for (guint i = 0; placed != NULL && i < placed->len; i++)
    g_ptr_array_add (found, keep_record_ref (g_array_index (placed, KeepPlaced, i).record));
  for (g_hash_table_iter_init (&iter, task->room->transients);
       kind == KEEP_KIND_ENTITIES && g_hash_table_iter_next (&iter, NULL, &transient);)
    if (is_everywhere ||
        keep_rect_overlaps (keep_record_get_bounds (transient, snapshot->profile), task->cells))
      g_ptr_array_add (found, keep_record_ref (transient));
  return all != NULL || placed != NULL;
}

static gboolean
list_records (KeepTask *task, GError **error)
{
  g_autoptr (GPtrArray) found = keep_record_list_new ();
  GString *out = g_string_append_c (keep_task_get_result (task), '[');
  /* The last kinds share a bit, so one that is asked for alone comes as its number plus 1. */
  guint first = task->count > 0 ? task->count - 1 : 0;
  guint end = task->count > 0 ? task->count : KEEP_MAX_KINDS;

  for (KeepKind kind = first; kind < MIN (end, task->room->room->snapshot->n_kinds); kind++)
    if ((task->kinds & KEEP_KIND_BIT (kind)) != 0 && !collect (task, kind, found, error))
      return FALSE;
  g_ptr_array_sort (found, keep_record_compare);
  for (guint i = 0; i < found->len; i++)
    keep_append_record (out, task->room, keep_record_get_handle (found->pdata[i]),
                        keep_record_get_json (found->pdata[i]));
  g_string_append_c (out, ']');
  return TRUE;
}

/**
 * keep_hosted_room_list_records:
 * @cells: none for all the records, with a place or without
 * @reply: (scope async): as for `records.list`
 */
void
keep_hosted_room_list_records (
    KeepHostedRoom *self, KeepKinds kinds, KeepRect cells, KeepReplyFunc reply, gpointer user_data)
{
  keep_task_call (self, reply, user_data,
                  (KeepTask){ .run = list_records, .kinds = kinds, .cells = cells });
}

void
keep_hosted_room_list_kind (KeepHostedRoom *self, KeepKind kind, KeepRect cells, KeepReply reply)
{
  keep_task_call (
      self, reply.func, reply.user_data,
      (KeepTask){
          .run = list_records, .kinds = KEEP_KIND_BIT (kind), .count = kind + 1, .cells = cells });
}
