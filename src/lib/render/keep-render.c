#include "config.h"

#include <math.h>

#include "base/keep-error-private.h"
#include "render/keep-render-private.h"

/* Terrain is drawn in squares of this many pixels, so memory does not grow with the picture. */
#define BLOCK 256

/* Callers fill a view in themselves, and drawing computes with its numbers unchecked. */
static gboolean
is_sound_view (const KeepView *view)
{
  double reach = 16.0 * KEEP_MAX_COORDINATE * MAX (view->scale, keep_view_get_row_scale (view)) +
                 2 * KEEP_MAX_PICTURE_SIDE;

  return view->scale >= 0.25 / KEEP_MAX_COORDINATE && view->scale <= KEEP_MAX_PICTURE_SIDE &&
         view->width > 0 && view->height > 0 && fabs ((double) view->x) <= reach &&
         fabs ((double) view->y) <= reach &&
         (view->aspect == 0 || (view->aspect >= 1 / 64.0 && view->aspect <= 64)) &&
         view->density >= 0 && view->density <= KEEP_MAX_PICTURE_SIDE &&
         keep_layer_get_id (view->layer) != NULL;
}

static gboolean
draw_blocks (const KeepDrawing *drawing,
             cairo_surface_t *surface,
             KeepProgress *progress,
             GError **error)
{
  const KeepView *view = drawing->view;
  guint32 *pixels = (guint32 *) cairo_image_surface_get_data (surface);
  gsize pitch = cairo_image_surface_get_stride (surface) / sizeof *pixels;

  for (int top = 0; top < view->height; top += BLOCK)
    for (int left = 0; left < view->width; left += BLOCK)
      {
        KeepView block = *view;

        block.x += left;
        block.y += top;
        block.width = MIN (BLOCK, view->width - left);
        block.height = MIN (BLOCK, view->height - top);
        if (!keep_progress_report (
                progress, (top + (double) block.height * left / view->width) / view->height,
                error) ||
            !keep_draw_terrain (drawing, &block, pixels + top * pitch + left, pitch, error))
          return FALSE;
      }
  cairo_surface_mark_dirty (surface);
  return TRUE;
}

/* In the picture's pixels. A far side is brought near, since cairo cannot hold it. */
static double
locate_side (gint64 cell, double scale, gint64 origin, int size, double margin)
{
  return CLAMP (floor ((double) cell * scale + 0.5) - (double) origin, -margin, size + margin);
}

/* A dark line outside a light one, which shows on any ground and is not taken for a selection. */
static void
draw_edge (KeepSnapshot *snapshot, const KeepView *view, cairo_t *cr)
{
  const KeepBase *base = keep_snapshot_get_base (snapshot);
  KeepRect cells = keep_base_add_sky (base, keep_base_get_extent (base));
  double unit = fmax (1, round (view->density));
  double left = locate_side (cells.x, view->scale, view->x, view->width, 3 * unit);
  double top =
      locate_side (cells.y, keep_view_get_row_scale (view), view->y, view->height, 3 * unit);
  double width =
      locate_side (cells.x + cells.width, view->scale, view->x, view->width, 3 * unit) - left;
  double height = locate_side (cells.y + cells.height, keep_view_get_row_scale (view), view->y,
                               view->height, 3 * unit) -
                  top;

  if (keep_rect_is_empty (cells))
    return;
  cairo_save (cr);
  cairo_set_source_rgba (cr, 0, 0, 0, 0.6);
  cairo_set_line_width (cr, 2 * unit);
  cairo_rectangle (cr, left - unit, top - unit, width + 2 * unit, height + 2 * unit);
  cairo_stroke (cr);
  cairo_set_source_rgba (cr, 1, 1, 1, 0.7);
  cairo_set_line_width (cr, unit);
  cairo_rectangle (cr, left + unit / 2, top + unit / 2, width - unit, height - unit);
  cairo_stroke (cr);
  cairo_restore (cr);
}

static gboolean
has_records (const KeepDrawing *drawing)
{
  guint n_layers;
  const KeepLayerInfo *layers = keep_snapshot_get_layers (drawing->snapshot, &n_layers);
  gboolean has_some = drawing->plane->has_top;

  for (guint i = drawing->plane->first; i < MIN (drawing->plane->end, n_layers); i++)
    has_some |= layers[i].type == KEEP_LAYER_OBJECTS;
  return has_some && (drawing->view->flags & (KEEP_SHOW_BASE_ONLY | KEEP_SHOW_NO_RECORDS)) == 0;
}

