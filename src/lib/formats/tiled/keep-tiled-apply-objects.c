/* The objects of an export that was edited in Tiled, back onto its room. */

#include "config.h"

#include <xxhash.h>

#include "edit/keep-transaction-private.h"
#include "formats/tiled/keep-export-content-private.h"
#include "formats/tiled/keep-map-tiles-private.h"
#include "formats/tiled/keep-return-notes-private.h"
#include "formats/tiled/keep-return-records-private.h"
#include "formats/tiled/keep-tiled-apply-objects-private.h"
#include "formats/tiled/keep-tiled-baseline-private.h"
#include "formats/tiled/keep-tiled-layers-private.h"
#include "formats/tiled/keep-tiled-merge-private.h"
#include "formats/tiled/keep-tiled-objects-private.h"
#include "formats/tiled/keep-tiled-tree-private.h"
#include "model/keep-figure.h"
#include "model/keep-record-private.h"
#include "model/keep-room-private.h"
#include "profile/keep-profile-private.h"

/* One of the map's objects. */
typedef struct
{
  JsonObject *json;
  KeepKind kind;
  const char *layer;  /* NULL in that of a kind */
  KeepRecord *record; /* in the baseline; NULL for a new one */
  char *id;           /* of a new one, as JSON */
  guint rank;         /* its place in its layer, from 1, if that was reordered; else 0 */
} Found;

typedef struct
{
  KeepReturn *coming;
  KeepObjectSpace space;
  GPtrArray *records;   /* the baseline's, in the order of the export */
  GHashTable *exported; /* those from keep_return_index_records() */
  GHashTable *seen;     /* those that the map still has */
  GHashTable *last;     /* by keep_return_dup_identity(), those that the map had when it was last
                           brought back */
  GArray *found;
} Comparer;

static void
clear_found (gpointer data)
{
  json_object_unref (((Found *) data)->json);
  g_free (((Found *) data)->id);
}

static Found *
get_found (const Comparer *self, guint index)
{
  return &g_array_index (self->found, Found, index);
}

static gboolean
list_objects (Comparer *self, GError **error)
{
  const KeepTiledMap *map = self->coming->map;

  for (guint i = 0; i < map->layers->len; i++)
    {
      const KeepMapLayer *layer = keep_tiled_map_get_layer (map, i);
      const char *id = self->coming->layer_ids[i];
      KeepKind kind = KEEP_KIND_ENTITIES;

      if (id == NULL)
        keep_map_layer_find_kind (layer, self->space.profile, &kind);
      KEEP_TILED_FOREACH (object, layer->json, "objects")
        {
          JsonObject *json = keep_map_tiles_dup_object (&self->coming->tiles, object, error);

          if (json == NULL)
            return FALSE;
          if (id == NULL)
            keep_tiled_map_add_offsets (map, layer, json);
          g_array_append_vals (
              self->found,
              &(Found){ json, keep_tiled_get_object_kind (json, self->space.profile, kind), id },
              1);
        }
    }
  return TRUE;
}

static char *
dup_record_id (const Comparer *self, KeepRecord *record)
{
  return keep_json_dup_strict (
      keep_profile_find_field (self->space.profile, keep_record_get_kind (record),
                               keep_record_get_json (record), KEEP_ROLE_ID));
}

/* Takes @record_id, which may be NULL. */
static void
link_ids (Comparer *self, gint64 object_id, char *record_id)
{
  if (record_id == NULL)
    return;
  if (!g_hash_table_contains (self->space.object_ids, record_id))
    g_hash_table_insert (self->space.object_ids, g_strdup (record_id),
                         GUINT_TO_POINTER (object_id));
  g_hash_table_insert (self->space.record_ids, GUINT_TO_POINTER (object_id), record_id);
}

/* Tiled gives no object's id out twice. In version 0.1 it was the record's place, from 1. */
static void
pair_by_number (Comparer *self)
{
  JsonObject *facts = keep_tiled_get_object (self->coming->baseline.facts, "exported");
  g_autoptr (GHashTable) records = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < self->records->len; i++)
    {
      JsonNode *listed = i < keep_tiled_count (facts, "objects")
                             ? json_array_get_element (keep_tiled_get_list (facts, "objects"), i)
                             : NULL;
      gint64 id = keep_tiled_is_number (listed) ? json_node_get_int (listed) : i + 1;

      g_hash_table_insert (records, GUINT_TO_POINTER (id), self->records->pdata[i]);
      link_ids (self, id, dup_record_id (self, self->records->pdata[i]));
    }
  for (guint i = 0; i < self->found->len; i++)
    {
      KeepRecord *record = g_hash_table_lookup (
          records, GUINT_TO_POINTER (keep_tiled_get_int (get_found (self, i)->json, "id")));

      if (record != NULL && g_hash_table_add (self->seen, record))
        get_found (self, i)->record = record;
    }
}

