/* Noise in 32-bit integers, which every machine and JavaScript compute alike. */

#pragma once

#include "terrain/keep-terrain.h"

/* Layers of gradient noise. Most values lie within ±2000. */
typedef struct
{
  guint32 salt; /* tells the fields of one seed apart */
  int shift_x;  /* the largest features are 2^shift cells wide; at most 12 */
  int shift_y;
  int octaves; /* each has features half as large */
  int gain;    /* each one's strength against the one before, in 256ths */
} KeepNoise;

static inline guint32
keep_hash (guint32 key, guint32 x, guint32 y)
{
  guint32 h = key + x * 0x9e3779b1U + y * 0x6c8e9cf5U;

  h = (h ^ (h >> 16)) * 0x7feb352dU;
  h = (h ^ (h >> 15)) * 0x846ca68bU;
  return h ^ (h >> 16);
}

static inline guint32
keep_seed_key (guint64 seed, guint32 salt)
{
  return keep_hash (keep_hash (salt, (guint32) (seed >> 32), 1), (guint32) seed, salt);
}

/* The same arithmetic, on more lanes at once. Each gives the same bits. */
typedef enum
{
  KEEP_PATH_PLAIN,
  KEEP_PATH_BASELINE, /* what every processor of its family has: SSE2, or NEON */
  KEEP_PATH_AVX2,
  KEEP_PATH_AVX512,
} KeepPath;

KeepPath keep_find_widest_path (void);
void keep_noise_row (
    const KeepNoise *noise, KeepPath path, guint64 seed, const KeepGrid *row, gint32 *values);
gint32 keep_noise_at (const KeepNoise *noise, guint64 seed, gint32 x, gint32 y);
