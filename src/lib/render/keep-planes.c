/* Where layers lie that have an offset or a parallax. Each is seen through a view of its own, which
 * is the room's moved the other way by whole pixels. */

#include "config.h"

#include <math.h>

#include "model/keep-snapshot-private.h"
#include "render/keep-render-private.h"

/* The canvas keeps a picture of its own size for each plane. */
#define MOST_PLANES 32

/* Rounds a @shift of the view, and keeps it within what a view can show. */
static gint64
to_whole_pixels (const KeepView *view, double shift)
{
  double most = 4.0 * KEEP_MAX_COORDINATE * keep_view_get_least_scale (view);

  return (gint64) floor (fmin (fmax (shift, -most), most) + 0.5);
}

/* The view of what has that @parallax and no offset. It no longer has KEEP_SHOW_PARALLAX. */
KeepView
keep_view_for_parallax (const KeepView *self, KeepSnapshot *snapshot, KeepVector parallax)
{
  double zoom = keep_view_get_zoom (self, snapshot->profile);
  KeepVector origin = snapshot->look.parallax_origin;
  KeepVector shift = { (1 - parallax.x) * ((double) self->x + self->width / 2.0 - origin.x * zoom),
                       (1 - parallax.y) *
                           ((double) self->y + self->height / 2.0 - origin.y * zoom) };
  KeepView moved = *self;

  if ((self->flags & KEEP_SHOW_PARALLAX) == 0)
    return moved;
  moved.x -= to_whole_pixels (self, shift.x);
  moved.y -= to_whole_pixels (self, shift.y);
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
      moved.x -= to_whole_pixels (self, layer->shown.offset.x * zoom);
      moved.y -= to_whole_pixels (self, layer->shown.offset.y * zoom);
    }
  return moved;
}

/* What to add to a place in @layer, in tiles, to have it in the view. That is @room_view, as it is
 * or as some layer sees it. */
KeepVector
keep_view_find_shift (const KeepView *self,
                      const KeepView *room_view,
                      KeepSnapshot *snapshot,
                      const KeepLayerInfo *layer)
{
  KeepView own = keep_view_for_layer (room_view, snapshot, layer);

  return (KeepVector){ (double) (self->x - own.x) / own.scale,
                       (double) (self->y - own.y) / keep_view_get_row_scale (&own) };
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

static void
add_reach (GArray *reaches, KeepRect cells)
{
  for (guint i = 0; i < reaches->len; i++)
    {
      KeepRect *other = &g_array_index (reaches, KeepRect, i);

      if (keep_rect_overlaps (*other, cells))
        {
          *other = keep_rect_union (*other, cells);
          return;
        }
    }
  g_array_append_val (reaches, cells);
}

/* As keep_view_get_reach(), also for the records of the object layers. One that lies far
 * off has a KeepRect of its own, so that nothing between is read. */
GArray *
keep_view_list_reaches (const KeepView *self, KeepSnapshot *snapshot)
{
  GArray *reaches = g_array_new (FALSE, FALSE, sizeof (KeepRect));
  guint n_layers;
  const KeepLayerInfo *layers = keep_snapshot_get_layers (snapshot, &n_layers);

  add_reach (reaches, keep_view_get_reach (self, snapshot->profile));
  for (guint i = 0; i < n_layers; i++)
    if (layers[i].type == KEEP_LAYER_OBJECTS)
      {
        KeepView moved = keep_view_for_layer (self, snapshot, &layers[i]);

        add_reach (reaches, keep_view_get_layer_reach (&moved, snapshot->profile));
      }
  return reaches;
}

/* Whether a record in @cells can show in the view. */
gboolean
keep_view_is_reached_from (const KeepView *self, KeepSnapshot *snapshot, KeepRect cells)
{
  g_autoptr (GArray) reaches = keep_view_list_reaches (self, snapshot);

  for (guint i = 0; i < reaches->len; i++)
    if (keep_rect_overlaps (g_array_index (reaches, KeepRect, i), cells))
      return TRUE;
  return FALSE;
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

/* Whether the room has few enough planes for a canvas to move each at its own speed. */
gboolean
keep_snapshot_can_show_parallax (KeepSnapshot *self)
{
  g_autoptr (GArray) planes = keep_snapshot_list_planes (self);

  return planes->len <= MOST_PLANES;
}