/* The same each time that the map is brought back, which is how its record is known again. */
static char *
derive_id (const Comparer *self, const Found *found, const char *own)
{
  g_autofree char *text =
      g_strdup_printf ("%" G_GINT64_FORMAT ":%u:%s", keep_tiled_get_int (found->json, "id"),
                       found->kind, own != NULL ? own : "");
  char initial = keep_profile_get_kind_name (self->space.profile, found->kind)[0];

  return g_strdup_printf (
      "\"%c-%012" G_GINT64_MODIFIER "x\"", g_ascii_isalpha (initial) ? initial : 'r',
      (guint64) XXH64 (text, strlen (text), self->coming->baseline.digest) >> 16);
}

/* An object that was cut and pasted is known by the id that it carries. A copy needs one of its
 * own. */
static void
pair_or_name (Comparer *self, Found *found, GHashTable *used)
{
  g_autofree char *id = keep_tiled_dup_carried_id (found->json, self->space.profile, found->kind);
  g_autofree char *identity = keep_return_dup_identity (found->kind, id);
  KeepRecord *record = identity != NULL ? g_hash_table_lookup (self->exported, identity) : NULL;

  if (record != NULL && g_hash_table_add (self->seen, record))
    found->record = record;
  for (gboolean is_derived = FALSE;
       found->record == NULL &&
       (identity == NULL || g_hash_table_contains (self->exported, identity) ||
        (is_derived && keep_return_is_from_other_copy (self->coming, identity)) ||
        !g_hash_table_add (used, g_strdup (identity)));
       is_derived = TRUE)
    {
      g_autofree char *taken = id;

      id = derive_id (self, found, taken);
      g_free (identity);
      identity = keep_return_dup_identity (found->kind, id);
    }
  link_ids (self, keep_tiled_get_int (found->json, "id"), g_strdup (id));
  found->id = g_steal_pointer (&id);
}

static double
get_order (const Comparer *self, const Found *found)
{
  KeepPart part;

  if (found->record == NULL)
    return 0;
  part = keep_record_get_part (found->record, self->space.profile);
  return keep_part_get_order (&part);
}

/* Whether the room would draw @second over @first anyway. New records come last. */
static gboolean
is_in_order (const Comparer *self, const Found *first, const Found *second)
{
  if (get_order (self, first) != get_order (self, second))
    return get_order (self, first) < get_order (self, second);
  if (first->kind != second->kind)
    return TRUE;
  return second->record == NULL ||
         (first->record != NULL &&
          keep_record_get_handle (first->record) < keep_record_get_handle (second->record));
}

/* Where objects were raised or lowered in one of the room's layers, all in it get an order. */
static void
rank_objects (Comparer *self)
{
  for (guint start = 0, end = 1; start < self->found->len; start = end++)
    {
      gboolean differs = FALSE;

      for (;
           end < self->found->len && get_found (self, end)->layer == get_found (self, start)->layer;
           end++)
        differs |= get_found (self, start)->layer != NULL &&
                   !is_in_order (self, get_found (self, end - 1), get_found (self, end));
      for (guint i = start; differs && i < end; i++)
        get_found (self, i)->rank = i - start + 1;
    }
}

/* Sets the order in @text, which becomes NULL if that fails, and may be already. */
static void
put_rank (const Found *found, char **text, GError **error)
{
  g_autofree char *before = found->rank > 0 ? *text : NULL;
  g_autofree char *order = before != NULL ? g_strdup_printf ("%u", found->rank) : NULL;

  if (before != NULL)
    *text = keep_json_set_with_parents (keep_json_wrap (before), KEEP_FIGURE_POINTER "/order",
                                        order, error);
}

static gboolean
put_text (KeepTransaction *transaction, KeepRecord *record, const char *text, GError **error)
{
  return text != NULL && (keep_json_means_same (KEEP_JSON_NONE, keep_record_get_json (record),
                                                keep_json_wrap (text)) ||
                          keep_transaction_set_field (transaction, keep_record_get_handle (record),
                                                      "", text, error));
}

static gboolean
change_record (const Comparer *self, const Found *found, KeepTransaction *edits, GError **error)
{
  KeepPart part = keep_record_get_part (found->record, self->space.profile);
  g_autofree char *start = keep_tiled_get_property (found->json, KEEP_PROPERTY_JSON) != NULL
                               ? keep_tiled_dup_carried (found->json, error)
                               : g_strndup (part.json.text, part.json.length);
  g_autofree char *text = start != NULL ? keep_tiled_dup_changed_record (&self->space, start, &part,
                                                                         found->json, found->layer)
                                        : NULL;

  put_rank (found, &text, error);
  return put_text (edits, found->record, text, error);
}

static void
add_conflict (const Comparer *self, const Found *found, const char *ours, const char *theirs)
{
  g_autofree char *list =
      keep_json_pointer_append ("", keep_profile_get_kind_name (self->space.profile, found->kind));

  keep_tiled_add_conflict (self->coming->conflicts, list, keep_json_wrap (ours),
                           keep_json_wrap (theirs));
}

