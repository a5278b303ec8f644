/* Finds a returning map's records in its room. One whose deletion is taken back returns as the room
 * last had it, since players may have taken from it what the map still shows.
 *
 * A note's "deleted" has for each such record the text that the "map" and the "room" had. It is
 * handed from each note of an export to the next, whoever's map that is. */

#include "config.h"

#include "base/keep-error-private.h"
#include "diff/keep-conflict-private.h"
#include "diff/keep-diff-text-private.h"
#include "diff/keep-goods-private.h"
#include "edit/keep-transaction-private.h"
#include "formats/tiled/keep-return-records-private.h"
#include "formats/tiled/keep-tiled-difference-private.h"
#include "formats/tiled/keep-tiled-json-private.h"
#include "formats/tiled/keep-tiled-tree-private.h"
#include "model/keep-record-private.h"
#include "model/keep-room-private.h"
#include "profile/keep-profile-private.h"

typedef struct
{
  KeepReturn *coming;
  KeepTransaction *edits;
  KeepSnapshot *room;
  GHashTable *present; /* the room's records, once they are needed */
  GHashTable *edited;  /* likewise those of the edits */
  JsonObject *deleted;
} Tracker;

static void
clear_tracker (Tracker *self)
{
  g_clear_pointer (&self->present, g_hash_table_unref);
  g_clear_pointer (&self->edited, g_hash_table_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Tracker, clear_tracker)

/* NULL for a record without an id. @id is JSON. */
char *
keep_return_dup_identity (KeepKind kind, const char *id)
{
  return id != NULL ? g_strdup_printf ("%u:%s", kind, id) : NULL;
}

/* Each record that has an id, by keep_return_dup_identity(). */
GHashTable *
keep_return_index_records (KeepSnapshot *snapshot, GError **error)
{
  g_autoptr (GHashTable) index =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) keep_record_unref);

  for (KeepKind kind = 0; kind < snapshot->n_kinds; kind++)
    {
      g_autoptr (GPtrArray) records = keep_snapshot_share_records (snapshot, kind, error);

      if (records == NULL)
        return NULL;
      for (guint i = 0; kind != KEEP_KIND_CHUNKS && i < records->len; i++)
        {
          g_autofree char *id = keep_json_dup_strict (keep_profile_find_field (
              snapshot->profile, kind, keep_record_get_json (records->pdata[i]), KEEP_ROLE_ID));

          if (id != NULL)
            g_hash_table_insert (index, keep_return_dup_identity (kind, id),
                                 keep_record_ref (records->pdata[i]));
        }
    }
  return g_steal_pointer (&index);
}

static gboolean
has_goods (const Tracker *self, KeepKind kind, KeepJson json)
{
  g_autoptr (GArray) stacks = keep_list_stacks (self->room->profile, kind, json);

  return stacks->len > 0;
}

/* Sets @text to what the room has of that record, if anything. One without an id is found only if
 * it has goods and is unchanged. */
static gboolean
find_in_room (Tracker *self, KeepKind kind, KeepJson json, char **text, GError **error)
{
  g_autofree char *id = keep_json_dup_strict (
      keep_profile_find_field (self->room->profile, kind, json, KEEP_ROLE_ID));
  g_autofree char *identity = keep_return_dup_identity (kind, id);
  KeepRecord *record = NULL;

  if (self->present == NULL &&
      (self->present = keep_return_index_records (self->room, error)) == NULL)
    return FALSE;
  if (identity != NULL)
    record = g_hash_table_lookup (self->present, identity);
  else if (has_goods (self, kind, json))
    {
      g_autoptr (GPtrArray) records = keep_snapshot_share_records (self->room, kind, error);

      for (guint i = 0; records != NULL && *text == NULL && i < records->len; i++)
        if (keep_json_same_text (json, keep_record_get_json (records->pdata[i])))
          *text = keep_json_dup_strict (json);
      return records != NULL;
    }
  if (record != NULL)
    *text = keep_json_dup_strict (keep_record_get_json (record));
  return TRUE;
}

/* @json is the record as the map had it. Another map may have deleted it already. */
static gboolean
remember (Tracker *self, const char *key, KeepKind kind, KeepJson json, GError **error)
{
  JsonObject *entry = keep_tiled_ensure_object (self->deleted, key);
  g_autofree char *in_map = keep_json_dup_strict (json);
  g_autofree char *in_room = NULL;

  if (!find_in_room (self, kind, json, &in_room, error))
    return FALSE;
  if (in_room != NULL || !keep_tiled_has (entry, "map"))
    json_object_set_string_member (entry, "map", in_map);
  if (in_room != NULL)
    json_object_set_string_member (entry, "room", in_room);
  return TRUE;
}

