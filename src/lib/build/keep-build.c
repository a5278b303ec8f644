/* Taking a build from a room. */

#include "config.h"

#include "base/keep-discard-private.h"
#include "base/keep-error-private.h"
#include "build/keep-build-private.h"
#include "migrate/keep-migrate-version-private.h"

/* In cells, and bytes of records. */
#define MOST_QUICK_SIZE 65536

static void
free_layer (gpointer data)
{
  KeepBuildLayer *layer = data;

  g_free (layer->name);
  g_array_unref (layer->cells);
  g_free (layer);
}

G_DEFINE_BOXED_TYPE (KeepBuild,
                     keep_build,
                     (GBoxedCopyFunc) keep_build_ref,
                     (GBoxedFreeFunc) keep_build_unref)

KeepBuild *
keep_build_allocate (KeepProfile *profile, gint64 width, gint64 height)
{
  KeepBuild *self = g_atomic_rc_box_new0 (KeepBuild);

  *self = (KeepBuild){ g_object_ref (profile), width, height,
                       .layers = g_ptr_array_new_with_free_func (free_layer),
                       .records = keep_record_list_new () };
  return self;
}

/* Adds a layer in front of the others. */
KeepBuildLayer *
keep_build_add_layer (KeepBuild *self, KeepLayer layer)
{
  KeepBuildLayer added = {
    layer, NULL, { 1, TRUE }, g_array_new (FALSE, FALSE, sizeof (KeepBuildCell))
  };

  g_ptr_array_add (self->layers, g_memdup2 (&added, sizeof added));
  return self->layers->pdata[self->layers->len - 1];
}

KeepBuildLayer *
keep_build_find_layer (const KeepBuild *self, KeepLayer layer)
{
  for (guint i = 0; i < self->layers->len; i++)
    if (((KeepBuildLayer *) self->layers->pdata[i])->layer == layer)
      return self->layers->pdata[i];
  return NULL;
}

/* With the size, the version and the layers of @other, but no records. */
KeepBuild *
keep_build_new_like (const KeepBuild *other, gboolean shares_cells)
{
  KeepBuild *self = keep_build_allocate (other->profile, other->width, other->height);

  self->terrain_version = other->terrain_version;
  for (guint i = 0; i < other->layers->len; i++)
    {
      const KeepBuildLayer *from = other->layers->pdata[i];
      KeepBuildLayer *to = keep_build_add_layer (self, from->layer);

      to->name = g_strdup (from->name);
      to->look = from->look;
      if (shares_cells)
        {
          g_array_unref (to->cells);
          to->cells = g_array_ref (from->cells);
        }
    }
  return self;
}

/**
 * keep_build_ref:
 * @self: a build
 *
 * Adds a reference.
 *
 * Returns: (transfer full): @self
 */
KeepBuild *
keep_build_ref (const KeepBuild *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  return g_atomic_rc_box_acquire ((KeepBuild *) self);
}

static void
clear_build (gpointer data)
{
  KeepBuild *self = data;

  g_object_unref (self->profile);
  g_ptr_array_unref (self->layers);
  keep_discard (self->records, (GDestroyNotify) g_ptr_array_unref, self->records->len);
}

/**
 * keep_build_unref:
 * @self: (transfer full): a build
 *
 * Drops a reference, and frees it with the last.
 */
void
keep_build_unref (KeepBuild *self)
{
  g_return_if_fail (self != NULL);

  g_atomic_rc_box_release_full (self, clear_build);
}

/* Returns whether there was a @text. */
gboolean
keep_build_take_record (KeepBuild *self, KeepKind kind, char *text)
{
  if (text != NULL)
    g_ptr_array_add (self->records, keep_record_new_take (keep_handle_new (kind, 1), text));
  return text != NULL;
}

/**
 * keep_build_get_bounds:
 *
 * Returns: the cells that it covers when it stands on cell @x, @y
 */
KeepRect
keep_build_get_bounds (const KeepBuild *self, gint64 x, gint64 y)
{
  return (KeepRect){ x - self->width / 2, y - self->height, self->width, self->height };
}

/**
 * keep_build_has_layer:
 *
 * Returns: whether it has tiles in @layer
 */
gboolean
keep_build_has_layer (const KeepBuild *self, KeepLayer layer)
{
  const KeepBuildLayer *found = keep_build_find_layer (self, layer);

  return found != NULL && found->cells->len > 0;
}

