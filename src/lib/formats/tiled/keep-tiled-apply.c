/* An export that was edited in Tiled, back onto its room. The map carries the room as it was
 * exported; what differs from that is a change set, which is merged like anyone else's. */

#include "config.h"

#include <math.h>
#include <xxhash.h>

#include "base/keep-file-private.h"
#include "edit/keep-transaction-private.h"
#include "formats/tiled/keep-export-tilesets-private.h"
#include "formats/tiled/keep-tiled-apply-layers-private.h"
#include "formats/tiled/keep-tiled-baseline-private.h"
#include "formats/tiled/keep-tiled-objects-private.h"
#include "formats/tiled/keep-tiled-private.h"
#include "formats/tiled/keep-tiled-values-private.h"
#include "migrate/keep-migrate.h"
#include "model/keep-part.h"
#include "model/keep-record-private.h"
#include "model/keep-room-private.h"
#include "profile/keep-profile-private.h"

typedef struct
{
  const KeepTiledMap *map;
  KeepSnapshot *baseline;
  KeepRect cells;
  guint64 digest;       /* of the baseline */
  GHashTable *exported; /* its records, from index_records() */
} Comparer;

/* Tiled's XML keeps six digits of a number. */
static gboolean
is_kept (double exported, double found)
{
  char digits[G_ASCII_DTOSTR_BUF_SIZE];

  return fabs (found - exported) < 1e-6 ||
         (g_ascii_strtod (g_ascii_formatd (digits, sizeof digits, "%.6g", found), NULL) == found &&
          fabs (found - exported) <= 0.5000001 * pow (10, floor (log10 (fabs (exported))) - 5));
}

/* An axis along which the object has not moved keeps the record's own number. */
static void
apply_place (const Comparer *self,
             const KeepMapObject *object,
             KeepKind kind,
             KeepJson exported,
             char **text,
             GError **error)
{
  const char *position =
      keep_part_get_position_pointer (&(KeepPart){ .kind = kind }, self->baseline->profile);
  const struct
  {
    const char *name;

    const char *parent;
    const char *member;
    double found;
  } numbers[] = {
    { "x", position, "x", object->x },
    { "y", position, "y", object->y },
    { "width", "/size", "w", keep_tiled_get_number (object->json, "width", 0) },
    { "height", "/size", "h", keep_tiled_get_number (object->json, "height", 0) },
  };
  g_autofree char *placed = g_strdup (*text);

  keep_map_object_place (object, self->map, self->baseline->profile, self->cells, kind, &placed,
                         NULL);
  for (gsize i = 0; placed != NULL && i < (kind == KEEP_KIND_AREAS ? 4 : 2); i++)
    {
      double number = 0;

      keep_json_get_double (keep_json_member (exported, numbers[i].name), &number);
      if (!is_kept (number, numbers[i].found) &&
          keep_json_get_double (
              keep_json_member (keep_json_lookup (keep_json_wrap (placed), numbers[i].parent),
                                numbers[i].member),
              &number))
        keep_text_set_number (text, numbers[i].parent, numbers[i].member, number, error);
    }
}

static gboolean
apply_object (KeepTransaction *transaction,
              const Comparer *self,
              const KeepMapObject *object,
              KeepRecord *record,
              GError **error)
{
  KeepJson before = keep_record_get_json (record);
  g_autofree char *exported =
      keep_record_dup_object (record, self->baseline->profile, self->cells, 0);
  g_autofree char *text = keep_map_object_get_carried (object) != NULL
                              ? keep_map_object_dup_carried (object, error)
                              : keep_json_dup_strict (before);
  g_autofree char *name = keep_json_quote (keep_tiled_get_text (object->json, "name", ""));

  apply_place (self, object, keep_record_get_kind (record), keep_json_wrap (exported), &text,
               error);
  if (!keep_json_is_string (keep_json_member (keep_json_wrap (exported), "name"),
                            keep_tiled_get_text (object->json, "name", "")))
    keep_text_set (&text, "/name", name, error);
  keep_map_object_add_properties (object, &text, error);
  return text != NULL && (keep_json_means_same (KEEP_JSON_NONE, before, keep_json_wrap (text)) ||
                          keep_transaction_set_field (transaction, keep_record_get_handle (record),
                                                      "", text, error));
}

/* NULL for a record without an id. @id is JSON. */
static char *
dup_identity (KeepKind kind, const char *id)
{
  return id != NULL ? g_strdup_printf ("%u:%s", kind, id) : NULL;
}

