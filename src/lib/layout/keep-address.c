#include "config.h"

#include "base/keep-error-private.h"
#include "layout/keep-address-private.h"
#include "layout/keep-game-text-private.h"
#include "layout/keep-game-writer-private.h"
#include "layout/keep-own-reader-private.h"
#include "layout/keep-remainder-private.h"
#include "layout/keep-room-text-private.h"
#include "layout/keep-room-writer-private.h"

/* Whether the member is a list, or absent or empty so that it can become one. */
gboolean
keep_require_list_member (KeepJson header, const char *name, GError **error)
{
  KeepJson value = keep_json_member (header, name);

  if (value.text == NULL || *value.text == '[' || keep_stands_for_empty_list (value))
    return TRUE;
  return keep_fail (error, KEEP_ERROR_INVALID,
                    _ ("The room’s “%s” is not a list. It is kept as it is. If it is the game’s "
                       "own form, say so under “layout” in the profile"),
                    name);
}

static gboolean
resolve_record (KeepSnapshot *self, KeepAddress *address, GError **error)
{
  g_autofree char *step = keep_json_pointer_next (&address->rest);
  g_autoptr (GPtrArray) records = NULL;
  gsize index;

  if (g_str_equal (step, "-") && *address->rest == '\0')
    {
      address->type = KEEP_ADDRESS_APPEND;
      return TRUE;
    }
  if (!keep_json_parse_index (step, &index) || index >= self->n_records[address->kind])
    return keep_fail (error, KEEP_ERROR_NOT_FOUND,
                      _ ("There is no such record: “%s” has %llu, counted from 0"), address->list,
                      (unsigned long long) self->n_records[address->kind]);

  records = keep_snapshot_share_records (self, address->kind, error);
  if (records == NULL)
    return FALSE;
  address->type = KEEP_ADDRESS_RECORD;
  address->handle = keep_record_get_handle (records->pdata[index]);
  return TRUE;
}

gboolean
keep_snapshot_resolve (KeepSnapshot *self,
                       const char *pointer,
                       KeepAddress *address,
                       GError **error)
{
  g_autofree char *name = NULL;
  gboolean has_records;

  *address = (KeepAddress){ KEEP_ADDRESS_HEADER, .rest = pointer };
  if (!keep_json_pointer_require_valid (pointer, error))
    return FALSE;

  name = keep_json_pointer_next (&address->rest);
  has_records = keep_profile_find_kind (self->profile, name, &address->kind);
  if (g_strcmp0 (name, "layers") == 0)
    {
      address->type = KEEP_ADDRESS_BULK;
      address->list = "layers";
      return TRUE;
    }
  if (!has_records && g_strcmp0 (name, "terrain") != 0)
    return TRUE;
  if (*address->rest != '\0' && !keep_require_list_member (self->header, name, NULL))
    return TRUE;

  address->type = KEEP_ADDRESS_BULK;
  address->list =
      has_records ? keep_profile_get_kind_name (self->profile, address->kind) : "terrain";
  return !has_records || *address->rest == '\0' || resolve_record (self, address, error);
}

static char *
dup_within (KeepJson root, const char *pointer, GError **error)
{
  char *value = keep_json_dup_strict (keep_json_lookup (root, pointer));

  if (value == NULL)
    keep_set_error (error, KEEP_ERROR_NOT_FOUND, _ ("There is no such value"));
  return value;
}

static char *
dup_in_whole_text (KeepSnapshot *self, const char *pointer, GError **error)
{
  GBytes *file = keep_snapshot_get_file_text (self);
  g_autoptr (GBytes) text =
      file != NULL ? g_bytes_ref (file) : keep_snapshot_dup_text (self, NULL, error);
  KeepJson whole;

  if (text == NULL || !keep_json_pointer_require_valid (pointer, error) ||
      !keep_json_parse_file (text, &whole, error))
    return NULL;
  return dup_within (whole, pointer, error);
}

/**
 * keep_snapshot_dup_value:
 * @self: a snapshot
 * @pointer: a JSON Pointer into the room
 *
 * Reads any value of the room, as `tilekeep get` does.
 *
 * Returns: (transfer full): the value as strict JSON, spelled as it is in the room
 */
