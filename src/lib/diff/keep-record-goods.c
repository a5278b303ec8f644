/* Takes goods out of a record, and puts them in, in the shape that the game gives them. */

#include "config.h"

#include "diff/keep-goods-private.h"
#include "diff/keep-record-goods-private.h"
#include "json/keep-json-private.h"
#include "json/keep-splices-private.h"

/* Absent for a stack without a count, which counts as 1. */
static KeepJson
find_count (const KeepStack *stack)
{
  return stack->count_pointer != NULL ? keep_json_lookup (stack->slot, stack->count_pointer)
                                      : KEEP_JSON_NONE;
}

/* @root, which has the stack in it, with another count there. */
static char *
dup_recounted (KeepJson root, const KeepStack *stack, double count)
{
  KeepJson old = find_count (stack);
  g_autofree char *number = keep_json_dup_number_like (old, count);
  g_autofree char *quoted = old.text != NULL && *old.text == '"' ? keep_json_quote (number) : NULL;

  return old.text != NULL ? keep_json_replace (root, old, quoted != NULL ? quoted : number)
                          : g_strndup (root.text, root.length);
}

static gboolean
is_nothing (KeepJson value)
{
  return keep_json_get_kind (value) == KEEP_JSON_NULL || keep_json_is_string (value, "");
}

/* Whether @value is how a game writes an empty slot where @stack could lie. */
static gboolean
is_vacant (KeepJson value, const KeepStack *stack)
{
  double count;

  return is_nothing (value) ||
         (keep_json_get_kind (value) >= KEEP_JSON_ARRAY && keep_json_count (value) == 0) ||
         (stack->item_pointer != NULL &&
          is_nothing (keep_json_lookup (value, stack->item_pointer))) ||
         (stack->count_pointer != NULL &&
          keep_json_get_double (keep_json_lookup (value, stack->count_pointer), &count) &&
          count == 0);
}

static char *
dup_parent (const char *pointer)
{
  return g_strndup (pointer, strrchr (pointer, '/') - pointer);
}

/* The empty slot of @record at the stack's pointer, or else the first in that list. */
static KeepJson
find_vacancy (KeepJson record, const KeepStack *stack)
{
  g_autofree char *parent = dup_parent (stack->pointer);

  if (is_vacant (keep_json_lookup (record, stack->pointer), stack))
    return keep_json_lookup (record, stack->pointer);
  for (KeepJsonIter iter = keep_json_iter (keep_json_lookup (record, parent));
       keep_json_iter_next (&iter) && iter.key.text == NULL;)
    if (is_vacant (iter.value, stack))
      return iter.value;
  return KEEP_JSON_NONE;
}

/* The record without the stack. If the game writes empty slots, one takes its place. */
static char *
dup_without (KeepJson record, const KeepStack *stack, KeepJson model)
{
  KeepJson vacancy = *stack->pointer != '\0' ? find_vacancy (model, stack) : KEEP_JSON_NONE;
  g_autofree char *empty = NULL;

  if (*stack->pointer == '\0')
    return NULL;
  empty = keep_json_dup_strict (vacancy.text != NULL ? vacancy : find_vacancy (record, stack));
  return empty != NULL ? keep_json_set (record, stack->pointer, empty, NULL)
                       : keep_json_remove (record, stack->pointer, NULL);
}

/* The stacks of @item that the other record has no equal of, on each side. */
static void
list_unshared (GArray *const stacks[2], const char *item, GPtrArray *const unshared[2])
{
  g_autoptr (GHashTable) surplus = keep_tally_new ();

  for (int step = 0; step < 4; step++)
    for (guint i = 0, side = step % 2; i < stacks[side]->len; i++)
      {
        KeepStack *stack = &g_array_index (stacks[side], KeepStack, i);
        int sign = side == 0 ? 1 : -1;
        char key[2 * sizeof (guint64) + 1];

        if (!g_str_equal (stack->item, item))
          continue;
        g_snprintf (key, sizeof key, "%" G_GINT64_MODIFIER "x",
                    keep_json_digest (stack->slot, NULL));
        if (step < 2)
          keep_tally_add (surplus, key, sign);
        else if (sign * keep_tally_get (surplus, key) > 0)
          {
            keep_tally_add (surplus, key, -sign);
            g_ptr_array_add (unshared[side], stack);
          }
      }
}

