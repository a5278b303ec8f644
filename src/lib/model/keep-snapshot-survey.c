/* Questions about a room as a whole: where things are, and which tiles it uses. */

#include "config.h"

#include "base/keep-text.h"

#include "model/keep-snapshot-private.h"
#include "profile/keep-profile-private.h"

/* How far from the origin things may lie and still count as near, in a world without a size. */
#define NEIGHBOURHOOD 65536

static gboolean
find_bounds (KeepSnapshot *self, KeepRect cells, KeepKinds kinds, KeepRect *bounds, GError **error)
{
  g_autoptr (GArray) chunks = keep_snapshot_list_chunks (self, KEEP_ALL_LAYERS, cells, error);
  g_autoptr (GArray) records =
      chunks != NULL ? keep_snapshot_find_spots (self, kinds, cells, error) : NULL;
  /* Scenery often hangs over the edge of a level, which is no larger for that. */
  KeepRect level =
      keep_snapshot_has_object_layers (self) ? keep_base_get_extent (self->base) : (KeepRect){ 0 };

  *bounds = (KeepRect){ 0 };
  if (records == NULL)
    return FALSE;

  for (guint i = 0; i < chunks->len; i++)
    *bounds = keep_rect_union (
        *bounds, keep_chunk_summary_get_bounds (&g_array_index (chunks, KeepChunkSummary, i)));
  for (guint i = 0; i < records->len; i++)
    {
      KeepRect reach = g_array_index (records, KeepSpot, i).bounds;

      *bounds = keep_rect_union (*bounds, keep_rect_overlaps (reach, level)
                                              ? keep_rect_intersection (reach, level)
                                              : reach);
    }
  return TRUE;
}

/**
 * keep_snapshot_find_built:
 * @self: a snapshot
 * @bounds: (out caller-allocates): the cells of the edits and records; none in an untouched room
 *
 * Finds what was built. A stray edit far outside the world would shrink the rest to a dot, so such
 * things count only if there is nothing else.
 *
 * Returns: whether the room could be read
 */
gboolean
keep_snapshot_find_built (KeepSnapshot *self, KeepRect *bounds, GError **error)
{
  g_return_val_if_fail (self != NULL, FALSE);
  g_return_val_if_fail (bounds != NULL, FALSE);

  KeepRect world = keep_base_get_extent (self->base);
  KeepRect near = keep_rect_is_empty (world)
                      ? keep_rect_grow ((KeepRect){ 0, 0, 1, 1 }, NEIGHBOURHOOD)
                      : keep_rect_grow (world, MAX (world.width, world.height));
  KeepKinds kinds = KEEP_ALL_KINDS & ~KEEP_KIND_BIT (KEEP_KIND_CHUNKS);

  return find_bounds (self, near, kinds, bounds, error) &&
         (!keep_rect_is_empty (*bounds) ||
          find_bounds (self, KEEP_RECT_EVERYWHERE, kinds, bounds, error));
}

/**
 * keep_snapshot_find_home:
 * @self: a snapshot
 * @bounds: (out caller-allocates): what to show first: what was built, or else a good place to
 *   start
 *
 * Finds the most interesting part of the room.
 *
 * Returns: whether the room could be read
 */
gboolean
keep_snapshot_find_home (KeepSnapshot *self, KeepRect *bounds, GError **error)
{
  g_return_val_if_fail (self != NULL, FALSE);
  g_return_val_if_fail (bounds != NULL, FALSE);

  KeepGenerator *generator = keep_base_get_generator (self->base);

  if (!keep_snapshot_find_built (self, bounds, error))
    return FALSE;
  *bounds = keep_rect_grow (*bounds, 2);
  if (keep_rect_is_empty (*bounds) && generator != NULL)
    *bounds = keep_generator_find_home (generator, keep_base_get_world (self->base));
  if (keep_rect_is_empty (*bounds))
    *bounds = (KeepRect){ 0, 0, 32, 20 };
  return TRUE;
}

/**
 * keep_snapshot_find_extent:
 * @self: a snapshot
 * @bounds: (out caller-allocates): the whole world, and what was built beside it; never empty
 *
 * Finds the cells that a picture of the whole room shows.
 *
 * Returns: whether the room could be read
 */
gboolean
keep_snapshot_find_extent (KeepSnapshot *self, KeepRect *bounds, GError **error)
{
  g_return_val_if_fail (self != NULL, FALSE);
  g_return_val_if_fail (bounds != NULL, FALSE);

  KeepRect world = keep_base_get_extent (self->base);

  if (!keep_snapshot_find_built (self, bounds, error))
    return FALSE;

  /* Sprites reach beyond the cell that they stand in. */
  *bounds =
      keep_rect_is_empty (world) ? keep_rect_grow (*bounds, 2) : keep_rect_union (*bounds, world);
  *bounds = keep_rect_is_empty (*bounds) ? (KeepRect){ 0, 0, KEEP_CHUNK_SIZE, KEEP_CHUNK_SIZE }
                                         : keep_rect_intersection (*bounds, KEEP_RECT_EVERYWHERE);
  return TRUE;
}

