/* Points in groups, each group a k-d tree: finding the nearest costs a logarithm, however the
 * points crowd. */

#pragma once

#include <glib.h>

typedef struct
{
  guint64 group;
  double place[2];
  guint index; /* the caller's */

  gboolean is_taken;
  guint n_free; /* in its subtree, which these bounds are of too */
  double least[2];
  double most[2];
} KeepForestPoint;

/* KeepForestPoint. */
typedef GArray KeepForest;

void keep_forest_grow (KeepForest *self);
gsize keep_forest_count (KeepForest *self, guint64 group);
double keep_forest_get_distance (const KeepForestPoint *a, const KeepForestPoint *b);
KeepForestPoint *keep_forest_find_nearest (KeepForest *self,
                                           const KeepForestPoint *point,
                                           double limit,
                                           const KeepForestPoint *passed_over);
void keep_forest_take (KeepForest *self, KeepForestPoint *point);