/* How a record and its model differ in one item. */
typedef struct
{
  GArray *stacks[2];
  GPtrArray *unshared[2];
} Comparison;

static Comparison
compare (const KeepRecordGoods *self, const char *item, KeepJson model)
{
  GArray *(*list) (KeepProfile *, KeepKind, KeepJson) =
      self->by_variant ? keep_list_variants : keep_list_stacks;
  Comparison comparison = { { list (self->profile, self->kind, keep_json_wrap (self->text)),
                              list (self->profile, self->kind, model) },
                            { g_ptr_array_new (), g_ptr_array_new () } };

  list_unshared (comparison.stacks, item, comparison.unshared);
  return comparison;
}

static void
clear_comparison (Comparison *self)
{
  for (int side = 0; side < 2; side++)
    {
      g_array_unref (self->stacks[side]);
      g_ptr_array_unref (self->unshared[side]);
    }
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Comparison, clear_comparison)

static gboolean
lies_in (const KeepStack *stack, const KeepStack *bag)
{
  return stack->slot.text > bag->slot.text && stack->slot.text < keep_json_end (bag->slot);
}

static gboolean
is_bag (const GArray *stacks, const KeepStack *stack)
{
  return stack != &g_array_index (stacks, KeepStack, stacks->len - 1) && lies_in (stack + 1, stack);
}

static void
set_text (KeepRecordGoods *self, char *text)
{
  g_free (self->text);
  self->text = text;
}

/* The last stack of its own item that lies in @bag, or else @bag. A bag that has gained a bag
 * differs from its model, but it is the inner one that is new. */
static const KeepStack *
find_innermost (const GArray *stacks, const KeepStack *bag)
{
  const KeepStack *last = &g_array_index (stacks, KeepStack, stacks->len - 1);
  const KeepStack *found = bag;

  for (const KeepStack *stack = bag; stack != last && lies_in (stack + 1, bag); stack++)
    if (g_str_equal (stack[1].item, bag->item))
      found = stack + 1;
  return found;
}

/* Returns how many it took out of one stack. */
static double
remove_once (
    KeepRecordGoods *self, const char *item, double count, KeepJson model, gboolean takes_bags)
{
  g_auto (Comparison) comparison = compare (self, item, model);
  KeepJson record = keep_json_wrap (self->text);

  for (guint i = comparison.unshared[0]->len; i-- > 0;)
    {
      const KeepStack *stack =
          takes_bags ? find_innermost (comparison.stacks[0], comparison.unshared[0]->pdata[i])
                     : comparison.unshared[0]->pdata[i];
      gboolean takes_all = stack->count < count + KEEP_GOODS_TOLERANCE;

      if (takes_all ? !takes_bags && is_bag (comparison.stacks[0], stack)
                    : find_count (stack).text == NULL)
        continue;
      set_text (self, takes_all ? dup_without (record, stack, model)
                                : dup_recounted (record, stack, stack->count - count));
      return takes_all ? stack->count : count;
    }
  return 0;
}

/* Takes up to @count out of the stacks that @model, another version of the record, does not have.
 * Without @takes_bags, a stack stays while there are others in it. */
void
keep_record_goods_remove (
    KeepRecordGoods *self, const char *item, double count, KeepJson model, gboolean takes_bags)
{
  double removed;

  while (count > KEEP_GOODS_TOLERANCE &&
         (removed = remove_once (self, item, count, model, takes_bags)) > 0)
    count -= removed;
}

static gboolean
is_in_bag (const KeepRecordGoods *self, const KeepStack *stack, KeepJson record)
{
  g_autoptr (GArray) stacks = keep_list_stacks (self->profile, self->kind, record);

  for (guint i = 0; i < stacks->len; i++)
    if (lies_in (stack, &g_array_index (stacks, KeepStack, i)))
      return TRUE;
  return FALSE;
}

static char *
dup_appended (KeepJson record, const char *list, const char *slot)
{
  g_autofree char *end = g_strconcat (list, "/-", NULL);

  return keep_json_set (record, end, slot, NULL);
}

/* The record with @slot where @model has @stack, or else in an inventory; NULL if there is no room.
 */
