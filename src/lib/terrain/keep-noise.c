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

/* One octave along one row. */
typedef struct
{
  guint32 key;
  int shift_x;
  gint32 weight;
  guint32 first_x;
  guint32 stride;
  gint32 columns;
  gint32 top;
  gint32 dy;
  gint32 ty;
} Octave;

static Octave
prepare_octave (guint32 key, int shift_x, int shift_y, gint32 weight, const KeepGrid *row)
{
  /* Each octave's lattice is moved a little, or their zeros would line up. */
  gint32 y = row->y + (gint32) (key >> (32 - BITS));
  gint32 dy = (y & ((1 << shift_y) - 1)) << (BITS - shift_y);

  return (Octave){ key,         shift_x,      weight,       (guint32) row->x + (key & (ONE - 1)),
                   row->stride, row->columns, y >> shift_y, dy,
                   fade (dy) };
}

G_ALWAYS_INLINE static inline gint32
sample_octave (const Octave *self, gint32 i)
{
  gint32 x = (gint32) (self->first_x + i * self->stride);
  gint32 left = x >> self->shift_x;
  gint32 dx = (x & ((1 << self->shift_x) - 1)) << (BITS - self->shift_x);
  gint32 tx = fade (dx);
  gint32 upper = blend (slope (self->key, left, self->top, dx, self->dy),
                        slope (self->key, left + 1, self->top, dx - ONE, self->dy), tx);
  gint32 lower = blend (slope (self->key, left, self->top + 1, dx, self->dy - ONE),
                        slope (self->key, left + 1, self->top + 1, dx - ONE, self->dy - ONE), tx);

  return (blend (upper, lower, self->ty) * self->weight) >> 8;
}

static void
add_plainly (Octave octave, gint32 *restrict values)
{
  for (gint32 i = 0; i < octave.columns; i++)
    values[i] += sample_octave (&octave, i);
}

/* The compiler makes this loop anew for the instructions of each function that it is put in. */
G_ALWAYS_INLINE static inline void
add_in_lanes (Octave octave, gint32 *restrict values)
{
#pragma omp simd
  for (gint32 i = 0; i < octave.columns; i++)
    values[i] += sample_octave (&octave, i);
}

#ifdef __x86_64__
__attribute__ ((target ("avx2"))) static void
add_with_avx2 (Octave octave, gint32 *restrict values)
{
  add_in_lanes (octave, values);
}

__attribute__ ((target ("avx512f"))) static void
add_with_avx512 (Octave octave, gint32 *restrict values)
{
  add_in_lanes (octave, values);
}
#endif

/* The widest vector path that the processor has. It also has every narrower one. */
KeepPath
keep_find_widest_path (void)
{
#ifdef __x86_64__
  if (__builtin_cpu_supports ("avx2"))
    return __builtin_cpu_supports ("avx512f") ? KEEP_PATH_AVX512 : KEEP_PATH_AVX2;
#endif
  return KEEP_PATH_BASELINE;
}

static void
add_octave (KeepPath path, Octave octave, gint32 *restrict values)
{
  switch (path)
    {
    case KEEP_PATH_PLAIN:
      add_plainly (octave, values);
      break;
#ifdef __x86_64__
    case KEEP_PATH_AVX2:
      add_with_avx2 (octave, values);
      break;
    case KEEP_PATH_AVX512:
      add_with_avx512 (octave, values);
      break;
#endif
    default:
      add_in_lanes (octave, values);
    }
}

/* Samples the first row of a grid. */
void
keep_noise_row (
    const KeepNoise *noise, KeepPath path, guint64 seed, const KeepGrid *row, gint32 *values)
{
  guint32 key = keep_seed_key (seed, noise->salt);
  gint32 weight = 256;

  memset (values, 0, row->columns * sizeof *values);
  for (int octave = 0; octave < noise->octaves; octave++)
    {
      add_octave (path,
                  prepare_octave (keep_hash (key, octave, 0), noise->shift_x - octave,
                                  noise->shift_y - octave, weight, row),
                  values);
      weight = (weight * noise->gain) >> 8;
    }
}

gint32
keep_noise_at (const KeepNoise *noise, guint64 seed, gint32 x, gint32 y)
{
  gint32 value;

  keep_noise_row (noise, KEEP_PATH_PLAIN, seed, &(KeepGrid){ x, y, 1, 1, 1 }, &value);
  return value;
}
