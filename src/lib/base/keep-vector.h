#pragma once

#include <glib.h>

/* A point or a distance, in tiles unless something else is said. */
typedef struct
{
  double x;
  double y;
} KeepVector;

static inline gboolean
keep_vector_equal (KeepVector a, KeepVector b)
{
  return a.x == b.x && a.y == b.y;
}
