/* The list of layers in our format's header, and which layer of one version is which of another. */

#include "config.h"

#include "base/keep-error-private.h"
#include "diff/keep-diff-private.h"
#include "diff/keep-layer-list-private.h"
#include "profile/keep-profile-private.h"
#include "json/keep-splices-private.h"

#define MAIN_ENTRY "{\"id\":\"" KEEP_MAIN_LAYER_ID "\"}"

/* Absent if `layers` has another shape, and so is the game's own data. */
static KeepJson
get_list (KeepJson header)
{
  KeepJson list = keep_json_member (header, "layers");

  return keep_are_our_layers (list) ? list : KEEP_JSON_NONE;
}

KeepLayer
keep_entry_get_layer (KeepJson entry)
{
  g_autofree char *id = keep_json_dup_string (keep_json_member (entry, "id"));

  return keep_layer_from_id (id);
}

/* The layer's entry, if there is one. @index may be NULL. */
KeepJson
keep_layer_list_find (KeepJson list, KeepLayer layer, guint *index)
{
  for (KeepJsonIter iter = keep_json_iter (list); keep_json_iter_next (&iter);)
    if (keep_json_is_string (keep_json_member (iter.value, "id"), keep_layer_get_id (layer)))
      {
        if (index != NULL)
          *index = iter.index;
        return iter.value;
      }
  return KEEP_JSON_NONE;
}

/* The header's list, with each layer under the id that it had before @renames, which may be NULL.
 * With @names_main, the main layer has an entry even if the file leaves that implicit. */
char *
keep_dup_layer_list (KeepJson header, const GArray *renames, gboolean names_main)
{
  KeepJson list = get_list (header).text != NULL ? get_list (header) : keep_json_wrap ("[]");
  g_autoptr (KeepSplices) splices = keep_splices_new (list);

  for (guint i = 0; renames != NULL && i < renames->len; i++)
    {
      const KeepLayer *ids = g_array_index (renames, KeepRename, i).ids;
      KeepJson entry = keep_layer_list_find (list, ids[KEEP_AFTER], NULL);
      g_autofree char *id = keep_json_quote (keep_layer_get_id (ids[KEEP_BEFORE]));

      keep_splices_replace (splices, keep_json_member (entry, "id"), id);
    }
  if (names_main && keep_layer_list_find (list, KEEP_MAIN_LAYER, NULL).text == NULL)
    keep_splices_insert (splices, list.text, keep_json_element (list, 0).text, KEEP_JSON_NONE,
                         MAIN_ENTRY);
  return keep_splices_apply (splices, list);
}

/* To @member, a pointer within the layer's entry; to the list if it has none. */
char *
keep_dup_layer_pointer (KeepJson header, KeepLayer layer, const char *member)
{
  guint index;

  return keep_layer_list_find (get_list (header), layer, &index).text != NULL
             ? g_strdup_printf ("/layers/%u%s", index, member)
             : g_strdup ("/layers");
}

/* To the list or object that holds all the layer's cells, in any layout. */
char *
keep_dup_cells_pointer (KeepSnapshot *room, KeepLayer layer)
{
  const KeepLayerLayout *layout = keep_layout_find_layer (room->profile->layout, layer);
  const KeepStep *step = layout != NULL ? layout->cells->step : room->profile->layout->root;

  if (room->game_text == NULL)
    return layer == KEEP_MAIN_LAYER ? g_strdup ("/terrain")
                                    : keep_dup_layer_pointer (room->header, layer, "/terrain");
  while (step->is_in_bulk)
    step = step->parent;
  return keep_step_dup_pointer (step);
}

/* Writes the list of layers. An implicit entry for the main layer is left out, unless the room has
 * it already. */
gboolean
keep_transaction_put_layer_list (KeepTransaction *self, const char *list, GError **error)
{
  KeepJson header = self->room->snapshot->header;
  g_autofree char *present = keep_dup_layer_list (header, NULL, TRUE);
  g_autofree char *shorter = NULL;
  KeepJson wanted = keep_json_wrap (list);

  if (keep_json_means_same (KEEP_JSON_NONE, wanted, keep_json_wrap (present)) ||
      keep_json_means_same (KEEP_JSON_NONE, wanted, get_list (header)))
    return TRUE;
  if (keep_json_means_same (KEEP_JSON_NONE, keep_json_element (wanted, 0),
                            keep_json_wrap (MAIN_ENTRY)))
    wanted = keep_json_wrap (shorter = keep_json_remove (wanted, "/0", NULL));
  if (keep_json_count (wanted) == 0)
    return keep_json_count (get_list (header)) == 0 ||
           keep_transaction_put_header (self, "/layers", NULL, error);
  if (get_list (header).text == NULL && keep_json_member (header, "layers").text != NULL)
    return keep_fail (error, KEEP_ERROR_INVALID,
                      _ ("The room’s “layers” is the game’s own and is kept as it is, so the room "
                         "can have no other tile layers"));
  return keep_transaction_put_header (self, "/layers", wanted.text, error);
}

