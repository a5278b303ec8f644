#include "config.h"

#include "base/keep-error-private.h"
#include "host/keep-room-index-private.h"
#include "model/keep-record-private.h"
#include "model/keep-room-private.h"
#include "json/keep-json-private.h"

struct _KeepRoomIndex
{
  GMutex lock;
  KeepProfile *profile; /* the room's own, which knows its kinds; NULL until it is loaded */
  KeepSaveFilter filter;
  int has_secret_fields; /* atomic */
  guint64 spent_serials; /* before the last load; the game's handles count on from there */
  guint64 last_serial;
  guint64 stored_serial; /* records up to this one came from the file, and are exempt */
  GHashTable *exempt;    /* the handles of the later entities that are saved whatever the filter */
  GPtrArray *ids;        /* for each kind, a table from an id to its Entry */
  KeepUndoLog *undo;     /* the worker's */
};

typedef struct
{
  KeepHandle handle;
  guint n_claims; /* puts under way that were given this handle; the entry stays while there are any
                   */
  gboolean is_gone; /* no record has the id now */
} Entry;

/* The key of an id in a table, or NULL for a value that is no id. A text keeps its quotes, since 7
 * and "7" are two ids. */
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
  text = keep_json_dup_key (id);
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
  KeepJson id = key.text != NULL ? key : keep_json_member (record, "id");
  g_autofree char *text = keep_json_dup_key (id) ?: keep_json_dup_text (id);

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

/* Makes @id, which this takes, name @handle. */
static Entry *
add_entry (GHashTable *ids, char *id, KeepHandle handle)
{
  Entry *entry = g_hash_table_lookup (ids, id);

  if (entry == NULL)
    {
      entry = g_new0 (Entry, 1);
      g_hash_table_insert (ids, id, entry);
    }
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
        add_entry (ids, id, keep_record_get_handle (records->pdata[i]));
    }
  return ids;
}

KeepRoomIndex *
keep_room_index_new (KeepUndoLog *undo)
{
  KeepRoomIndex *self = g_new0 (KeepRoomIndex, 1);

  g_mutex_init (&self->lock);
  self->exempt = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL);
  self->undo = undo;
  return self;
}

void
keep_room_index_free (KeepRoomIndex *self)
{
  g_clear_pointer (&self->ids, g_ptr_array_unref);
  g_clear_object (&self->profile);
  g_hash_table_unref (self->exempt);
  g_mutex_clear (&self->lock);
  g_free (self);
}

/* For a @room that was just loaded. @ids has a table from keep_id_table_new() for each kind. */
void
keep_room_index_reset (KeepRoomIndex *self, KeepRoom *room, GPtrArray *ids)
{
  /* Declared first, so that the old tables are freed without the lock. */
  G_GNUC_UNUSED g_autoptr (GPtrArray) old_ids = self->ids;
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  g_set_object (&self->profile, room->snapshot->profile);
  self->spent_serials += self->last_serial;
  self->last_serial = self->stored_serial = room->last_serial;
  g_hash_table_remove_all (self->exempt);
  self->ids = g_ptr_array_ref (ids);
}

KeepProfile *
keep_room_index_dup_profile (KeepRoomIndex *self)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  return g_object_ref (self->profile);
}

void
keep_room_index_set_filter (KeepRoomIndex *self, KeepSaveFilter filter)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  self->filter = filter;
}

/* Whether the room may already store a field such as `password`. If not, the game's thread can
 * refuse one at once. */
gboolean
keep_room_index_has_secret_fields (KeepRoomIndex *self)
{
  return g_atomic_int_get (&self->has_secret_fields);
}

void
keep_room_index_set_has_secret_fields (KeepRoomIndex *self, gboolean has_secret_fields)
{
  g_atomic_int_set (&self->has_secret_fields, has_secret_fields);
}

/* The handle that the game knows a record by. It differs from the room's own, so that none is given
 * again after a load. Only the worker changes what it rests on, so this needs no lock. */
gint64
keep_room_index_export (const KeepRoomIndex *self, KeepHandle handle)
{
  return (gint64) keep_handle_new (keep_handle_get_kind (handle),
                                   keep_handle_get_serial (handle) + self->spent_serials);
}

/* The reverse of keep_room_index_export(); 0 for a handle from before the last load, or one that we
 * never gave. */
