/* A tree is a range of the array, with its root in the middle. */

#include "config.h"

#include "diff/keep-kd-trees-private.h"

typedef struct
{
  KeepKdPoint *first;
  gsize count;
} Tree;

static KeepKdPoint *
get_root (Tree tree)
{
  return tree.first + tree.count / 2;
}

static Tree
get_branch (Tree tree, gboolean is_upper)
{
  return is_upper ? (Tree){ get_root (tree) + 1, (tree.count - 1) / 2 }
                  : (Tree){ tree.first, tree.count / 2 };
}

static void
swap (KeepKdPoint *a, KeepKdPoint *b)
{
  KeepKdPoint held = *a;

  *a = *b;
  *b = held;
}

/* Brings the median along @axis to the root. Equal points are set apart, since many may be. */
static void
select_median (Tree tree, int axis)
{
  KeepKdPoint *wanted = get_root (tree);

  for (guint64 state = 1; tree.count > 1;)
    {
      KeepKdPoint *end = tree.first + tree.count;
      KeepKdPoint *lower = tree.first;
      KeepKdPoint *upper = end;
      double pivot;

      state = state * 6364136223846793005 + 1442695040888963407;
      pivot = tree.first[(state >> 33) % tree.count].place[axis];
      for (KeepKdPoint *point = lower; point < upper;)
        if (point->place[axis] < pivot)
          swap (point++, lower++);
        else if (point->place[axis] > pivot)
          swap (point, --upper);
        else
          point++;
      if (wanted >= lower && wanted < upper)
        return;
      tree =
          wanted < lower ? (Tree){ tree.first, lower - tree.first } : (Tree){ upper, end - upper };
    }
}

static void
build_tree (Tree tree)
{
  double least[2] = { G_MAXDOUBLE, G_MAXDOUBLE };
  double most[2] = { -G_MAXDOUBLE, -G_MAXDOUBLE };

  if (tree.count == 0)
    return;
  for (const KeepKdPoint *point = tree.first; point < tree.first + tree.count; point++)
    for (int axis = 0; axis < 2; axis++)
      {
        least[axis] = MIN (least[axis], point->place[axis]);
        most[axis] = MAX (most[axis], point->place[axis]);
      }
  select_median (tree, most[1] - least[1] > most[0] - least[0]);
  memcpy (get_root (tree)->least, least, sizeof least);
  memcpy (get_root (tree)->most, most, sizeof most);
  get_root (tree)->n_free = tree.count;
  build_tree (get_branch (tree, FALSE));
  build_tree (get_branch (tree, TRUE));
}

/* The first point of a group that is greater or, unless @is_past, equal. */
static guint
find_edge (KeepKdTrees *self, guint64 group, gboolean is_past)
{
  guint low = 0;

  for (guint high = self->len; low < high;)
    {
      guint64 middle = g_array_index (self, KeepKdPoint, (low + high) / 2).group;

      if (middle < group || (is_past && middle == group))
        low = (low + high) / 2 + 1;
      else
        high = (low + high) / 2;
    }
  return low;
}

static Tree
find_tree (KeepKdTrees *self, guint64 group)
{
  guint first = find_edge (self, group, FALSE);

  return (Tree){ self->len > 0 ? &g_array_index (self, KeepKdPoint, first) : NULL,
                 find_edge (self, group, TRUE) - first };
}

/* Counts the points of a group, taken ones included. */
gsize
keep_kd_trees_count (KeepKdTrees *self, guint64 group)
{
  return find_tree (self, group).count;
}

static int
compare_groups (gconstpointer a, gconstpointer b)
{
  return (((const KeepKdPoint *) a)->group > ((const KeepKdPoint *) b)->group) -
         (((const KeepKdPoint *) a)->group < ((const KeepKdPoint *) b)->group);
}

/* Call this once all points are in the array. */
void
keep_kd_trees_build (KeepKdTrees *self)
{
  g_array_sort (self, compare_groups);
  for (guint i = 0; i < self->len;)
    {
      KeepKdPoint *first = &g_array_index (self, KeepKdPoint, i);
      Tree tree = { first, find_edge (self, first->group, TRUE) - i };

      build_tree (tree);
      i += tree.count;
    }
}

typedef struct
{
  const double *place;
  const KeepKdPoint *passed_over;
  KeepKdPoint *best;
  double limit;
} Search;

static double
measure (const double *place, const double *least, const double *most)
{
  double dx = MAX (MAX (least[0] - place[0], place[0] - most[0]), 0);
  double dy = MAX (MAX (least[1] - place[1], place[1] - most[1]), 0);

  return dx * dx + dy * dy;
}

/* Returns the squared distance. */
double
keep_kd_trees_get_distance (const KeepKdPoint *a, const KeepKdPoint *b)
{
  return measure (a->place, b->place, b->place);
}

static double
measure_tree (const Search *self, Tree tree)
{
  return tree.count > 0 && get_root (tree)->n_free > 0
             ? measure (self->place, get_root (tree)->least, get_root (tree)->most)
             : G_MAXDOUBLE;
}

static void
search (Search *self, Tree tree)
{
  KeepKdPoint *root;
  gboolean upper_first;

  if (measure_tree (self, tree) >= self->limit)
    return;
  root = get_root (tree);
  if (!root->is_taken && root != self->passed_over &&
      measure (self->place, root->place, root->place) < self->limit)
    {
      self->best = root;
      self->limit = measure (self->place, root->place, root->place);
    }
  upper_first =
      measure_tree (self, get_branch (tree, TRUE)) < measure_tree (self, get_branch (tree, FALSE));
  search (self, get_branch (tree, upper_first));
  search (self, get_branch (tree, !upper_first));
}

/* The free point of the same group that is nearest to @point, and less than the root of @limit from
 * it. @passed_over may be NULL. */
KeepKdPoint *
keep_kd_trees_find_nearest (KeepKdTrees *self,
                            const KeepKdPoint *point,
                            double limit,
                            const KeepKdPoint *passed_over)
{
  Search state = { point->place, passed_over, NULL, limit };

  search (&state, find_tree (self, point->group));
  return state.best;
}

void
keep_kd_trees_take (KeepKdTrees *self, KeepKdPoint *point)
{
  point->is_taken = TRUE;
  for (Tree tree = find_tree (self, point->group); tree.count > 0;
       tree = get_branch (tree, point > get_root (tree)))
    {
      get_root (tree)->n_free--;
      if (get_root (tree) == point)
        return;
    }
}
