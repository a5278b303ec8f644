/* Where a fragment belongs. Every place that its shape fits is tried against the size of the hole
 * before it, and it is placed only where just one remains. Else its inner levels are given up. */

#include "config.h"

#include "repair/keep-torn-private.h"

#define MOST_DEPTH 64
/* Fewer bytes cannot have held the end of one list and the name of the next. */
#define SHORTEST_LIST_CHANGE 7
#define LONGEST_TORN_ITEMS 64
/* Something was put into the file, if a hole of any size has cost no more items than this. */
#define MOST_ITEMS_SPLIT 3

typedef enum
{
  SIZE_WRONG,
  SIZE_UNRELATED, /* bytes were removed or put in, so their number says nothing */
  SIZE_NEAR,
  SIZE_RIGHT,
} SizeFit;

typedef struct
{
  const KeepFragment *fragment;
  gboolean is_draft;
  KeepTorn *open[MOST_DEPTH + 1]; /* by depth */
  guint n_open;
  const char *end; /* of what was kept before */
  guint level;

  /* The place that is being tried. */
  KeepValueShape *path[MOST_DEPTH + 1];
  guint depth;    /* of its innermost level that can be kept */
  int recognised; /* the depth of the innermost level whose items fit well; else -1 */
  guint top;      /* the index that the fragment's level at the root has, or would have */

  KeepPlacement best;
  int best_rank;
  guint n_best;
  guint n_possible;
  gboolean is_contested; /* it may also lie within one cell or record */
} Placer;

static const KeepFragmentLevel *
get_level (const Placer *self, guint depth)
{
  return keep_fragment_get_level (self->fragment, self->top - depth);
}

static gboolean
is_last (const Placer *self, const KeepFragmentLevel *level)
{
  return level == keep_fragment_get_level (self->fragment, self->fragment->closing->len - 1);
}

/* The container that opens at the end of @level; NULL if none does. */
static const KeepFragmentLevel *
get_opened (const Placer *self, const KeepFragmentLevel *level)
{
  return is_last (self, level) && self->fragment->opened->len > 0
             ? &g_array_index (self->fragment->opened, KeepFragmentLevel, 0)
             : NULL;
}

/* The items that the fragment has at @depth, whole or torn. */
static gint64
count_items (const Placer *self, guint depth)
{
  const KeepFragmentLevel *level = get_level (self, depth);

  if (level == NULL)
    return 1;
  return keep_value_shape_count (self->path[depth], level->items) + (depth < self->depth) +
         (get_opened (self, level) != NULL &&
          !keep_value_shape_is_atomic (self->path[depth]->items) &&
          get_opened (self, level)->type != '"');
}

