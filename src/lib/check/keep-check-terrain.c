/* The rules for the tiles of each layer. */

#include "config.h"

#include "base/keep-wording.h"
#include "check/keep-check-terrain-private.h"
#include "check/keep-checker-private.h"
#include "check/keep-report-private.h"
#include "layout/keep-game-text-private.h"
#include "layout/keep-room-text-private.h"
#include "migrate/keep-migrate-private.h"
#include "migrate/keep-migrate-version-private.h"

/* Three numbers of 32 bits have at most this many groups of thousands. */
#define MOST_GROUPS 12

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

/* Whether @group can follow a thousands separator. */
static gboolean
is_group (KeepJson group)
{
  return group.length == 3 && strspn (group.text, "0123456789") >= 3;
}

/* Counts the ways to read the items from @first on as @n_numbers numbers with thousands separators.
 * @reading gets one of them. */
static guint
count_readings (
    const KeepNode *first, const KeepNode *end, int n_numbers, const char *start, char **reading)
{
  g_autoptr (GString) text = g_string_new (start);
  guint count = 0;

  if (first == end || n_numbers == 0)
    {
      if (first == end && n_numbers == 0 && *reading == NULL)
        *reading = g_strconcat (start, "]", NULL);
      return first == end && n_numbers == 0;
    }
  g_string_append_c (text, n_numbers == 3 ? '[' : ',');
  for (const KeepNode *last = first; last < end && (last == first || is_group (last->value));
       last++)
    {
      g_string_append_len (text, last->value.text, (gssize) last->value.length);
      count += count_readings (last + 1, end, n_numbers - 1, text->str, reading);
      if (first->value.length - (*first->value.text == '-') > 3 ||
          first->value.text[*first->value.text == '-'] == '0')
        break;
    }
  return count;
}

/* Whether @entry is three whole numbers, so that only their size can be wrong. */
static gboolean
has_three_integers (const KeepNode *entry)
{
  for (const KeepNode *item = entry + 1; item < entry + entry->size; item++)
    if (strspn (item->value.text, "-0123456789") < item->value.length)
      return FALSE;
  return *entry->value.text == '[' && entry->size == 4;
}

/* An entry that can be read is never offered for removal. */
static KeepFinding *
report_entry (KeepChecker *self, const KeepNode *entry)
{
  g_autofree char *text = keep_node_dup_word (entry);
  g_autofree char *reading = NULL;
  gboolean is_whole =
      *entry->value.text == '[' && entry->size > 4 && entry->size <= MOST_GROUPS + 1;
  guint n_readings = 0;
  KeepFinding *finding;

  if (has_three_integers (entry))
    {
      finding = keep_checker_add (self, "malformed-terrain", entry,
                                  _ ("%s has a number that is too large: a tile has 32 bits, and a "
                                     "column or a row is within %d of 0"),
                                  text, (int) KEEP_MAX_COORDINATE);
      finding->fix_label = NULL;
      return finding;
    }
  for (const KeepNode *item = entry + 1; is_whole && item < entry + entry->size; item++)
    is_whole = strspn (item->value.text, "-0123456789") >= item->value.length;
  if (is_whole)
    n_readings = count_readings (entry + 1, entry + entry->size, 3, "", &reading);
  if (n_readings == 0)
    return keep_checker_add (
        self, "malformed-terrain", entry,
        _ ("%s is not [column, row, tile] in whole numbers, with a tile of 32 bits"), text);
  finding = keep_checker_add (self, "split-number", entry,
                              n_readings == 1
                                  ? _ ("%s seems to be %s, with a comma between its thousands")
                                  : _ ("%s has a comma between its thousands, and can be read in "
                                       "more than one way, such as %s"),
                              text, reading);
  finding->fix_value = g_steal_pointer (&reading);
  if (n_readings > 1)
    finding->fix_label = NULL;
  return finding;
}

/* The header's hollow list holds just the malformed entries. In a saved file they follow the sound
 * ones. */