/* The extent with all that was built, however far away: an export leaves nothing out. */
gboolean
keep_snapshot_find_whole (KeepSnapshot *self, KeepRect *bounds, GError **error)
{
  KeepRect built;

  /* The wider question comes first, since its answer spares a live room the narrower one. */
  if (!find_bounds (self, KEEP_RECT_EVERYWHERE, KEEP_BUILT_KINDS, &built, error) ||
      !keep_snapshot_find_extent (self, bounds, error))
    return FALSE;
  *bounds = keep_rect_intersection (keep_rect_union (*bounds, built), KEEP_RECT_EVERYWHERE);
  return TRUE;
}

/**
 * keep_snapshot_has_our_base:
 *
 * Returns: whether its `genStamp` says that one of our generators made its base
 */
gboolean
keep_snapshot_has_our_base (KeepSnapshot *self)
{
  return keep_json_is_string (keep_json_member (self->header, "genStamp"), KEEP_GENERATOR_STAMP);
}

/**
 * keep_snapshot_dup_title:
 * @self: a snapshot
 *
 * Names the room for people.
 *
 * Returns: (transfer full) (nullable): the room's name, else its id, short and printable
 */
char *
keep_snapshot_dup_title (KeepSnapshot *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  g_autofree char *name =
      keep_json_dup_text (keep_layout_look_up (self->header, self->profile->layout->name));
  g_autofree char *id = self->game_text != NULL
                            ? g_strdup (keep_profile_get_room (self->profile))
                            : keep_json_dup_text (keep_json_member (self->header, "id"));
  const char *title = name != NULL && *name != '\0' ? name : id;

  return title != NULL && *title != '\0' ? keep_text_dup_printable (title, 80) : NULL;
}

/* Whether @change may have taken away an edit that lay on the edge of @bounds. */
static gboolean
may_shrink (const KeepChunkChange *change, KeepRect bounds)
{
  KeepRect before = keep_chunk_summary_get_bounds (&change->side[KEEP_BEFORE]->summary);
  KeepRect after = keep_chunk_summary_get_bounds (&change->side[KEEP_AFTER]->summary);
  KeepRect inside = { bounds.x + 1, bounds.y + 1, bounds.width - 2, bounds.height - 2 };

  return !keep_rect_is_empty (before) && !keep_rect_covers (after, before) &&
         !keep_rect_covers (inside, before);
}

/* Adds the snapshot's changes to what its source has measured. Returns FALSE if the bounds can only
 * be found by listing all chunks. */
static gboolean
measure_changes (KeepSnapshot *self, KeepLayer layer, guint64 *n_edits, KeepRect *bounds)
{
  KeepRect stored = *bounds;
  GHashTableIter iter;
  gpointer item;

  for (g_hash_table_iter_init (&iter, self->chunks); g_hash_table_iter_next (&iter, &item, NULL);)
    {
      const KeepChunkChange *change = item;
      const KeepChunkSummary *after = &change->side[KEEP_AFTER]->summary;

      if (layer != KEEP_ALL_LAYERS && change->key.layer != layer)
        continue;
      if (may_shrink (change, stored))
        return FALSE;
      *n_edits += (gint64) after->n_edits - change->side[KEEP_BEFORE]->summary.n_edits;
      *bounds = keep_rect_union (*bounds, keep_chunk_summary_get_bounds (after));
    }
  return TRUE;
}

/**
 * keep_snapshot_measure_layer:
 * @self: a snapshot
 * @layer: a tile layer
 * @n_edits: (out): how many edits it has
 * @bounds: (out caller-allocates): the cells that its edits span
 *
 * Sums up a layer's overlay.
 *
 * Returns: whether the room could be read
 *
 * Since: 0.2
 */
gboolean
keep_snapshot_measure_layer (
    KeepSnapshot *self, KeepLayer layer, guint64 *n_edits, KeepRect *bounds, GError **error)
{
  g_return_val_if_fail (self != NULL, FALSE);
  g_return_val_if_fail (n_edits != NULL, FALSE);
  g_return_val_if_fail (bounds != NULL, FALSE);

  const KeepSourceInterface *source = KEEP_SOURCE_GET_IFACE (self->source);
  g_autoptr (GArray) chunks = NULL;

  *n_edits = 0;
  *bounds = (KeepRect){ 0 };
  if (source->measure_layer != NULL)
    {
      if (!source->measure_layer (self->source, layer, n_edits, bounds, error))
        return FALSE;
      if (measure_changes (self, layer, n_edits, bounds))
        return TRUE;
      *n_edits = 0;
      *bounds = (KeepRect){ 0 };
    }
  chunks = keep_snapshot_list_chunks (self, layer, KEEP_RECT_EVERYWHERE, error);
  for (guint i = 0; chunks != NULL && i < chunks->len; i++)
    {
      const KeepChunkSummary *summary = &g_array_index (chunks, KeepChunkSummary, i);

      *n_edits += summary->n_edits;
      *bounds = keep_rect_union (*bounds, keep_chunk_summary_get_bounds (summary));
    }
  return chunks != NULL;
}
