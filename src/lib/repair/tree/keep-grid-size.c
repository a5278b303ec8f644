/* How long a partial list of a grid was, and so how many items each of its gaps held. */

#include "config.h"

#include <math.h>

#include "repair/tree/keep-grid-size-private.h"
#include "repair/tree/keep-partial-node-private.h"

/* What games call the two sides of a grid, without case or underscores. Any prefix may come first.
 */
static const char *const side_names[][2] = {
  { "width", "height" }, { "columns", "rows" }, { "cols", "rows" },
  { "sizex", "sizey" },  { "xsize", "ysize" },  { "w", "h" },
};

static gint64
read_side (KeepJson value)
{
  gint64 side = 0;

  keep_json_get_int (value, &side);
  return side <= KEEP_MAX_COORDINATE ? MAX (side, 0) : 0;
}

/* The member of a partial object. One that is alone in the file may also lie beyond the damage. */
static KeepJson
find_member (const KeepPartialNode *object, const KeepValueShape *member)
{
  const KeepJson *value = g_hash_table_lookup (object->members, member->name);

  if (value != NULL || member->is_in_bulk)
    return value != NULL ? *value : KEEP_JSON_NONE;
  return member->has_opener ? member->model : KEEP_JSON_NONE;
}

/* Follows a pointer of the layout, in which a room's step stands for the one around @inner. */
static gint64
read_size_pointer (const KeepPartialNode *inner, const char *pointer)
{
  const KeepPartialNode *at = inner;

  while (at != NULL && at->parent != NULL)
    at = at->parent;
  while (at != NULL && *pointer == '/')
    {
      g_autofree char *name = keep_json_pointer_next (&pointer);
      const KeepValueShape *member = g_hash_table_lookup (at->shape->members, name);
      const KeepPartialNode *next = inner;

      while (next != NULL && next->parent != at)
        next = next->parent;
      if (member != NULL && (next == NULL || next->shape != member))
        return read_side (keep_json_lookup (find_member (at, member), pointer));
      at = next != NULL && (member != NULL || next->shape->name == NULL) ? next : NULL;
    }
  return 0;
}

static char *
simplify (const char *name)
{
  g_autofree char *lower = g_ascii_strdown (name, -1);
  GString *simple = g_string_new (lower);

  g_string_replace (simple, "_", "", 0);
  return g_string_free (simple, FALSE);
}

/* Whether the names are those of a grid's width and height, not of a tile's or a chunk's. */
static gboolean
are_side_names (const char *first, const char *second)
{
  static const char *const prefixes[] = { "",      "map",   "world", "grid", "level",   "room",
                                          "board", "layer", "num",   "n",    "terrain", NULL };
  g_autofree char *width = simplify (first);
  g_autofree char *height = simplify (second);

  for (gsize i = 0; i < G_N_ELEMENTS (side_names); i++)
    {
      g_autofree char *prefix = g_str_has_suffix (width, side_names[i][0])
                                    ? g_strndup (width, strlen (width) - strlen (side_names[i][0]))
                                    : NULL;

      if (prefix != NULL && g_strv_contains (prefixes, prefix) &&
          g_str_has_prefix (height, prefix) &&
          g_str_equal (height + strlen (prefix), side_names[i][1]))
        return TRUE;
    }
  return FALSE;
}

/* Looks for a width and a height in the whole object @value or, if that is absent, in the partial
 * one. */
static gboolean
find_sides_in (const KeepPartialNode *partial,
               const KeepValueShape *object,
               KeepJson value,
               gint64 sides[2])
{
  for (guint i = 0; i < object->ordered->len; i++)
    {
      const KeepValueShape *first = object->ordered->pdata[i];

      for (guint j = 0; j < object->ordered->len &&
                        keep_value_shape_has_type (first, KEEP_JSON_NUMBER) && j < i + 8;
           j++)
        {
          const KeepValueShape *second = object->ordered->pdata[j];

          if (j + 8 < i || !are_side_names (first->name, second->name))
            continue;
          sides[0] = read_side (partial != NULL ? find_member (partial, first)
                                                : keep_json_member (value, first->name));
          sides[1] = read_side (partial != NULL ? find_member (partial, second)
                                                : keep_json_member (value, second->name));
          if (sides[0] > 0 && sides[1] > 0)
            return TRUE;
        }
    }
  return FALSE;
}

