/* A room's layers of every type, put together with their offsets, tints and blends. */

#include "config.h"

#include <math.h>

#include "model/keep-snapshot-private.h"
#include "render/keep-render-private.h"

#define DIMMED_OPACITY 0.3

static double
get_opacity (const KeepSheet *sheet, const KeepLayerInfo *layer)
{
  const KeepView *view = sheet->view;
  gboolean is_chosen;

  if (layer->type == KEEP_LAYER_GROUP)
    return 0;
  is_chosen = layer->layer == view->layer ||
              (view->layer != KEEP_MAIN_LAYER &&
               keep_snapshot_group_holds (sheet->snapshot, view->layer, layer->layer));
  if ((view->flags & KEEP_SHOW_ONE_LAYER) != 0)
    return layer->layer == view->layer
               ? 1
               : (is_chosen && layer->style.is_visible) * layer->style.opacity;
  if (!layer->shown.is_visible)
    return 0;
  return layer->shown.opacity *
         ((view->flags & KEEP_SHOW_DIM_OTHERS) != 0 && !is_chosen ? DIMMED_OPACITY : 1);
}

/* Which of an image's @n_texels a pixel shows, where it takes @length pixels; -1 for none. */
static int
find_texel (gint64 pixel, double length, int n_texels, gboolean repeats)
{
  double share = ((double) pixel + 0.5) / length;

  if (!repeats && (share < 0 || share >= 1))
    return -1;
  return (int) fmin ((share - floor (share)) * n_texels, n_texels - 1);
}

static void
draw_image (const KeepSheet *sheet, const KeepLayerInfo *layer, double opacity)
{
  const KeepView *view = sheet->view;
  KeepProfile *profile = sheet->snapshot->profile;
  g_autofree char *name = keep_json_dup_string (keep_json_member (layer->json, "image"));
  const KeepTexture *texture = name != NULL ? g_hash_table_lookup (profile->images, name) : NULL;
  gboolean repeats_x = keep_json_is_true (keep_json_member (layer->json, "repeatX"));
  gboolean repeats_y = keep_json_is_true (keep_json_member (layer->json, "repeatY"));
  g_autofree int *columns = g_new (int, view->width);
  guint32 alpha = keep_opacity_to_alpha (opacity);
  const KeepPicture *picture;
  KeepVector size;

  if (texture == NULL)
    return;
  size = (KeepVector){ texture->width * view->scale / profile->tile_size,
                       texture->height * keep_view_get_row_scale (view) / profile->tile_height };
  picture = keep_texture_pick (texture, size.x);
  for (int x = 0; x < view->width; x++)
    columns[x] = find_texel (view->x + x, size.x, picture->width, repeats_x);
  for (int y = 0; y < view->height; y++)
    {
      int row = find_texel (view->y + y, size.y, picture->height, repeats_y);

      for (int x = 0; row >= 0 && x < view->width; x++)
        if (columns[x] >= 0)
          sheet->pixels[y * sheet->pitch + x] =
              keep_scale_color (picture->pixels[(gsize) row * picture->width + columns[x]], alpha);
    }
}

/* Each sample of @sheet also gets the flags of the one that a moved layer shows at its corner. */
static void
take_samples (const KeepSheet *sheet, const KeepSheet *moved)
{
  for (int y = 0; y < sheet->view->height; y++)
    for (int x = 0; x < sheet->view->width; x++)
      {
        const KeepSlice *row = &sheet->rows[y];
        const KeepSlice *column = &sheet->columns[x];

        if ((row->is_first || y == 0) && (column->is_first || x == 0))
          sheet->samples[(gsize) row->sample * sheet->grid.columns + column->sample] |=
              moved->samples[(gsize) moved->rows[y].sample * moved->grid.columns +
                             moved->columns[x].sample];
      }
}

/* @own has the layer's view, and the layout of @sheet. */
static gboolean
draw_moved_tiles (const KeepSheet *sheet,
                  KeepSheet own,
                  const KeepLayerInfo *layer,
                  double opacity,
                  GError **error)
{
  gboolean is_drawn;

  keep_sheet_lay_out (&own);
  is_drawn = keep_draw_tiles (&own, layer, opacity, error);
  take_samples (sheet, &own);
  keep_sheet_clear_layout (&own);
  return is_drawn;
}

/* The sheet's view as @layer sees it. A parallax goes by the whole picture, not by the piece. */
static KeepView
move_view (const KeepDrawing *drawing, const KeepSheet *sheet, const KeepLayerInfo *layer)
{
  KeepView whole = keep_view_for_layer (drawing->view, drawing->snapshot, layer);
  KeepView view = *sheet->view;

  view.x += whole.x - drawing->view->x;
  view.y += whole.y - drawing->view->y;
  return view;
}

