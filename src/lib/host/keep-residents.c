#include "config.h"

#include "base/keep-error-private.h"
#include "host/keep-positions-private.h"
#include "host/keep-residents-private.h"
#include "model/keep-part.h"
#include "model/keep-record-private.h"
#include "json/keep-json-private.h"

struct _KeepResidents
{
  KeepRoomContent *content;
  GHashTable *table; /* from a handle to a KeepResident */
};

static void
free_resident (gpointer data)
{
  g_free (((KeepResident *) data)->text);
  g_free (data);
}

KeepResidents *
keep_residents_new (KeepRoomContent *content)
{
  KeepResidents *self = g_new (KeepResidents, 1);

  self->content = content;
  self->table = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, free_resident);
  return self;
}

void
keep_residents_free (KeepResidents *self)
{
  g_hash_table_unref (self->table);
  g_free (self);
}

void
keep_residents_reset (KeepResidents *self)
{
  g_hash_table_remove_all (self->table);
}

/* Returns NULL if @handle is not a resident's. */
const KeepResident *
keep_residents_find (KeepResidents *self, KeepHandle handle)
{
  return g_hash_table_lookup (self->table, &handle);
}

/* The residents of @area that have a handle, as a table from a text to a GQueue of them. */
GHashTable *
keep_residents_group_by_text (KeepResidents *self, KeepHandle area)
{
  GHashTable *groups =
      g_hash_table_new_full (g_str_hash, g_str_equal, NULL, (GDestroyNotify) g_queue_free);
  GHashTableIter iter;
  gpointer item;

  for (g_hash_table_iter_init (&iter, self->table); g_hash_table_iter_next (&iter, NULL, &item);)
    {
      KeepResident *resident = item;

      if (resident->area != area)
        continue;
      if (!g_hash_table_contains (groups, resident->text))
        g_hash_table_insert (groups, resident->text, g_queue_new ());
      g_queue_push_tail (g_hash_table_lookup (groups, resident->text), resident);
    }
  return groups;
}

/* Lets @handle name the resident @json of @area. No filter applies to it, since the area's record
 * holds it. */
const KeepResident *
keep_residents_register (KeepResidents *self, KeepHandle handle, KeepHandle area, KeepJson json)
{
  KeepResident *resident = g_memdup2 (
      &(KeepResident){ handle, area, g_strndup (json.text, json.length) }, sizeof *resident);
  g_autoptr (KeepRecord) record = keep_record_new_take (handle, g_strdup (resident->text));

  keep_undo_log_put (&self->content->undo, self->table, &handle, sizeof handle, resident,
                     free_resident);
  if (keep_room_index_require_free_id (self->content->index, NULL, record, NULL))
    keep_room_index_replace (self->content->index, NULL, record);
  keep_room_index_set_exempt (self->content->index, handle, TRUE);
  return resident;
}

/* Takes its handle from a resident, which stays in its area. */
void
keep_residents_release (KeepResidents *self, KeepHandle handle)
{
  const KeepResident *resident = g_hash_table_lookup (self->table, &handle);
  g_autoptr (KeepRecord) record =
      resident != NULL ? keep_record_new_take (handle, g_strdup (resident->text)) : NULL;

  if (record == NULL)
    return;
  keep_room_index_replace (self->content->index, record, NULL);
  keep_room_index_set_exempt (self->content->index, handle, FALSE);
  keep_undo_log_put (&self->content->undo, self->table, &handle, sizeof handle, NULL,
                     free_resident);
}

/* The text of @record, which is local to @corner, as @area is to store it. @stored is what the area
 * has of it now, if anything. */
static char *
dup_relative (KeepResidents *self,
              const KeepRecord *area,
              const KeepRecord *record,
              const double corner[2],
              KeepJson stored,
              GError **error)
{
  KeepPart part;

  keep_record_find_part (area, self->content->room->snapshot->profile, "", &part);
  return keep_dup_shifted_record (self->content->room->snapshot->profile, KEEP_KIND_ENTITIES,
                                  keep_record_get_json (record), stored,
                                  (double[]){ corner[0] - part.x, corner[1] - part.y }, error);
}

