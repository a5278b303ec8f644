/* Proposes the grid of a sheet. Within a cell the art runs on from one line of pixels to the next,
 * and between two cells it breaks off. The grid wins whose borders break most unusually often. */

#include "config.h"

#include <math.h>

#include "settings/keep-sheet-guess.h"

#define LEAST_CELL 6
#define MOST_CELL 512
#define MOST_GAP 8
/* How far two colours may differ, summed over their channels, and still be one surface. */
#define MOST_SHADE 24
/* A larger image is judged by this many pixels of each line. */
#define MOST_SAMPLES 1024
#define REPEAT_WEIGHT 0.1
#define LEAST_VARIANCE 0.0004
#define MAGENTA 0xffff00ffU

/* A column or a row of pixels. */
typedef struct
{
  double breaks;    /* the share of the art that breaks off between the line before and this one */
  gboolean is_flat; /* it has one colour */
  gboolean repeats; /* it equals the line before */
} Line;

typedef struct
{
  int length;
  Line *lines;
  double mean;
  double deviation;
} Axis;

typedef struct
{
  const guint8 *pixels;
  int n_channels;
  gboolean has_key;
} Image;

/* ARGB, and 0 for all that is transparent. */
static guint32
read_pixel (const Image *image, gsize offset)
{
  const guint8 *pixel = image->pixels + offset;
  guint32 color = 0xff000000 | pixel[0] << 16 | pixel[1] << 8 | pixel[2];

  return (image->n_channels == 4 && pixel[3] < 16) || (image->has_key && color == MAGENTA) ? 0
                                                                                           : color;
}

static int
measure_distance (guint32 a, guint32 b)
{
  int distance = 0;

  for (int shift = 0; shift < 32; shift += 8)
    distance += abs ((int) (a >> shift & 255) - (int) (b >> shift & 255));
  return distance;
}

/* Art that was scaled up repeats most of its lines, which would make all the others seem borders.
 */
static void
take_statistics (Axis *axis)
{
  double sum = 0;
  double squares = 0;
  double total = 0;

  for (const Line *line = axis->lines; line < axis->lines + axis->length; line++)
    {
      double weight = line->repeats && !line->is_flat ? REPEAT_WEIGHT : 1;

      sum += weight * line->breaks;
      squares += weight * line->breaks * line->breaks;
      total += weight;
    }
  axis->mean = sum / total;
  axis->deviation = sqrt (fmax (squares / total - axis->mean * axis->mean, LEAST_VARIANCE));
}

/* @along leads from a line to the next, and @across from a pixel of it to the next, in bytes. */
static Axis
read_axis (const Image *image, int length, gsize along, int breadth, gsize across)
{
  Axis axis = { length, g_new0 (Line, length + 1) };
  /* An odd step meets every part of cells of the usual sizes. */
  int step = breadth > MOST_SAMPLES ? breadth / MOST_SAMPLES | 1 : 1;

  for (int i = 0; i < length; i++)
    {
      Line *line = &axis.lines[i];
      double breaks = 0;
      int n_drawn = 0;

      line->is_flat = TRUE;
      line->repeats = i > 0;
      for (int j = 0; j < breadth; j += step)
        {
          guint32 pixel = read_pixel (image, i * along + j * across);
          guint32 before = i > 0 ? read_pixel (image, (i - 1) * along + j * across) : 0;

          line->is_flat &= pixel == read_pixel (image, i * along);
          line->repeats &= pixel == before;
          n_drawn += pixel != 0 || before != 0;
          breaks += fmin (measure_distance (pixel, before) / (8.0 * MOST_SHADE), 1);
        }
      line->breaks = n_drawn > 0 ? breaks / n_drawn : 1;
    }
  take_statistics (&axis);
  return axis;
}

static gboolean
are_flat (const Axis *axis, int start, int end)
{
  while (start < end && axis->lines[start].is_flat)
    start++;
  return start >= end;
}

/* Whether the lines from @start up to @last are all the same. */
static gboolean
are_equal (const Axis *axis, int start, int last)
{
  while (start < last && axis->lines[start + 1].repeats)
    start++;
  return start >= last;
}

/* How much the art breaks off at the gap that ends before the line @end; -1 if that is no gap. A
 * gap is of one colour, or each half of it repeats the edge of the cell beside it. */
static double
measure_gap (const Axis *axis, int end, int spacing)
{
  int middle = end - spacing / 2;

  if (are_flat (axis, end - spacing, end))
    return (axis->lines[end - spacing].breaks + axis->lines[end].breaks) / 2;
  if (spacing % 2 == 0 && are_equal (axis, end - spacing - 1, middle - 1) &&
      are_equal (axis, middle, end))
    return axis->lines[middle].breaks;
  return -1;
}

typedef struct
{
  gboolean is_possible;
  gboolean fits; /* nothing is left over at the end */
  int n_borders;
  double excess; /* the sum of how unusually each border breaks */
  int n_tight;   /* how many gaps have art that reaches up to them */
} Verdict;

