/* Renumbers tiles, in the overlay and in frozen chunks. The room's `terrainRv` says how far that
 * has come. */

#include "config.h"

#include "base/keep-error-private.h"
#include "check/keep-migrate-private.h"
#include "check/keep-steps-private.h"
#include "json/keep-json-private.h"

typedef struct
{
  KeepProfile *profile;
  GHashTable *types; /* from old to new */
  KeepEditBatch *batch;
  guint64 n_changed;
} Remap;

static gboolean
read_pairs (Remap *self, KeepJson values, GError **error)
{
  for (KeepJsonIter iter = keep_json_iter (values); keep_json_iter_next (&iter);)
    {
      gint64 from;
      gint64 to;

      if (!keep_json_get_int (iter.key, &from) || !keep_json_get_int (iter.value, &to) ||
          !keep_tile_is_valid (from) || !keep_tile_is_valid (to) ||
          ((guint32) to & ~self->profile->type_field.mask) != 0)
        return keep_fail (error, KEEP_ERROR_PROFILE,
                          _ ("A remap step must take tile ids to tile ids, as in {\"5\": 9}"));
      g_hash_table_insert (self->types, GUINT_TO_POINTER ((guint32) from),
                           GUINT_TO_POINTER ((guint32) to));
    }
  return TRUE;
}

/* Only the type changes: flips, damage and the sign stay. */
static KeepTile
remap_tile (Remap *self, KeepTile tile)
{
  const KeepTileField *field = &self->profile->type_field;
  gpointer type;
  guint32 bits;

  if (!g_hash_table_lookup_extended (
          self->types, GUINT_TO_POINTER (keep_profile_get_tile_type (self->profile, tile)), NULL,
          &type))
    return tile;
  bits = ((guint32) tile & ~(field->mask << field->shift)) | GPOINTER_TO_UINT (type)
                                                                 << field->shift;
  self->n_changed++;
  return tile < 0 ? (KeepTile) (gint32) bits : (KeepTile) bits;
}

static void
remap_edit (gint32 x, gint32 y, KeepTile tile, gpointer user_data)
{
  Remap *self = user_data;
  KeepTile remapped = remap_tile (self, tile);

  if (remapped != tile)
    keep_edit_batch_add (self->batch, KEEP_MAIN_LAYER, x, y, remapped);
}

static char *
remap_frozen_base (Remap *self, KeepJson chunk)
{
  GString *out = g_string_new (NULL);
  const char *copied = chunk.text;

  for (KeepJsonIter iter = keep_json_iter (keep_json_member (chunk, "base"));
       keep_json_iter_next (&iter);)
    {
      gint64 tile = 0;
      KeepTile remapped =
          iter.index % 2 == 1 && keep_json_get_int (iter.value, &tile) && keep_tile_is_valid (tile)
              ? remap_tile (self, tile)
              : tile;

      if (remapped == tile)
        continue;
      g_string_append_printf (g_string_append_len (out, copied, iter.value.text - copied),
                              "%" G_GINT64_FORMAT, remapped);
      copied = keep_json_end (iter.value);
    }
  return g_string_free (g_string_append_len (out, copied, keep_json_end (chunk) - copied), FALSE);
}

static gboolean
run_step (KeepMigrator *self, const KeepMigration *migration, KeepJson step, GError **error)
{
  KeepTransaction *transaction = self->transaction;
  g_autoptr (GHashTable) types = g_hash_table_new (NULL, NULL);
  g_autoptr (KeepEditBatch) batch = keep_edit_batch_new ();
  g_autoptr (GPtrArray) chunks =
      keep_snapshot_list_records (transaction->room->snapshot, KEEP_KIND_CHUNKS, error);
  g_autofree char *what = keep_step_describe (step);
  Remap remap = { self->profile, types, batch };

  if (chunks == NULL || !read_pairs (&remap, keep_json_member (step, "values"), error) ||
      !keep_snapshot_foreach_edit (transaction->room->snapshot, KEEP_MAIN_LAYER,
                                   KEEP_RECT_EVERYWHERE, remap_edit, &remap, error) ||
      !keep_transaction_put_batch (transaction, batch, error))
    return FALSE;
  for (guint i = 0; i < chunks->len; i++)
    if (!keep_transaction_put_text (
            transaction, keep_record_get_handle (chunks->pdata[i]), chunks->pdata[i],
            remap_frozen_base (&remap, keep_record_get_json (chunks->pdata[i])), error))
      return FALSE;
  keep_migrator_note (self, migration->subject, migration->to, what, remap.n_changed);
  return TRUE;
}

gboolean
keep_migrate_terrain (KeepMigrator *self, GError **error)
{
  gint64 version =
      keep_read_version (keep_json_member (self->transaction->room->snapshot->header, "terrainRv"));
  gint64 newest = keep_profile_get_version (self->profile, "terrain", FALSE);
  g_autofree char *number = g_strdup_printf ("%" G_GINT64_FORMAT, newest);

  if (version == 0 || version >= newest)
    return TRUE;
  for (guint i = 0; i < self->profile->migrations->len; i++)
    {
      const KeepMigration *migration = &g_array_index (self->profile->migrations, KeepMigration, i);

      if (migration->is_component || migration->to <= version ||
          !g_str_equal (migration->subject, "terrain"))
        continue;
      for (KeepJsonIter iter = keep_json_iter (migration->steps); keep_json_iter_next (&iter);)
        if (!run_step (self, migration, iter.value, error))
          return FALSE;
    }
  keep_migrator_note (self, "terrain", newest, _ ("stamp the version"), 1);
  return keep_transaction_put_header (self->transaction, "/terrainRv", number, error);
}
