/* The numbers that a save gives to layers and kinds, and so to their rows. */

#include "config.h"

#include "base/keep-error-private.h"
#include "storage/sqlite/keep-row-content-private.h"
#include "storage/sqlite/keep-writer-numbers-private.h"
#include "storage/sqlite/keep-writer-private.h"

/* A kind enters the legend once the room has its list. */
KeepHeaderMetadata
keep_gather_header_metadata (KeepSnapshot *snapshot, KeepRevision *old)
{
  KeepHeaderMetadata metadata = { KEEP_LAYOUT_VERSION, .last_serial = snapshot->last_serial,
                                  .n_edits = snapshot->n_edits,
                                  .legend = old != NULL ? keep_legend_copy (old->metadata.legend)
                                                        : keep_legend_new () };

  for (KeepKind kind = 0; kind < snapshot->n_kinds; kind++)
    {
      const char *name = keep_profile_get_kind_name (snapshot->profile, kind);
      KeepKind stored = keep_legend_find_kind (metadata.legend, snapshot->profile, kind);

      if (stored == KEEP_NO_KIND &&
          keep_json_get_kind (keep_json_member (snapshot->header, name)) != KEEP_JSON_ARRAY &&
          snapshot->n_records[kind] == 0)
        continue;
      metadata.n_records[MIN (stored, metadata.legend->kinds->len)] = snapshot->n_records[kind];
      if (stored == KEEP_NO_KIND)
        g_ptr_array_add (metadata.legend->kinds, g_strdup (name));
    }
  metadata.placement = keep_profile_hash_placement (snapshot->profile, metadata.legend);
  return metadata;
}

/* The slot of a layer that has lost all its edits can be used again. */
static guint
find_free_slot (KeepWriter *self)
{
  gboolean is_used[KEEP_MAX_SLOTS] = { TRUE };
  GHashTableIter iter;
  gpointer number;
  guint slot = 0;

  for (guint i = 0; i < self->contents->len; i++)
    if (keep_summary_get (self->contents, i)->number > 0)
      is_used[keep_district_number_get_slot (keep_summary_get (self->contents, i)->number) %
              KEEP_MAX_SLOTS] = TRUE;
  for (g_hash_table_iter_init (&iter, self->changed_summaries);
       g_hash_table_iter_next (&iter, &number, NULL);)
    if (*(gint64 *) number > 0)
      is_used[keep_district_number_get_slot (*(gint64 *) number)] = TRUE;
  while (slot < KEEP_MAX_SLOTS && is_used[slot])
    slot++;
  return slot;
}

gboolean
keep_writer_number_chunk (KeepWriter *self, KeepChunkKey key, gint64 *number, GError **error)
{
  GArray *layers = self->metadata.legend->layers;
  guint slot = keep_legend_find_slot (self->metadata.legend, key.layer);

  if (slot == KEEP_NO_SLOT)
    slot = find_free_slot (self);
  if (slot == KEEP_MAX_SLOTS)
    return keep_fail (error, KEEP_ERROR_LIMIT,
                      _ ("A database holds edits in at most %d layers; nothing was written"),
                      KEEP_MAX_SLOTS);
  g_array_set_size (layers, MAX (layers->len, slot + 1));
  g_array_index (layers, KeepLayer, slot) = key.layer;
  *number = keep_chunk_key_to_number (key, slot);
  return TRUE;
}

gint64
keep_writer_number_record (KeepWriter *self, KeepHandle handle)
{
  return (gint64) keep_handle_with_kind (
      handle, keep_legend_find_kind (self->metadata.legend, self->snapshot->profile,
                                     keep_handle_get_kind (handle)));
}