static Verdict
judge_axis (const Axis *axis, int cell, int margin, int spacing)
{
  int step = cell + spacing;
  int count = (axis->length - margin + spacing) / step;
  int rest = axis->length - (margin + count * step - spacing);
  Verdict verdict = { count > 0 && (are_flat (axis, 0, margin) || are_equal (axis, 0, margin)),
                      rest == margin || (margin == 0 && rest == spacing) ||
                          (rest == 0 && margin == spacing) };

  for (int i = 1; verdict.is_possible && i < count; i++)
    {
      int end = margin + i * step;
      double breaks = measure_gap (axis, end, spacing);

      verdict.is_possible = breaks >= 0;
      verdict.excess += (breaks - axis->mean) / axis->deviation;
      verdict.n_tight += !axis->lines[end].is_flat && !axis->lines[end - spacing - 1].is_flat;
      verdict.n_borders++;
    }
  return verdict;
}

/* How readily artists choose this size. */
static double
get_likelihood (int cell)
{
  if (cell == 16 || cell == 32)
    return 1;
  if (cell == 8 || cell == 24 || cell == 48 || cell == 64 || cell == 128)
    return 0.85;
  return cell % 4 == 0 || cell % 10 == 0 ? 0.7 : 0.6;
}

static double
judge (const Axis axes[2], const KeepSheetGrid *grid)
{
  Verdict x = judge_axis (&axes[0], grid->cell_width, grid->margin, grid->spacing);
  Verdict y = judge_axis (&axes[1], grid->cell_height, grid->margin, grid->spacing);
  int n_borders = x.n_borders + y.n_borders;
  double score;

  if (!x.is_possible || !y.is_possible || n_borders == 0)
    return 0;
  score = (x.excess + y.excess) / sqrt (n_borders);
  score *= sqrt (get_likelihood (grid->cell_width) * get_likelihood (grid->cell_height));
  score *= (x.fits ? 1 : 0.7) * (y.fits ? 1 : 0.7);
  if (grid->cell_width != grid->cell_height)
    score *= 0.65;
  /* Sprites that only leave their cells' edges blank have no spacing. */
  if (grid->spacing > 0)
    score *= 0.85 + 0.4 * (x.n_tight + y.n_tight) / n_borders - 0.025 * grid->spacing;
  if (grid->margin > 0 && grid->margin != grid->spacing && 2 * grid->margin != grid->spacing)
    score *= 0.7;
  return score;
}

static void
consider (const Axis axes[2], KeepSheetGrid grid, KeepSheetGrid *best, double *best_score)
{
  double score = judge (axes, &grid);

  if (score <= *best_score)
    return;
  *best = grid;
  *best_score = score;
}

/* What shows no grid at all is one cell. */
static KeepSheetGrid
find_grid (const Axis axes[2])
{
  KeepSheetGrid best = { axes[0].length, axes[1].length };
  double best_score = 0.5;

  for (int width = LEAST_CELL; width <= MIN (axes[0].length, MOST_CELL); width++)
    for (int margin = 0; margin <= MOST_GAP; margin++)
      for (int spacing = 0; spacing <= MOST_GAP; spacing++)
        {
          Verdict x = judge_axis (&axes[0], width, margin, spacing);

          if (x.is_possible)
            consider (axes, (KeepSheetGrid){ width, width, margin, spacing }, &best, &best_score);
          for (int height = MAX (LEAST_CELL, width / 2);
               x.is_possible && x.fits && height <= MIN (axes[1].length, 2 * width); height++)
            consider (axes, (KeepSheetGrid){ width, height, margin, spacing }, &best, &best_score);
        }
  return best;
}

/* Art that has no transparency of its own uses pure magenta for it. */
static gboolean
uses_key (GdkPixbuf *pixbuf, const Image *image)
{
  gsize n_keyed = 0;
  int width = gdk_pixbuf_get_width (pixbuf);
  int height = gdk_pixbuf_get_height (pixbuf);
  gsize stride = gdk_pixbuf_get_rowstride (pixbuf);

  for (int y = 0; y < height; y++)
    for (int x = 0; x < width; x++)
      {
        guint32 pixel = read_pixel (image, y * stride + (gsize) x * image->n_channels);

        if (pixel == 0)
          return FALSE;
        n_keyed += pixel == MAGENTA;
      }
  return n_keyed * 100 > (gsize) width * height;
}

KeepSheetGuess
keep_guess_sheet (GdkPixbuf *image)
{
  Image pixels = { gdk_pixbuf_read_pixels (image), gdk_pixbuf_get_n_channels (image) };
  int width = gdk_pixbuf_get_width (image);
  int height = gdk_pixbuf_get_height (image);
  gsize stride = gdk_pixbuf_get_rowstride (image);
  KeepSheetGuess guess;
  Axis axes[2];

  pixels.has_key = uses_key (image, &pixels);
  axes[0] = read_axis (&pixels, width, pixels.n_channels, height, stride);
  axes[1] = read_axis (&pixels, height, stride, width, pixels.n_channels);
  guess = (KeepSheetGuess){ find_grid (axes), pixels.has_key ? "#ff00ff" : NULL };
  g_free (axes[0].lines);
  g_free (axes[1].lines);
  return guess;
}
