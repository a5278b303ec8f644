/* An area stores its residents in its own record, relative to its origin. The game has each under
 * a handle of its own, and where it stands in the world. */

#include "config.h"

#include "base/keep-error-private.h"
#include "host/keep-host-private.h"
#include "model/keep-part.h"
#include "model/keep-record-private.h"

static void
free_resident (gpointer data)
{
  g_free (((KeepResident *) data)->text);
  g_free (data);
}

GHashTable *
keep_residents_new (void)
{
  return g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, free_resident);
}

/* No filter applies to one, as to anything else that its area's record holds. */
KeepResident *
keep_hosted_room_enrol (KeepHostedRoom *self, KeepHandle handle, KeepHandle area, KeepJson json)
{
  KeepResident *resident = g_memdup2 (
      &(KeepResident){ handle, area, g_strndup (json.text, json.length) }, sizeof *resident);
  g_autoptr (KeepRecord) record = keep_record_new_take (handle, g_strdup (resident->text));

  keep_undo_log_put (&self->undo, self->residents, &handle, sizeof handle, resident, free_resident);
  if (keep_room_index_check_id (&self->index, NULL, record, NULL))
    keep_room_index_replace (&self->index, NULL, record);
  keep_room_index_set_foreign (&self->index, handle, TRUE);
  return resident;
}

void
keep_hosted_room_release_resident (KeepHostedRoom *self, KeepHandle handle)
{
  const KeepResident *resident = g_hash_table_lookup (self->residents, &handle);
  g_autoptr (KeepRecord) record =
      resident != NULL ? keep_record_new_take (handle, g_strdup (resident->text)) : NULL;

  if (record == NULL)
    return;
  keep_room_index_replace (&self->index, record, NULL);
  keep_room_index_set_foreign (&self->index, handle, FALSE);
  keep_undo_log_put (&self->undo, self->residents, &handle, sizeof handle, NULL, free_resident);
}

/* @record is local to @corner. @stored is what the area has of it, if anything. */
static char *
dup_relative (KeepHostedRoom *self,
              const KeepRecord *area,
              const KeepRecord *record,
              const double corner[2],
              KeepJson stored,
              GError **error)
{
  KeepPart part;

  keep_record_find_part (area, self->room->snapshot->profile, "", &part);
  return keep_hosted_room_dup_placed (self, KEEP_KIND_ENTITIES, keep_record_get_json (record),
                                      stored, (double[]){ corner[0] - part.x, corner[1] - part.y },
                                      error);
}

/* The pointer to one with that text or else, if someone has changed it, with that id. */
static char *
find_in_area (KeepJson area, KeepJson resident)
{
  KeepJson id = keep_json_member (resident, "id");
  gssize namesake = -1;

  for (KeepJsonIter iter = keep_json_iter (keep_json_member (area, "entities"));
       keep_json_iter_next (&iter);)
    if (keep_json_same_text (iter.value, resident))
      return g_strdup_printf ("/entities/%zd", iter.index);
    else if (id.text != NULL && keep_json_same_text (keep_json_member (iter.value, "id"), id))
      namesake = iter.index;
  return namesake >= 0 ? g_strdup_printf ("/entities/%zd", namesake) : NULL;
}

/* @record is local to @corner, or NULL to remove the resident. */
gboolean
keep_hosted_room_put_resident (KeepHostedRoom *self,
                               KeepTransaction *transaction,
                               KeepHandle handle,
                               const KeepRecord *record,
                               const double corner[2],
                               GError **error)
{
  KeepResident *resident = g_hash_table_lookup (self->residents, &handle);
  g_autoptr (KeepRecord) area =
      keep_snapshot_dup_record (self->room->snapshot, resident->area, error);
  KeepJson json = area != NULL ? keep_record_get_json (area) : KEEP_JSON_NONE;
  g_autofree char *pointer = find_in_area (json, keep_json_wrap (resident->text));
  g_autofree char *text = NULL;

  if (area == NULL ||
      (pointer == NULL && !keep_fail (error, KEEP_ERROR_CHANGED,
                                      _ ("Someone else has changed or removed that resident"))) ||
      (record != NULL && (text = dup_relative (self, area, record, corner,
                                               keep_json_wrap (resident->text), error)) == NULL) ||
      !keep_transaction_put_text (transaction, resident->area, area,
                                  text != NULL ? keep_json_set (json, pointer, text, error)
                                               : keep_json_remove (json, pointer, error),
                                  error))
    return FALSE;
  if (text != NULL)
    keep_hosted_room_enrol (self, handle, resident->area, keep_json_wrap (text));
  else
    keep_hosted_room_release_resident (self, handle);
  return TRUE;
}

gboolean
keep_hosted_room_add_resident (KeepHostedRoom *self,
                               KeepTransaction *transaction,
                               const char *area_id,
                               const KeepRecord *record,
                               const double corner[2],
                               GError **error)
{
  g_autofree char *id = keep_json_format ("%s", area_id);
  KeepHandle handle = keep_room_index_find (&self->index, KEEP_KIND_AREAS, keep_json_wrap (id));
  g_autoptr (KeepRecord) area =
      handle != 0 ? keep_snapshot_dup_record (self->room->snapshot, handle, error) : NULL;
  g_autofree char *text =
      area != NULL ? dup_relative (self, area, record, corner, KEEP_JSON_NONE, error) : NULL;
  g_autofree char *list = g_strconcat ("[", text, "]", NULL);
  KeepJson json = area != NULL ? keep_record_get_json (area) : KEEP_JSON_NONE;
  gboolean has_list = keep_json_member (json, "entities").text != NULL;
  /* One with its id may lie outside every window. */
  g_autofree char *place = keep_json_member (keep_json_wrap (text), "id").text != NULL
                               ? find_in_area (json, keep_json_wrap (text))
                               : NULL;

  if (handle == 0)
    return keep_fail (error, KEEP_ERROR_NOT_FOUND, _ ("The room has no area “%s”"), area_id);
  if (text == NULL || !keep_transaction_put_text (transaction, handle, area,
                                                  keep_json_set (json,
                                                                 place != NULL ? place
                                                                 : has_list    ? "/entities/-"
                                                                               : "/entities",
                                                                 has_list ? text : list, error),
                                                  error))
    return FALSE;
  keep_hosted_room_enrol (self, keep_record_get_handle (record), handle, keep_json_wrap (text));
  return TRUE;
}

/* The handles that an area's residents have, as a queue for each text. */
GHashTable *
keep_hosted_room_index_residents (KeepHostedRoom *self, KeepHandle area)
{
  GHashTable *index =
      g_hash_table_new_full (g_str_hash, g_str_equal, NULL, (GDestroyNotify) g_queue_free);
  GHashTableIter iter;
  gpointer item;

  for (g_hash_table_iter_init (&iter, self->residents);
       g_hash_table_iter_next (&iter, NULL, &item);)
    {
      KeepResident *resident = item;

      if (resident->area == area && !g_hash_table_contains (index, resident->text))
        g_hash_table_insert (index, resident->text, g_queue_new ());
      if (resident->area == area)
        g_queue_push_tail (g_hash_table_lookup (index, resident->text), resident);
    }
  return index;
}