KeepHandle
keep_room_index_import (const KeepRoomIndex *self, KeepHandle handle)
{
  guint64 serial = keep_handle_get_serial (handle);
  KeepKind kind = keep_handle_get_kind (handle);

  return serial > self->spent_serials && handle == keep_handle_new (kind, serial)
             ? keep_handle_new (kind, serial - self->spent_serials)
             : 0;
}

/* Sets @count serials aside for @room's next handles, so that the game's thread does not give them.
 */
void
keep_room_index_reserve (KeepRoomIndex *self, KeepRoom *room, guint64 count)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  room->last_serial = self->last_serial;
  self->last_serial += count;
}

/* What the index had for a handle or an id before a change, for a rollback. */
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

static gboolean
is_exempt_locked (KeepRoomIndex *self, KeepHandle handle)
{
  return keep_handle_get_serial (handle) <= self->stored_serial ||
         g_hash_table_contains (self->exempt, &handle);
}

/* Whether an entity is saved whatever the filter says. */
gboolean
keep_room_index_is_exempt (KeepRoomIndex *self, KeepHandle handle)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  return is_exempt_locked (self, handle);
}

/* Returns whether that changed anything. */
static gboolean
put_exempt (KeepRoomIndex *self, KeepHandle handle, gboolean is_exempt)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  if (is_exempt)
    return g_hash_table_add (self->exempt, g_memdup2 (&handle, sizeof handle));
  return g_hash_table_remove (self->exempt, &handle);
}

static void
restore_exempt (gpointer data)
{
  const Former *former = data;

  put_exempt (former->index, former->handle, former->was_there);
}

void
keep_room_index_set_exempt (KeepRoomIndex *self, KeepHandle handle, gboolean is_exempt)
{
  if (put_exempt (self, handle, is_exempt))
    keep_undo_log_add (self->undo, restore_exempt,
                       g_memdup2 (&(Former){ self, handle, !is_exempt }, sizeof (Former)),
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
keep_room_index_find_same_id (KeepRoomIndex *self, const KeepRecord *record)
{
  g_autofree char *id = dup_record_id (self->profile, record);

  return find (self, keep_record_get_kind (record), id);
}

/* For a put without a handle. Fails if an earlier call has changed the id of @before since the put
 * was given that record's handle. */
gboolean
keep_room_index_require_same_id (KeepRoomIndex *self,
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
keep_room_index_require_free_id (KeepRoomIndex *self,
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

/* Sets the `handle` and `is_saved` of @put, which was validated under @profile. A put without a
 * handle claims its id, until keep_room_index_end_put(). */
gboolean
keep_room_index_begin_put (KeepRoomIndex *self,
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
    add_entry (self->ids->pdata[put->kind], g_steal_pointer (&id), handle)->n_claims++;
  put->is_saved = put->kind != KEEP_KIND_ENTITIES || self->filter == KEEP_FILTER_EVERYTHING ||
                  (self->filter == KEEP_FILTER_PLACED && is_placed_thing) ||
                  is_exempt_locked (self, handle);
  return TRUE;
}

/* Ends the claim on the id of @record. @unused is the put's handle if that names no record after
 * all, and else 0. */
void
keep_room_index_end_put (KeepRoomIndex *self, const KeepRecord *record, KeepHandle unused)
{
  g_autofree char *id = dup_record_id (self->profile, record);
  GHashTable *ids = self->ids->pdata[keep_record_get_kind (record)];
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  Entry *entry = id != NULL ? g_hash_table_lookup (ids, id) : NULL;

  if (entry == NULL)
    return;
  entry->n_claims -= entry->n_claims > 0;
  entry->is_gone |= entry->handle == unused;
  if (entry->is_gone && entry->n_claims == 0)
    g_hash_table_remove (ids, id);
}

/* The caller holds the lock. */
static void
put_entry (KeepRoomIndex *self, const char *id, KeepHandle handle, gboolean is_there)
{
  GHashTable *ids = self->ids->pdata[keep_handle_get_kind (handle)];
  Entry *entry = add_entry (ids, g_strdup (id), handle);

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

/* Gives @id to @record or, unless @is_there, takes it from @record. */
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

/* Brings the ids up to date after a record has changed. Either record may be NULL. */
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
