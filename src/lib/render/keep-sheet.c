/* A piece of a picture: which cell each pixel shows, and laying one piece under another. */

#include "config.h"

#include <math.h>

#include "render/keep-render-private.h"

gint64
keep_find_cell_at (gint64 pixel, double scale)
{
  return (gint64) floor (((double) pixel + 0.5) / scale);
}

/* Fills a slice per pixel, and returns the first cell to sample. Samples lie on
 * multiples of the stride, so that neighbouring views agree. */
static gint32
cut_slices (KeepSlice *slices, gint64 first_pixel, int n_pixels, double scale, gint32 stride)
{
  gint64 limit = KEEP_MAX_COORDINATE;
  gint64 first_sample =
      keep_floor_div (CLAMP (keep_find_cell_at (first_pixel, scale), -limit, limit), stride);

  for (int i = 0; i < n_pixels; i++)
    {
      gint64 cell = keep_find_cell_at (first_pixel + i, scale);
      gint64 before = keep_find_cell_at (first_pixel + i - 1, scale);

      slices[i] = (KeepSlice){
        .cell = cell,
        .sample = (gint32) (keep_floor_div (CLAMP (cell, -limit, limit), stride) - first_sample),
        .within =
            MIN (0xffff, (guint32) ((((double) (first_pixel + i) + 0.5) / scale - (double) cell) *
                                    0x10000)),
        .is_first = cell != before,
        .is_last = cell != keep_find_cell_at (first_pixel + i + 1, scale),
        .starts_chunk = cell >> 6 != before >> 6,
      };
    }
  return (gint32) (first_sample * stride);
}

/* Makes the slices, the grid and the samples for the sheet's view. */
void
keep_sheet_lay_out (KeepSheet *self)
{
  const KeepView *view = self->view;
  KeepGrid *grid = &self->grid;
  double scale = MAX (view->scale, keep_view_get_row_scale (view));
  double least_scale = keep_view_get_least_scale (view);

  /* The small addition keeps a scale of one third from becoming a stride of two or four. Rounding
   * down is sharper, but now and then skips a sample, so it is not used while edits are
   * highlighted. */
  grid->stride = (gint32) fmin (
      fmax ((view->flags & KEEP_SHOW_EDITS) != 0 ? ceil (1 / least_scale - 1e-6) : 1 / scale + 1e-6,
            1),
      KEEP_MAX_COORDINATE / 4.0);
  self->columns = g_new0 (KeepSlice, view->width);
  self->rows = g_new0 (KeepSlice, view->height);
  grid->x = cut_slices (self->columns, view->x, view->width, view->scale, grid->stride);
  grid->y =
      cut_slices (self->rows, view->y, view->height, keep_view_get_row_scale (view), grid->stride);
  grid->columns = self->columns[view->width - 1].sample + 1;
  grid->rows = self->rows[view->height - 1].sample + 1;
  self->samples = g_new0 (guint8, keep_grid_get_size (grid));
}

void
keep_sheet_clear_layout (KeepSheet *self)
{
  g_free (self->columns);
  g_free (self->rows);
  g_free (self->samples);
}

/* Shares all with @like but its pixels, which are transparent, and for the caller to free. */
KeepSheet
keep_sheet_new_blank (const KeepSheet *like)
{
  KeepSheet blank = *like;

  blank.pitch = like->view->width;
  blank.pixels = g_new0 (guint32, blank.pitch * like->view->height);
  blank.is_opaque = FALSE;
  return blank;
}

cairo_t *
keep_sheet_begin_cairo (const KeepSheet *self)
{
  cairo_surface_t *surface = cairo_image_surface_create_for_data (
      (guchar *) self->pixels, CAIRO_FORMAT_ARGB32, self->view->width, self->view->height,
      (int) self->pitch * 4);
  cairo_t *cr = cairo_create (surface);

  cairo_surface_destroy (surface);
  return cr;
}

/* Lays the pixels of @other under the sheet's. @tint is not premultiplied. */
void
keep_sheet_lay_under (KeepSheet *self, const KeepSheet *other, guint32 tint)
{
  guint32 factor = keep_premultiply (tint);
  guint32 common = G_MAXUINT32;

  for (int y = 0; y < self->view->height; y++)
    {
      guint32 *pixels = self->pixels + y * self->pitch;
      const guint32 *under = other->pixels + y * other->pitch;

      for (int x = 0; x < self->view->width; x++)
        {
          if (pixels[x] < 0xff000000 && under[x] != 0)
            pixels[x] = keep_over (pixels[x], tint == KEEP_NO_TINT
                                                  ? under[x]
                                                  : keep_multiply_colors (under[x], factor));
          common &= pixels[x];
        }
    }
  self->is_opaque = common >= 0xff000000;
}