char *
keep_snapshot_dup_value (KeepSnapshot *self, const char *pointer, GError **error)
{
  g_return_val_if_fail (self != NULL, NULL);
  g_return_val_if_fail (pointer != NULL, NULL);

  g_autoptr (KeepRecord) record = NULL;
  g_autofree char *list = NULL;
  KeepAddress address;

  if (*pointer == '\0' || self->game_text != NULL)
    return dup_in_whole_text (self, pointer, error);
  if (!keep_snapshot_resolve (self, pointer, &address, error))
    return NULL;

  if (address.type == KEEP_ADDRESS_RECORD)
    {
      record = keep_snapshot_dup_record (self, address.handle, error);
      return record != NULL ? dup_within (keep_record_get_json (record), address.rest, error)
                            : NULL;
    }
  if (address.type == KEEP_ADDRESS_BULK && keep_snapshot_has_bulk_member (self, address.list))
    {
      list = keep_snapshot_dup_bulk_text (self, address.list, error);
      return list != NULL ? dup_within (keep_json_wrap (list), address.rest, error) : NULL;
    }
  return dup_within (self->header, pointer, error);
}

/**
 * keep_snapshot_dup_field:
 * @self: a snapshot
 * @handle: a record, or 0 for the room's header
 * @pointer: a JSON Pointer into it
 *
 * Reads one value of a record, or of the room's own fields.
 *
 * Returns: (transfer full): the exact text of a value in it; empty if there is none
 */
char *
keep_snapshot_dup_field (KeepSnapshot *self, KeepHandle handle, const char *pointer)
{
  g_return_val_if_fail (self != NULL, NULL);
  g_return_val_if_fail (pointer != NULL, NULL);

  g_autoptr (KeepRecord) record =
      handle != 0 ? keep_snapshot_dup_record (self, handle, NULL) : NULL;
  KeepJson root = handle == 0 ? self->header : KEEP_JSON_NONE;
  KeepJson value =
      keep_json_lookup (record != NULL ? keep_record_get_json (record) : root, pointer);

  return g_strndup (value.text != NULL ? value.text : "", value.length);
}

/**
 * keep_snapshot_dup_record_pointer:
 * @self: a snapshot
 * @kind: a kind of record
 * @index: a record's place in keep_snapshot_list_records()
 *
 * Tells where a record lies, for keep_snapshot_dup_value() and keep_transaction_set().
 *
 * Returns: (transfer full): the JSON Pointer to that record in the room's file, as it would be
 *   saved
 *
 * Since: 0.2
 */
char *
keep_snapshot_dup_record_pointer (KeepSnapshot *self, KeepKind kind, guint index)
{
  g_return_val_if_fail (self != NULL, NULL);
  g_return_val_if_fail (keep_profile_has_kind (self->profile, kind), NULL);

  g_autofree char *list =
      keep_json_pointer_append ("", keep_profile_get_kind_name (self->profile, kind));
  GPtrArray *of_kind = NULL;

  if (self->game_text != NULL && g_once_init_enter (&self->record_pointers))
    g_once_init_leave (&self->record_pointers, keep_list_game_pointers (self));
  if (self->game_text != NULL)
    of_kind = self->record_pointers->pdata[kind];
  if (of_kind != NULL && index < of_kind->len && of_kind->pdata[index] != NULL)
    return g_strdup (of_kind->pdata[index]);
  return g_strdup_printf ("%s/%u", list, index);
}

/**
 * keep_snapshot_dup_remainder:
 *
 * For comparing and merging all that is neither a tile nor a record. In our own format that is the
 * header. A game's chunks and cells may have other members besides; those are in a further member
 * `@within`, by the place of the chunk or cell.
 *
 * Returns: (transfer full): JSON, which keep_transaction_set_remainder() takes back
 */
char *
keep_snapshot_dup_remainder (KeepSnapshot *self, GError **error)
{
  return self->game_text != NULL ? keep_dup_game_remainder (self, error)
                                 : g_strndup (self->header.text, self->header.length);
}

/* Where a place in the header or in a record lies in the file; NULL if the room is no longer just
 * that file, or the record is a copy. */
const char *
keep_snapshot_find_in_file (KeepSnapshot *self, const char *place)
{
  GBytes *file = keep_snapshot_get_file_text (self);
  const KeepFileMap *map = &keep_snapshot_get_source_info (self)->map;
  const char *header = self->game_text != NULL ? self->game_text->hollow : self->header_text;
  const char *in_file = map->start;
  gsize offset = (guintptr) place - (guintptr) header;
  gsize in_header = 0;

  if (file != NULL &&
      (guintptr) place - (guintptr) g_bytes_get_data (file, NULL) <= g_bytes_get_size (file))
    return place;
  if (file == NULL || offset > (gsize) (keep_json_end (self->header) - header) +
                                   strlen (keep_json_end (self->header)))
    return NULL;
  for (guint i = 0; i < map->holes->len; i++)
    {
      const KeepHole *hole = &g_array_index (map->holes, KeepHole, i);

      if (offset < hole->header_offset)
        break;
      in_header = hole->header_offset + hole->hollow_length;
      in_file = keep_json_end (hole->span);
      if (offset < in_header)
        return hole->span.text;
    }
  return in_file + (offset - in_header);
}
