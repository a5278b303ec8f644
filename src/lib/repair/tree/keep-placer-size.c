/* Whether the bytes of a hole are as many as what would have been lost in it. */

#include "config.h"

#include "repair/tree/keep-grid-size-private.h"
#include "repair/tree/keep-placer-private.h"
#include "repair/tree/keep-placer-size-private.h"
#include "repair/tree/keep-value-shape-fit-private.h"

/* If a hole of any size has cost no more items than this, its bytes were inserted and replaced
 * nothing. */
#define MOST_ITEMS_SPLIT 3

/* The items that the fragment has at @depth, whole or partial. */
gint64
keep_placer_count_items (const KeepPlacer *self, guint depth)
{
  const KeepFragmentLevel *level = keep_placer_get_level (self, depth);

  if (level == NULL)
    return 1;
  return keep_value_shape_count (self->path[depth], level->items) + (depth < self->depth) +
         (keep_placer_get_opened (self, level) != NULL &&
          !keep_value_shape_is_atomic (self->path[depth]->items) &&
          keep_placer_get_opened (self, level)->type != '"');
}

/* The order of the first member that the fragment has at @depth; -1 if that is not known. */
int
keep_placer_get_next_order (const KeepPlacer *self, guint depth, gboolean counts_partial)
{
  const KeepFragmentLevel *level = keep_placer_get_level (self, depth);
  KeepJsonIter iter = keep_json_iter (level != NULL ? level->items : KEEP_JSON_NONE);
  const KeepValueShape *next = NULL;

  if (depth < self->depth && counts_partial)
    next = self->path[depth + 1];
  else if (keep_json_iter_next (&iter))
    next = keep_value_shape_find_child (self->path[depth], iter.key);
  else if (level != NULL && level->closer != NULL)
    return G_MAXINT;
  else if (level != NULL && keep_placer_get_opened (self, level) != NULL)
    next =
        keep_value_shape_find_child (self->path[depth], keep_placer_get_opened (self, level)->key);
  return next != NULL && next->name != NULL ? next->order : -1;
}

static KeepRange
measure_members (const KeepValueShape *shape, int after, int before)
{
  if (after == G_MININT || before < 0)
    return KEEP_RANGE_ANY;
  return keep_value_shape_measure_members (shape, after, before);
}

static KeepRange
measure_items (const KeepValueShape *list, KeepRange count)
{
  if (list->items == NULL || keep_value_shape_has_runs (list))
    return (KeepRange){ 0, count.most > 0 ? KEEP_UNBOUNDED : 0 };
  return keep_range_times (count, keep_value_shape_measure_item (list->items));
}

/* How many of a list's items are neither among @n_known nor, without @is_all, beyond other damage.
 */
KeepRange
keep_count_missing (const KeepValueShape *list,
                    const KeepPartialNode *parent,
                    gint64 n_known,
                    gboolean is_all)
{
  gint64 length =
      list->items != NULL && list->items->index >= 0 ? keep_find_length (list, parent) : -1;

  if (length < 0)
    return KEEP_RANGE_ANY;
  return (KeepRange){ is_all ? length - n_known : MIN (length - n_known, 0), length - n_known };
}

/* The bytes from the last item that a container has to its end. */
static KeepRange
measure_rest (const KeepPartialNode *partial)
{
  KeepRange close = keep_range_or (partial->shape->close, (KeepRange){ 1, KEEP_UNBOUNDED });
  KeepRange count =
      keep_count_missing (partial->shape, partial->parent, partial->n_known, partial->n_gaps == 0);

  if (partial->type == '{')
    return keep_range_add (close, measure_members (partial->shape, partial->last_order, G_MAXINT));
  close.least -= partial->n_known == 0 ? 2 : 0;
  return keep_range_add (
      close,
      measure_items (partial->shape,
                     keep_range_or (count.most >= 0 ? count : KEEP_RANGE_EMPTY, KEEP_RANGE_ANY)));
}

/* The bytes from the item before the container at @depth to the fragment's first item in it. FALSE
 * if the fragment has more items than it can hold. */
