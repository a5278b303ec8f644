/* The game's calls on records. One is in the room, among the transients, or an area's resident. */

#include "config.h"

#include "base/keep-error-private.h"
#include "host/keep-host-private.h"
#include "model/keep-part.h"
#include "model/keep-record-private.h"

static gboolean
fail_unknown (GError **error)
{
  return keep_fail (error, KEEP_ERROR_NOT_FOUND, _ ("The room has no record with that handle"));
}

/* The text of a record of @kind, moved by so many tiles. */
char *
keep_hosted_room_dup_moved (
    KeepHostedRoom *self, KeepKind kind, KeepJson json, double dx, double dy, GError **error)
{
  KeepPart part = { json, "", kind };
  KeepJson position =
      keep_json_lookup (json, keep_part_get_position_pointer (&part, self->host->profile));
  double number;

  part.is_placed = keep_json_get_double (keep_json_member (position, "x"), &number) &&
                   keep_json_get_double (keep_json_member (position, "y"), &number);
  return keep_part_dup_moved (&part, self->host->profile, dx, dy, error);
}

/* Returns whether there was one. */
gboolean
keep_hosted_room_drop_transient (KeepHostedRoom *self, KeepHandle handle)
{
  keep_ledger_replace (&self->ledger, g_hash_table_lookup (self->transients, &handle), NULL);
  return g_hash_table_remove (self->transients, &handle);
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

static gboolean
store (KeepErrand *errand, KeepTransaction *transaction, KeepRecord *record, GError **error)
{
  KeepHostedRoom *self = errand->room;
  KeepHandle handle = keep_record_get_handle (record);
  KeepKind kind = keep_handle_get_kind (handle);
  const KeepRecord *transient = g_hash_table_lookup (self->transients, &handle);
  g_autoptr (KeepRecord) before = NULL;
  KeepRect cells;

  if (!keep_snapshot_look_up_record (self->room->snapshot, handle, &before, error) ||
      (before == NULL && transient == NULL && !errand->is_new && !fail_unknown (error)) ||
      (errand->is_new &&
       !keep_check_same_id (before != NULL ? before : transient, record, error)) ||
      !keep_ledger_check_id (&self->ledger, before != NULL ? before : transient, record, error))
    return FALSE;
  if (!errand->is_saved)
    {
      keep_ledger_replace (&self->ledger, transient, record);
      g_hash_table_insert (self->transients, g_memdup2 (&handle, sizeof handle),
                           keep_record_ref (record));
      if (before != NULL)
        keep_transaction_put_record (transaction, handle, before, NULL);
      return TRUE;
    }
  if (errand->name != NULL && before == NULL
          ? !keep_hosted_room_add_resident (self, transaction, errand->name, record, error)
          : (before == NULL &&
             !keep_transaction_ensure_list (transaction, keep_kind_get_name (kind), error)) ||
                !keep_transaction_put_text (transaction, handle, before,
                                            dup_stored_text (before, record, error), error))
    return FALSE;
  keep_hosted_room_drop_transient (self, handle);
  cells = kind == KEEP_KIND_PLAYERS ? keep_record_get_bounds (record, errand->host->profile)
                                    : (KeepRect){ 0 };
  return keep_rect_is_empty (cells) ||
         !keep_check_chunk (keep_chunk_key_at (cells.x, cells.y), NULL) ||
         keep_hosted_room_visit (self, transaction, keep_chunk_key_at (cells.x, cells.y), error);
}

static gboolean
exists (KeepHostedRoom *self, KeepHandle handle)
{
  g_autoptr (KeepRecord) record = NULL;

  return g_hash_table_contains (self->transients, &handle) ||
         g_hash_table_contains (self->residents, &handle) ||
         !keep_snapshot_look_up_record (self->room->snapshot, handle, &record, NULL) ||
         record != NULL;
}

static gboolean
put_record (KeepErrand *errand, KeepTransaction *transaction, GError **error)
{
  KeepHostedRoom *self = errand->room;
  KeepHandle handle = keep_ledger_import (&self->ledger, errand->handle);
  g_autoptr (KeepRecord) given =
      keep_record_new_take (handle, keep_json_dup_strict (keep_record_get_json (errand->data)));
  g_autoptr (KeepRecord) record = NULL;
  KeepRoomWindow *window = NULL;
  gboolean is_stored = FALSE;
  char *text = NULL;

  if ((handle != 0 || fail_unknown (error)) && keep_errand_find_window (errand, &window, error))
    text = keep_hosted_room_dup_moved (self, keep_handle_get_kind (handle),
                                       keep_record_get_json (given),
                                       window != NULL ? (double) window->cells.x : 0,
                                       window != NULL ? (double) window->cells.y : 0, error);
  record = text != NULL ? keep_record_new_take (handle, text) : NULL;
  if (record != NULL)
    is_stored = g_hash_table_contains (self->residents, &handle)
                    ? keep_hosted_room_put_resident (self, transaction, handle, record, error)
                    : store (errand, transaction, record, error);
  if (errand->is_new)
    keep_ledger_release (&self->ledger, given, TRUE, !is_stored && !exists (self, handle));
  if (is_stored && window != NULL)
    keep_handle_set_add (window->held, handle);
  if (errand->reply.func != NULL)
    keep_json_append (keep_errand_get_result (errand), "{'handle':%l,'saved':%b}", errand->handle,
                      errand->is_saved && keep_hosted_room_is_written (self));
  return is_stored;
}

/**
 * keep_hosted_room_put:
 * @put: (inout): gets the record's handle, and whether it will be saved
 * @reply: (nullable) (scope async): fails if the handle names nothing any more
 *
 * Adds or replaces a record, less its run-time components.
 *
 * Returns: whether it can be stored: not with a secret, or a number that is not finite
 */
gboolean
keep_hosted_room_put (
    KeepHostedRoom *self, KeepPut *put, KeepReplyFunc reply, gpointer user_data, GError **error)
{
  KeepErrand errand = { put_record, .is_new = put->handle == 0,
                        .free_data = (GDestroyNotify) keep_record_unref };

  gboolean is_placed_thing;

  if (put->kind >= KEEP_N_KINDS ||
      (put->handle != 0 && keep_handle_get_kind (put->handle) != put->kind))
    return keep_fail (error, KEEP_ERROR_INVALID,
                      _ ("That is the handle of another kind of record"));
  if (put->area != NULL && put->kind != KEEP_KIND_ENTITIES)
    return keep_fail (error, KEEP_ERROR_INVALID, _ ("Only an entity can be a resident"));
  errand.data =
      keep_admit_record (self->host->profile, put, &self->host->outline, &is_placed_thing, error);
  if (errand.data == NULL)
    return FALSE;
  keep_ledger_admit (&self->ledger, put, self->host->outline.nodes, is_placed_thing);
  errand.handle = put->handle;
  errand.is_saved = put->is_saved;
  errand.name = g_strdup (put->area);
  errand.window = g_strdup (put->window);
  keep_errand_call (self, reply, user_data, errand);
  put->is_saved &= keep_hosted_room_is_persistent (self);
  return TRUE;
}

static gboolean
remove_record (KeepErrand *errand, KeepTransaction *transaction, GError **error)
{
  KeepHostedRoom *self = errand->room;
  KeepHandle handle = keep_ledger_import (&self->ledger, errand->handle);
  g_autoptr (KeepRecord) before = NULL;

  if (g_hash_table_contains (self->residents, &handle))
    return keep_hosted_room_put_resident (self, transaction, handle, NULL, error);
  if (keep_hosted_room_drop_transient (self, handle))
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
  keep_errand_call (self, reply, user_data, (KeepErrand){ remove_record, .handle = handle });
}

/* Without cells, also those that have no place. */
static gboolean
collect (KeepErrand *errand, KeepKind kind, GPtrArray *found, GError **error)
{
  KeepSnapshot *snapshot = errand->room->room->snapshot;
  gboolean is_everywhere = keep_rect_is_empty (errand->cells);
  g_autoptr (GPtrArray) all =
      is_everywhere ? keep_snapshot_list_records (snapshot, kind, error) : NULL;
  g_autoptr (GArray) placed =
      is_everywhere
          ? NULL
          : keep_snapshot_find_records (snapshot, KEEP_KIND_BIT (kind), errand->cells, error);
  GHashTableIter iter;
  gpointer transient;

  for (guint i = 0; all != NULL && i < all->len; i++)
    g_ptr_array_add (found, keep_record_ref (all->pdata[i]));
  for (guint i = 0; placed != NULL && i < placed->len; i++)
    g_ptr_array_add (found, keep_record_ref (g_array_index (placed, KeepPlaced, i).record));
  for (g_hash_table_iter_init (&iter, errand->room->transients);
       kind == KEEP_KIND_ENTITIES && g_hash_table_iter_next (&iter, NULL, &transient);)
    if (is_everywhere ||
        keep_rect_overlaps (keep_record_get_bounds (transient, snapshot->profile), errand->cells))
      g_ptr_array_add (found, keep_record_ref (transient));
  return all != NULL || placed != NULL;
}

static gboolean
list_records (KeepErrand *errand, GError **error)
{
  g_autoptr (GPtrArray) found = keep_record_list_new ();
  GString *out = g_string_append_c (keep_errand_get_result (errand), '[');

  for (KeepKind kind = 0; kind < KEEP_N_KINDS; kind++)
    if ((errand->kinds & KEEP_KIND_BIT (kind)) != 0 && !collect (errand, kind, found, error))
      return FALSE;
  g_ptr_array_sort (found, keep_record_compare);
  for (guint i = 0; i < found->len; i++)
    keep_append_record (out, errand->room, keep_record_get_handle (found->pdata[i]),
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
  keep_errand_call (self, reply, user_data,
                    (KeepErrand){ .run = list_records, .kinds = kinds, .cells = cells });
}