static gboolean
check_entries (KeepChecker *self, KeepLayer layer, const KeepNode *terrain, GError **error)
{
  g_autofree gsize *indexes = g_new0 (gsize, terrain->size);
  g_autofree const char **places = g_new0 (const char *, terrain->size);
  g_autofree char *list = keep_node_dup_pointer (terrain);
  guint64 n_edits = 0;
  gboolean has_several = keep_json_count (terrain->value) > 1;
  KeepRect bounds;

  if (!keep_snapshot_measure_layer (self->snapshot, layer, &n_edits, &bounds, error))
    return FALSE;
  if (self->file != NULL)
    find_in_file (self, terrain, indexes, places);
  for (const KeepNode *entry = NULL; (entry = keep_node_next (terrain, entry)) != NULL;)
    {
      KeepFinding *finding = report_entry (self, entry);

      keep_finding_set_pointer (
          finding,
          g_strdup_printf ("%s/%zu", list,
                           self->file != NULL ? indexes[entry->index] : n_edits + entry->index));
      finding->place = places[entry->index];
      /* If no entry is an edit, the list is probably the game's terrain in another form, and must
       * not be removed. */
      if (n_edits == 0 && finding->fix_value == NULL && has_several)
        finding->fix_label = NULL;
    }
  return TRUE;
}

/* Tiles are judged only by a game's own list of them. Before a migration, their numbers are not the
 * profile's. */
void
keep_prepare_tile_check (KeepChecker *self)
{
  gint64 version = keep_snapshot_get_terrain_version (self->snapshot);
  gint64 goal = keep_profile_get_terrain_goal (self->profile);
  KeepLayoutOrigin origin = keep_profile_get_layout_origin (self->profile);

  if (keep_profile_has_own_palette (self->profile) &&
      (origin == KEEP_LAYOUT_BUILT_IN
           ? version == goal
           : origin == KEEP_LAYOUT_SAVED && (goal == 1 || version >= goal)))
    self->unknown_tiles =
        g_hash_table_new_full (g_bytes_hash, g_bytes_equal, (GDestroyNotify) g_bytes_unref, NULL);
}

/* For @count cells, the first of them in @cells. Gives the finding, if it is the first of that tile
 * on that layer. */
KeepFinding *
keep_check_tile (KeepChecker *self,
                 const KeepNode *list,
                 KeepLayer layer,
                 KeepRect cells,
                 KeepTile tile,
                 guint64 count)
{
  KeepTile key[2] = { keep_tile_is_text (tile) ? tile
                                               : keep_profile_get_tile_type (self->profile, tile),
                      layer };
  g_autoptr (GBytes) bytes = NULL;
  g_autofree char *text = NULL;
  KeepFinding *finding;

  if (self->unknown_tiles == NULL || keep_profile_knows_tile (self->profile, tile))
    return NULL;
  bytes = g_bytes_new (key, sizeof key);
  finding = g_hash_table_lookup (self->unknown_tiles, bytes);
  if (finding != NULL)
    {
      finding->count += count;
      return NULL;
    }
  text = keep_tile_dup_text (key[0]);
  finding = layer == KEEP_MAIN_LAYER
                ? keep_checker_add (self, "unknown-tile", list,
                                    _ ("The profile does not know tile %s, at %s"), text,
                                    keep_word_cell (cells.x, cells.y).text)
                : keep_checker_add (
                      self, "unknown-tile", list,
                      _ ("The profile does not know tile %s, at %s on the layer “%s”"), text,
                      keep_word_cell (cells.x, cells.y).text, keep_layer_get_id (layer));
  finding->cells = (KeepRect){ cells.x, cells.y, 1, 1 };
  finding->count = count;
  g_hash_table_insert (self->unknown_tiles, g_steal_pointer (&bytes), finding);
  return finding;
}