/* How many cells its fullest layer has. */
gsize
keep_build_count_cells (const KeepBuild *self)
{
  gsize most = 0;

  for (guint i = 0; i < self->layers->len; i++)
    most = MAX (most, ((const KeepBuildLayer *) self->layers->pdata[i])->cells->len);
  return most;
}

/* Whether turning it is over within a frame. */
gboolean
keep_build_is_small (const KeepBuild *self)
{
  gsize size = keep_build_count_cells (self);

  for (guint i = 0; size <= MOST_QUICK_SIZE && i < self->records->len; i++)
    size += keep_record_get_json (self->records->pdata[i]).length;
  return size <= MOST_QUICK_SIZE;
}

/* A base is written out only if it is exact. Our backdrop belongs to its place, and stays there. */
gboolean
keep_build_takes_base (KeepSnapshot *snapshot, KeepLayer layer)
{
  KeepGenerator *generator = keep_base_get_generator (snapshot->base);

  return keep_base_get_status (snapshot->base) == KEEP_BASE_EXACT && generator != NULL &&
         keep_base_has_layer (snapshot->base, layer) &&
         !keep_generator_has_our_backdrop (generator, layer);
}

/* The base's empty cells are left to the ground that the build is placed on. */
static gboolean
take_cells (
    KeepBuildLayer *self, KeepSnapshot *snapshot, KeepRun run, gint64 x, gint64 y, GError **error)
{
  KeepGrid grid = keep_run_get_grid (run);
  g_autofree KeepTile *edits = g_new (KeepTile, grid.columns);
  g_autofree KeepTile *bases = g_new0 (KeepTile, grid.columns);

  grid.layer = self->layer;
  if (!keep_snapshot_read_edits (snapshot, &grid, edits, error) ||
      (keep_build_takes_base (snapshot, self->layer) &&
       !keep_snapshot_read_base (snapshot, &grid, bases, error)))
    return FALSE;
  for (gint32 i = 0; i < grid.columns; i++)
    {
      KeepBuildCell cell = { (gint32) (run.start + i - x), (gint32) (run.y - y),
                             edits[i] != KEEP_TILE_NONE ? edits[i] : bases[i] };

      if (edits[i] != KEEP_TILE_NONE || (bases[i] != 0 && bases[i] != KEEP_TILE_NONE))
        g_array_append_val (self->cells, cell);
    }
  return TRUE;
}

/* The main layer is always listed, to show which of the others lie behind it. */
static gboolean
take_layers (KeepBuild *self,
             KeepSnapshot *snapshot,
             const KeepRegion *region,
             KeepProgress *progress,
             GError **error)
{
  KeepRect bounds = keep_region_get_bounds (region);
  guint n_runs;
  const KeepRun *runs = keep_region_get_runs (region, &n_runs);
  guint n_layers;
  const KeepLayerInfo *infos = keep_snapshot_get_layers (snapshot, &n_layers);

  for (guint i = 0; i < n_layers; i++)
    {
      KeepBuildLayer *layer = keep_build_add_layer (self, infos[i].layer);

      for (guint j = 0;
           infos[i].type == KEEP_LAYER_TILES && !infos[i].shown.is_locked && j < n_runs; j++)
        if (!keep_progress_report (progress, (i + (double) j / n_runs) / n_layers, error) ||
            !take_cells (layer, snapshot, runs[j], bounds.x + bounds.width / 2,
                         bounds.y + bounds.height, error))
          return FALSE;
      if (layer->layer == KEEP_MAIN_LAYER)
        continue;
      layer->look = infos[i].look;
      if (!g_str_equal (infos[i].name, keep_layer_get_id (layer->layer)))
        layer->name = g_strdup (infos[i].name);
      if (layer->cells->len == 0)
        g_ptr_array_set_size (self->layers, (int) self->layers->len - 1);
    }
  return TRUE;
}

/* The records of a build that stands on cell @x, @y. */
typedef struct
{
  KeepBuild *build;
  gint64 x;
  gint64 y;
} Taking;

