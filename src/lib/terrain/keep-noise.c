#include "config.h"

#include "terrain/keep-noise-private.h"

/* Places within a square of the lattice are fractions of this many bits. */
#define BITS 12
#define ONE (1 << BITS)

static inline gint32
fade (gint32 t)
{
  return (((t * t) >> BITS) * (3 * ONE - 2 * t)) >> BITS;
}

static inline gint32
blend (gint32 a, gint32 b, gint32 t)
{
  return a + (((b - a) * t) >> BITS);
}

static inline gint32
slope (guint32 key, gint32 corner_x, gint32 corner_y, gint32 dx, gint32 dy)
{
  guint32 h = keep_hash (key, corner_x, corner_y);

  return (((gint32) (h & 255) - 128) * dx + ((gint32) (h >> 24) - 128) * dy) >> 7;
}

static void
add_octave (guint32 key,
            int shift_x,
            int shift_y,
            gint32 weight,
            const KeepGrid *row,
            gint32 *restrict values)
{
  /* Each octave's lattice is moved a little, or their zeros would line up. */
  guint32 first_x = (guint32) row->x + (key & (ONE - 1));
  gint32 y = row->y + (gint32) (key >> (32 - BITS));
  gint32 top = y >> shift_y;
  gint32 dy = (y & ((1 << shift_y) - 1)) << (BITS - shift_y);
  gint32 ty = fade (dy);
  guint32 stride = row->stride;
  gint32 columns = row->columns;

  for (gint32 i = 0; i < columns; i++)
    {
      gint32 x = (gint32) (first_x + i * stride);
      gint32 left = x >> shift_x;
      gint32 dx = (x & ((1 << shift_x) - 1)) << (BITS - shift_x);
      gint32 tx = fade (dx);
      gint32 upper =
          blend (slope (key, left, top, dx, dy), slope (key, left + 1, top, dx - ONE, dy), tx);
      gint32 lower = blend (slope (key, left, top + 1, dx, dy - ONE),
                            slope (key, left + 1, top + 1, dx - ONE, dy - ONE), tx);

      values[i] += (blend (upper, lower, ty) * weight) >> 8;
    }
}

/* Samples the first row of a grid. */
void
keep_noise_row (const KeepNoise *noise, guint64 seed, const KeepGrid *row, gint32 *values)
{
  guint32 key = keep_seed_key (seed, noise->salt);
  gint32 weight = 256;

  memset (values, 0, row->columns * sizeof *values);
  for (int octave = 0; octave < noise->octaves; octave++)
    {
      add_octave (keep_hash (key, octave, 0), noise->shift_x - octave, noise->shift_y - octave,
                  weight, row, values);
      weight = (weight * noise->gain) >> 8;
    }
}

gint32
keep_noise_at (const KeepNoise *noise, guint64 seed, gint32 x, gint32 y)
{
  gint32 value;

  keep_noise_row (noise, seed, &(KeepGrid){ x, y, 1, 1, 1 }, &value);
  return value;
}