/* Each record that has an id, by dup_identity(). @all, unless NULL, gets every one. */
static GHashTable *
index_records (KeepSnapshot *snapshot, GPtrArray *all, GError **error)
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
            g_hash_table_insert (index, dup_identity (kind, id),
                                 keep_record_ref (records->pdata[i]));
          if (all != NULL)
            g_ptr_array_add (all, keep_record_ref (records->pdata[i]));
        }
    }
  return g_steal_pointer (&index);
}

/* The same each time that the map is brought back, which is how its record is known again. */
static char *
derive_id (const Comparer *self, const KeepMapObject *object, KeepKind kind, const char *own)
{
  g_autofree char *text =
      g_strdup_printf ("%" G_GINT64_FORMAT ":%u:%s", keep_tiled_get_int (object->json, "id"), kind,
                       own != NULL ? own : "");
  char initial = keep_profile_get_kind_name (self->baseline->profile, kind)[0];

  return g_strdup_printf ("\"%c-%012" G_GINT64_MODIFIER "x\"",
                          g_ascii_isalpha (initial) ? initial : 'r',
                          (guint64) XXH64 (text, strlen (text), self->digest) >> 16);
}

/* Players may have changed what it holds since, so only its place, name and properties are the
 * map's. */
static gboolean
update_added (KeepTransaction *room,
              const Comparer *self,
              const KeepMapObject *object,
              KeepRecord *record,
              GError **error)
{
  KeepJson before = keep_record_get_json (record);
  g_autofree char *text = g_strndup (before.text, before.length);
  g_autofree char *name = keep_json_quote (keep_tiled_get_text (object->json, "name", ""));

  keep_map_object_place (object, self->map, self->baseline->profile, self->cells,
                         keep_record_get_kind (record), &text, error);
  if (keep_map_object_get_carried (object) == NULL && !g_str_equal (name, "\"\""))
    keep_text_set (&text, "/name", name, error);
  keep_map_object_add_properties (object, &text, error);
  return text != NULL &&
         (keep_json_means_same (KEEP_JSON_NONE, before, keep_json_wrap (text)) ||
          keep_transaction_set_field (room, keep_record_get_handle (record), "", text, error));
}

/* A copy of an object needs an id of its own. One that the room has already was added when this map
 * was brought back before. */
static gboolean
add_objects (KeepTransaction *edits,
             KeepTransaction *room,
             const Comparer *self,
             GPtrArray *added,
             GError **error)
{
  KeepProfile *profile = self->baseline->profile;
  g_autoptr (GHashTable) present =
      added->len > 0 ? index_records (room->room->snapshot, NULL, error) : NULL;
  g_autoptr (GHashTable) used = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; present != NULL && i < added->len; i++)
    {
      const KeepMapObject *object = added->pdata[i];
      KeepKind kind = keep_map_object_get_kind (object, profile);
      g_autofree char *id = keep_map_object_dup_id (object, profile);
      g_autofree char *identity = dup_identity (kind, id);
      KeepRecord *record;

      while (identity == NULL || g_hash_table_contains (self->exported, identity) ||
             !g_hash_table_add (used, g_strdup (identity)))
        {
          g_autofree char *taken = id;

          id = derive_id (self, object, kind, taken);
          g_free (identity);
          identity = dup_identity (kind, id);
        }
      record = g_hash_table_lookup (present, identity);
      if (!(record != NULL
                ? update_added (room, self, object, record, error)
                : keep_transaction_add_object (edits, self->map, object, self->cells, id, error)))
        return FALSE;
    }
  return present != NULL || added->len == 0;
}

/* An object that was cut and pasted is known by its record's id. */
static KeepRecord *
find_pasted (const Comparer *self, const KeepMapObject *object)
{
  KeepProfile *profile = self->baseline->profile;
  g_autofree char *id = keep_map_object_dup_id (object, profile);
  g_autofree char *identity = dup_identity (keep_map_object_get_kind (object, profile), id);

  return identity != NULL ? g_hash_table_lookup (self->exported, identity) : NULL;
}

/* An exported object's id is its record's place in the baseline, from 1. Tiled gives none out
 * twice. */
