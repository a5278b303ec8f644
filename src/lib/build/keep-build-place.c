/* Putting builds into a room, and the edits that are made of that. */

#include "config.h"

#include "build/keep-build-private.h"

static gboolean
place_cells (KeepTransaction *self, const KeepBuild *build, gint64 x, gint64 y, GError **error)
{
  g_autoptr (KeepEditBatch) batch = keep_edit_batch_new ();
  KeepRect bounds = { 0 };

  for (guint i = 0; i < build->cells->len; i++)
    {
      KeepBuildCell cell = g_array_index (build->cells, KeepBuildCell, i);
      KeepRect place = { x + cell.x, y + cell.y, 1, 1 };

      if (!keep_rect_check (place, error))
        return FALSE;
      keep_edit_batch_add (batch, KEEP_MAIN_LAYER, (gint32) place.x, (gint32) place.y, cell.tile);
      bounds = keep_rect_union (bounds, place);
    }
  return build->cells->len == 0 || keep_transaction_finish_paint (self, batch, bounds, error);
}

/**
 * keep_transaction_place_build:
 * @x: the cell that it stands on; its bottom row lies just above
 * @y: likewise
 * @progress: (nullable):
 *
 * Records get fresh ids where theirs are taken, and references within the build follow.
 *
 * Returns: (transfer full) (nullable): the new records
 */
KeepSelection *
keep_transaction_place_build (KeepTransaction *self,
                              const KeepBuild *build,
                              gint64 x,
                              gint64 y,
                              KeepProgress *progress,
                              GError **error)
{
  g_autoptr (KeepSelection) placed = keep_selection_new ();
  g_autoptr (GHashTable) new_ids = NULL;

  if (!keep_rect_check (keep_build_get_bounds (build, x, y), error) ||
      !place_cells (self, build, x, y, error))
    return NULL;
  new_ids = keep_build_renew_ids (build, self->room->snapshot, error);
  if (new_ids == NULL)
    return NULL;
  for (guint i = 0; i < build->records->len; i++)
    {
      g_autofree char *moved = NULL;
      g_autofree char *text = NULL;
      KeepHandle handle;
      KeepPart part;

      keep_record_find_part (build->records->pdata[i], build->profile, "", &part);
      moved = keep_part_dup_moved (&part, build->profile, (double) x, (double) y, error);
      if (moved == NULL ||
          !keep_progress_report (progress, (double) i / build->records->len, error))
        return NULL;
      text = keep_dup_with_new_ids (keep_json_wrap (moved), new_ids);
      handle = keep_transaction_add_record (self, part.kind, text, error);
      if (handle == 0)
        return NULL;
      keep_selection_add (placed, handle, "");
    }
  return g_steal_pointer (&placed);
}

/**
 * keep_build_dup_room:
 *
 * Returns: (transfer full) (nullable): a room without a base in which it stands on cell 0, 0, to
 * draw it
 */
KeepRoom *
keep_build_dup_room (const KeepBuild *self, GError **error)
{
  g_autoptr (KeepRoom) room = keep_room_new_blank (self->profile);
  g_autoptr (KeepTransaction) transaction = keep_transaction_new (room, "", error);
  g_autoptr (KeepSelection) placed =
      transaction != NULL ? keep_transaction_place_build (transaction, self, 0, 0, NULL, error)
                          : NULL;

  if (placed == NULL)
    return NULL;
  keep_change_set_free (keep_transaction_commit (transaction));
  return g_steal_pointer (&room);
}

/**
 * keep_transaction_duplicate:
 * @dx: how far from the originals, in tiles
 * @dy: likewise
 *
 * Returns: (transfer full) (nullable): the copies
 */
KeepSelection *
keep_transaction_duplicate (
    KeepTransaction *self, const KeepSelection *selection, gint64 dx, gint64 dy, GError **error)
{
  KeepRect bounds = keep_selection_get_bounds (selection, self->room->snapshot);
  g_autoptr (KeepBuild) build = keep_build_new (self->room->snapshot, NULL, selection, NULL, error);

  if (build == NULL)
    return NULL;
  return keep_transaction_place_build (self, build, bounds.x + bounds.width / 2 + dx,
                                       bounds.y + bounds.height + dy, NULL, error);
}

/**
 * keep_transaction_clear_region:
 * @progress: (nullable):
 *
 * Takes away the terrain that a build of @region holds: edits go, and an exact base gets holes
 * where it is not empty.
 *
 * Returns: whether it was done
 */
gboolean
keep_transaction_clear_region (KeepTransaction *self,
                               const KeepRegion *region,
                               KeepProgress *progress,
                               GError **error)
{
  g_autoptr (KeepRegion) empty = NULL;
  g_autoptr (KeepRegion) ground = NULL;

  if (!keep_transaction_paint_region (self, region, &KEEP_INK (KEEP_TILE_NONE), progress, error))
    return FALSE;
  if (keep_base_get_status (keep_snapshot_get_base (self->room->snapshot)) != KEEP_BASE_EXACT)
    return TRUE;
  empty = keep_snapshot_find_tile (self->room->snapshot, region, 0, progress, error);
  if (empty == NULL)
    return FALSE;
  ground = keep_region_combine (region, KEEP_REGION_SUBTRACT, empty);
  return keep_transaction_paint_region (self, ground, &KEEP_INK (0), progress, error);
}

/**
 * keep_transaction_move_region:
 * @progress: (nullable):
 *
 * Moves terrain and all that is on it, players too. Records keep their ids and their order.
 *
 * Returns: whether it was done
 */
gboolean
keep_transaction_move_region (KeepTransaction *self,
                              const KeepRegion *region,
                              gint64 dx,
                              gint64 dy,
                              KeepProgress *progress,
                              GError **error)
{
  KeepRect bounds = keep_region_get_bounds (region);
  g_autoptr (KeepBuild) terrain =
      keep_build_new (self->room->snapshot, region, NULL, progress, error);
  g_autoptr (KeepSelection) riders = NULL;
  g_autoptr (KeepSelection) settled = NULL;

  if (terrain != NULL)
    riders = keep_snapshot_select_inside (
        self->room->snapshot, KEEP_BUILT_KINDS | KEEP_KIND_BIT (KEEP_KIND_PLAYERS), region, error);
  if (riders != NULL && keep_transaction_clear_region (self, region, progress, error) &&
      place_cells (self, terrain, bounds.x + bounds.width / 2 + dx, bounds.y + bounds.height + dy,
                   error) &&
      keep_transaction_move_selection (self, riders, (double) dx, (double) dy, error))
    settled = keep_transaction_settle_residents (self, riders, (double) dx, (double) dy, error);
  return settled != NULL;
}
