/* Handles, ids and the save filter. */

#include "config.h"

#include "base/keep-error-private.h"
#include "edit/keep-change-set-private.h"
#include "host/keep-host-private.h"
#include "model/keep-record-private.h"

typedef struct
{
  KeepHandle handle;
  guint n_claims; /* by puts that are under way, for which it must stay even if the record goes */
  gboolean is_gone;
} Entry;

static const char *const filter_names[] = { "terrain", "placed", "all" };

/* A text is in quotes, since 7 and "7" are two ids. NULL for what is no id. */
static char *
spell_id (KeepJson id)
{
  g_autofree char *text = NULL;
  gint64 number;

  if (keep_json_get_kind (id) == KEEP_JSON_NUMBER)
    return keep_json_get_int (id, &number) ? g_strdup_printf ("%" G_GINT64_FORMAT, number)
                                           : g_strndup (id.text, id.length);
  if (id.text == NULL || *id.text != '"')
    return NULL;
  if (memchr (id.text, '\\', id.length) == NULL)
    return g_strndup (id.text, id.length);
  text = keep_json_dup_string (id);
  return g_strconcat ("\"", text, "\"", NULL);
}

/* A chunk's id is its place. */
static char *
dup_place (KeepJson x, KeepJson y)
{
  gint64 numbers[2];

  return keep_json_get_int (x, &numbers[0]) && keep_json_get_int (y, &numbers[1])
             ? keep_json_format ("[%l,%l]", numbers[0], numbers[1])
             : NULL;
}

/* Where records are known by their key, one that comes without is keyed by its member `id`. */
static char *
dup_key (KeepJson record)
{
  KeepJson key = keep_json_member (record, KEEP_KEY_MEMBER);
  g_autofree char *text =
      keep_json_dup_text (key.text != NULL ? key : keep_json_member (record, "id"));

  return text != NULL ? g_strconcat ("\"", text, "\"", NULL) : NULL;
}

/* @node is the outline of @record where that is at hand, which is quicker to ask. */
static char *
dup_id (KeepProfile *profile, KeepKind kind, KeepJson record, const KeepNode *node)
{
  const char *pointer = keep_profile_get_pointer (profile, kind, KEEP_ROLE_ID);

  if (kind == KEEP_KIND_CHUNKS)
    return dup_place (keep_json_member (record, "x"), keep_json_member (record, "y"));
  if (pointer == NULL)
    return spell_id (keep_json_member (record, KEEP_KEY_MEMBER));
  if (g_str_equal (pointer, "/" KEEP_KEY_MEMBER))
    return dup_key (record);
  return spell_id (node != NULL ? keep_node_get_json (keep_node_lookup (node, pointer))
                                : keep_json_lookup (record, pointer));
}

/* @record may be NULL. */
static char *
dup_record_id (KeepProfile *profile, const KeepRecord *record)
{
  return record != NULL
             ? dup_id (profile, keep_record_get_kind (record), keep_record_get_json (record), NULL)
             : NULL;
}

/* Takes @id. */
static Entry *
enter (GHashTable *ids, char *id, KeepHandle handle)
{
  Entry *entry = g_hash_table_lookup (ids, id);

  if (entry == NULL)
    g_hash_table_insert (ids, id, entry = g_new0 (Entry, 1));
  else
    g_free (id);
  entry->handle = handle;
  entry->is_gone = FALSE;
  return entry;
}

GHashTable *
keep_id_table_new (KeepProfile *profile, GPtrArray *records)
{
  GHashTable *ids = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);

  for (guint i = 0; i < records->len; i++)
    {
      char *id = dup_record_id (profile, records->pdata[i]);

      if (id != NULL)
        enter (ids, id, keep_record_get_handle (records->pdata[i]));
    }
  return ids;
}

void
keep_room_index_init (KeepRoomIndex *self, KeepUndoLog *undo)
{
  g_mutex_init (&self->lock);
  self->foreign = keep_handle_set_new ();
  self->chunks = keep_chunk_states_new ();
  self->undo = undo;
}