/* The width and height that the nearest object around a grid states, itself or in its `size`. */
static gboolean
find_sides (const KeepPartialNode *around, gint64 sides[2])
{
  static const char *const holders[] = { "size",      "dimensions", "mapsize",
                                         "worldsize", "gridsize",   NULL };

  for (; around != NULL; around = around->parent)
    {
      if (find_sides_in (around, around->shape, KEEP_JSON_NONE, sides))
        return TRUE;
      for (guint i = 0; i < around->shape->ordered->len; i++)
        {
          const KeepValueShape *member = around->shape->ordered->pdata[i];
          g_autofree char *name = simplify (member->name);
          KeepJson size =
              g_strv_contains (holders, name) ? find_member (around, member) : KEEP_JSON_NONE;

          if (size.text != NULL && find_sides_in (NULL, member, size, sides))
            return TRUE;
          for (int axis = 0; axis < 2; axis++)
            sides[axis] =
                read_side (keep_json_get_kind (size) == KEEP_JSON_NUMBER
                               ? size
                               : keep_json_lookup (size, *(size.text ?: "") == '['
                                                             ? (axis == 0 ? "/0" : "/1")
                                                             : (axis == 0 ? "/x" : "/y")));
          if (sides[0] > 0 && sides[1] > 0)
            return TRUE;
        }
    }
  return FALSE;
}

/* The width and height that the layout gives; 0 for one that it does not. */
static void
read_given_sides (const KeepCellLayout *cells, const KeepPartialNode *parent, gint64 sides[2])
{
  for (int axis = 0; axis < 2; axis++)
    {
      sides[axis] = cells->size_pointers[axis] != NULL
                        ? read_size_pointer (parent, cells->size_pointers[axis])
                        : cells->size[axis];
      if (sides[axis] == 0 && cells->chunks != NULL)
        sides[axis] = cells->chunks->size[axis];
    }
}

/* The length of the rows of a flat @list; 0 if it is none, or that is not known. */
gint64
keep_find_line_length (const KeepValueShape *list, const KeepPartialNode *parent)
{
  gint64 sides[2];

  if (list->items == NULL || list->items->index != KEEP_CAPTURE_INDEX ||
      list->items->inner_cells == NULL)
    return 0;
  read_given_sides (list->items->inner_cells, parent, sides);
  return sides[list->items->inner_cells->in_columns];
}

static gint64
get_usual_length (const KeepValueShape *list)
{
  if (list == NULL || !keep_range_is_exact (list->count))
    return list != NULL && list->count.most < 0 ? MAX (list->old_count, -1) : -1;
  return list->count.least;
}

/* The list within the items of @list whose places are those of the other axis. */
static const KeepValueShape *
find_rows (const KeepValueShape *list)
{
  const KeepValueShape *row = list->items;

  for (guint i = 0; row->items == NULL && i < list->items->ordered->len; i++)
    if (((KeepValueShape *) list->items->ordered->pdata[i])->inner_cells != NULL)
      row = list->items->ordered->pdata[i];
  return row->items != NULL && row->cells == NULL ? row : NULL;
}

/* The length that members such as `width` and `height` give, if they agree with what else is known.
 */
static gint64
find_stated_length (const KeepValueShape *list,
                    const KeepPartialNode *parent,
                    const gint64 given[2])
{
  int index = list->items->index;
  const KeepValueShape *rows = find_rows (list);
  gint64 across = get_usual_length (rows);
  gint64 sides[2];

  if (index >= KEEP_CAPTURE_CHUNK_X || !find_sides (parent, sides))
    return -1;
  if (index == KEEP_CAPTURE_INDEX || (index < 0 && rows == NULL))
    return (given[0] == 0 || given[0] == sides[0]) && (given[1] == 0 || given[1] == sides[1])
               ? sides[0] * sides[1]
               : -1;
  if (across < 0)
    return index >= 0 && (rows == NULL || rows->count.most < 0) ? sides[index] : -1;
  if (across != sides[0] && across != sides[1])
    return -1;
  return sides[0] + sides[1] - across;
}

/* How many items or cells a @list within @parent has; -1 if nothing shows that for certain. */
gint64
keep_find_length (const KeepValueShape *list, const KeepPartialNode *parent)
{
  const KeepCellLayout *cells = list->items != NULL ? list->items->inner_cells : NULL;
  int index = list->items != NULL ? list->items->index : -1;
  gint64 given[2] = { 0, 0 };

  if (list->items == NULL || (index < 0 && list->steps->len > 0))
    return -1;
  if (list->name == NULL && parent != NULL && parent->shape == list->parent &&
      parent->row_length != -1 &&
      (index >= 0 ? parent->shape->items->index >= 0 : keep_partial_node_is_grid (parent)))
    return MAX (parent->row_length, -1);
  if (index < 0)
    return list->is_in_bulk || list->items->kind != NULL ? -1
                                                         : find_stated_length (list, parent, given);

  if (cells != NULL && index < KEEP_CAPTURE_CHUNK_X)
    read_given_sides (cells, parent, given);
  if (cells != NULL && (cells->chunks != NULL || index != KEEP_CAPTURE_INDEX) && list->is_in_bulk &&
      (list->count.most >= 0 || list->old_count != -1) &&
      (cells->chunks != NULL || list->parent->index >= 0))
    return get_usual_length (list);
  if (index == KEEP_CAPTURE_INDEX && given[0] * given[1] > 0)
    return given[0] * given[1];
  if (index < KEEP_CAPTURE_INDEX && given[index] > 0)
    return given[index];
  return find_stated_length (list, parent, given);
}