/* The room may have it from beyond the map. Players may have
 * changed what it holds since, so only what the object itself shows is the map's. */
static gboolean
add_record (const Comparer *self,
            const Found *found,
            GHashTable *present,
            KeepTransaction *edits,
            KeepTransaction *room,
            GError **error)
{
  KeepMapProfile *profile = self->coming->profile;
  g_autofree char *identity = keep_return_dup_identity (found->kind, found->id);
  KeepRecord *last = g_hash_table_lookup (self->last, identity);
  KeepRecord *record = last == NULL ? g_hash_table_lookup (present, identity) : NULL;
  gboolean is_done = keep_return_had_object (self->coming, identity, found->json);
  g_autofree char *old =
      record != NULL ? keep_json_dup_strict (keep_record_get_json (record)) : NULL;
  g_autofree char *text =
      record != NULL
          ? keep_tiled_dup_updated_record (&self->space, old, found->kind, found->json,
                                           found->layer)
          : keep_tiled_dup_new_record (&self->space, found->json, found->kind, found->layer,
                                       found->id, profile->is_imported ? profile : NULL, error);

  put_rank (found, &text, error);
  if (text == NULL)
    return FALSE;
  keep_return_note_added (self->coming, identity, found->json, found->kind,
                          record == NULL && !is_done ? text : NULL);
  if (is_done)
    return TRUE;
  if (record != NULL)
    {
      if (!keep_json_means_same (KEEP_JSON_NONE, keep_json_wrap (old), keep_json_wrap (text)))
        add_conflict (self, found, old, text);
      return put_text (room, record, text, error);
    }
  if (last == NULL)
    return keep_transaction_add_record (edits, found->kind, text, error) != 0;
  /* With the same handle, the merge knows it for the same record. */
  if (!keep_transaction_ensure_kind (edits, found->kind, error))
    return FALSE;
  keep_transaction_put_record (edits, keep_record_get_handle (last), NULL, last);
  return put_text (edits, last, text, error);
}

static gboolean
apply_found (Comparer *self, KeepTransaction *edits, KeepTransaction *room, GError **error)
{
  g_autoptr (GHashTable) used = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GHashTable) present = NULL;

  pair_by_number (self);
  for (guint i = 0; i < self->found->len; i++)
    if (get_found (self, i)->record == NULL)
      pair_or_name (self, get_found (self, i), used);
  rank_objects (self);
  present = g_hash_table_size (used) > 0 ? keep_return_index_records (room->room->snapshot, error)
                                         : g_hash_table_new (NULL, NULL);
  if (present == NULL)
    return FALSE;
  for (guint i = 0; i < self->records->len; i++)
    if (!g_hash_table_contains (self->seen, self->records->pdata[i]))
      keep_transaction_put_record (edits, keep_record_get_handle (self->records->pdata[i]),
                                   self->records->pdata[i], NULL);
  for (guint i = 0; i < self->found->len; i++)
    if (!(get_found (self, i)->record != NULL
              ? change_record (self, get_found (self, i), edits, error)
              : add_record (self, get_found (self, i), present, edits, room, error)))
      return FALSE;
  keep_return_note_changed (self->coming, self->records, edits->room->snapshot);
  return keep_return_track_deletions (self->coming, self->records, edits, room->room->snapshot,
                                      error);
}

/* Changes the baseline, which @edits is of, where the map's objects differ from its records. */
gboolean
keep_return_apply_objects (KeepReturn *self,
                           KeepTransaction *edits,
                           KeepTransaction *room,
                           GError **error)
{
  KeepSnapshot *baseline = edits->room->snapshot;
  g_autoptr (GPtrArray) records = keep_baseline_list_records (&self->baseline);
  g_autoptr (GHashTable) exported = keep_return_index_records (baseline, NULL);
  g_autoptr (GHashTable) last = self->last != NULL ? keep_return_index_records (self->last, NULL)
                                                   : g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  g_autoptr (GArray) found = g_array_new (FALSE, FALSE, sizeof (Found));
  g_auto (KeepObjectSpace) space = { 0 };
  Comparer comparer;

  g_array_set_clear_func (found, clear_found);
  keep_object_space_init (&space, baseline->profile, self->profile, self->baseline.cells);
  space.is_imported = keep_header_is_imported (baseline->header);
  space.is_plain = keep_tiled_map_is_old_export (self->map);
  space.cell_size[0] = keep_tiled_get_number (self->map->json, "tilewidth", 1);
  space.cell_size[1] = keep_tiled_get_number (self->map->json, "tileheight", 1);
  KEEP_TILED_FOREACH (entry, self->baseline.facts, "layers")
    if (keep_tiled_get_entry_type (entry) == KEEP_LAYER_OBJECTS)
      g_hash_table_add (space.layers, (char *) keep_tiled_get_text (entry, "id", ""));
  comparer = (Comparer){ self, space, records, exported, seen, last, found };
  return list_objects (&comparer, error) && apply_found (&comparer, edits, room, error);
}
