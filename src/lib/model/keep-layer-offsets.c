/* In which of the room's cells things are seen, when their layers have offsets. */

#include "config.h"

#include "model/keep-snapshot-private.h"
#include "profile/keep-profile-private.h"

static KeepBox
add_offset (KeepSnapshot *self, const KeepLayerInfo *layer, KeepBox box)
{
  box.x += layer->shown.offset.x / self->profile->tile_size;
  box.y += layer->shown.offset.y / self->profile->tile_height;
  return box;
}

/* Where the part is drawn from close up. */
KeepLayeredBox
keep_snapshot_locate_part (KeepSnapshot *self, const KeepPart *part)
{
  const KeepLayerInfo *info =
      keep_snapshot_has_object_layers (self) ? keep_snapshot_find_parts_layer (self, part) : NULL;

  return (KeepLayeredBox){ keep_part_get_drawn_box (part),
                           info != NULL ? info->layer : KEEP_MAIN_LAYER };
}

/* The room's cells in which @place is seen, with its layer's offset but no parallax. */
KeepRect
keep_snapshot_get_seen_cells (KeepSnapshot *self, KeepLayeredBox place)
{
  const KeepLayerInfo *info =
      place.layer != KEEP_MAIN_LAYER ? keep_snapshot_get_layer (self, place.layer) : NULL;

  return keep_box_get_cells (info != NULL ? add_offset (self, info, place.box) : place.box);
}

/* Widens the @cells of a picture of the whole room to where its layers show them. A room with a
 * size keeps that, and a layer that lies far off would shrink the rest to a dot. */
KeepRect
keep_snapshot_add_moved_layers (KeepSnapshot *self, KeepRect cells)
{
  guint n_layers;
  const KeepLayerInfo *layers = keep_snapshot_get_layers (self, &n_layers);
  KeepRect all = cells;

  if (!keep_rect_is_empty (keep_base_get_extent (self->base)))
    return cells;
  for (guint i = 0; i < n_layers; i++)
    {
      KeepRect moved =
          keep_box_get_cells (add_offset (self, &layers[i], keep_box_from_rect (cells)));

      if ((layers[i].type == KEEP_LAYER_TILES || layers[i].type == KEEP_LAYER_OBJECTS) &&
          layers[i].shown.is_visible &&
          !keep_vector_equal (layers[i].shown.offset, (KeepVector){ 0 }) &&
          keep_rect_overlaps (moved, cells))
        all = keep_rect_union (all, moved);
    }
  return keep_rect_intersection (all, KEEP_RECT_EVERYWHERE);
}
