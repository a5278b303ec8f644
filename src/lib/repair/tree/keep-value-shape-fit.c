/* Whether items can be those of a shape, and how many bytes a value of it takes. */

#include "config.h"

#include "repair/tree/keep-value-shape-fit-private.h"
#include "repair/tree/keep-value-shape-private.h"

#define MOST_TRIED_ITEMS 16
#define MOST_TRIED_DEPTH 3
/* White space and a comma, where none was seen. */
#define USUAL_SPACE ((KeepRange){ 1, 64 })

static KeepFit fit_items (const KeepValueShape *self, KeepJson items, int depth);

static gboolean
resolves (KeepJson value, const char *pointer)
{
  return pointer == NULL || keep_json_lookup (value, pointer).text != NULL;
}

/* Whether @value fits a shape that has no sample, going by the layout alone. */
static KeepFit
fit_layout (const KeepValueShape *self, KeepJson value)
{
  gboolean is_container = keep_json_get_kind (value) >= KEEP_JSON_ARRAY;

  if (self->cells != NULL && self->cells->layers->len > 0)
    {
      const KeepLayerLayout *layer = self->cells->layers->pdata[0];
      gboolean is_placed = resolves (value, self->cells->pointers[KEEP_PICK_X]) &&
                           resolves (value, self->cells->pointers[KEEP_PICK_INDEX]) &&
                           resolves (value, self->cells->pointers[KEEP_PICK_POSITION]);

      if (!is_placed ||
          (is_container && layer->tile == NULL && layer->stack < 0 && !layer->is_mark))
        return KEEP_FIT_NO;
      return resolves (value, layer->tile) || keep_value_shape_has_runs (self->parent)
                 ? KEEP_FIT_YES
                 : KEEP_FIT_NO;
    }
  if (self->kind == NULL)
    return is_container || self->steps->len == 0 || keep_value_shape_takes_characters (self)
               ? KEEP_FIT_MAYBE
               : KEEP_FIT_NO;
  for (KeepRole role = 0; role < KEEP_N_ROLES; role++)
    if (!is_container ||
        ((role == KEEP_ROLE_X || role == KEEP_ROLE_POSITION || role == KEEP_ROLE_ID) &&
         g_strcmp0 (self->kind->pointers[role], "/" KEEP_KEY_MEMBER) != 0 &&
         !resolves (value, self->kind->pointers[role])))
      return KEEP_FIT_NO;
  return KEEP_FIT_YES;
}

static KeepFit
fit_value (const KeepValueShape *self, KeepJson value, int depth)
{
  KeepJsonType type = keep_json_get_kind (value);
  KeepFit fit;

  if (self == NULL || type == KEEP_JSON_NULL)
    return KEEP_FIT_MAYBE;
  if ((self->types & ~(1U << KEEP_JSON_NULL)) == 0)
    {
      fit = fit_layout (self, value);
      if (fit == KEEP_FIT_MAYBE && type == KEEP_JSON_STRING &&
          keep_value_shape_takes_characters (self))
        return KEEP_FIT_YES;
      return fit == KEEP_FIT_MAYBE && type >= KEEP_JSON_ARRAY ? fit_items (self, value, depth + 1)
                                                              : fit;
    }
  if (!keep_value_shape_has_type (self, type))
    return KEEP_FIT_NO;
  if (type >= KEEP_JSON_ARRAY && value.length == 2)
    return self->size.least == 2 ? KEEP_FIT_YES : KEEP_FIT_MAYBE;
  return type >= KEEP_JSON_ARRAY && depth < MOST_TRIED_DEPTH ? fit_items (self, value, depth + 1)
                                                             : KEEP_FIT_YES;
}

static gboolean
is_key_of (const KeepValueShape *self, KeepJson key)
{
  double captured[KEEP_N_CAPTURES];

  for (guint i = 0; i < self->steps->len; i++)
    {
      const KeepStep *step = self->steps->pdata[i];

      if (step->type == KEEP_STEP_ANY || step->type == KEEP_STEP_NAME ||
          (step->type == KEEP_STEP_PATTERN && keep_step_match_key (step, key, captured)))
        return TRUE;
    }
  return self->steps->len == 0;
}

