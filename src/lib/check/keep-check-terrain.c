/* The rules for the overlay. */

#include "config.h"

#include "check/keep-checker-private.h"
#include "layout/keep-room-text-private.h"

/* Sets @indexes and @places to where the file has its malformed entries. */
static void
find_in_file (KeepChecker *self, const KeepNode *terrain, gsize *indexes, const char **places)
{
  const char *start = keep_checker_locate (self, terrain->value.text);
  const char *end =
      (const char *) g_bytes_get_data (self->file, NULL) + g_bytes_get_size (self->file);
  const KeepNode *wanted = keep_node_next (terrain, NULL);

  for (KeepJsonIter iter = keep_json_iter ((KeepJson){ start, end - start });
       wanted != NULL && keep_json_iter_next (&iter);)
    if (keep_json_same_text (iter.value, wanted->value))
      {
        indexes[wanted->index] = iter.index;
        places[wanted->index] = iter.value.text;
        wanted = keep_node_next (terrain, wanted);
      }
}

/* The header's hollow list holds just the malformed entries. In a saved file they follow the sound
 * ones. */
static void
check_entries (KeepChecker *self, const KeepNode *terrain)
{
  g_autofree gsize *indexes = g_new0 (gsize, terrain->size);
  g_autofree const char **places = g_new0 (const char *, terrain->size);

  if (self->file != NULL)
    find_in_file (self, terrain, indexes, places);
  for (const KeepNode *entry = NULL; (entry = keep_node_next (terrain, entry)) != NULL;)
    {
      g_autofree char *text = keep_node_dup_word (entry);
      KeepFinding *finding = keep_checker_add (
          self, "malformed-terrain", entry,
          _ ("%s is not [column, row, tile] in whole numbers, with a tile of 32 bits"), text);

      g_free (finding->pointer);
      finding->pointer = g_strdup_printf (
          "/terrain/%zu",
          self->file != NULL ? indexes[entry->index] : self->snapshot->n_edits + entry->index);
      finding->place = places[entry->index];
    }
}

typedef struct
{
  KeepChecker *checker;
  const KeepNode *terrain;
  KeepFinding *outside;
  GHashTable *unknown; /* a finding for each type of tile; NULL without the game's palette */
} Sweep;

static void
count_cell (KeepFinding *finding, gint32 x, gint32 y)
{
  if (keep_rect_is_empty (finding->cells))
    finding->cells = (KeepRect){ x, y, 1, 1 };
  else
    finding->count++;
}

static void
check_edit (gint32 x, gint32 y, KeepTile tile, gpointer user_data)
{
  Sweep *self = user_data;
  KeepProfile *profile = self->checker->profile;
  KeepRect declared = self->checker->declared;

  if (!keep_rect_is_empty (declared) && !keep_rect_contains (declared, x, y))
    {
      if (self->outside == NULL)
        self->outside =
            keep_checker_add (self->checker, "terrain-outside", self->terrain,
                              _ ("The edit at %d,%d lies outside the room’s size"), x, y);
      count_cell (self->outside, x, y);
    }
  if (self->unknown != NULL && !keep_profile_knows_tile (profile, tile))
    {
      guint32 type = keep_profile_get_tile_type (profile, tile);

      if (!g_hash_table_contains (self->unknown, GUINT_TO_POINTER (type)))
        g_hash_table_insert (self->unknown, GUINT_TO_POINTER (type),
                             keep_checker_add (self->checker, "unknown-tile", self->terrain,
                                               _ ("The profile does not know tile %u, at %d,%d"),
                                               type, x, y));
      count_cell (g_hash_table_lookup (self->unknown, GUINT_TO_POINTER (type)), x, y);
    }
}

gboolean
keep_check_terrain (KeepChecker *self, const KeepNode *header, GError **error)
{
  /* Before a migration, the tiles' numbers are not the profile's. */
  gboolean knows_tiles = keep_profile_has_own_palette (self->profile) &&
                         keep_read_version (keep_json_member (header->value, "terrainRv")) ==
                             keep_profile_get_version (self->profile, "terrain", FALSE);
  g_autoptr (GHashTable) unknown = knows_tiles ? g_hash_table_new (NULL, NULL) : NULL;
  g_autoptr (GArray) chunks =
      keep_snapshot_list_chunks (self->snapshot, KEEP_ALL_LAYERS, KEEP_RECT_EVERYWHERE, error);
  Sweep sweep = { self, keep_node_member (header, "terrain"), NULL, unknown };

  if (keep_node_get_type (sweep.terrain) == KEEP_JSON_ARRAY)
    check_entries (self, sweep.terrain);
  for (guint i = 0; chunks != NULL && i < chunks->len; i++)
    {
      const KeepChunkSummary *summary = &g_array_index (chunks, KeepChunkSummary, i);
      KeepRect both = keep_rect_union (self->declared, keep_chunk_summary_get_bounds (summary));
      gboolean is_inside =
          keep_rect_is_empty (self->declared) || memcmp (&both, &self->declared, sizeof both) == 0;
      g_autoptr (KeepChunk) chunk = NULL;

      if (is_inside && !knows_tiles)
        continue;
      chunk = keep_snapshot_dup_chunk (self->snapshot, summary->key, error);

      if (chunk == NULL)
        return FALSE;
      for (guint j = 0; j < chunk->summary.n_edits; j++)
        check_edit (keep_chunk_get_x (chunk, j), keep_chunk_get_y (chunk, j),
                    keep_entry_get_tile (chunk->entries[j]), &sweep);
    }
  return chunks != NULL;
}
