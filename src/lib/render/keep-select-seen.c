/* The records within a rectangle that is dragged over the canvas, wherever their layers lie. */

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
  KeepView own = keep_view_for_layer (room_view, search->snapshot, search->layer);
  g_autoptr (KeepRegion) region = NULL;
  g_autoptr (KeepSelection) found = NULL;

  cells.x += llround ((double) (own.x - view->x) / own.scale);
  cells.y += llround ((double) (own.y - view->y) / keep_view_get_row_scale (&own));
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