/* The pointer to the resident with that text or else, if someone has changed it, with that id. */
static char *
find_in_area (KeepJson area, KeepJson resident)
{
  KeepJson id = keep_json_member (resident, "id");
  gssize same_id = -1;

  for (KeepJsonIter iter = keep_json_iter (keep_json_member (area, "entities"));
       keep_json_iter_next (&iter);)
    if (keep_json_same_text (iter.value, resident))
      return g_strdup_printf ("/entities/%zd", iter.index);
    else if (id.text != NULL && keep_json_same_text (keep_json_member (iter.value, "id"), id))
      same_id = iter.index;
  return same_id >= 0 ? g_strdup_printf ("/entities/%zd", same_id) : NULL;
}

/* Replaces the resident under @handle with @record, which is local to @corner, or removes it if
 * that is NULL. */
gboolean
keep_residents_put (KeepResidents *self,
                    KeepTransaction *transaction,
                    KeepHandle handle,
                    const KeepRecord *record,
                    const double corner[2],
                    GError **error)
{
  const KeepResident *resident = keep_residents_find (self, handle);
  KeepJson stored = keep_json_wrap (resident->text);
  g_autoptr (KeepRecord) area =
      keep_snapshot_dup_record (self->content->room->snapshot, resident->area, error);
  g_autofree char *pointer = NULL;
  g_autofree char *text = NULL;

  if (area == NULL)
    return FALSE;
  pointer = find_in_area (keep_record_get_json (area), stored);
  if (pointer == NULL)
    return keep_fail (error, KEEP_ERROR_CHANGED,
                      _ ("Someone else has changed or removed that resident"));
  if (record == NULL)
    {
      if (!keep_transaction_put_text (
              transaction, resident->area, area,
              keep_json_remove (keep_record_get_json (area), pointer, error), error))
        return FALSE;
      keep_residents_release (self, handle);
      return TRUE;
    }
  text = dup_relative (self, area, record, corner, stored, error);
  if (text == NULL || !keep_transaction_put_text (
                          transaction, resident->area, area,
                          keep_json_set (keep_record_get_json (area), pointer, text, error), error))
    return FALSE;
  keep_residents_register (self, handle, resident->area, keep_json_wrap (text));
  return TRUE;
}

/* The text of @area with the resident @text. That takes the place of one with its id, which may lie
 * outside every window and so have no handle. */
static char *
dup_with_resident (KeepJson area, const char *text, GError **error)
{
  gboolean has_id = keep_json_member (keep_json_wrap (text), "id").text != NULL;
  g_autofree char *pointer = has_id ? find_in_area (area, keep_json_wrap (text)) : NULL;
  g_autofree char *list = NULL;

  if (keep_json_member (area, "entities").text != NULL)
    return keep_json_set (area, pointer != NULL ? pointer : "/entities/-", text, error);
  list = g_strconcat ("[", text, "]", NULL);
  return keep_json_set (area, "/entities", list, error);
}

/* Makes @record, which is local to @corner, a resident of the area with that id. */
gboolean
keep_residents_add (KeepResidents *self,
                    KeepTransaction *transaction,
                    const char *area_id,
                    const KeepRecord *record,
                    const double corner[2],
                    GError **error)
{
  g_autofree char *id = keep_json_format ("%s", area_id);
  KeepHandle handle =
      keep_room_index_find (self->content->index, KEEP_KIND_AREAS, keep_json_wrap (id));
  g_autoptr (KeepRecord) area = NULL;
  g_autofree char *text = NULL;

  if (handle == 0)
    return keep_fail (error, KEEP_ERROR_NOT_FOUND, _ ("The room has no area “%s”"), area_id);
  area = keep_snapshot_dup_record (self->content->room->snapshot, handle, error);
  if (area == NULL)
    return FALSE;
  text = dup_relative (self, area, record, corner, KEEP_JSON_NONE, error);
  if (text == NULL || !keep_transaction_put_text (
                          transaction, handle, area,
                          dup_with_resident (keep_record_get_json (area), text, error), error))
    return FALSE;
  keep_residents_register (self, keep_record_get_handle (record), handle, keep_json_wrap (text));
  return TRUE;
}
