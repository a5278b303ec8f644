/* Putting builds into a room, and the edits that are made of that. */

#include "config.h"

#include "build/keep-build-ids-private.h"
#include "build/keep-build-place-private.h"
#include "build/keep-build-private.h"
#include "build/keep-build-room-private.h"
#include "edit/keep-edit-layers.h"
#include "layout/keep-cell-members-private.h"

/* In front, unless the build has it behind the main layer: then just behind the next that the room
 * has. */
static gboolean
add_layer (KeepTransaction *self, const KeepBuild *build, guint index, GError **error)
{
  const KeepBuildLayer *layer = build->layers->pdata[index];
  KeepLayerLook look = { layer->look.opacity, layer->look.is_visible };
  const KeepLayerInfo *next = NULL;
  guint main_index = 0;
  guint n_layers;

  if (!keep_transaction_add_layer (self, keep_layer_get_id (layer->layer), layer->name, error) ||
      !keep_transaction_set_layer_look (self, layer->layer, &look, error))
    return FALSE;
  g_ptr_array_find (build->layers, keep_build_find_layer (build, KEEP_MAIN_LAYER), &main_index);
  for (guint i = index + 1; next == NULL && i <= main_index; i++)
    next = keep_snapshot_get_layer (self->room->snapshot,
                                    ((KeepBuildLayer *) build->layers->pdata[i])->layer);
  return next == NULL ||
         keep_transaction_move_layer (
             self, layer->layer,
             (guint) (next - keep_snapshot_get_layers (self->room->snapshot, &n_layers)), error);
}

/* All layers go in one batch, since a game's may share their cells. A game's layout refuses one
 * that it lacks. With @members, only plain cells may be overwritten. */
static gboolean
place_cells (KeepTransaction *self,
             const KeepBuild *build,
             gint64 x,
             gint64 y,
             const KeepCellMembers *members,
             GError **error)
{
  g_autoptr (KeepEditBatch) batch = keep_edit_batch_new ();
  KeepRect bounds = { 0 };

  for (guint i = 0; i < build->layers->len; i++)
    {
      const KeepBuildLayer *layer = build->layers->pdata[i];
      const KeepLayerInfo *info = keep_snapshot_get_layer (self->room->snapshot, layer->layer);

      if (layer->cells->len == 0 || (info != NULL && info->shown.is_locked))
        continue;
      if (info == NULL && self->room->snapshot->game_text == NULL &&
          !add_layer (self, build, i, error))
        return FALSE;
      for (guint j = 0; j < layer->cells->len; j++)
        {
          KeepBuildCell cell = g_array_index (layer->cells, KeepBuildCell, j);
          KeepRect place = { x + cell.x, y + cell.y, 1, 1 };

          if (!keep_rect_require_valid (place, error) ||
              (members != NULL &&
               !keep_cell_members_require_plain (members, layer->layer, place.x, place.y, error)))
            return FALSE;
          keep_edit_batch_add (batch, layer->layer, (gint32) place.x, (gint32) place.y, cell.tile);
          bounds = keep_rect_union (bounds, place);
        }
    }
  return keep_rect_is_empty (bounds) || keep_transaction_finish_paint (self, batch, bounds, error);
}

/* For a build that is in the room's layout and versions already. */
KeepSelection *
keep_transaction_put_build (KeepTransaction *self,
                            const KeepBuild *build,
                            gint64 x,
                            gint64 y,
                            KeepProgress *progress,
                            GError **error)
{
  g_autoptr (KeepSelection) placed = keep_selection_new ();
  g_autoptr (KeepIdRemap) remap = NULL;
  g_autoptr (KeepCellMembers) members = NULL;
  KeepRect bounds = keep_build_get_bounds (build, x, y);

  if (keep_rect_require_valid (bounds, error))
    members = keep_cell_members_new (self->room->snapshot, (KeepRect){ 0 }, bounds, error);
  if (members == NULL || !place_cells (self, build, x, y, members, error))
    return NULL;
  remap = keep_id_remap_new (build, self->room->snapshot, error);
  if (remap == NULL)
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
      text = keep_id_remap_apply (remap, part.kind, keep_json_wrap (moved), error);
      handle = text != NULL ? keep_transaction_add_record (self, part.kind, text, error) : 0;
      if (handle == 0)
        return NULL;
      keep_selection_add (placed, handle, "");
    }
  return g_steal_pointer (&placed);
}