/* The order of the first member that the fragment has at @depth; -1 if that is not known. */
static int
get_next_order (const Placer *self, guint depth, gboolean counts_torn)
{
  const KeepFragmentLevel *level = get_level (self, depth);
  KeepJsonIter iter = keep_json_iter (level != NULL ? level->items : KEEP_JSON_NONE);
  const KeepValueShape *next = NULL;

  if (depth < self->depth && counts_torn)
    next = self->path[depth + 1];
  else if (keep_json_iter_next (&iter))
    next = keep_value_shape_find_child (self->path[depth], iter.key);
  else if (level != NULL && level->closer != NULL)
    return G_MAXINT;
  else if (level != NULL && get_opened (self, level) != NULL)
    next = keep_value_shape_find_child (self->path[depth], get_opened (self, level)->key);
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
static KeepRange
count_missing (const KeepValueShape *list, const KeepTorn *parent, gint64 n_known, gboolean is_all)
{
  gint64 length =
      list->items != NULL && list->items->index >= 0 ? keep_find_length (list, parent) : -1;

  if (length < 0)
    return KEEP_RANGE_ANY;
  return (KeepRange){ is_all ? length - n_known : MIN (length - n_known, 0), length - n_known };
}

/* The bytes from the last item that a container has to its end. */
static KeepRange
measure_rest (const KeepTorn *torn)
{
  KeepRange close = keep_range_or (torn->shape->close, (KeepRange){ 1, KEEP_UNBOUNDED });
  KeepRange count = count_missing (torn->shape, torn->parent, torn->n_known, torn->n_gaps == 0);

  if (torn->type == '{')
    return keep_range_add (close, measure_members (torn->shape, torn->last_order, G_MAXINT));
  close.least -= torn->n_known == 0 ? 2 : 0;
  return keep_range_add (
      close, measure_items (torn->shape, keep_range_or (count.most >= 0 ? count : KEEP_RANGE_EMPTY,
                                                        KEEP_RANGE_ANY)));
}

/* The bytes from the item before the container at @depth to the fragment's first item in it. FALSE
 * if the fragment has more items than it can hold. */
static gboolean
add_start (const Placer *self, guint depth, const KeepTorn *parent, KeepRange *bytes)
{
  const KeepValueShape *shape = self->path[depth];
  const KeepFragmentLevel *level = get_level (self, depth);
  gboolean is_object =
      level != NULL && level->type != '\0' ? level->type == '{' : shape->items == NULL;
  KeepRange count = count_missing (shape, parent, count_items (self, depth),
                                   level != NULL && level->closer != NULL);
  KeepRange lead = keep_range_or (
      shape->lead,
      (KeepRange){ shape->name != NULL ? (gint64) strlen (shape->name) + 3 : 1, KEEP_UNBOUNDED });

  *bytes = keep_range_add (*bytes, keep_range_add (lead, (KeepRange){ -1, 1 }));
  if (level != NULL && level->opener != NULL)
    return is_object || count.least <= 0;
  *bytes = keep_range_add (
      *bytes, is_object ? measure_members (shape, -1, get_next_order (self, depth, TRUE))
                        : measure_items (shape, count));
  return is_object || count.most >= 0;
}

static gboolean
has_name (const Placer *self, const KeepFragmentLevel *level, const char *name)
{
  return level != NULL && (keep_json_member (level->items, name).text != NULL ||
                           (get_opened (self, level) != NULL &&
                            keep_json_is_string (get_opened (self, level)->key, name)));
}

static gboolean
has_member (const KeepTorn *torn, const char *name)
{
  for (guint i = 0; name != NULL && torn->shape->ordered->len > 0 && i < torn->scraps->len; i++)
    if (keep_torn_get_scrap (torn, i)->torn != NULL &&
        g_strcmp0 (keep_torn_get_scrap (torn, i)->torn->shape->name, name) == 0)
      return TRUE;
  return name != NULL && g_hash_table_contains (torn->members, name);
}

/* Whether the fragment's level at @depth can be more of the container that is open there. */
static gboolean
can_continue (const Placer *self, guint depth, guint shared)
{
  const KeepTorn *torn = self->open[depth];
  const KeepFragmentLevel *level = get_level (self, depth);
  KeepRange missing;

  if (level == NULL)
    return TRUE;
  if ((level->opener != NULL && torn->start != NULL) ||
      (level->type != '\0' && torn->type != '\0' && level->type != torn->type))
    return FALSE;
  for (KeepJsonIter iter = keep_json_iter (level->items);
       level->type == '{' && keep_json_iter_next (&iter);)
    {
      g_autofree char *name = keep_json_dup_string (iter.key);

      if (has_member (torn, name))
        return FALSE;
    }
  if (level->type == '{')
    return TRUE;
  missing = count_missing (torn->shape, torn->parent,
                           torn->n_known + count_items (self, depth) - (depth < shared),
                           level->closer != NULL && torn->n_gaps == 0);
  return missing.most >= 0 && (depth == shared || missing.least <= 0);
}

/* Whether the containers below @shared can be others than the open ones. */
static gboolean
can_be_new (const Placer *self, guint shared)
{
  for (guint depth = shared + 1; depth <= self->depth; depth++)
    {
      const KeepValueShape *shape = self->path[depth];

      if (shape->name != NULL &&
          ((shape->has_opener && !shape->is_in_bulk) ||
           (depth == shared + 1 && has_member (self->open[shared], shape->name))))
        return FALSE;
    }
  return TRUE;
}

/* Whether the bytes from @start to @end can have held the end of one member and the next one's
 * name.
 */
static gboolean
may_hide_name (const char *start, const char *end)
{
  gsize n_nuls = 0;

  for (const char *at = start; at < end && n_nuls < SHORTEST_LIST_CHANGE; at++)
    n_nuls += *at == '\0';
  /* Unlike NULs, other damage does not show where it begins and ends. */
  return n_nuls >= SHORTEST_LIST_CHANGE ||
         end - start > (n_nuls > 0 ? LONGEST_TORN_ITEMS : 4 * KEEP_MARGIN);
}

/* The fragment may be of a member of which nothing is known, unless its items show otherwise.
 * Numbers and texts look alike in every list, so for those only a layout, a size or a sound example
 * does. */
static gboolean
may_be_unknown_member (const Placer *self, guint shared, const char *start)
{
  const KeepValueShape *member = self->path[self->depth];
  const KeepValueShape *items = member->items;

  while (member->name == NULL && member->parent != NULL)
    member = member->parent;
  while (items != NULL && items->items != NULL &&
         !keep_value_shape_has_type (items, KEEP_JSON_OBJECT))
    items = items->items;
  if (member->name == NULL || member->order >= 0 ||
      (shared >= member->depth && !may_hide_name (self->end, start)))
    return FALSE;
  if (self->recognised < (int) member->depth)
    return TRUE;
  return !self->is_draft && member->steps->len == 0 && get_level (self, self->depth)->type != '{' &&
         !keep_value_shape_has_type (items, KEEP_JSON_OBJECT) &&
         !keep_torn_is_grid (self->open[shared]);
}

static const char *
get_start (const Placer *self)
{
  const KeepFragmentLevel *level = get_level (self, self->depth);
  const KeepFragmentLevel *opened = get_opened (self, level);

  return level->span.text ?: level->closer ?: opened != NULL ? opened->label.text ?: opened->opener : NULL;
}

static SizeFit
compare_size (const Placer *self, guint shared, KeepRange bytes, KeepRange *n_lost)
{
  const KeepTorn *torn = self->open[shared];
  const KeepFragmentLevel *level = get_level (self, shared);
  gint64 n_bytes = get_start (self) - self->end;
  KeepRange item = measure_items (torn->shape, (KeepRange){ 1, 1 });
  KeepRange count =
      count_missing (torn->shape, torn->parent, torn->n_known + count_items (self, shared),
                     level != NULL && level->closer != NULL && torn->n_gaps == 0);
  KeepRange all;

  *n_lost = KEEP_RANGE_ANY;
  all = keep_range_add (bytes, torn->type == '{'
                                   ? measure_members (torn->shape, torn->last_order,
                                                      get_next_order (self, shared, TRUE))
                                   : measure_items (torn->shape, count));
  if (n_bytes < all.least || n_bytes > all.most + all.most / 4 + KEEP_MARGIN)
    return n_bytes < all.least || (torn->type != '{' && keep_range_is_exact (count) &&
                                   count.most <= MOST_ITEMS_SPLIT)
               ? SIZE_UNRELATED
               : SIZE_WRONG;
  if (n_bytes > all.most)
    return self->fragment->follows_hole ? SIZE_NEAR : SIZE_UNRELATED;
  if (torn->type == '{' || item.least <= 0)
    return SIZE_RIGHT;
  count =
      (KeepRange){ MAX (count.least, (MAX (n_bytes - bytes.most, 0) + item.most - 1) / item.most),
                   MIN (count.most, (n_bytes - bytes.least) / item.least) };
  if (count.least > count.most)
    return SIZE_NEAR;
  /* Without a hole, any number of bytes may be gone. */
  *n_lost = self->fragment->follows_hole ? count : KEEP_RANGE_ANY;
  return SIZE_RIGHT;
}

static SizeFit
fit_size (const Placer *self, guint shared, KeepRange *n_lost)
{
  const KeepValueShape *inner = self->path[self->depth];
  const KeepFragmentLevel *level = get_level (self, self->depth);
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
      return SIZE_WRONG;
  /* The first item of a list has no comma before it. */
  if (self->open[shared]->scraps->len == 0)
    bytes.least -= 2;
  return compare_size (self, shared, bytes, n_lost);
}

/* Whether no member that whole values have would be missing where nothing is damaged. */
static gboolean
is_in_order (const Placer *self)
{
  for (guint depth = 0; depth < self->depth; depth++)
    {
      const KeepValueShape *shape = self->path[depth];
      int after = self->path[depth + 1]->name != NULL ? self->path[depth + 1]->order : -1;
      int before = get_next_order (self, depth, FALSE);

      for (guint i = 0; after >= 0 && before >= 0 && i < shape->ordered->len; i++)
        {
          const KeepValueShape *member = shape->ordered->pdata[i];

          if (before <= after || (member->order > after && member->order < before &&
                                  keep_value_shape_is_always_there (member)))
            return FALSE;
        }
    }
  return TRUE;
}

static void
try_holes (Placer *self, int merit)
{
  for (guint shared = 0; shared <= self->depth && shared < self->n_open &&
                         self->open[shared]->shape == self->path[shared];
       shared++)
    {
      KeepPlacement placement = { self->path[self->depth], self->top - self->depth, shared };
      gboolean is_possible = can_be_new (self, shared);
      SizeFit fit;
      int rank;

      for (guint depth = 0; depth <= shared; depth++)
        is_possible = is_possible && can_continue (self, depth, shared);
      fit = is_possible ? fit_size (self, shared, &placement.n_lost) : SIZE_WRONG;
      if (fit == SIZE_WRONG || may_be_unknown_member (self, shared, get_start (self)))
        continue;
      self->n_possible++;
      rank = 4 * (int) fit + merit;
      self->n_best = rank > self->best_rank ? 1 : self->n_best + (rank == self->best_rank);
      if (rank > self->best_rank)
        self->best = placement;
      self->best_rank = MAX (self->best_rank, rank);
    }
}

static KeepFit
fit_level (const Placer *self, guint depth, guint innermost)
{
  const KeepFragmentLevel *level = get_level (self, depth);
  const KeepFragmentLevel *opened = get_opened (self, level);
  const KeepValueShape *shape = self->path[depth];
  const KeepValueShape *inner = depth < innermost ? self->path[depth + 1] : NULL;
  KeepFit fit =
      level->type != '\0' ? keep_value_shape_fit_items (shape, level->items) : KEEP_FIT_MAYBE;
  const KeepValueShape *next =
      opened != NULL ? keep_value_shape_find_child (shape, opened->key) : NULL;

  if (inner != NULL && inner->name != NULL &&
      (level->type == '[' || has_name (self, level, inner->name)))
    return KEEP_FIT_NO;
  if (fit != KEEP_FIT_MAYBE || next == NULL)
    return fit;
  return next->name != NULL ? KEEP_FIT_YES : keep_value_shape_fit_items (next, opened->items);
}

static KeepFit
fit_indent (const Placer *self, guint depth)
{
  const KeepFragmentLevel *level = get_level (self, depth);
  int indent = level->span.text != NULL && level->type != '"'
                   ? keep_measure_indent (self->end, level->span.text)
                   : -1;

  if (indent < 0 || self->path[depth]->indent < 0)
    return KEEP_FIT_MAYBE;
  return indent == self->path[depth]->indent ? KEEP_FIT_YES : KEEP_FIT_NO;
}

/* Tries @shape for the fragment's level, and so its parents for the levels around that. */
static void
try_shape (Placer *self, KeepValueShape *shape)
{
  guint n_levels = self->fragment->closing->len;
  gboolean closes_root = self->level + shape->depth + 1 < n_levels;
  gboolean has_evidence = FALSE;

  self->top = self->level + shape->depth;
  self->path[shape->depth] = shape;
  if (closes_root && (self->top + 2 < n_levels ||
                      keep_fragment_get_level (self->fragment, n_levels - 1)->span.text != NULL ||
                      self->fragment->opened->len > 0))
    return;
  self->recognised = -1;
  for (guint depth = 0; depth <= shape->depth; depth++)
    {
      KeepFit fit =
          get_level (self, depth) != NULL ? fit_level (self, depth, shape->depth) : KEEP_FIT_MAYBE;
      KeepFit indent = get_level (self, depth) != NULL ? fit_indent (self, depth) : KEEP_FIT_MAYBE;

      if (fit == KEEP_FIT_NO || indent == KEEP_FIT_NO)
        return;
      has_evidence |= fit == KEEP_FIT_YES || indent == KEEP_FIT_YES;
      self->recognised = fit == KEEP_FIT_YES ? (int) depth : self->recognised;
    }
  /* The end of a text has no items, but its size is telling. */
  if (get_level (self, shape->depth)->type == '"')
    self->recognised = (int) shape->depth;
  closes_root = closes_root && self->fragment->ends_text;
  if (!has_evidence && !closes_root)
    return;
  for (self->depth = shape->depth;
       keep_value_shape_is_atomic (self->path[self->depth]) && self->depth > 0;)
    self->depth--;
  /* What may lie within a cell or a record is not taken for more of them. */
  if (self->depth < shape->depth)
    {
      self->is_contested |= get_level (self, self->depth) == NULL && has_evidence;
      return;
    }
  if (get_start (self) != NULL)
    try_holes (self, 2 * (closes_root && has_evidence) + is_in_order (self));
}

static void
try_shapes (Placer *self, KeepValueShape *shape)
{
  if (shape->depth >= MOST_DEPTH)
    return;
  try_shape (self, shape);
  for (guint i = 0; i < shape->ordered->len; i++)
    {
      KeepValueShape *member = shape->ordered->pdata[i];

      if (member->types == 0 || member->types >= 1U << KEEP_JSON_ARRAY || member->items != NULL)
        try_shapes (self, member);
    }
  if (shape->items != NULL)
    try_shapes (self, shape->items);
}

/* @open is the innermost container that is open before the hole, and @end the last byte that was
 * kept. FALSE if no level of the fragment has a certain place. */
gboolean
keep_place_fragment (const KeepTreeSalvage *self,
                     const KeepFragment *fragment,
                     KeepTorn *open,
                     const char *end,
                     KeepPlacement *placement)
{
  Placer placer = { fragment, self->is_draft, .n_open = open->shape->depth + 1, .end = end };

  if (placer.n_open > MOST_DEPTH)
    return FALSE;
  for (KeepTorn *torn = open; torn != NULL; torn = torn->parent)
    placer.open[torn->shape->depth] = torn;
  for (placer.level = 0; placer.level < fragment->closing->len; placer.level++)
    {
      placer.best_rank = -1;
      placer.n_best = placer.n_possible = 0;
      placer.is_contested = FALSE;
      try_shapes (&placer, self->shape);
      *placement = placer.best;
      if (placer.n_best == 1 &&
          (!placer.is_contested || placer.best.shape->items == NULL ||
           placer.best.shape->items->index >= 0) &&
          (placer.best_rank / 4 > SIZE_UNRELATED ||
           (placer.n_possible == 1 && placer.best.shared == placer.best.shape->depth)))
        return TRUE;
    }
  return FALSE;
}
