/* The game's calls that find a kind of record, and list records. */

#include "config.h"

#include "base/keep-error-private.h"
#include "host/keep-hosted-room-private.h"
#include "host/keep-result-json-private.h"
#include "model/keep-record-private.h"
#include "query/keep-column.h"
#include "json/keep-json-private.h"

/**
 * keep_hosted_room_find_kind:
 * @self: a hosted room
 * @name: such as `players`, or one that the profile's layout declares
 * @kind: (out): its number, which holds for this room until it is loaded again
 *
 * Finds a kind of record by its name.
 *
 * Returns: whether the room has that kind. If not, the message says how to declare it.
 *
 * Since: 0.2
 */
gboolean
keep_hosted_room_find_kind (KeepHostedRoom *self, const char *name, KeepKind *kind, GError **error)
{
  g_autoptr (KeepProfile) profile = NULL;
  g_autoptr (GError) fault = NULL;
  g_autofree char *example = NULL;

  g_return_val_if_fail (keep_hosted_room_has_host (self), FALSE);
  g_return_val_if_fail (name != NULL, FALSE);
  g_return_val_if_fail (kind != NULL, FALSE);

  profile = keep_room_index_dup_profile (self->content->index);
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

typedef struct
{
  KeepRect cells; /* empty for all the records, also those that have no place */
  KeepKinds kinds;
  /* The last kinds share one bit of `kinds`, so a range picks one of those. */
  KeepKind first_kind;
  KeepKind last_kind;
} ListRecords;

static gboolean
collect_records (
    KeepRoomContent *content, KeepKind kind, KeepRect cells, GPtrArray *found, GError **error)
{
  KeepSnapshot *snapshot = content->room->snapshot;
  gboolean is_everywhere = keep_rect_is_empty (cells);
  g_autoptr (GPtrArray) all =
      is_everywhere ? keep_snapshot_share_records (snapshot, kind, error) : NULL;
  g_autoptr (GArray) placed =
      is_everywhere ? NULL
                    : keep_snapshot_find_records (snapshot, KEEP_KIND_BIT (kind), cells, error);
  GHashTableIter iter;
  gpointer transient;

  for (guint i = 0; all != NULL && i < all->len; i++)
    g_ptr_array_add (found, keep_record_ref (all->pdata[i]));
  for (guint i = 0; placed != NULL && i < placed->len; i++)
    g_ptr_array_add (found, keep_record_ref (g_array_index (placed, KeepPlaced, i).record));
  for (g_hash_table_iter_init (&iter, content->transients);
       kind == KEEP_KIND_ENTITIES && g_hash_table_iter_next (&iter, NULL, &transient);)
    if (is_everywhere ||
        keep_rect_overlaps (keep_record_get_bounds (transient, snapshot->profile), cells))
      g_ptr_array_add (found, keep_record_ref (transient));
  return all != NULL || placed != NULL;
}

static gboolean
list_records (KeepTask *task, GError **error)
{
  const ListRecords *args = keep_task_get_args (task);
  KeepRoomContent *content = task->room->content;
  g_autoptr (GPtrArray) found = keep_record_list_new ();
  GString *out = g_string_append_c (keep_task_get_result (task), '[');

  for (KeepKind kind = args->first_kind;
       kind <= args->last_kind && kind < content->room->snapshot->n_kinds; kind++)
    if ((args->kinds & KEEP_KIND_BIT (kind)) != 0 &&
        !collect_records (content, kind, args->cells, found, error))
      return FALSE;
  g_ptr_array_sort (found, keep_record_compare);
  for (guint i = 0; i < found->len; i++)
    keep_append_record (out, content, keep_record_get_handle (found->pdata[i]),
                        keep_record_get_json (found->pdata[i]));
  g_string_append_c (out, ']');
  return TRUE;
}

static const KeepTaskType list_task = { .work = list_records, .args_size = sizeof (ListRecords) };

/**
 * keep_hosted_room_list_records: (skip)
 * @self: a hosted room
 * @kinds: those to list
 * @cells: where to look; empty for all the records, with a place or without
 * @reply: (scope async) (closure user_data) (nullable): as for `records.list`
 * @user_data: passed to @reply
 *
 * Lists the records of several kinds, with the entities that are not saved.
 */
void
keep_hosted_room_list_records (
    KeepHostedRoom *self, KeepKinds kinds, KeepRect cells, KeepReplyFunc reply, gpointer user_data)
{
  g_return_if_fail (keep_hosted_room_has_host (self));

  keep_hosted_room_call (self, &list_task, &(ListRecords){ cells, kinds, 0, KEEP_MAX_KINDS },
                         (KeepReply){ reply, user_data });
}

/**
 * keep_hosted_room_list_kind:
 * @self: a hosted room
 * @kind: one of ours, or from [method@Keep.HostedRoom.find_kind]
 * @cells: (nullable): where to look; %NULL or empty for all the records, with a place or without
 * @reply: (scope async) (closure user_data) (nullable): as for `records.list`
 * @user_data: passed to @reply
 *
 * Lists the records of one kind, with the entities that are not saved.
 *
 * Since: 0.2
 */
void
keep_hosted_room_list_kind (KeepHostedRoom *self,
                            KeepKind kind,
                            const KeepRect *cells,
                            KeepReplyFunc reply,
                            gpointer user_data)
{
  g_return_if_fail (keep_hosted_room_has_host (self));
  g_return_if_fail (kind < KEEP_MAX_KINDS);

  keep_hosted_room_call (
      self, &list_task,
      &(ListRecords){ cells != NULL ? *cells : (KeepRect){ 0 }, KEEP_KIND_BIT (kind), kind, kind },
      (KeepReply){ reply, user_data });
}