/**
 * keep_transaction_place_build:
 * @self: a transaction
 * @build: the build to place
 * @x: the column of the cell that it stands on
 * @y: the row of that cell; its bottom row lies just above
 * @progress: (nullable): to watch or cancel the work
 *
 * Places a build, after migrating it to the room's versions. Records get fresh ids where theirs are
 * taken, and references within the build follow. A layer that the room lacks is added, and a locked
 * one is left alone.
 *
 * Returns: (transfer full): the new records
 */
KeepSelection *
keep_transaction_place_build (KeepTransaction *self,
                              const KeepBuild *build,
                              gint64 x,
                              gint64 y,
                              KeepProgress *progress,
                              GError **error)
{
  g_autoptr (KeepBuild) fitted = NULL;

  g_return_val_if_fail (keep_transaction_is_open (self), NULL);
  g_return_val_if_fail (build != NULL, NULL);

  fitted = keep_build_dup_for_room (build, self->room->snapshot, progress, error);
  return fitted != NULL ? keep_transaction_put_build (self, fitted, x, y, progress, error) : NULL;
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
  g_autoptr (KeepBuild) build =
      keep_build_new (self->room->snapshot, NULL, selection, self->progress, error);

  if (build == NULL)
    return NULL;
  return keep_transaction_put_build (self, build, bounds.x + bounds.width / 2 + dx,
                                     bounds.y + bounds.height + dy, self->progress, error);
}

/* A game that has a tile in every cell gets its empty one. */
static gboolean
clear_cells (KeepSnapshot *snapshot,
             KeepGrid grid,
             KeepTile empty,
             const KeepCellMembers *members,
             KeepEditBatch *batch,
             GError **error)
{
  g_autofree KeepTile *edits = g_new (KeepTile, grid.columns);
  g_autofree KeepTile *bases = g_new0 (KeepTile, grid.columns);

  if (!keep_snapshot_read_edits (snapshot, &grid, edits, error) ||
      (keep_build_takes_base (snapshot, grid.layer) &&
       !keep_snapshot_read_base (snapshot, &grid, bases, error)))
    return FALSE;
  for (gint32 i = 0; i < grid.columns; i++)
    if (members != NULL && edits[i] != KEEP_TILE_NONE &&
        !keep_cell_members_require_plain (members, grid.layer, grid.x + i, grid.y, error))
      return FALSE;
  for (gint32 i = 0; i < grid.columns; i++)
    if (bases[i] != 0 && bases[i] != KEEP_TILE_NONE)
      keep_edit_batch_add (batch, grid.layer, grid.x + i, grid.y,
                           empty != KEEP_TILE_NONE ? empty : 0);
    else if (edits[i] != KEEP_TILE_NONE)
      keep_edit_batch_add (batch, grid.layer, grid.x + i, grid.y, empty);
  return TRUE;
}

static gboolean
check_region (const KeepRegion *region, GError **error)
{
  KeepRect bounds = keep_region_get_bounds (region);

  return keep_rect_is_empty (bounds) ||
         (keep_rect_require_valid (bounds, error) &&
          keep_require_cell_limit (keep_region_count (region), error));
}

static KeepCellMembers *
find_members (KeepTransaction *self, const KeepRegion *region, gint64 dx, gint64 dy, GError **error)
{
  KeepRect from = keep_region_get_bounds (region);
  KeepRect to = { from.x + dx, from.y + dy, from.width, from.height };

  if (!check_region (region, error))
    return NULL;
  return keep_cell_members_new (self->room->snapshot, from, to, error);
}