/* A resident without its area becomes an entity of its own. */
static gboolean
take_part (const KeepRecord *record, const KeepPart *part, gpointer user_data, GError **error)
{
  const Taking *self = user_data;
  KeepPart parent = keep_part_get_parent (part, record, part->profile);

  if (part->kind == KEEP_KIND_CHUNKS ||
      keep_json_get_kind (part->json) <
          (keep_profile_has_games_layout (part->profile) ? KEEP_JSON_ARRAY : KEEP_JSON_OBJECT))
    return TRUE;
  return keep_build_take_record (self->build, part->kind,
                                 keep_part_dup_moved (part, part->profile,
                                                      parent.x - (double) self->x,
                                                      parent.y - (double) self->y, error));
}

/**
 * keep_build_new:
 * @region: (nullable): the cells to take, in all layers that are not locked
 * @records: (nullable): the records to take, with all that is in them
 * @progress: (nullable):
 *
 * Returns: (transfer full) (nullable): a build as large as @region or, without one, as its records
 */
KeepBuild *
keep_build_new (KeepSnapshot *snapshot,
                const KeepRegion *region,
                const KeepSelection *records,
                KeepProgress *progress,
                GError **error)
{
  KeepRect bounds = region != NULL ? keep_region_get_bounds (region)
                                   : keep_selection_get_bounds (records, snapshot);
  g_autoptr (KeepBuild) self = keep_build_allocate (keep_snapshot_get_profile (snapshot),
                                                    MAX (bounds.width, 1), MAX (bounds.height, 1));
  Taking taking = { self, bounds.x + bounds.width / 2, bounds.y + bounds.height };

  self->terrain_version = keep_snapshot_find_certain_version (snapshot);
  if ((region != NULL && !keep_require_cell_limit (keep_region_count (region), error)) ||
      !keep_rect_require_valid (keep_build_get_bounds (self, 0, 0), error) ||
      (region != NULL && !take_layers (self, snapshot, region, progress, error)) ||
      (records != NULL &&
       !keep_selection_foreach_part (records, snapshot, take_part, &taking, progress, error)))
    return NULL;
  return g_steal_pointer (&self);
}

/**
 * keep_build_new_for_owner:
 * @snapshot: a room
 * @cells: (nullable): the tiles and records to take; %NULL or empty for all records of @owner
 * @owner: (nullable): a player's id; needed without @cells
 * @taking: (nullable): a transaction whose snapshot is @snapshot, to take it all out of the room
 * @progress: (nullable): to watch or cancel the work
 *
 * Makes a build of a rectangle, or of what one player owns, as `tilekeep build save` does.
 *
 * Returns: (transfer full): the build
 *
 * Since: 0.2
 */
KeepBuild *
keep_build_new_for_owner (KeepSnapshot *snapshot,
                          const KeepRect *cells,
                          const char *owner,
                          KeepTransaction *taking,
                          KeepProgress *progress,
                          GError **error)
{
  g_autoptr (KeepRegion) region = NULL;
  g_autoptr (KeepSelection) records = NULL;
  g_autoptr (KeepBuild) self = NULL;

  g_return_val_if_fail (snapshot != NULL, NULL);
  g_return_val_if_fail (owner != NULL || (cells != NULL && !keep_rect_is_empty (*cells)), NULL);
  g_return_val_if_fail (taking == NULL || keep_transaction_is_open (taking), NULL);

  if (taking != NULL && snapshot != keep_transaction_get_snapshot (taking))
    {
      keep_set_error (
          error, KEEP_ERROR_INVALID,
          _ ("A build can only be taken out of the room as the transaction has it now"));
      return NULL;
    }
  if (cells != NULL && !keep_rect_is_empty (*cells))
    {
      region = keep_region_new_shape (KEEP_SHAPE_RECTANGLE, *cells, error);
      if (region == NULL)
        return NULL;
    }
  records = region != NULL ? keep_snapshot_select_built (snapshot, region, error)
                           : keep_snapshot_select_owned (snapshot, owner, error);
  if (records != NULL && region == NULL && keep_selection_count (records) == 0)
    keep_set_error (error, KEEP_ERROR_NOT_FOUND, _ ("Nothing in this room has the owner “%s”"),
                    owner);
  else if (records != NULL)
    self = keep_build_new (snapshot, region, records, progress, error);
  if (self != NULL && taking != NULL &&
      (!keep_transaction_delete_selection (taking, records, error) ||
       (region != NULL && !keep_transaction_take_region (taking, region, progress, error))))
    return NULL;
  return g_steal_pointer (&self);
}
