/* A diff's changes, marked with the colour and the symbol of what happened. */

#include "config.h"

#include <math.h>

#include "diff/keep-diff-private.h"
#include "diff/keep-diff-regions-private.h"
#include "render/keep-render-private.h"

/* In the interface's pixels: a change is never drawn smaller than this. */
#define LEAST_CELL 3
#define SYMBOL_SIZE 13
#define LEAST_SCALE_FOR_CELL_SYMBOLS 16
/* From afar, a square of this side shows only its first change to a record. */
#define THINNING 16

typedef struct
{
  KeepDiff *diff;
  const KeepView *view;
  cairo_t *cr;
  guint32 *pixels;
  gsize pitch;
  GHashTable *marked; /* the squares that have a record's symbol */
} Sheet;

static KeepRect
to_pixels (const KeepView *view, KeepRect cells, double least)
{
  gint64 left = llround ((double) cells.x * view->scale);
  gint64 top = llround ((double) cells.y * keep_view_get_row_scale (view));
  KeepRect box = {
    left - view->x, top - view->y,
    MAX (1, llround ((double) (cells.x + cells.width) * view->scale) - left),
    MAX (1, llround ((double) (cells.y + cells.height) * keep_view_get_row_scale (view)) - top)
  };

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
  guint32 solid = 0xff000000 | keep_diff_action_get_color (keep_diff_get_shown_action (
                                   self->diff, keep_get_cell_action (before, after)));

  for (gint64 row = seen.y; !keep_tile_equal (before, after) && row < seen.y + seen.height; row++)
    for (gint64 column = seen.x; column < seen.x + seen.width; column++)
      self->pixels[row * self->pitch + column] =
          keep_rect_contains (inside, column, row) ? solid >> 2 & 0x3f3f3f3f : solid;
}

static void
draw_symbol (const Sheet *self, KeepDiffAction action, double x, double y)
{
  double size = SYMBOL_SIZE * self->view->density;

  if (size > 0 && x > -size && y > -size && x < self->view->width + size &&
      y < self->view->height + size)
    keep_draw_diff_symbol (self->cr, keep_diff_get_shown_action (self->diff, action), x, y, size);
}

static void
draw_cell_symbol (
    KeepLayer layer, gint32 x, gint32 y, KeepTile before, KeepTile after, gpointer user_data)
{
  const Sheet *self = user_data;
  KeepRect box = to_pixels (self->view, (KeepRect){ x, y, 1, 1 }, LEAST_CELL);

  if (!keep_tile_equal (before, after))
    draw_symbol (self, keep_get_cell_action (before, after),
                 (double) box.x + (double) box.width / 2, (double) box.y + (double) box.height / 2);
}

/* Where cells are too small for a symbol each, their region has one for each kind of change in it,
 * in a row above its corner. */