static gboolean
add_start (const KeepPlacer *self, guint depth, const KeepPartialNode *parent, KeepRange *bytes)
{
  const KeepValueShape *shape = self->path[depth];
  const KeepFragmentLevel *level = keep_placer_get_level (self, depth);
  gboolean is_object =
      level != NULL && level->type != '\0' ? level->type == '{' : shape->items == NULL;
  KeepRange count = keep_count_missing (shape, parent, keep_placer_count_items (self, depth),
                                        level != NULL && level->closer != NULL);
  KeepRange lead = keep_range_or (
      shape->lead,
      (KeepRange){ shape->name != NULL ? (gint64) strlen (shape->name) + 3 : 1, KEEP_UNBOUNDED });

  *bytes = keep_range_add (*bytes, keep_range_add (lead, (KeepRange){ -1, 1 }));
  if (level != NULL && level->opener != NULL)
    return is_object || count.least <= 0;
  *bytes = keep_range_add (
      *bytes, is_object
                  ? measure_members (shape, -1, keep_placer_get_next_order (self, depth, TRUE))
                  : measure_items (shape, count));
  return is_object || count.most >= 0;
}

static KeepSizeFit
compare_size (const KeepPlacer *self, guint shared, KeepRange bytes, KeepRange *n_lost)
{
  const KeepPartialNode *partial = self->open[shared];
  const KeepFragmentLevel *level = keep_placer_get_level (self, shared);
  gint64 n_bytes = keep_placer_get_start (self) - self->end;
  KeepRange item = measure_items (partial->shape, (KeepRange){ 1, 1 });
  KeepRange count = keep_count_missing (
      partial->shape, partial->parent, partial->n_known + keep_placer_count_items (self, shared),
      level != NULL && level->closer != NULL && partial->n_gaps == 0);
  KeepRange all;

  *n_lost = KEEP_RANGE_ANY;
  all =
      keep_range_add (bytes, partial->type == '{'
                                 ? measure_members (partial->shape, partial->last_order,
                                                    keep_placer_get_next_order (self, shared, TRUE))
                                 : measure_items (partial->shape, count));
  if (n_bytes < all.least || n_bytes > all.most + all.most / 4 + KEEP_BREAK_MARGIN)
    return n_bytes < all.least || (partial->type != '{' && keep_range_is_exact (count) &&
                                   count.most <= MOST_ITEMS_SPLIT)
               ? KEEP_SIZE_UNRELATED
               : KEEP_SIZE_WRONG;
  if (n_bytes > all.most)
    return self->fragment->follows_hole ? KEEP_SIZE_NEAR : KEEP_SIZE_UNRELATED;
  if (partial->type == '{' || item.least <= 0)
    return KEEP_SIZE_RIGHT;
  count =
      (KeepRange){ MAX (count.least, (MAX (n_bytes - bytes.most, 0) + item.most - 1) / item.most),
                   MIN (count.most, (n_bytes - bytes.least) / item.least) };
  if (count.least > count.most)
    return KEEP_SIZE_NEAR;
  /* Without a hole, any number of bytes may be gone. */
  *n_lost = self->fragment->follows_hole ? count : KEEP_RANGE_ANY;
  return KEEP_SIZE_RIGHT;
}

KeepSizeFit
keep_placer_fit_size (const KeepPlacer *self, guint shared, KeepRange *n_lost)
{
  const KeepValueShape *inner = self->path[self->depth];
  const KeepFragmentLevel *level = keep_placer_get_level (self, self->depth);
  KeepRange edge =
      level->span.text == NULL && level->closer != NULL
          ? inner->close
          : (inner->items != NULL && level->type != '{' ? inner->items->lead : KEEP_RANGE_EMPTY);
  /* The space before the fragment's first item. */
  KeepRange bytes = { 0,
                      edge.most >= 0
                          ? edge.most - (level->span.text == NULL && level->closer != NULL)
                          : MAX ((gint64) inner->separator.length, 2 + 8 * (gint64) inner->depth) };

  for (guint depth = shared + 1; depth < self->n_open; depth++)
    bytes = keep_range_add (bytes, measure_rest (self->open[depth]));
  for (guint depth = shared + 1; depth <= self->depth; depth++)
    if (!add_start (self, depth, self->open[shared], &bytes))
      return KEEP_SIZE_WRONG;
  /* The first item of a list has no comma before it. */
  if (self->open[shared]->segments->len == 0)
    bytes.least -= 2;
  return compare_size (self, shared, bytes, n_lost);
}
