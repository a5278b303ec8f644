/* Pointers into a whole room, though the room is not kept as one text. */

#include "config.h"

#include "base/keep-error-private.h"
#include "layout/keep-room-text-private.h"

/* Whether the member is a list, or absent so that it can become one. */
gboolean
keep_header_check_list (KeepJson header, const char *name, GError **error)
{
  KeepJsonType type = keep_json_get_kind (keep_json_member (header, name));

  if (type == KEEP_JSON_ARRAY || type == KEEP_JSON_ABSENT)
    return TRUE;
  return keep_fail (
      error, KEEP_ERROR_INVALID,
      _ ("The room’s “%s” is not a list. It is kept as it is; set it to [] to replace it"), name);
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

  records = keep_snapshot_list_records (self, address->kind, error);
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
  if (!keep_json_pointer_check (pointer, error))
    return FALSE;

  name = keep_json_pointer_next (&address->rest);
  has_records = keep_kind_from_name (name, &address->kind);
  if (!has_records && g_strcmp0 (name, "terrain") != 0)
    return TRUE;
  if (*address->rest != '\0' && !keep_header_check_list (self->header, name, NULL))
    return TRUE;

  address->type = KEEP_ADDRESS_BULK;
  address->list = has_records ? keep_kind_get_name (address->kind) : "terrain";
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
dup_whole_room (KeepSnapshot *self, GError **error)
{
  GBytes *file = keep_snapshot_get_file_text (self);
  g_autoptr (GBytes) text =
      file != NULL ? g_bytes_ref (file) : keep_snapshot_dup_text (self, NULL, error);
  KeepJson whole;

  return text != NULL && keep_json_parse_file (text, &whole, error) ? keep_json_dup_strict (whole)
                                                                    : NULL;
}

/**
 * keep_snapshot_dup_value:
 * @pointer: a JSON Pointer into the room
 *
 * Returns: (transfer full): the value as strict JSON, spelled as it is in the room
 */
char *
keep_snapshot_dup_value (KeepSnapshot *self, const char *pointer, GError **error)
{
  g_autoptr (KeepRecord) record = NULL;
  g_autofree char *list = NULL;
  KeepAddress address;

  if (*pointer == '\0')
    return dup_whole_room (self, error);
  if (!keep_snapshot_resolve (self, pointer, &address, error))
    return NULL;

  if (address.type == KEEP_ADDRESS_RECORD)
    {
      record = keep_snapshot_dup_record (self, address.handle, error);
      return record != NULL ? dup_within (keep_record_get_json (record), address.rest, error)
                            : NULL;
    }
  if (address.type == KEEP_ADDRESS_BULK &&
      keep_json_get_kind (keep_json_member (self->header, address.list)) == KEEP_JSON_ARRAY)
    {
      list = keep_snapshot_dup_bulk_text (self, address.list, error);
      return list != NULL ? dup_within (keep_json_wrap (list), address.rest, error) : NULL;
    }
  return dup_within (self->header, pointer, error);
}

/**
 * keep_snapshot_dup_field:
 * @handle: a record, or 0 for the room's header
 *
 * Returns: (transfer full): the exact text of a value in it; empty if there is none
 */
char *
keep_snapshot_dup_field (KeepSnapshot *self, KeepHandle handle, const char *pointer)
{
  g_autoptr (KeepRecord) record =
      handle != 0 ? keep_snapshot_dup_record (self, handle, NULL) : NULL;
  KeepJson root = handle == 0 ? self->header : KEEP_JSON_NONE;
  KeepJson value =
      keep_json_lookup (record != NULL ? keep_record_get_json (record) : root, pointer);

  return g_strndup (value.text != NULL ? value.text : "", value.length);
}