void
keep_room_index_clear (KeepRoomIndex *self)
{
  g_clear_pointer (&self->ids, g_ptr_array_unref);
  g_clear_object (&self->profile);
  g_hash_table_unref (self->chunks);
  g_hash_table_unref (self->foreign);
  g_mutex_clear (&self->lock);
}

/* The old tables go to @loaded, to be freed without the lock. */
void
keep_room_index_start (KeepRoomIndex *self, KeepLoadResult *loaded)
{
  KeepSnapshot *snapshot = loaded->room->snapshot;
  GPtrArray *old_ids = self->ids;

  keep_room_index_set_filter (self, keep_snapshot_find_setting (snapshot, "/persist"));
  g_atomic_int_set (&self->has_secret_fields, loaded->has_secret_fields);
  g_mutex_lock (&self->lock);
  g_set_object (&self->profile, snapshot->profile);
  self->spent_serials += self->last_serial;
  self->last_serial = self->stored_serial = loaded->room->last_serial;
  g_hash_table_remove_all (self->foreign);
  g_hash_table_remove_all (self->chunks);
  self->ids = loaded->ids;
  loaded->ids = old_ids;
  g_mutex_unlock (&self->lock);
}

/* For the game's thread. On the room's worker, which alone changes it, it needs no lock. */
KeepProfile *
keep_room_index_dup_profile (KeepRoomIndex *self)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  return g_object_ref (self->profile);
}

static int
read_filter (KeepJson persist)
{
  for (int i = 0; i < (int) G_N_ELEMENTS (filter_names); i++)
    if (keep_json_is_string (persist, filter_names[i]))
      return i;
  return persist.text == NULL ? KEEP_FILTER_PLACED : -1;
}

gboolean
keep_require_save_filter (KeepJson persist, GError **error)
{
  return read_filter (persist) >= 0 ||
         keep_fail (error, KEEP_ERROR_INVALID,
                    _ ("“persist” must be “terrain”, “placed” or “all”"));
}

/* A file's value that we do not know counts as the default. */
void
keep_room_index_set_filter (KeepRoomIndex *self, KeepJson persist)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  self->filter = read_filter (persist) >= 0 ? read_filter (persist) : KEEP_FILTER_PLACED;
}

/* The game's name for a record. What that rests on changes only on the room's worker, so it needs
 * no lock there. */
gint64
keep_room_index_export (const KeepRoomIndex *self, KeepHandle handle)
{
  return (gint64) keep_handle_new (keep_handle_get_kind (handle),
                                   keep_handle_get_serial (handle) + self->spent_serials);
}

/* The reverse; 0 for a handle from before the last load, or one that we never gave. */
KeepHandle
keep_room_index_import (const KeepRoomIndex *self, KeepHandle handle)
{
  guint64 serial = keep_handle_get_serial (handle);
  KeepKind kind = keep_handle_get_kind (handle);

  return serial > self->spent_serials && handle == keep_handle_new (kind, serial)
             ? keep_handle_new (kind, serial - self->spent_serials)
             : 0;
}

/* Lets @room make @count handles that the game's thread will not. */
void
keep_room_index_reserve (KeepRoomIndex *self, KeepRoom *room, guint64 count)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  room->last_serial = self->last_serial;
  self->last_serial += count;
}

/* What a batch found under a handle or an id. */
typedef struct
{
  KeepRoomIndex *index;
  KeepHandle handle;
  gboolean was_there;
  char *id;
} Former;

static void
free_former (gpointer data)
{
  g_free (((Former *) data)->id);
  g_free (data);
}

/* Returns whether that changed anything. */
static gboolean
put_foreign (KeepRoomIndex *self, KeepHandle handle, gboolean is_foreign)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  return is_foreign ? g_hash_table_add (self->foreign, g_memdup2 (&handle, sizeof handle))
                    : g_hash_table_remove (self->foreign, &handle);
}

static void
restore_foreign (gpointer data)
{
  const Former *former = data;

  put_foreign (former->index, former->handle, former->was_there);
}