/* Whether the node is a grid, whose items get their cells from their order. Without a layout, it is
 * one if a stated size fits it. */
gboolean
keep_partial_node_is_grid (const KeepPartialNode *self)
{
  const KeepValueShape *items = self->shape->items;

  if (self->type == '{' || items == NULL)
    return FALSE;
  if (items->index >= 0 || self->shape->steps->len > 0)
    return items->index >= 0;
  if (self->shape->is_in_bulk)
    return self->shape->name == NULL && !self->parent->shape->is_in_bulk &&
           keep_partial_node_is_grid (self->parent);
  return keep_find_length (self->shape, self->parent) >= self->n_known &&
         (self->n_known >= 32 || items->items != NULL);
}

/* The one length in @range that whole rows, or a square, can have; else -1. */
static gint64
find_only_length (const KeepPartialNode *self, KeepRange range)
{
  gint64 line = keep_find_line_length (self->shape, self->parent);
  gint64 side = (gint64) ceil (sqrt ((double) range.least));

  if (self->shape->items->index != KEEP_CAPTURE_INDEX || range.most >= KEEP_UNBOUNDED)
    return -1;
  if (line > 0)
    return (range.least + line - 1) / line == range.most / line ? range.most / line * line : -1;
  return side * side <= range.most && (side + 1) * (side + 1) > range.most ? side * side : -1;
}

/* Whether a gap's bytes give the number of its items. That holds for rows and characters, but
 * single cells vary too much in width. */
static gboolean
is_counted (const KeepPartialNode *self, const KeepSegment *gap)
{
  return keep_range_is_exact (gap->count) &&
         (self->type == '"' || self->shape->items->cells == NULL);
}

static gint64
find_total (const KeepPartialNode *self, KeepJson copy, KeepRange range, gboolean *is_certain)
{
  gint64 total = keep_find_length (self->shape, self->parent);
  gint64 line = MAX (keep_find_line_length (self->shape, self->parent), 1);
  gint64 old =
      copy.text != NULL ? keep_value_shape_count (self->shape, copy) : self->shape->old_count;

  *is_certain = TRUE;
  if (total >= self->n_known)
    return total;
  total = find_only_length (self, range);
  if (total < 0 && old >= range.least && old <= range.most && old % line == 0)
    total = old;
  *is_certain = total >= 0;
  return total >= 0 ? total : (range.least + line - 1) / line * line;
}

/* Where the copy's rows differ in length, those of other rooms say nothing of this grid's. */
static void
learn_row_length (KeepPartialNode *self, KeepJson old)
{
  const KeepValueShape *row = self->shape->items;
  gint64 length = -1;

  if (row->items == NULL || row->old_count != -2)
    return;
  for (KeepJsonIter iter = keep_json_iter (old); length != -2 && keep_json_iter_next (&iter);)
    {
      gint64 count = keep_value_shape_count (row, iter.value);

      if (keep_json_get_kind (iter.value) != KEEP_JSON_NULL)
        length = length == -1 || length == count ? count : -2;
    }
  if (self->row_length == -1 || length == -2)
    self->row_length = length;
}

/* Makes the count of each gap exact where that is certain, and else empty. Returns the list's
 * length or, if @is_certain is set to FALSE, the least that it had. @old is the same list in the
 * copy, or absent. */
gint64
keep_partial_node_settle_gaps (KeepPartialNode *self, KeepJson old, gboolean *is_certain)
{
  KeepRange range = { 0, 0 };
  KeepSegment *last_open = NULL;
  gint64 n_settled = 0;
  guint n_open = 0;
  gint64 total;

  for (guint i = 0; i < self->segments->len; i++)
    range = keep_range_add (range, keep_partial_node_get_segment (self, i)->count);
  learn_row_length (self, old);
  total = find_total (self, old, range, is_certain);
  for (guint i = 0; i < self->segments->len; i++)
    {
      KeepSegment *segment = keep_partial_node_get_segment (self, i);
      gboolean is_plausible = total >= range.least && total <= range.most;

      if (*is_certain && (total == range.least || total == range.most))
        segment->count.least = segment->count.most =
            total == range.least ? segment->count.least : segment->count.most;
      else if (keep_segment_is_gap (segment) && !(is_plausible && is_counted (self, segment)))
        {
          segment->count = KEEP_RANGE_EMPTY;
          last_open = segment;
          n_open++;
          continue;
        }
      n_settled += segment->count.least;
    }
  if (n_open == 1 && *is_certain && total >= n_settled)
    last_open->count = (KeepRange){ total - n_settled, total - n_settled };
  return total;
}