/* With @members, only plain cells may go. */
static gboolean
clear_region (KeepTransaction *self,
              const KeepRegion *region,
              const KeepCellMembers *members,
              KeepProgress *progress,
              GError **error)
{
  KeepSnapshot *snapshot = self->room->snapshot;
  g_autoptr (KeepEditBatch) batch = keep_edit_batch_new ();
  guint n_runs;
  const KeepRun *runs = keep_region_get_runs (region, &n_runs);
  guint n_layers;
  const KeepLayerInfo *layers = keep_snapshot_get_layers (snapshot, &n_layers);

  if (n_runs == 0)
    return TRUE;
  for (guint i = 0; i < n_layers; i++)
    {
      KeepTile empty = snapshot->game_text != NULL
                           ? keep_snapshot_get_empty_tile (snapshot, layers[i].layer)
                           : KEEP_TILE_NONE;

      for (guint j = 0; !layers[i].shown.is_locked && j < n_runs; j++)
        {
          KeepGrid grid = keep_run_get_grid (runs[j]);

          grid.layer = layers[i].layer;
          if (!keep_progress_report (progress, (i + (double) j / n_runs) / n_layers, error) ||
              !clear_cells (snapshot, grid, empty, members, batch, error))
            return FALSE;
        }
    }
  return keep_transaction_finish_paint (self, batch, keep_region_get_bounds (region), error);
}

/**
 * keep_transaction_clear_region:
 * @progress: (nullable):
 *
 * Takes away the tiles that a build of @region holds: edits go, and an exact base gets holes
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
  return check_region (region, error) && clear_region (self, region, NULL, progress, error);
}

/**
 * keep_transaction_take_region:
 * @progress: (nullable):
 *
 * As keep_transaction_clear_region(), unless a game's cell has members that a build would not bring
 * back.
 *
 * Returns: whether it was done
 */
gboolean
keep_transaction_take_region (KeepTransaction *self,
                              const KeepRegion *region,
                              KeepProgress *progress,
                              GError **error)
{
  g_autoptr (KeepCellMembers) members = find_members (self, region, 0, 0, error);

  return members != NULL && clear_region (self, region, members, progress, error);
}

static gboolean
move_cells (KeepTransaction *self,
            const KeepRegion *region,
            gint64 dx,
            gint64 dy,
            KeepProgress *progress,
            GError **error)
{
  KeepRect bounds = keep_region_get_bounds (region);
  g_autoptr (KeepBuild) terrain =
      keep_build_new (self->room->snapshot, region, NULL, progress, error);
  g_autoptr (KeepCellMembers) members =
      terrain != NULL ? find_members (self, region, dx, dy, error) : NULL;
  g_autofree char *text = NULL;

  return members != NULL && clear_region (self, region, NULL, progress, error) &&
         place_cells (self, terrain, bounds.x + bounds.width / 2 + dx,
                      bounds.y + bounds.height + dy, NULL, error) &&
         keep_cell_members_carry (members, self->room->snapshot, region, dx, dy, &text, error) &&
         (text == NULL || keep_transaction_put_game_text (self, text, error));
}

/**
 * keep_transaction_move_region:
 * @progress: (nullable):
 *
 * Moves the tiles of all unlocked layers and all that is drawn on them, players too. Records keep
 * their ids and their order. A game's cells take their other members along; a move that would lose
 * or copy any is refused.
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
  g_autoptr (KeepSelection) riders = NULL;
  g_autoptr (KeepSelection) settled = NULL;

  if (move_cells (self, region, dx, dy, progress, error))
    riders = keep_snapshot_select_drawn (self->room->snapshot, region, error);
  if (riders != NULL &&
      keep_transaction_move_selection (self, riders, (double) dx, (double) dy, error))
    settled = keep_transaction_settle_residents (self, riders, (double) dx, (double) dy, error);
  return settled != NULL;
}