void
keep_room_index_set_foreign (KeepRoomIndex *self, KeepHandle handle, gboolean is_foreign)
{
  if (put_foreign (self, handle, is_foreign))
    keep_undo_log_add (self->undo, restore_foreign,
                       g_memdup2 (&(Former){ self, handle, !is_foreign }, sizeof (Former)),
                       free_former);
}

/* @id may be NULL. */
static KeepHandle
find (KeepRoomIndex *self, KeepKind kind, const char *id)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  const Entry *entry = id != NULL ? g_hash_table_lookup (self->ids->pdata[kind], id) : NULL;

  return entry != NULL && !entry->is_gone ? entry->handle : 0;
}

/* 0 if no record has that id, which for a chunk is [x, y]. Where none has it as it is, 7 also finds
 * "7", and the reverse. */
KeepHandle
keep_room_index_find (KeepRoomIndex *self, KeepKind kind, KeepJson id)
{
  g_autofree char *exact = kind == KEEP_KIND_CHUNKS
                               ? dup_place (keep_json_element (id, 0), keep_json_element (id, 1))
                               : spell_id (id);
  KeepHandle handle = find (self, kind, exact);
  g_autofree char *other = NULL;

  if (handle != 0 || exact == NULL || kind == KEEP_KIND_CHUNKS)
    return handle;
  other = *exact == '"' ? g_strndup (exact + 1, strlen (exact) - 2)
                        : g_strconcat ("\"", exact, "\"", NULL);
  return *exact != '"' || *other != '"' ? find (self, kind, other) : 0;
}

/* The record that has the id of @record, or 0. */
KeepHandle
keep_room_index_find_namesake (KeepRoomIndex *self, const KeepRecord *record)
{
  g_autofree char *id = dup_record_id (self->profile, record);

  return find (self, keep_record_get_kind (record), id);
}

/* For a put by id, whose record an earlier call has given another since it was admitted. */
gboolean
keep_room_index_check_same_id (KeepRoomIndex *self,
                               const KeepRecord *before,
                               const KeepRecord *after,
                               GError **error)
{
  g_autofree char *old_id = dup_record_id (self->profile, before);
  g_autofree char *id = dup_record_id (self->profile, after);

  return before == NULL || g_strcmp0 (id, old_id) == 0 ||
         keep_fail (
             error, KEEP_ERROR_CHANGED,
             _ ("The record that had the id %s has just been given another. Put this one again"),
             id);
}

gboolean
keep_room_index_check_id (KeepRoomIndex *self,
                          const KeepRecord *before,
                          const KeepRecord *after,
                          GError **error)
{
  g_autofree char *old_id = dup_record_id (self->profile, before);
  g_autofree char *id = dup_record_id (self->profile, after);
  KeepHandle owner =
      g_strcmp0 (id, old_id) != 0 ? find (self, keep_record_get_kind (after), id) : 0;

  return owner == 0 || owner == keep_record_get_handle (after) ||
         keep_fail (error, KEEP_ERROR_INVALID, _ ("Another record has the id %s"), id);
}

/* Gives @put, which was read under @profile, its handle and its verdict. A put without a handle
 * claims its id, until keep_room_index_end_claim(). */
gboolean
keep_room_index_admit (KeepRoomIndex *self,
                       KeepProfile *profile,
                       KeepPut *put,
                       const KeepNode *record,
                       gboolean is_placed_thing,
                       GError **error)
{
  g_autofree char *id =
      put->handle == 0 ? dup_id (profile, put->kind, record->value, record) : NULL;
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  KeepHandle handle = keep_room_index_import (self, put->handle);
  const Entry *known;

  if (profile != self->profile)
    return keep_fail (error, KEEP_ERROR_CHANGED, _ ("The room was loaded again"));
  known = id != NULL ? g_hash_table_lookup (self->ids->pdata[put->kind], id) : NULL;
  if (put->handle == 0)
    {
      handle = known != NULL ? known->handle : keep_handle_new (put->kind, ++self->last_serial);
      put->handle = keep_room_index_export (self, handle);
    }
  if (id != NULL)
    enter (self->ids->pdata[put->kind], g_steal_pointer (&id), handle)->n_claims++;
  put->is_saved = put->kind != KEEP_KIND_ENTITIES || self->filter == KEEP_FILTER_EVERYTHING ||
                  (self->filter == KEEP_FILTER_PLACED && is_placed_thing) ||
                  keep_handle_get_serial (handle) <= self->stored_serial ||
                  g_hash_table_contains (self->foreign, &handle);
  return TRUE;
}

