/* What the terrain tools lay down, and how that is shown beforehand. */

#include "config.h"

#include <math.h>

#include "tools/keep-tool-private.h"

#define PREVIEW_OPACITY 0.65

/* The palette's tile, or the mix while that is on. */
KeepInk
keep_toolbox_get_mix (KeepToolbox *self)
{
  return self->is_random ? self->mix : KEEP_INK (self->tile);
}

void
keep_toolbox_add_to_mix (KeepToolbox *self, KeepTile tile)
{
  if (self->mix.n_tiles < KEEP_MAX_INK_TILES)
    self->mix.tiles[self->mix.n_tiles++] = tile;
}

/* Without its last tile, the mix is off. */
void
keep_toolbox_drop_from_mix (KeepToolbox *self, guint index)
{
  memmove (&self->mix.tiles[index], &self->mix.tiles[index + 1],
           (--self->mix.n_tiles - index) * sizeof (KeepTile));
  g_object_set (self, "random", self->mix.n_tiles > 0, NULL);
}

static gboolean
is_set_to (KeepToolbox *self, const KeepTool *tool, const char *ink)
{
  return (self->tool->options & KEEP_TOOL_HAS_INK) != 0 ? g_str_equal (self->ink, ink)
                                                        : self->tool == tool;
}

static gboolean
reverts (KeepToolbox *self)
{
  return is_set_to (self, &keep_revert_tool, "revert");
}

static gboolean
erases (KeepToolbox *self)
{
  return is_set_to (self, &keep_eraser_tool, "erase");
}

KeepInk
keep_toolbox_get_ink (KeepToolbox *self)
{
  KeepLayer layer = keep_document_get_layer (self->document);
  KeepInk ink = keep_toolbox_get_mix (self);

  if (reverts (self))
    ink = KEEP_INK (KEEP_TILE_NONE);
  else if (erases (self))
    ink = KEEP_INK (
        keep_snapshot_get_empty_tile (keep_document_get_snapshot (self->document), layer));
  ink.layer = layer;
  return ink;
}

const char *
keep_toolbox_get_ink_label (KeepToolbox *self)
{
  if (reverts (self))
    return _ ("Revert");
  return erases (self) ? _ ("Erase") : _ ("Paint");
}

/* The ink's tiles in turn along each row and column, on the view's lattice. */
static cairo_pattern_t *
make_pattern (KeepProfile *profile, const KeepInk *ink, const KeepView *view)
{
  int size = (int) fmax (view->scale, 1);
  int count = (int) MAX (ink->n_tiles, 1);
  int period = size * count;
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, period, period);
  cairo_pattern_t *pattern = cairo_pattern_create_for_surface (surface);
  cairo_t *cr = cairo_create (surface);
  cairo_matrix_t matrix;

  for (int i = 0; i < count; i++)
    {
      cairo_surface_t *tile = keep_render_tile (profile, ink->tiles[i], size);

      for (int row = 0; row < count; row++)
        {
          cairo_set_source_surface (cr, tile, (i + row) % count * size, row * size);
          cairo_paint (cr);
        }
      cairo_surface_destroy (tile);
    }
  cairo_matrix_init_translate (&matrix, fmod ((double) view->x, period),
                               fmod ((double) view->y, period));
  cairo_pattern_set_matrix (pattern, &matrix);
  cairo_pattern_set_extend (pattern, CAIRO_EXTEND_REPEAT);
  cairo_destroy (cr);
  cairo_surface_destroy (surface);
  return pattern;
}

/* @region may be NULL. */
void
keep_toolbox_preview_ink (KeepToolbox *self, const KeepOverlay *overlay, const KeepRegion *region)
{
  const KeepLayerInfo *info = keep_document_get_layer_info (self->document);
  cairo_pattern_t *pattern;
  KeepInk ink;

  if (region == NULL || info == NULL || info->look.is_locked || !info->look.is_visible)
    return;
  ink = keep_toolbox_get_ink (self);
  if (reverts (self))
    pattern = cairo_pattern_create_rgba (1, 1, 1, 0.5);
  else if (erases (self))
    pattern = cairo_pattern_create_rgb (0.1, 0.1, 0.12);
  else
    pattern = make_pattern (keep_document_get_profile (self->document), &ink, &overlay->view);
  keep_overlay_fill_region (overlay, region, pattern, PREVIEW_OPACITY);
  cairo_pattern_destroy (pattern);
  keep_overlay_outline_region (overlay, region, &keep_cursor_color);
}