/* Lays the layer under what the sheet has. */
static gboolean
draw_under (const KeepDrawing *drawing,
            KeepSheet *sheet,
            const KeepLayerInfo *layer,
            double opacity,
            GError **error)
{
  KeepView view = move_view (drawing, sheet, layer);
  gboolean is_moved = view.x != sheet->view->x || view.y != sheet->view->y;
  KeepMotion motion = { .time_left = G_MAXUINT32 };
  gboolean is_drawn = TRUE;
  KeepSheet own;

  if (layer->type == KEEP_LAYER_TILES && !is_moved && layer->shown.tint == KEEP_NO_TINT)
    return keep_draw_tiles (sheet, layer, opacity, error);
  if (layer->type == KEEP_LAYER_OBJECTS &&
      (drawing->records == NULL || !keep_record_queue_has_layer (drawing->records, layer)))
    return TRUE;

  own = keep_sheet_new_blank (sheet);
  own.view = &view;
  own.motion = &motion;
  if (layer->type == KEEP_LAYER_TILES)
    is_drawn = draw_moved_tiles (sheet, own, layer, opacity, error);
  else if (layer->type == KEEP_LAYER_IMAGE)
    draw_image (&own, layer, opacity);
  else
    keep_record_queue_draw_layer (drawing->records, &own, layer, opacity);
  /* Of an object layer, only the sprites are tinted. */
  keep_sheet_lay_under (sheet, &own,
                        layer->type == KEEP_LAYER_OBJECTS ? KEEP_NO_TINT : layer->shown.tint);
  if (sheet->motion != NULL && motion.time_left != G_MAXUINT32)
    keep_motion_add (sheet->motion, keep_view_get_cells (sheet->view), motion.time_left);
  g_free (own.pixels);
  return is_drawn;
}

/* Draws the layers from @first up to @end, as if none blended. */
static gboolean
draw_run (const KeepDrawing *drawing,
          KeepSheet *sheet,
          const KeepLayerInfo *first,
          const KeepLayerInfo *end,
          gboolean needs_all_samples,
          GError **error)
{
  for (const KeepLayerInfo *layer = end; layer > first && (needs_all_samples || !sheet->is_opaque);)
    {
      double opacity = get_opacity (sheet, --layer);

      if (opacity > 0 && !draw_under (drawing, sheet, layer, opacity, error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
blends (const KeepSheet *sheet, const KeepLayerInfo *layer)
{
  return layer->shown.blend != KEEP_BLEND_NORMAL &&
         (sheet->view->flags & KEEP_SHOW_ONE_LAYER) == 0 && get_opacity (sheet, layer) > 0;
}

static void
blend_over (const KeepSheet *sheet, const KeepSheet *over, KeepBlend blend)
{
  static const cairo_operator_t operators[KEEP_N_BLENDS] = {
    CAIRO_OPERATOR_OVER,       CAIRO_OPERATOR_ADD,         CAIRO_OPERATOR_MULTIPLY,
    CAIRO_OPERATOR_SCREEN,     CAIRO_OPERATOR_OVERLAY,     CAIRO_OPERATOR_DARKEN,
    CAIRO_OPERATOR_LIGHTEN,    CAIRO_OPERATOR_COLOR_DODGE, CAIRO_OPERATOR_COLOR_BURN,
    CAIRO_OPERATOR_HARD_LIGHT, CAIRO_OPERATOR_SOFT_LIGHT,  CAIRO_OPERATOR_DIFFERENCE,
    CAIRO_OPERATOR_EXCLUSION,
  };
  cairo_t *cr = keep_sheet_begin_cairo (sheet);
  cairo_t *source = keep_sheet_begin_cairo (over);

  cairo_set_source_surface (cr, cairo_get_target (source), 0, 0);
  cairo_set_operator (cr, operators[blend]);
  cairo_paint (cr);
  cairo_destroy (cr);
  cairo_destroy (source);
}

/* A layer that blends needs what is behind it, so these are put together from the back. */
static gboolean
draw_blended (const KeepDrawing *drawing,
              const KeepSheet *sheet,
              const KeepLayerInfo *first,
              const KeepLayerInfo *end,
              GError **error)
{
  guint32 background = sheet->snapshot->look.background;
  gboolean is_drawn = TRUE;

  for (int y = 0; background >= 0xff000000 && y < sheet->view->height; y++)
    for (int x = 0; x < sheet->view->width; x++)
      sheet->pixels[y * sheet->pitch + x] = background;
  for (const KeepLayerInfo *next = first; is_drawn && first < end; first = next)
    {
      KeepSheet run = keep_sheet_new_blank (sheet);

      for (next++; !blends (sheet, first) && next < end && !blends (sheet, next);)
        next++;
      is_drawn = draw_run (drawing, &run, first, next, TRUE, error);
      blend_over (sheet, &run, blends (sheet, first) ? first->shown.blend : KEEP_BLEND_NORMAL);
      g_free (run.pixels);
    }
  return is_drawn;
}

/* Draws the layers of the drawing's plane. With @needs_all_samples, also those that are covered. */
gboolean
keep_draw_stack (const KeepDrawing *drawing,
                 KeepSheet *sheet,
                 gboolean needs_all_samples,
                 GError **error)
{
  const KeepPlane *plane = drawing->plane;
  guint n_layers;
  const KeepLayerInfo *layers = keep_snapshot_get_layers (sheet->snapshot, &n_layers);
  const KeepLayerInfo *main_layer = keep_snapshot_get_layer (sheet->snapshot, KEEP_MAIN_LAYER);
  const KeepLayerInfo *first;
  const KeepLayerInfo *end;

  if (n_layers == 0)
    return TRUE;
  first = layers + MIN (plane->first, n_layers);
  end = layers + MIN (plane->end, n_layers);
  if (!plane->has_ground)
    return draw_run (drawing, sheet, first, end, FALSE, error);
  /* What the ground is like follows from the main layer, also where another plane draws that. */
  if (main_layer != NULL && main_layer >= end && !draw_under (drawing, sheet, main_layer, 0, error))
    return FALSE;
  for (const KeepLayerInfo *layer = first; layer < end; layer++)
    if (blends (sheet, layer))
      return draw_blended (drawing, sheet, first, end, error);
  return draw_run (drawing, sheet, first, end, needs_all_samples, error);
}
