/* A diff's changes, coloured by what happened. */

#include "config.h"

#include <math.h>

#include "diff/keep-diff-private.h"
#include "diff/keep-diff-regions-private.h"
#include "render/keep-render-private.h"

/* In the interface's pixels: a change is never drawn smaller than this. */
#define LEAST_CELL 3
#define LEAST_RECORD 9

typedef struct
{
  const KeepView *view;
  guint32 *pixels;
  gsize pitch;
} Sheet;

/**
 * keep_diff_action_get_color:
 *
 * Returns: 0xrrggbb
 */
guint32
keep_diff_action_get_color (KeepDiffAction verb)
{
  static const guint32 colors[KEEP_N_DIFF_ACTIONS] = { 0x2ee66b, 0xffc21a, 0xff3b4e, 0x35b6ff };

  return colors[verb];
}

static KeepRect
to_pixels (const KeepView *view, KeepRect cells, double least)
{
  gint64 left = llround ((double) cells.x * view->scale);
  gint64 top = llround ((double) cells.y * view->scale);
  KeepRect box = { left - view->x, top - view->y,
                   MAX (1, llround ((double) (cells.x + cells.width) * view->scale) - left),
                   MAX (1, llround ((double) (cells.y + cells.height) * view->scale) - top) };

  return keep_rect_grow (
      box, (gint64) fmax (0, (least * view->density - (double) MIN (box.width, box.height)) / 2));
}

/* Close up, the tile shows through a wash of the colour, inside a line of it. */
static void
draw_cell (KeepLayer layer, gint32 x, gint32 y, KeepTile before, KeepTile after, gpointer user_data)
{
  const Sheet *self = user_data;
  KeepRect box = to_pixels (self->view, (KeepRect){ x, y, 1, 1 }, LEAST_CELL);
  KeepRect seen =
      keep_rect_intersection (box, (KeepRect){ 0, 0, self->view->width, self->view->height });
  KeepRect inside =
      self->view->scale >= 6 * self->view->density ? keep_rect_grow (box, -1) : (KeepRect){ 0 };
  guint32 solid = 0xff000000 | keep_diff_action_get_color (keep_get_cell_action (before, after));

  for (gint64 row = seen.y; !keep_tile_equal (before, after) && row < seen.y + seen.height; row++)
    for (gint64 column = seen.x; column < seen.x + seen.width; column++)
      self->pixels[row * self->pitch + column] =
          keep_rect_contains (inside, column, row) ? solid >> 2 & 0x3f3f3f3f : solid;
}

/* A layer that the room no longer has lies at the back. */
static gssize
get_depth (KeepSnapshot *snapshot, KeepLayer layer)
{
  guint n_layers;
  const KeepLayerInfo *info = keep_snapshot_get_layer (snapshot, layer);

  return info != NULL ? info - keep_snapshot_get_layers (snapshot, &n_layers) : -1;
}

/* Where a cell changed in several layers, the front one gives the colour. */
static int
compare_depths (gconstpointer a, gconstpointer b, gpointer snapshot)
{
  gssize difference = get_depth (snapshot, ((const KeepChunkChange *) a)->key.layer) -
                      get_depth (snapshot, ((const KeepChunkChange *) b)->key.layer);

  return difference != 0 ? (int) difference : keep_chunk_key_compare (a, b);
}

static void
stroke (cairo_t *cr, KeepDiffAction verb, double density)
{
  guint32 color = keep_diff_action_get_color (verb);

  cairo_set_line_width (cr, 4 * density);
  cairo_set_source_rgba (cr, 0.1, 0.1, 0.12, 0.7);
  cairo_stroke_preserve (cr);
  cairo_set_line_width (cr, 2 * density);
  cairo_set_source_rgb (cr, (color >> 16) / 255.0, ((color >> 8) & 255) / 255.0,
                        (color & 255) / 255.0);
  cairo_stroke (cr);
}