static void
check_chunk (KeepChecker *self, const KeepNode *list, const KeepChunk *chunk, KeepFinding **outside)
{
  for (guint i = 0; i < chunk->summary.n_edits; i++)
    {
      KeepRect cell = { keep_chunk_get_x (chunk, i), keep_chunk_get_y (chunk, i), 1, 1 };

      keep_check_tile (self, list, chunk->summary.key.layer, cell,
                       keep_entry_get_tile (chunk->entries[i]), 1);
      if (keep_rect_is_empty (self->declared) ||
          keep_rect_contains (self->declared, cell.x, cell.y))
        continue;
      if (*outside != NULL)
        (*outside)->count++;
      else
        {
          *outside = keep_checker_add (self, "terrain-outside", list,
                                       _ ("The edit at %s lies outside the room’s size"),
                                       keep_word_cell (cell.x, cell.y).text);
          (*outside)->cells = cell;
        }
    }
}

static gboolean
check_layer (KeepChecker *self, KeepLayer layer, const KeepNode *list, GError **error)
{
  g_autoptr (GArray) chunks =
      keep_snapshot_list_chunks (self->snapshot, layer, KEEP_RECT_EVERYWHERE, error);
  KeepFinding *outside = NULL;

  if (chunks == NULL || (keep_node_get_type (list) == KEEP_JSON_ARRAY && list->size > 1 &&
                         !check_entries (self, layer, list, error)))
    return FALSE;
  for (guint i = 0; i < chunks->len; i++)
    {
      const KeepChunkSummary *summary = &g_array_index (chunks, KeepChunkSummary, i);
      KeepRect both = keep_rect_union (self->declared, keep_chunk_summary_get_bounds (summary));
      gboolean is_inside =
          keep_rect_is_empty (self->declared) || memcmp (&both, &self->declared, sizeof both) == 0;
      g_autoptr (KeepChunk) chunk = NULL;

      if (is_inside && self->unknown_tiles == NULL)
        continue;
      chunk = keep_snapshot_dup_chunk (self->snapshot, summary->key, error);
      if (chunk == NULL)
        return FALSE;
      check_chunk (self, list, chunk, &outside);
    }
  return TRUE;
}

/* A game may mean its rows to differ, so this is only a note. */
void
keep_check_grids (KeepChecker *self)
{
  const KeepGameText *game = self->snapshot->game_text;

  for (guint i = 0; i < game->layout->cells->len; i++)
    {
      const KeepCellLayout *cells = game->layout->cells->pdata[i];
      const KeepCellsSeen *seen = &game->cells[i];
      gint64 whole = cells->chunks != NULL ? cells->chunks->size[0] * cells->chunks->size[1] *
                                                 g_hash_table_size (seen->chunks)
                                           : seen->bounds.width * seen->bounds.height;

      if (seen->is_grid && cells->conditions->len == 0 && (gint64) seen->n_slots != whole)
        keep_checker_add (
            self, "uneven-grid", NULL,
            _ ("The layer “%s” has %lu cells, but a whole grid would have %lu"),
            keep_layer_get_id (((const KeepLayerLayout *) cells->layers->pdata[0])->layer),
            (gulong) seen->n_slots, (gulong) whole);
    }
}

gboolean
keep_check_terrain (KeepChecker *self, const KeepNode *header, GError **error)
{
  const KeepNode *layers = keep_node_member (header, "layers");

  if (!check_layer (self, KEEP_MAIN_LAYER, keep_node_member (header, "terrain"), error))
    return FALSE;
  if (layers == NULL || !keep_are_our_layers (layers->value))
    return TRUE;
  for (const KeepNode *entry = NULL; (entry = keep_node_next (layers, entry)) != NULL;)
    {
      g_autofree char *id = keep_json_dup_string (keep_json_member (entry->value, "id"));

      if (keep_layer_from_id (id) != KEEP_MAIN_LAYER &&
          keep_layer_entry_get_type (entry->value) == KEEP_LAYER_TILES &&
          !check_layer (self, keep_layer_from_id (id), keep_node_member (entry, "terrain"), error))
        return FALSE;
    }
  return TRUE;
}