static gboolean
draw (KeepDrawing *drawing, cairo_t *cr, KeepProgress *progress, GError **error)
{
  g_autoptr (KeepRecordQueue) records = NULL;

  if (has_records (drawing) && (records = keep_record_queue_new (drawing, error)) == NULL)
    return FALSE;
  drawing->records = records;
  if (!draw_blocks (drawing, cairo_get_target (cr), progress, error))
    return FALSE;
  if (drawing->plane->has_top && (drawing->view->flags & KEEP_SHOW_EDGE) != 0)
    draw_edge (drawing->snapshot, drawing->view, cr);
  if (drawing->plane->has_top && records != NULL)
    keep_draw_labels (keep_record_queue_draw_top (records, cr), drawing->view, cr);
  return TRUE;
}

/* As keep_render(), for one plane. Tells what is animated unless @motion is NULL. */
cairo_surface_t *
keep_render_plane (KeepSnapshot *snapshot,
                   const KeepView *view,
                   const KeepPlane *plane,
                   KeepMotion *motion,
                   KeepProgress *progress,
                   GError **error)
{
  g_return_val_if_fail (is_sound_view (view), NULL);

  cairo_surface_t *surface =
      cairo_image_surface_create (CAIRO_FORMAT_ARGB32, view->width, view->height);
  cairo_t *cr = cairo_create (surface);
  gboolean drawn =
      cairo_status (cr) == CAIRO_STATUS_SUCCESS ||
      keep_fail (error, KEEP_ERROR_LIMIT, _ ("There is no memory for a picture of that size"));

  if (motion != NULL)
    *motion = (KeepMotion){ .time_left = G_MAXUINT32 };
  drawn = drawn &&
          draw (&(KeepDrawing){ snapshot, view, plane, .motion = motion }, cr, progress, error);
  cairo_destroy (cr);
  cairo_surface_flush (surface);
  if (!drawn)
    g_clear_pointer (&surface, cairo_surface_destroy);
  return surface;
}

/**
 * keep_render:
 * @snapshot: a snapshot
 * @view: what to draw
 * @progress: (nullable): follows or cancels the work
 *
 * Draws the visible layers, and the records on them. The cost follows the pixels, not the world's
 * size.
 *
 * Returns: (transfer full): an opaque ARGB32 image
 */
cairo_surface_t *
keep_render (KeepSnapshot *snapshot, const KeepView *view, KeepProgress *progress, GError **error)
{
  g_return_val_if_fail (snapshot != NULL, NULL);
  g_return_val_if_fail (view != NULL, NULL);

  return keep_render_plane (snapshot, view, &KEEP_WHOLE_PLANE, NULL, progress, error);
}

static cairo_status_t
append_bytes (void *array, const guchar *data, guint length)
{
  g_byte_array_append (array, data, length);
  return CAIRO_STATUS_SUCCESS;
}

/* Takes @surface, which is NULL where drawing has failed and set @error. */
GBytes *
keep_encode_picture (cairo_surface_t *surface, GError **error)
{
  g_autoptr (GByteArray) png = g_byte_array_new ();
  cairo_status_t status;

  if (surface == NULL)
    return NULL;
  status = cairo_surface_write_to_png_stream (surface, append_bytes, png);
  cairo_surface_destroy (surface);
  if (status == CAIRO_STATUS_SUCCESS)
    return g_byte_array_free_to_bytes (g_steal_pointer (&png));
  keep_set_error (error, KEEP_ERROR_LIMIT, "%s", cairo_status_to_string (status));
  return NULL;
}

/**
 * keep_render_png:
 * @snapshot: a snapshot
 * @view: what to draw
 * @progress: (nullable): follows or cancels the work
 *
 * As keep_render(), for a program that has no use for cairo.
 *
 * Returns: (transfer full): the content of a PNG file
 *
 * Since: 0.2
 */
GBytes *
keep_render_png (KeepSnapshot *snapshot,
                 const KeepView *view,
                 KeepProgress *progress,
                 GError **error)
{
  g_return_val_if_fail (snapshot != NULL, NULL);
  g_return_val_if_fail (view != NULL, NULL);

  return keep_encode_picture (keep_render (snapshot, view, progress, error), error);
}

/* Takes @surface, as keep_encode_picture() does. Replaces @path only once the PNG is whole. */
gboolean
keep_save_picture (cairo_surface_t *surface, const char *path, GError **error)
{
  g_autoptr (GBytes) png = keep_encode_picture (surface, error);

  return png != NULL && g_file_set_contents (path, g_bytes_get_data (png, NULL),
                                             (gssize) g_bytes_get_size (png), error);
}