/* A ring, with a line to it from where a record that moved was. */
static void
draw_record (cairo_t *cr, const KeepView *view, const KeepDifference *record)
{
  KeepRect box = to_pixels (view, record->cells, LEAST_RECORD);
  KeepRect old = to_pixels (view, record->old_cells, 1);
  KeepRect near = keep_rect_grow ((KeepRect){ 0, 0, view->width, view->height }, KEEP_LABEL_REACH);
  gboolean has_trail = record->action == KEEP_DIFF_MOVED &&
                       MAX (ABS (old.x - box.x), ABS (old.y - box.y)) < (1 << 20);

  if (keep_rect_is_empty (record->cells) ||
      !keep_rect_overlaps (near, has_trail ? keep_rect_union (box, old) : box))
    return;
  if (has_trail)
    {
      cairo_move_to (cr, (double) old.x + (double) old.width / 2,
                     (double) old.y + (double) old.height / 2);
      cairo_line_to (cr, (double) box.x + (double) box.width / 2,
                     (double) box.y + (double) box.height / 2);
    }
  cairo_new_sub_path (cr);
  if (record->cells.width * record->cells.height == 1)
    cairo_arc (cr, (double) box.x + (double) box.width / 2,
               (double) box.y + (double) box.height / 2, 0.7 * (double) box.width, 0, 2 * G_PI);
  else
    {
      box = keep_rect_intersection (box, near);
      cairo_rectangle (cr, (double) box.x, (double) box.y, (double) box.width, (double) box.height);
    }
  stroke (cr, record->action, view->density);
}

/**
 * keep_render_changes:
 *
 * Returns: (transfer full): marks on a transparent ground, to lay over either room
 */
cairo_surface_t *
keep_render_changes (KeepDiff *diff, const KeepView *view)
{
  cairo_surface_t *surface =
      cairo_image_surface_create (CAIRO_FORMAT_ARGB32, view->width, view->height);
  Sheet sheet = { view, (guint32 *) cairo_image_surface_get_data (surface),
                  cairo_image_surface_get_stride (surface) / sizeof (guint32) };
  KeepRect cells = keep_view_get_sources (view);
  cairo_t *cr = cairo_create (surface);
  g_autoptr (GList) seen = NULL;
  GHashTableIter iter;
  gpointer item;

  for (g_hash_table_iter_init (&iter, diff->chunks);
       sheet.pixels != NULL && g_hash_table_iter_next (&iter, &item, NULL);)
    {
      const KeepChunkChange *change = item;

      if (keep_rect_overlaps (cells, keep_chunk_key_get_cells (change->key)) &&
          ((view->flags & KEEP_SHOW_ONE_LAYER) == 0 || change->key.layer == view->layer))
        seen = g_list_prepend (seen, item);
    }
  seen = g_list_sort_with_data (seen, compare_depths, diff->sides[KEEP_AFTER]);
  for (const GList *link = seen; link != NULL; link = link->next)
    keep_chunk_change_foreach (link->data, draw_cell, &sheet);
  cairo_surface_mark_dirty (surface);
  for (guint i = 0; i < diff->differences->len; i++)
    if (((KeepDifference *) diff->differences->pdata[i])->type == KEEP_DIFFERENCE_RECORD)
      draw_record (cr, view, diff->differences->pdata[i]);
  cairo_destroy (cr);
  cairo_surface_flush (surface);
  return surface;
}

/**
 * keep_render_diff:
 * @diff: a diff
 * @view: what to draw
 * @progress: (nullable): follows or cancels the work
 *
 * Draws a comparison, as `tilekeep diff -o` does.
 *
 * Returns: (transfer full): the second room, dimmed, with the changes marked
 */
cairo_surface_t *
keep_render_diff (KeepDiff *diff, const KeepView *view, KeepProgress *progress, GError **error)
{
  g_return_val_if_fail (diff != NULL, NULL);
  g_return_val_if_fail (view != NULL, NULL);

  cairo_surface_t *surface = keep_render (diff->sides[KEEP_AFTER], view, progress, error);
  cairo_surface_t *marks;
  cairo_t *cr;

  if (surface == NULL)
    return NULL;
  marks = keep_render_changes (diff, view);
  cr = cairo_create (surface);
  cairo_set_source_rgba (cr, 0, 0, 0, 0.3);
  cairo_paint (cr);
  cairo_set_source_surface (cr, marks, 0, 0);
  cairo_paint (cr);
  cairo_destroy (cr);
  cairo_surface_destroy (marks);
  return surface;
}

/**
 * keep_render_diff_png:
 * @diff: a diff
 * @view: what to draw
 * @progress: (nullable): follows or cancels the work
 *
 * As keep_render_diff(), for a program that has no use for cairo.
 *
 * Returns: (transfer full): the content of a PNG file
 *
 * Since: 0.2
 */
GBytes *
keep_render_diff_png (KeepDiff *diff, const KeepView *view, KeepProgress *progress, GError **error)
{
  g_return_val_if_fail (diff != NULL, NULL);
  g_return_val_if_fail (view != NULL, NULL);

  return keep_encode_picture (keep_render_diff (diff, view, progress, error), error);
}
