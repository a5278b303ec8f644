/* How much a room holds, and where. */

#include "config.h"

#include <glib/gi18n-lib.h>

#include "model/keep-snapshot-private.h"
#include "model/keep-statistics.h"

#define MOST_LISTED 5

/* The key comes first, as keep_chunk_table_new() requires. */
typedef struct
{
  KeepChunkKey key;
  KeepChunkLoad load;
} Tally;

static KeepChunkLoad *
get_load (GHashTable *tallies, gint64 x, gint64 y)
{
  KeepChunkKey key = { (gint32) keep_floor_div (x, KEEP_CHUNK_SIZE),
                       (gint32) keep_floor_div (y, KEEP_CHUNK_SIZE) };
  Tally *tally = g_hash_table_lookup (tallies, &key);

  if (tally == NULL)
    {
      tally = g_new (Tally, 1);
      *tally = (Tally){ key, { keep_chunk_key_get_cells (key) } };
      g_hash_table_add (tallies, tally);
    }
  return &tally->load;
}

static int
compare_loads (gconstpointer a, gconstpointer b)
{
  guint64 first = ((const KeepChunkLoad *) a)->n_edits + ((const KeepChunkLoad *) a)->n_records;
  guint64 second = ((const KeepChunkLoad *) b)->n_edits + ((const KeepChunkLoad *) b)->n_records;

  return (first < second) - (first > second);
}

/**
 * keep_snapshot_list_chunk_loads: (skip)
 *
 * Returns: (transfer full) (element-type KeepChunkLoad) (nullable): each chunk that holds anything,
 *   the busiest first
 */
GArray *
keep_snapshot_list_chunk_loads (KeepSnapshot *self, GError **error)
{
  g_autoptr (GHashTable) tallies = keep_chunk_table_new (g_free);
  g_autoptr (GArray) chunks =
      keep_snapshot_list_chunks (self, KEEP_ALL_LAYERS, KEEP_RECT_EVERYWHERE, error);
  g_autoptr (GArray) placed =
      chunks != NULL
          ? keep_snapshot_find_spots (self, KEEP_ALL_KINDS & ~KEEP_KIND_BIT (KEEP_KIND_CHUNKS),
                                      KEEP_RECT_EVERYWHERE, error)
          : NULL;
  GHashTableIter iter;
  gpointer tally;
  GArray *loads;

  if (placed == NULL)
    return NULL;
  for (guint i = 0; i < chunks->len; i++)
    {
      const KeepChunkSummary *chunk = &g_array_index (chunks, KeepChunkSummary, i);

      get_load (tallies, (gint64) chunk->key.x * KEEP_CHUNK_SIZE,
                (gint64) chunk->key.y * KEEP_CHUNK_SIZE)
          ->n_edits += chunk->n_edits;
    }
  for (guint i = 0; i < placed->len; i++)
    get_load (tallies, g_array_index (placed, KeepSpot, i).bounds.x,
              g_array_index (placed, KeepSpot, i).bounds.y)
        ->n_records++;

  loads = g_array_new (FALSE, FALSE, sizeof (KeepChunkLoad));
  for (g_hash_table_iter_init (&iter, tallies); g_hash_table_iter_next (&iter, &tally, NULL);)
    g_array_append_val (loads, ((Tally *) tally)->load);
  g_array_sort (loads, compare_loads);
  return loads;
}

/**
 * keep_snapshot_dup_statistics:
 *
 * Returns: (transfer full) (nullable): some lines for people
 */
char *
keep_snapshot_dup_statistics (KeepSnapshot *self, GError **error)
{
  g_autoptr (GArray) loads = keep_snapshot_list_chunk_loads (self, error);
  g_autoptr (GArray) tiles =
      loads != NULL ? keep_snapshot_list_used_tiles (self, KEEP_ALL_LAYERS, error) : NULL;
  KeepRect built;
  GString *out;

  if (tiles == NULL || !keep_snapshot_find_built (self, &built, error))
    return NULL;
  out = g_string_new (NULL);
  g_string_append_printf (out, "%s: %'" G_GUINT64_FORMAT "\n", _ ("Edits"), self->n_edits);
  for (KeepKind kind = 0; kind < self->n_kinds; kind++)
    if (self->n_records[kind] > 0)
      g_string_append_printf (out, "%s: %'" G_GUINT64_FORMAT "\n",
                              keep_profile_get_kind_title (self->profile, kind),
                              self->n_records[kind]);
  g_string_append_printf (out, _ ("Built on: %'ld × %'ld tiles. Chunks: %'u"), (long) built.width,
                          (long) built.height, loads->len);

  for (guint i = 0; i < MIN (tiles->len, MOST_LISTED); i++)
    {
      g_autofree char *name =
          keep_profile_dup_tile_label (self->profile, g_array_index (tiles, KeepTile, i));

      if (i == 0)
        g_string_append_printf (out, "\n\n%s", _ ("The most painted tiles"));
      g_string_append_printf (out, "\n  %s", name);
    }
  for (guint i = 0; i < MIN (loads->len, MOST_LISTED); i++)
    {
      const KeepChunkLoad *load = &g_array_index (loads, KeepChunkLoad, i);

      if (i == 0)
        g_string_append_printf (out, "\n\n%s", _ ("The busiest chunks"));
      g_string_append (out, "\n  ");
      g_string_append_printf (out, _ ("At %ld, %ld: edits %'lu, records %'lu"),
                              (long) load->cells.x, (long) load->cells.y, (gulong) load->n_edits,
                              (gulong) load->n_records);
    }
  return g_string_free (out, FALSE);
}
