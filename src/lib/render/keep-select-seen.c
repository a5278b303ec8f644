/* Selections as they are seen on the canvas, wherever their records' layers lie. */

#include "config.h"

#include <math.h>

#include "edit/keep-edit-figures.h"
#include "edit/keep-selection.h"
#include "render/keep-select-seen.h"

typedef struct
{
  KeepSnapshot *snapshot;
  const KeepLayerInfo *layer;
  KeepSelection *selection;
} Search;

static gboolean
add_if_in_layer (const KeepRecord *record, const KeepPart *part, gpointer user_data, GError **error)
{
  const Search *search = user_data;

  if (keep_snapshot_find_parts_layer (search->snapshot, part) == search->layer)
    keep_selection_add (search->selection, keep_record_get_handle (record), part->pointer);
  return TRUE;
}

static gboolean
search_layer (
    Search *search, KeepRect cells, const KeepView *view, const KeepView *room_view, GError **error)
{
  KeepVector shift = keep_view_find_shift (view, room_view, search->snapshot, search->layer);
  g_autoptr (KeepRegion) region = NULL;
  g_autoptr (KeepSelection) found = NULL;

  cells.x -= llround (shift.x);
  cells.y -= llround (shift.y);
  region = keep_region_new_shape (KEEP_SHAPE_RECTANGLE, cells, error);
  found = region != NULL ? keep_snapshot_select_drawn (search->snapshot, region, error) : NULL;
  return found != NULL && keep_selection_foreach_part (found, search->snapshot, add_if_in_layer,
                                                       search, NULL, error);
}

/* Those that can be picked. @rectangle counts as @view does, which is @room_view as some layer sees
 * it. */
KeepSelection *
keep_snapshot_select_seen (KeepSnapshot *self,
                           const KeepRegion *rectangle,
                           const KeepView *view,
                           const KeepView *room_view,
                           GError **error)
{
  g_autoptr (KeepSelection) all = keep_selection_new ();
  guint n_layers;
  const KeepLayerInfo *layers = keep_snapshot_get_layers (self, &n_layers);

  for (guint i = 0; i <= n_layers; i++)
    if ((i == n_layers || layers[i].type == KEEP_LAYER_OBJECTS) &&
        !search_layer (&(Search){ self, i < n_layers ? &layers[i] : NULL, all },
                       keep_region_get_bounds (rectangle), view, room_view, error))
      return NULL;
  return keep_selection_dup_pickable (all, self, error);
}

typedef struct
{
  KeepSnapshot *snapshot;
  KeepRect cells;
} Extent;

static gboolean
widen_extent (const KeepRecord *record, const KeepPart *part, gpointer user_data, GError **error)
{
  Extent *extent = user_data;

  if (part->is_placed)
    extent->cells = keep_rect_union (
        extent->cells, keep_snapshot_get_seen_cells (
                           extent->snapshot, keep_snapshot_locate_part (extent->snapshot, part)));
  return TRUE;
}

/* As keep_selection_get_bounds(), with the offsets of the records' layers. */
KeepRect
keep_selection_get_seen_cells (const KeepSelection *self, KeepSnapshot *snapshot)
{
  Extent extent = { snapshot };

  keep_selection_foreach_part (self, snapshot, widen_extent, &extent, NULL, NULL);
  return extent.cells;
}

/* Likewise for one record. */
KeepRect
keep_record_get_seen_cells (const KeepRecord *self, KeepSnapshot *snapshot)
{
  KeepPart part = keep_record_get_part (self, keep_snapshot_get_profile (snapshot));

  return keep_snapshot_get_seen_cells (snapshot, keep_snapshot_locate_part (snapshot, &part));
}