static gboolean
apply_objects (KeepTransaction *edits, KeepTransaction *room, Comparer *self, GError **error)
{
  g_autoptr (GPtrArray) records = keep_record_list_new ();
  g_autoptr (GHashTable) exported = index_records (self->baseline, records, NULL);
  g_autoptr (GHashTable) found = g_hash_table_new (NULL, NULL);
  g_autoptr (GPtrArray) strangers = g_ptr_array_new ();
  g_autoptr (GPtrArray) added = g_ptr_array_new ();

  self->exported = exported;
  for (guint i = 0; i < self->map->objects->len; i++)
    {
      KeepMapObject *object = &g_array_index (self->map->objects, KeepMapObject, i);
      gint64 id = keep_tiled_get_int (object->json, "id");

      if (id < 1 || id > records->len || !g_hash_table_add (found, records->pdata[id - 1]))
        g_ptr_array_add (strangers, object);
      else if (!apply_object (edits, self, object, records->pdata[id - 1], error))
        return FALSE;
    }
  for (guint i = 0; i < strangers->len; i++)
    {
      KeepRecord *record = find_pasted (self, strangers->pdata[i]);

      if (record == NULL || !g_hash_table_add (found, record))
        g_ptr_array_add (added, strangers->pdata[i]);
      else if (!apply_object (edits, self, strangers->pdata[i], record, error))
        return FALSE;
    }
  for (guint i = 0; i < records->len; i++)
    if (!g_hash_table_contains (found, records->pdata[i]))
      keep_transaction_put_record (edits, keep_record_get_handle (records->pdata[i]),
                                   records->pdata[i], NULL);
  return add_objects (edits, room, self, added, error);
}

/* The room may have been migrated since the export, and may have these changes already. */
static GPtrArray *
merge_edits (KeepTransaction *self, KeepSnapshot *baseline, KeepTransaction *edits, GError **error)
{
  KeepMergeFlags flags = KEEP_MERGE_THEIRS | KEEP_MERGE_AGAIN;
  KeepSnapshot *edited = edits->room->snapshot;
  g_autoptr (KeepSnapshot) before =
      keep_snapshot_dup_migrated (baseline, self->room->snapshot, NULL, error);
  g_autoptr (KeepSnapshot) after =
      before != NULL ? keep_snapshot_dup_migrated (edited, self->room->snapshot, NULL, error)
                     : NULL;
  g_autoptr (KeepDiff) diff = NULL;

  if (after == NULL)
    return NULL;
  if (before == baseline && after == edited)
    return keep_transaction_merge_changes (self, edits->done, baseline, flags, NULL, error);
  diff = keep_diff_new (before, after, NULL, error);
  return diff != NULL ? keep_transaction_merge (self, diff, flags, NULL, error) : NULL;
}

/**
 * keep_transaction_apply_map:
 * @self: a transaction
 * @map: an export of this room
 * @layer: (nullable): the one tile layer to take; %NULL for all
 * @progress: (nullable): to watch or cancel the work
 *
 * Makes the changes that were made to the map since its export, and no others. An erased cell
 * becomes a hole. An object that was added when this map was brought back before is not added
 * again.
 *
 * Returns: (transfer container) (element-type KeepConflict): where the room had changed too, and
 * the map's side was taken
 */
GPtrArray *
keep_transaction_apply_map (KeepTransaction *self,
                            const KeepTiledMap *map,
                            const char *layer,
                            KeepProgress *progress,
                            GError **error)
{
  const char *packed;
  Comparer comparer = { map };
  g_autoptr (KeepRoom) room = NULL;
  g_autoptr (GArray) pairs = NULL;
  g_autoptr (KeepSnapshot) baseline = NULL;
  g_autoptr (KeepTransaction) edits = NULL;
  GPtrArray *conflicts = NULL;

  g_return_val_if_fail (keep_transaction_is_open (self), NULL);
  g_return_val_if_fail (map != NULL, NULL);

  packed = keep_tiled_get_text (keep_tiled_find_property (map->json, KEEP_PROPERTY_BASELINE),
                                "value", "");
  comparer.digest = XXH64 (packed, strlen (packed), 0);
  room = keep_tiled_map_load_baseline (map, self->room->snapshot, &comparer.cells, error);
  pairs = room != NULL ? keep_transaction_apply_layers (self, map, layer, room, error) : NULL;
  baseline = pairs != NULL ? keep_snapshot_ref (room->snapshot) : NULL;
  edits = pairs != NULL ? keep_transaction_new (room, "", error) : NULL;
  comparer.baseline = baseline;
  if (edits != NULL &&
      keep_transaction_apply_cells (edits, map, pairs, comparer.cells, progress, error) &&
      apply_objects (edits, self, &comparer, error))
    conflicts = merge_edits (self, baseline, edits, error);
  if (conflicts == NULL)
    keep_file_prefix_error (error, map->path);
  return conflicts;
}