/* @unborn is the put's handle if that names no record after all, and else 0. */
void
keep_room_index_end_claim (KeepRoomIndex *self, const KeepRecord *record, KeepHandle unborn)
{
  g_autofree char *id = dup_record_id (self->profile, record);
  GHashTable *ids = self->ids->pdata[keep_record_get_kind (record)];
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  Entry *entry = id != NULL ? g_hash_table_lookup (ids, id) : NULL;

  if (entry == NULL)
    return;
  entry->n_claims -= entry->n_claims > 0;
  entry->is_gone |= entry->handle == unborn;
  if (entry->is_gone && entry->n_claims == 0)
    g_hash_table_remove (ids, id);
}

/* With the lock. */
static void
put_entry (KeepRoomIndex *self, const char *id, KeepHandle handle, gboolean is_there)
{
  GHashTable *ids = self->ids->pdata[keep_handle_get_kind (handle)];
  Entry *entry = enter (ids, g_strdup (id), handle);

  entry->is_gone = !is_there;
  if (entry->is_gone && entry->n_claims == 0)
    g_hash_table_remove (ids, id);
}

static void
restore_entry (gpointer data)
{
  const Former *former = data;
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&former->index->lock);

  put_entry (former->index, former->id, former->handle, former->was_there);
}

/* Gives @id to @record, or takes it away if that has it. */
static void
set_entry (KeepRoomIndex *self, const char *id, const KeepRecord *record, gboolean is_there)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  const Entry *entry = g_hash_table_lookup (self->ids->pdata[keep_record_get_kind (record)], id);
  KeepHandle handle = keep_record_get_handle (record);
  Former former = { self, entry != NULL ? entry->handle : handle,
                    entry != NULL && !entry->is_gone };

  if ((former.was_there && former.handle == handle) == is_there)
    return;
  former.id = g_strdup (id);
  keep_undo_log_add (self->undo, restore_entry, g_memdup2 (&former, sizeof former), free_former);
  put_entry (self, id, handle, is_there);
}

/* Either record may be NULL. */
void
keep_room_index_replace (KeepRoomIndex *self, const KeepRecord *before, const KeepRecord *after)
{
  g_autofree char *old_id = dup_record_id (self->profile, before);
  g_autofree char *id = dup_record_id (self->profile, after);

  if (old_id != NULL && g_strcmp0 (old_id, id) != 0)
    set_entry (self, old_id, before, FALSE);
  if (id != NULL)
    set_entry (self, id, after, TRUE);
}

/* A record that has left the room for @transients keeps its id. */
void
keep_room_index_note (KeepRoomIndex *self,
                      const KeepChangeSet *changes,
                      gboolean is_foreign,
                      GHashTable *transients)
{
  GHashTableIter iter;
  gpointer item;

  for (g_hash_table_iter_init (&iter, changes->records);
       g_hash_table_iter_next (&iter, &item, NULL);)
    {
      const KeepRecordChange *change = item;
      const KeepRecord *after = change->side[KEEP_AFTER] != NULL
                                    ? change->side[KEEP_AFTER]
                                    : g_hash_table_lookup (transients, &change->handle);

      keep_room_index_replace (self, change->side[KEEP_BEFORE], after);
      if (keep_handle_get_kind (change->handle) == KEEP_KIND_ENTITIES &&
          (after == NULL || (is_foreign && change->side[KEEP_BEFORE] == NULL)))
        keep_room_index_set_foreign (self, change->handle, after != NULL);
    }
}