static void
leave_deleted (const Tracker *self, KeepRecord *record)
{
  KeepProfile *profile = self->room->profile;
  g_autofree char *title = keep_record_dup_shown_title (record, profile);

  keep_conflict_list_add (
      self->coming->conflicts,
      (KeepConflict){ keep_json_pointer_append (
                          "", keep_profile_get_kind_name (profile, keep_record_get_kind (record))),
                      keep_record_get_bounds (record, profile),
                      .message = g_strdup_printf (
                          _ ("%s stays deleted, since players may have its goods"), title) });
  keep_transaction_put_record (self->edits, keep_record_get_handle (record), record, NULL);
}

/* @record is in the edits. It gets the room's text, with what the map has changed since. */
static gboolean
restore (Tracker *self, const char *key, KeepRecord *record, GError **error)
{
  JsonObject *entry = keep_tiled_ensure_object (self->deleted, key);
  KeepJson json = keep_record_get_json (record);
  g_autoptr (JsonObject) now = keep_tiled_from_json (json);
  g_autoptr (JsonObject) then = keep_tiled_from_json (
      keep_tiled_has (entry, "map") ? keep_json_wrap (keep_tiled_get_text (entry, "map", ""))
                                    : json);
  g_autofree char *text = NULL;
  g_autofree char *patched = NULL;

  if (!find_in_room (self, keep_record_get_kind (record), json, &text, error))
    return FALSE;
  if (text == NULL)
    text = g_strdup (keep_tiled_get_text (entry, "room", NULL));
  /* Its goods return only once. */
  keep_tiled_remove (entry, "room");
  if (text == NULL)
    {
      if (has_goods (self, keep_record_get_kind (record), json))
        leave_deleted (self, record);
      return TRUE;
    }
  patched = keep_tiled_dup_patched (keep_json_wrap (text), keep_json_wrap (text), then, now, FALSE);
  return keep_transaction_set_field (self->edits, keep_record_get_handle (record), "",
                                     patched != NULL ? patched : text, error);
}

static gboolean
track_exported (Tracker *self, KeepRecord *exported, guint index, GError **error)
{
  g_autofree char *key = g_strdup_printf ("%u", index);
  const char *then = keep_tiled_get_text (
      keep_tiled_get_object (keep_return_get_last (self->coming), "changed"), key, NULL);
  gboolean was_deleted = g_strcmp0 (then, "") == 0;
  g_autoptr (KeepRecord) record = keep_snapshot_dup_record (
      self->edits->room->snapshot, keep_record_get_handle (exported), NULL);

  if (was_deleted == (record == NULL))
    return TRUE;
  return was_deleted
             ? restore (self, key, record, error)
             : remember (self, key, keep_record_get_kind (exported),
                         then != NULL ? keep_json_wrap (then) : keep_record_get_json (exported),
                         error);
}

/* A new object that returns gets another id, so it is known by its description. */
static gboolean
track_added (Tracker *self, const char *identity, JsonObject *then, JsonObject *now, GError **error)
{
  JsonObject *added = keep_tiled_has (then, "text") ? then : now;
  g_autofree char *key = NULL;
  KeepRecord *record;

  if (keep_tiled_has (then, "object") == keep_tiled_has (now, "object") ||
      !keep_tiled_has (added, "text") || !keep_tiled_has (added, "object"))
    return TRUE;
  key = keep_tiled_dup_json (keep_tiled_get_object (added, "object"));
  if (added == then)
    return remember (self, key, (KeepKind) keep_tiled_get_int (then, "kind"),
                     keep_json_wrap (keep_tiled_get_text (then, "text", "")), error);
  if (!keep_tiled_has (self->deleted, key))
    return TRUE;
  if (self->edited == NULL &&
      (self->edited = keep_return_index_records (self->edits->room->snapshot, error)) == NULL)
    return FALSE;
  record = g_hash_table_lookup (self->edited, identity);
  return record == NULL || restore (self, key, record, error);
}

/* Call it once the new note has the map's records. @records are the baseline's. */
gboolean
keep_return_track_deletions (KeepReturn *self,
                             GPtrArray *records,
                             KeepTransaction *edits,
                             KeepSnapshot *room,
                             GError **error)
{
  const KeepMapNote *newest = self->notes->len > 0 ? self->notes->pdata[0] : NULL;
  JsonObject *then = keep_tiled_get_object (keep_return_get_last (self), "added");
  JsonObject *now = keep_tiled_get_object (self->note, "added");
  g_auto (Tracker) tracker = { self, edits, room };

  keep_tiled_copy_member (self->note, "deleted", newest != NULL ? newest->json : NULL, "deleted");
  tracker.deleted = keep_tiled_ensure_object (self->note, "deleted");
  for (guint i = 0; i < records->len; i++)
    if (!track_exported (&tracker, records->pdata[i], i, error))
      return FALSE;
  KEEP_TILED_FOREACH_MEMBER (identity, then)
    if (!track_added (&tracker, identity, keep_tiled_get_object (then, identity),
                      keep_tiled_get_object (now, identity), error))
      return FALSE;
  KEEP_TILED_FOREACH_MEMBER (identity, now)
    if (!keep_tiled_has (then, identity) &&
        !track_added (&tracker, identity, NULL, keep_tiled_get_object (now, identity), error))
      return FALSE;
  return TRUE;
}
