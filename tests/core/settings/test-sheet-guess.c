#include "config.h"

#include "support.h"

typedef enum
{
  GAP_CLEAR,
  GAP_KEYED,
  GAP_EXTRUDED,
} Gap;

static void
put_pixel (GdkPixbuf *image, int x, int y, guint32 rgba)
{
  guint32 bytes = GUINT32_TO_BE (rgba);

  if (x >= 0 && y >= 0 && x < gdk_pixbuf_get_width (image) && y < gdk_pixbuf_get_height (image))
    memcpy (gdk_pixbuf_get_pixels (image) + (gsize) y * gdk_pixbuf_get_rowstride (image) +
                (gsize) x * 4,
            &bytes, 4);
}

/* A colour of its own, with speckles. @bleed repeats its edges outward. */
static void
draw_cell (GRand *random, GdkPixbuf *image, KeepRect cell, int bleed)
{
  guint32 color = (g_rand_int (random) & 0xdfdfdf00) | 0xff;
  g_autofree guint32 *pixels = g_new (guint32, cell.width * cell.height);

  for (int i = 0; i < cell.width * cell.height; i++)
    pixels[i] = color + (g_rand_int_range (random, 0, 4) == 0 ? 0x18181800 : 0);
  for (int y = -bleed; y < cell.height + bleed; y++)
    for (int x = -bleed; x < cell.width + bleed; x++)
      put_pixel (image, (int) cell.x + x, (int) cell.y + y,
                 pixels[CLAMP (y, 0, cell.height - 1) * cell.width + CLAMP (x, 0, cell.width - 1)]);
}

static GdkPixbuf *
draw_sheet (GRand *random, const KeepSheetGrid *grid, Gap gap)
{
  KeepRect block = { 0, 0, g_rand_int_range (random, 4, 9), g_rand_int_range (random, 4, 7) };
  KeepRect pixels = keep_sheet_grid_get_block (grid, block);
  GdkPixbuf *image =
      gdk_pixbuf_new (GDK_COLORSPACE_RGB, TRUE, 8, (int) pixels.width + 2 * grid->margin,
                      (int) pixels.height + 2 * grid->margin);

  gdk_pixbuf_fill (image, gap == GAP_KEYED ? 0xff00ffff : 0);
  for (int y = 0; y < block.height; y++)
    for (int x = 0; x < block.width; x++)
      draw_cell (random, image, keep_sheet_grid_get_cell (grid, x, y),
                 gap == GAP_EXTRUDED ? grid->margin : 0);
  return image;
}

static void
test_finds_the_grid (void)
{
  static const int sizes[][2] = { { 8, 8 },   { 16, 16 }, { 18, 18 },
                                  { 24, 24 }, { 32, 32 }, { 16, 32 } };
  static const int gaps[][3] = { { 0, 0, GAP_CLEAR },
                                 { 0, 1, GAP_CLEAR },
                                 { 1, 1, GAP_KEYED },
                                 { 2, 2, GAP_CLEAR },
                                 { 1, 2, GAP_EXTRUDED } };
  g_autoptr (GRand) random = g_rand_new_with_seed (17);

  for (gsize i = 0; i < G_N_ELEMENTS (sizes); i++)
    /* Without a spacing, a tall cell is taken for two square ones. */
    for (gsize j = sizes[i][0] != sizes[i][1]; j < G_N_ELEMENTS (gaps); j++)
      {
        KeepSheetGrid grid = { sizes[i][0], sizes[i][1], gaps[j][0], gaps[j][1] };
        g_autoptr (GdkPixbuf) image = draw_sheet (random, &grid, gaps[j][2]);
        KeepSheetGuess guess = keep_guess_sheet (image);
        g_autofree char *wanted = g_strdup_printf ("%d %d %d %d", grid.cell_width, grid.cell_height,
                                                   grid.margin, grid.spacing);

        assert_taken (g_strdup_printf ("%d %d %d %d", guess.grid.cell_width, guess.grid.cell_height,
                                       guess.grid.margin, guess.grid.spacing),
                      wanted);
        g_assert_cmpstr (guess.color_key, ==, gaps[j][2] == GAP_KEYED ? "#ff00ff" : NULL);
      }
}

static void
test_plain_image_is_one_cell (void)
{
  static const int sizes[][2] = { { 1, 1 }, { 3, 90 }, { 48, 48 } };

  for (gsize i = 0; i < G_N_ELEMENTS (sizes); i++)
    {
      g_autoptr (GdkPixbuf) image =
          gdk_pixbuf_new (GDK_COLORSPACE_RGB, FALSE, 8, sizes[i][0], sizes[i][1]);
      KeepSheetGrid grid;

      gdk_pixbuf_fill (image, 0x336699ff);
      grid = keep_guess_sheet (image).grid;
      g_assert_cmpint (grid.cell_width, ==, sizes[i][0]);
      g_assert_cmpint (grid.cell_height, ==, sizes[i][1]);
    }
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  add_test ("/sheet-guess/finds-the-grid", test_finds_the_grid);
  add_test ("/sheet-guess/plain-image-is-one-cell", test_plain_image_is_one_cell);
  return g_test_run ();
}
