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
} KeepKdPoint;

/* KeepKdPoint. */
typedef GArray KeepKdTrees;

void keep_kd_trees_build (KeepKdTrees *self);
gsize keep_kd_trees_count (KeepKdTrees *self, guint64 group);
double keep_kd_trees_get_distance (const KeepKdPoint *a, const KeepKdPoint *b);
KeepKdPoint *keep_kd_trees_find_nearest (KeepKdTrees *self,
                                         const KeepKdPoint *point,
                                         double limit,
                                         const KeepKdPoint *passed_over);
void keep_kd_trees_take (KeepKdTrees *self, KeepKdPoint *point);