static void
draw_region_symbols (const Sheet *self, const KeepDifference *region)
{
  KeepRect box = to_pixels (self->view, region->cells, LEAST_CELL);
  double size = SYMBOL_SIZE * self->view->density;
  int n_drawn = 0;

  for (KeepDiffAction action = 0; action < KEEP_N_DIFF_ACTIONS; action++)
    if (region->n_cells[action] > 0)
      {
        draw_symbol (self, action, (double) box.x + n_drawn * size, (double) box.y - 0.6 * size);
        n_drawn++;
      }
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
stroke (const Sheet *self, KeepDiffAction action)
{
  cairo_set_line_width (self->cr, 4 * self->view->density);
  cairo_set_source_rgba (self->cr, 0.1, 0.1, 0.12, 0.7);
  cairo_stroke_preserve (self->cr);
  cairo_set_line_width (self->cr, 2 * self->view->density);
  keep_set_source_color (
      self->cr, keep_diff_action_get_color (keep_diff_get_shown_action (self->diff, action)));
  cairo_stroke (self->cr);
}

/* Where one side's record is drawn, in pixels. */
static KeepBox
locate_record (const Sheet *self, const KeepDifference *difference, KeepSide side)
{
  KeepProfile *profile = keep_snapshot_get_profile (self->diff->sides[side]);
  KeepRect cells = difference->cells;
  KeepPart part;

  if (keep_record_find_part (side == KEEP_AFTER ? difference->after : difference->before, profile,
                             "", &part) &&
      part.is_placed)
    {
      KeepSnapshot *snapshot = self->diff->sides[side];
      KeepView own = keep_view_for_layer (self->view, snapshot,
                                          keep_snapshot_find_parts_layer (snapshot, &part));

      return keep_view_to_pixels (&own, keep_part_get_box (&part, profile, &own));
    }
  return keep_view_to_pixels (self->view, (KeepBox){ (double) cells.x, (double) cells.y,
                                                     (double) cells.width, (double) cells.height });
}

/* Whether the square that has @box is still without a symbol. From now on it has one. */
static gboolean
claim_square (const Sheet *self, KeepRect box)
{
  double side = THINNING * self->view->density;
  gint64 square = (gint64) floor ((double) (box.x + self->view->x) / side) * 1000003 +
                  (gint64) floor ((double) (box.y + self->view->y) / side);

  return g_hash_table_add (self->marked, g_memdup2 (&square, sizeof square));
}

/* A frame around the record as it is drawn, with a line to it from where one that moved was. From
 * afar, the symbol takes the frame's place. */
static void
draw_record (const Sheet *self, const KeepDifference *record)
{
  const KeepView *view = self->view;
  gboolean has_moved = record->action == KEEP_DIFF_MOVED;
  KeepSide side = record->after == NULL || (record->before != NULL && self->diff->reads_backwards)
                      ? KEEP_BEFORE
                      : KEEP_AFTER;
  KeepRect place =
      to_pixels (view, has_moved && side == KEEP_BEFORE ? record->old_cells : record->cells, 1);
  KeepRect span = to_pixels (
      view, has_moved ? keep_rect_union (record->cells, record->old_cells) : record->cells, 1);
  double reach = KEEP_LABEL_REACH * view->density +
                 keep_snapshot_get_profile (self->diff->sides[side])->sprite_reach * view->scale;
  KeepRect near = keep_rect_grow ((KeepRect){ 0, 0, view->width, view->height }, (gint64) reach);
  gboolean is_far = keep_view_shows_only_dots (view);
  KeepBox box;

  if (keep_rect_is_empty (record->cells) || !keep_rect_overlaps (near, span) ||
      (is_far && !claim_square (self, place)))
    return;
  box = locate_record (self, record, side);
  if (has_moved && MAX (span.width, span.height) < (1 << 20))
    {
      KeepBox old = locate_record (self, record, !side);

      cairo_move_to (self->cr, old.x + old.width / 2, old.y + old.height / 2);
      cairo_line_to (self->cr, box.x + box.width / 2, box.y + box.height / 2);
      stroke (self, record->action);
    }
  if (is_far && fmax (box.width, box.height) <= THINNING * view->density)
    {
      draw_symbol (self, record->action, box.x + box.width / 2, box.y + box.height / 2);
      return;
    }
  /* cairo's coordinates overflow past 2^23, so edges out of sight are brought near. */
  place = keep_rect_grow (
      (KeepRect){ (gint64) box.x, (gint64) box.y, (gint64) box.width, (gint64) box.height },
      (gint64) (3 * view->density));
  span = keep_rect_intersection (place, near);
  if (!keep_rect_is_empty (span))
    cairo_rectangle (self->cr, (double) span.x, (double) span.y, (double) span.width,
                     (double) span.height);
  stroke (self, record->action);
  draw_symbol (self, record->action, (double) (place.x + place.width), (double) place.y);
}

/* Marks the cells where their layer shows them. */
static void
draw_chunk (Sheet sheet, const KeepChunkChange *change, KeepCellChangeFunc func)
{
  KeepSnapshot *snapshot = sheet.diff->sides[KEEP_AFTER];
  KeepView own = keep_view_for_layer (sheet.view, snapshot,
                                      keep_snapshot_get_layer (snapshot, change->key.layer));

  sheet.view = &own;
  keep_chunk_change_foreach (change, func, &sheet);
}

static gboolean
shows_layer (const KeepView *view, KeepLayer layer)
{
  return (view->flags & KEEP_SHOW_ONE_LAYER) == 0 || layer == view->layer;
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
  cairo_t *cr = cairo_create (surface);
  g_autoptr (GHashTable) marked = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL);
  Sheet sheet = { diff,
                  view,
                  cr,
                  (guint32 *) cairo_image_surface_get_data (surface),
                  cairo_image_surface_get_stride (surface) / sizeof (guint32),
                  marked };
  gboolean is_near = view->scale >= LEAST_SCALE_FOR_CELL_SYMBOLS * view->density;
  KeepRect cells = keep_view_get_layers_sources (view, diff->sides[KEEP_AFTER]);
  g_autoptr (GList) seen = NULL;
  GHashTableIter iter;
  gpointer item;

  for (g_hash_table_iter_init (&iter, diff->chunks);
       sheet.pixels != NULL && g_hash_table_iter_next (&iter, &item, NULL);)
    {
      const KeepChunkChange *change = item;

      if (keep_rect_overlaps (cells, keep_chunk_key_get_cells (change->key)) &&
          shows_layer (view, change->key.layer))
        seen = g_list_prepend (seen, item);
    }
  seen = g_list_sort_with_data (seen, compare_depths, diff->sides[KEEP_AFTER]);
  for (const GList *link = seen; link != NULL; link = link->next)
    draw_chunk (sheet, link->data, draw_cell);
  cairo_surface_mark_dirty (surface);
  for (const GList *link = seen; is_near && link != NULL; link = link->next)
    draw_chunk (sheet, link->data, draw_cell_symbol);
  for (guint i = 0; i < diff->differences->len; i++)
    {
      const KeepDifference *difference = diff->differences->pdata[i];

      if (difference->type == KEEP_DIFFERENCE_RECORD)
        draw_record (&sheet, difference);
      else if (difference->type == KEEP_DIFFERENCE_REGION && !is_near &&
               shows_layer (view, difference->layer))
        draw_region_symbols (&sheet, difference);
    }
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
