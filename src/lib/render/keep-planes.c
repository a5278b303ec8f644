/* Where layers lie that have an offset or a parallax. Each is seen through a view of its own, which
 * is the room's moved the other way by whole pixels. */

#include "config.h"

#include <math.h>

#include "model/keep-snapshot-private.h"
#include "render/keep-render-private.h"

/* The view of what has that @parallax and no offset. It no longer has KEEP_SHOW_PARALLAX. */
KeepView
keep_view_for_parallax (const KeepView *self, KeepSnapshot *snapshot, KeepVector parallax)
{
  double zoom = keep_view_get_zoom (self, snapshot->profile);
  double most = 4.0 * KEEP_MAX_COORDINATE * keep_view_get_least_scale (self);
  KeepVector origin = snapshot->look.parallax_origin;
  KeepVector shift = { (1 - parallax.x) * ((double) self->x + self->width / 2.0 - origin.x * zoom),
                       (1 - parallax.y) *
                           ((double) self->y + self->height / 2.0 - origin.y * zoom) };
  KeepView moved = *self;

  if ((self->flags & KEEP_SHOW_PARALLAX) == 0)
    return moved;
  moved.x -= llround (CLAMP (shift.x, -most, most));
  moved.y -= llround (CLAMP (shift.y, -most, most));
  moved.flags &= ~KEEP_SHOW_PARALLAX;
  return moved;
}

/* The view in which the cells and positions of @layer are where it shows them. Without a @layer,
 * that of the records that are in none. */
KeepView
keep_view_for_layer (const KeepView *self, KeepSnapshot *snapshot, const KeepLayerInfo *layer)
{
  double zoom = keep_view_get_zoom (self, snapshot->profile);
  KeepView moved = keep_view_for_parallax (
      self, snapshot, layer != NULL ? layer->shown.parallax : (KeepVector){ 1, 1 });

  if (layer != NULL)
    {
      moved.x -= (gint64) floor (layer->shown.offset.x * zoom + 0.5);
      moved.y -= (gint64) floor (layer->shown.offset.y * zoom + 0.5);
    }
  return moved;
}

/* As keep_view_get_sources(), for the tile layers wherever they lie. */
KeepRect
keep_view_get_layers_sources (const KeepView *self, KeepSnapshot *snapshot)
{
  KeepRect cells = keep_view_get_sources (self);
  guint n_layers;
  const KeepLayerInfo *layers = keep_snapshot_get_layers (snapshot, &n_layers);

  for (guint i = 0; i < n_layers; i++)
    if (layers[i].type == KEEP_LAYER_TILES)
      {
        KeepView moved = keep_view_for_layer (self, snapshot, &layers[i]);

        cells = keep_rect_union (cells, keep_view_get_sources (&moved));
      }
  return cells;
}

/* The cells from which a record of an object layer can reach into that layer's @view. From afar
 * too, it keeps its picture. */
KeepRect
keep_view_get_layer_reach (const KeepView *view, KeepProfile *profile)
{
  return keep_rect_union (keep_view_get_reach (view, profile),
                          keep_profile_add_sprite_reach (profile, keep_view_get_cells (view)));
}

/* As keep_view_get_reach(), also for the records of the object layers. */
KeepRect
keep_view_get_layers_reach (const KeepView *self, KeepSnapshot *snapshot)
{
  KeepRect cells = keep_view_get_reach (self, snapshot->profile);
  guint n_layers;
  const KeepLayerInfo *layers = keep_snapshot_get_layers (snapshot, &n_layers);

  for (guint i = 0; i < n_layers; i++)
    if (layers[i].type == KEEP_LAYER_OBJECTS)
      {
        KeepView moved = keep_view_for_layer (self, snapshot, &layers[i]);

        cells = keep_rect_union (cells, keep_view_get_layer_reach (&moved, snapshot->profile));
      }
  return cells;
}

/* The KeepPlane of the room, back to front. The first has the ground and the last the top, and
 * those move with the room. Most rooms have only one. */
GArray *
keep_snapshot_list_planes (KeepSnapshot *self)
{
  GArray *planes = g_array_new (FALSE, FALSE, sizeof (KeepPlane));
  KeepPlane plane = { .has_ground = TRUE, .parallax = { 1, 1 } };
  guint n_layers;
  const KeepLayerInfo *layers = keep_snapshot_get_layers (self, &n_layers);

  for (guint i = 0; i <= n_layers; i++)
    {
      KeepLayerStyle style =
          i < n_layers ? layers[i].shown : keep_layer_style_read (KEEP_JSON_NONE);

      if (!style.is_visible || (i < n_layers && layers[i].type == KEEP_LAYER_GROUP))
        continue;
      /* A layer that blends needs all that is behind it, which only the first plane has. */
      if (!keep_vector_equal (style.parallax, plane.parallax) ||
          (!plane.has_ground &&
           (style.blend != KEEP_BLEND_NORMAL || plane.blend != KEEP_BLEND_NORMAL)))
        {
          plane.end = i;
          g_array_append_val (planes, plane);
          plane = (KeepPlane){ i, .parallax = style.parallax, .blend = style.blend };
        }
    }
  plane.end = G_MAXUINT;
  plane.has_top = TRUE;
  return g_array_append_val (planes, plane);
}