/* The id that @layer has on the side @to, given the one that it has on the other. */
KeepLayer
keep_renames_follow (const GArray *renames, KeepLayer layer, KeepSide to)
{
  for (guint i = 0; renames != NULL && i < renames->len; i++)
    if (g_array_index (renames, KeepRename, i).ids[!to] == layer)
      return g_array_index (renames, KeepRename, i).ids[to];
  return layer;
}

static void
count_lost (KeepLayer layer, gint32 x, gint32 y, KeepTile before, KeepTile after, gpointer n_lost)
{
  *(guint64 *) n_lost += before != KEEP_TILE_NONE;
}

/* Sets @similarity to the share of cells that two layers have in common; 1 if both are empty. */
static gboolean
compare_cells (KeepSnapshot *const sides[2], KeepRename pair, double *similarity, GError **error)
{
  g_autoptr (GArray) chunks = keep_snapshot_list_chunks (sides[KEEP_BEFORE], pair.ids[KEEP_BEFORE],
                                                         KEEP_RECT_EVERYWHERE, error);
  guint64 counts[2] = { 0 };
  guint64 n_lost = 0;

  if (chunks == NULL || !keep_snapshot_measure_layer (sides[KEEP_AFTER], pair.ids[KEEP_AFTER],
                                                      &counts[KEEP_AFTER], &(KeepRect){ 0 }, error))
    return FALSE;
  for (guint i = 0; i < chunks->len; i++)
    {
      KeepChunkKey key = g_array_index (chunks, KeepChunkSummary, i).key;
      KeepChunkKey other = { key.x, key.y, pair.ids[KEEP_AFTER] };
      g_autoptr (KeepChunk) before = keep_snapshot_dup_chunk (sides[KEEP_BEFORE], key, error);
      g_autoptr (KeepChunk) after =
          before != NULL ? keep_snapshot_dup_chunk (sides[KEEP_AFTER], other, error) : NULL;

      if (after == NULL)
        return FALSE;
      counts[KEEP_BEFORE] += before->summary.n_edits;
      keep_chunk_change_foreach (&(KeepChunkChange){ key, { before, after } }, count_lost, &n_lost);
    }
  *similarity = counts[KEEP_BEFORE] > 0 ? 1 - (double) n_lost / (double) counts[KEEP_BEFORE]
                                        : counts[KEEP_AFTER] == 0;
  return TRUE;
}

/* Whether only this side has the layer, it has tiles, and its id is not fixed by a generator. */
static gboolean
is_unmatched (KeepSnapshot *const sides[2], const GArray *renames, KeepSide side, KeepLayer layer)
{
  return keep_snapshot_get_layer (sides[!side], layer) == NULL &&
         keep_snapshot_get_layer (sides[side], layer)->type == KEEP_LAYER_TILES &&
         keep_renames_follow (renames, layer, !side) == layer &&
         !keep_base_has_layer (sides[side]->base, layer);
}

/* A removed layer counts as renamed if an added one has its name, or more than half of its cells.
 */
static gboolean
find_rename (KeepSnapshot *const sides[2], KeepJson gone, GArray *renames, GError **error)
{
  KeepJson name = keep_json_member (gone, "name");
  KeepRename best = { { KEEP_MAIN_LAYER } };
  double most = 0.5;

  for (KeepJsonIter iter = keep_json_iter (get_list (sides[KEEP_AFTER]->header));
       keep_json_iter_next (&iter);)
    {
      KeepRename pair = { { keep_entry_get_layer (gone), keep_entry_get_layer (iter.value) } };
      double similarity;

      if (!is_unmatched (sides, renames, KEEP_AFTER, pair.ids[KEEP_AFTER]))
        continue;
      if (!compare_cells (sides, pair, &similarity, error))
        return FALSE;
      similarity +=
          name.text != NULL && keep_json_same_text (name, keep_json_member (iter.value, "name"));
      best = similarity > most ? pair : best;
      most = MAX (most, similarity);
    }
  if (best.ids[KEEP_BEFORE] != KEEP_MAIN_LAYER)
    g_array_append_val (renames, best);
  return TRUE;
}

/* A KeepRename for each layer whose id has changed. */
GArray *
keep_find_renames (KeepSnapshot *before, KeepSnapshot *after, GError **error)
{
  KeepSnapshot *const sides[] = { before, after };
  g_autoptr (GArray) renames = g_array_new (FALSE, FALSE, sizeof (KeepRename));

  for (KeepJsonIter iter = keep_json_iter (get_list (before->header));
       before->game_text == NULL && keep_json_iter_next (&iter);)
    if (is_unmatched (sides, renames, KEEP_BEFORE, keep_entry_get_layer (iter.value)) &&
        !find_rename (sides, iter.value, renames, error))
      return NULL;
  return g_steal_pointer (&renames);
}