static KeepFit
fit_item (const KeepValueShape *self, const KeepJsonIter *item, int depth)
{
  const KeepValueShape *child = keep_value_shape_find_child (self, item->key);
  KeepFit fit = fit_value (child, item->value, depth);

  if (item->key.text == NULL)
    return fit;
  /* A member's name counts for a shape if its whole values have it, and against it if none does. */
  if (child == NULL || !is_key_of (child, item->key))
    return self->n_whole > 0 && self->depth > 0 && !(self->ordered->len == 0 && self->items == NULL)
               ? KEEP_FIT_NO
               : KEEP_FIT_MAYBE;
  return child->name != NULL && (fit == KEEP_FIT_MAYBE || child->types == 0) ? KEEP_FIT_YES : fit;
}

static KeepFit
fit_items (const KeepValueShape *self, KeepJson items, int depth)
{
  int n_for = 0;
  int n_against = 0;

  for (KeepJsonIter iter = keep_json_iter (items);
       iter.index < MOST_TRIED_ITEMS >> depth && keep_json_iter_next (&iter);)
    {
      KeepFit fit = fit_item (self, &iter, depth);

      n_for += fit == KEEP_FIT_YES;
      n_against += fit == KEEP_FIT_NO;
    }
  if (2 * n_against > n_for)
    return KEEP_FIT_NO;
  return n_for > 0 ? KEEP_FIT_YES : KEEP_FIT_MAYBE;
}

/* Whether the list, object or text @items can be a part of a value of the shape. */
KeepFit
keep_value_shape_fit_items (const KeepValueShape *self, KeepJson items)
{
  KeepJsonType type = keep_json_get_kind (items);

  if (type == KEEP_JSON_STRING)
    return keep_value_shape_takes_characters (self) ? KEEP_FIT_MAYBE : KEEP_FIT_NO;
  if ((self->types & ~(1U << KEEP_JSON_NULL)) != 0 && !keep_value_shape_has_type (self, type))
    return KEEP_FIT_NO;
  if (self->types == 0 && type == KEEP_JSON_ARRAY && self->items == NULL && self->ordered->len > 0)
    return KEEP_FIT_NO;
  return fit_items (self, items, 0);
}

/* Whether each whole value of its parent has this member. */
gboolean
keep_value_shape_is_always_there (const KeepValueShape *self)
{
  return self->n_in_whole > 0 && self->n_in_whole >= self->parent->n_whole;
}

/* The bytes of the members whose order lies between these, without the closing brace. */
KeepRange
keep_value_shape_measure_members (const KeepValueShape *self, int after, int before)
{
  KeepRange sum = { 0, self->is_in_bulk && self->n_whole > 0 && self->items == NULL
                           ? 0
                           : KEEP_UNBOUNDED };

  for (guint i = 0; self->is_in_bulk && i < self->ordered->len; i++)
    {
      const KeepValueShape *member = self->ordered->pdata[i];
      KeepRange bytes;

      if (member->order >= 0 && (member->order <= after || member->order >= before))
        continue;
      bytes = keep_value_shape_measure_item (member);
      if (!keep_value_shape_is_always_there (member) || member->order < 0)
        bytes.least = 0;
      sum = keep_range_add (sum, bytes);
    }
  return sum;
}

static KeepRange
measure_value (const KeepValueShape *self)
{
  KeepRange rim = keep_range_add (keep_range_or (self->close, USUAL_SPACE), (KeepRange){ -1, 1 });
  gboolean is_list = keep_value_shape_has_type (self, KEEP_JSON_ARRAY) ||
                     (keep_value_shape_has_type (self, KEEP_JSON_STRING) &&
                      keep_value_shape_takes_characters (self));
  KeepRange count = keep_range_or (self->count, (KeepRange){ self->old_count, self->old_count });

  if (self->cells != NULL || keep_value_shape_has_fields (self) ||
      !(is_list || keep_value_shape_has_type (self, KEEP_JSON_OBJECT)))
    return keep_range_or (self->size, (KeepRange){ 1, KEEP_UNBOUNDED });
  if (keep_value_shape_has_type (self, KEEP_JSON_NULL))
    return (KeepRange){ 2, KEEP_UNBOUNDED };
  if (!is_list)
    return keep_range_add (keep_value_shape_measure_members (self, -1, G_MAXINT), rim);
  if (!self->is_in_bulk || self->items == NULL || self->items->index < 0 ||
      !keep_range_is_exact (count) || count.least < 0 || keep_value_shape_has_runs (self))
    return (KeepRange){ 2, KEEP_UNBOUNDED };
  return keep_range_add (keep_range_times (count, keep_value_shape_measure_item (self->items)),
                         rim);
}

/* The bytes from the end of the item before a value of the shape to its own end. */
KeepRange
keep_value_shape_measure_item (const KeepValueShape *self)
{
  return keep_range_add (keep_range_or (self->lead, USUAL_SPACE), measure_value (self));
}