static char *
dup_with (const KeepRecordGoods *self, const KeepStack *stack, const char *slot, KeepJson model)
{
  KeepJson record = keep_json_wrap (self->text);
  KeepJson vacancy = find_vacancy (record, stack);
  g_autofree char *parent = dup_parent (stack->pointer);
  gboolean is_listed = *keep_json_lookup (model, parent).text == '[';
  g_autofree char *spaced = keep_json_dup_spaced_like (slot, stack->slot);
  g_autofree char *grown = NULL;
  char *text = NULL;
  guint n_inventories;
  const KeepInventory *inventories =
      keep_profile_get_inventories (self->profile, self->kind, &n_inventories);

  if (vacancy.text != NULL)
    return keep_json_replace (record, vacancy, spaced);
  /* What lies at a bag's pointer may be another item by now, which must not become a bag. */
  if (keep_json_get_kind (keep_json_lookup (record, parent)) <= KEEP_JSON_NULL &&
      !is_in_bag (self, stack, model))
    grown = keep_json_set (record, parent, is_listed ? "[]" : "{}", NULL);
  if (is_listed)
    text = dup_appended (grown != NULL ? keep_json_wrap (grown) : record, parent, slot);
  else if (keep_json_lookup (record, stack->pointer).text == NULL)
    text =
        keep_json_set (grown != NULL ? keep_json_wrap (grown) : record, stack->pointer, slot, NULL);
  for (guint i = 0; text == NULL && i < n_inventories; i++)
    if (g_strcmp0 (inventories[i].item, stack->item_pointer) == 0)
      text = dup_appended (record, inventories[i].at, slot);
  return text;
}

/* Returns how many it put into one stack. The stacks that differ pair off in their order. */
static double
add_once (KeepRecordGoods *self, const char *item, double count, KeepJson model)
{
  g_auto (Comparison) comparison = compare (self, item, model);
  KeepJson record = keep_json_wrap (self->text);

  for (guint i = 0; i < comparison.unshared[1]->len; i++)
    {
      const KeepStack *wanted = comparison.unshared[1]->pdata[i];
      const KeepStack *present =
          i < comparison.unshared[0]->len ? comparison.unshared[0]->pdata[i] : NULL;
      double added = MIN (count, wanted->count - (present != NULL ? present->count : 0));
      g_autofree char *slot = NULL;
      char *text = NULL;

      if (added <= 0)
        continue;
      if (present != NULL && find_count (present).text != NULL)
        text = dup_recounted (record, present, present->count + added);
      else if (added == wanted->count || find_count (wanted).text != NULL)
        slot = dup_recounted (wanted->slot, wanted, added);
      if (slot != NULL && (*wanted->pointer == '\0') == (record.text == NULL))
        text = record.text != NULL ? dup_with (self, wanted, slot, model) : g_strdup (slot);
      if (text != NULL)
        {
          set_text (self, text);
          return added;
        }
    }
  return 0;
}

/* Puts in up to @count, as @model, another version of the record, has them. */
void
keep_record_goods_add (KeepRecordGoods *self, const char *item, double count, KeepJson model)
{
  double added;

  while (count > KEEP_GOODS_TOLERANCE && (added = add_once (self, item, count, model)) > 0)
    count -= added;
}

static const KeepStack *
find_stack (const GArray *stacks, const char *item)
{
  for (guint i = 0; i < stacks->len; i++)
    if (g_str_equal (g_array_index (stacks, KeepStack, i).item, item))
      return &g_array_index (stacks, KeepStack, i);
  return NULL;
}

/* Puts in up to @count, beyond what @model has: onto a stack that is there, or else in stacks like
 * the model's. */
void
keep_record_goods_add_more (KeepRecordGoods *self, const char *item, double count, KeepJson model)
{
  while (count > KEEP_GOODS_TOLERANCE && self->text != NULL)
    {
      g_auto (Comparison) comparison = compare (self, item, model);
      const KeepStack *present = find_stack (comparison.stacks[0], item);
      const KeepStack *like = find_stack (comparison.stacks[1], item);
      gboolean grows = present != NULL && find_count (present).text != NULL;
      double added = grows || (like != NULL && find_count (like).text != NULL) ? count : 1;
      g_autofree char *slot = !grows && like != NULL && *like->pointer != '\0' && added <= count
                                  ? dup_recounted (like->slot, like, added)
                                  : NULL;
      char *text = slot != NULL ? dup_with (self, like, slot, model) : NULL;

      if (grows)
        text = dup_recounted (keep_json_wrap (self->text), present, present->count + added);
      if (text == NULL)
        return;
      set_text (self, text);
      count -= added;
    }
}
