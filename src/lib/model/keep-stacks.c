/* The goods that a record holds, wherever its layout says that they are. */

#include "config.h"

#include "model/keep-part.h"
#include "json/keep-json-private.h"

typedef struct
{
  const KeepInventory *inventory;
  GString *pointer;
  KeepStackFunc func;
  gpointer user_data;
} Search;

/* How surely a member called @name is a stack's count: 2, 1, or 0 for not at all. Case and
 * underscores make no difference. */
int
keep_rate_count_name (const char *name)
{
  static const char *const sure[] = { "count",      "amount",       "quantity",
                                      "qty",        "stackcount",   "itemcount",
                                      "itemamount", "itemquantity", NULL };
  static const char *const likely[] = { "n",   "num",   "number",    "cnt", "amt",
                                        "qnt", "stack", "stacksize", NULL };
  char plain[16];
  gsize length = 0;

  for (; *name != '\0' && length < sizeof plain - 1; name++)
    if (*name != '_')
      plain[length++] = g_ascii_tolower (*name);
  plain[length] = '\0';
  return g_strv_contains (sure, plain) ? 2 : g_strv_contains (likely, plain);
}

/* The pointer to the number in @slot that is most surely its count; NULL if none is. */
static char *
dup_count_pointer (KeepJson slot)
{
  char *pointer = NULL;
  int best = 0;

  for (KeepJsonIter iter = keep_json_iter (slot);
       keep_json_iter_next (&iter) && iter.key.text != NULL;)
    {
      double number;
      g_autofree char *name =
          keep_json_get_double (iter.value, &number) ? keep_json_dup_key (iter.key) : NULL;

      if (name == NULL || keep_rate_count_name (name) <= best)
        continue;
      best = keep_rate_count_name (name);
      g_free (pointer);
      pointer = keep_json_pointer_append ("", name);
    }
  return pointer;
}

static void
visit_slot (const Search *self, KeepJson key, KeepJson slot)
{
  const KeepInventory *inventory = self->inventory;
  gboolean is_item = inventory->item == NULL && keep_json_get_kind (slot) == KEEP_JSON_STRING;
  KeepJson item = inventory->item != NULL ? keep_json_lookup (slot, inventory->item) : key;
  g_autofree char *name = keep_json_dup_text (is_item ? slot : item);
  KeepStack stack = {
    name, 1, slot, self->pointer->str, is_item ? "" : inventory->item, inventory->count
  };
  KeepJson count = KEEP_JSON_NONE;
  g_autofree char *other_pointer = NULL;

  if (name == NULL || keep_json_get_kind (slot) == KEEP_JSON_NULL)
    return;
  if (stack.count_pointer == NULL && keep_json_get_kind (slot) == KEEP_JSON_NUMBER)
    stack.count_pointer = "";
  if (stack.count_pointer != NULL)
    count = keep_json_lookup (slot, stack.count_pointer);
  if (count.text == NULL)
    other_pointer = dup_count_pointer (slot);
  if (other_pointer != NULL)
    {
      stack.count_pointer = other_pointer;
      count = keep_json_lookup (slot, other_pointer);
    }
  keep_json_get_double (count, &stack.count);
  self->func (&stack, self->user_data);
}

/* Where a slot names its item by a member, any object with that member is a stack, so that bags
 * within bags count. */
static void
visit_slots (const Search *self, KeepJson slots)
{
  const char *item = self->inventory->item;
  gboolean goes_deeper = item != NULL && *item != '\0' && !g_ascii_isdigit (item[1]);
  gsize length = self->pointer->len;

  for (KeepJsonIter iter = keep_json_iter (slots); keep_json_iter_next (&iter);)
    {
      g_autofree char *step = NULL;

      if (goes_deeper && keep_json_get_kind (iter.value) < KEEP_JSON_ARRAY)
        continue;
      step = keep_json_iter_dup_pointer (&iter, "");
      g_string_append (self->pointer, step);
      visit_slot (self, iter.key, iter.value);
      if (goes_deeper)
        visit_slots (self, iter.value);
      g_string_truncate (self->pointer, length);
    }
}

static gboolean
has_count (KeepJson slot)
{
  g_autofree char *pointer = dup_count_pointer (slot);

  return pointer != NULL;
}

/* The first of @pointers at which @slot has a value; else NULL. */
static const char *
choose_pointer (KeepJson slot, const char *const *pointers)
{
  while (*pointers != NULL && keep_json_lookup (slot, *pointers).text == NULL)
    pointers++;
  return *pointers;
}

/* Games that write our format do not all spell a slot our way, and their goods count all the same.
 */
static void
visit_own_slot (const Search *self, KeepJson key, KeepJson slot, gboolean is_in_inventory)
{
  static const char *const items[] = {
    "/item", "/itemId", "/item_id", "/type", "/name", "/id", NULL
  };
  gboolean is_object = keep_json_get_kind (slot) == KEEP_JSON_OBJECT;
  gboolean is_pair = keep_json_get_kind (slot) == KEEP_JSON_ARRAY;
  const char *item = NULL;
  const char *count = NULL;

  if (is_object ? !is_in_inventory && keep_json_member (slot, "item").text == NULL
                : !is_in_inventory)
    return;
  if (is_object)
    {
      item = choose_pointer (slot, items);
      count = "/count";
      if (item == NULL && !has_count (slot))
        return;
    }
  else if (is_pair)
    {
      item = keep_json_count (slot) == 2 &&
                     keep_json_get_kind (keep_json_element (slot, 1)) == KEEP_JSON_NUMBER
                 ? "/0"
                 : NULL;
      count = "/1";
    }
  /* An object of numbers may also be an inventory's settings, such as its size. */
  if ((is_pair && item == NULL) ||
      (!is_object && !is_pair && (key.text != NULL || *slot.text != '"')))
    return;
  visit_slot (&(Search){ &(KeepInventory){ NULL, (char *) item, (char *) count }, self->pointer,
                         self->func, self->user_data },
              key, slot);
}

static void
visit_own_slots (const Search *self, KeepJson value, gboolean is_inventory)
{
  gsize length = self->pointer->len;

  for (KeepJsonIter iter = keep_json_iter (value); keep_json_iter_next (&iter);)
    {
      g_autofree char *step = NULL;

      if (!is_inventory && keep_json_get_kind (iter.value) < KEEP_JSON_ARRAY)
        continue;
      step = keep_json_iter_dup_pointer (&iter, "");
      g_string_append (self->pointer, step);
      visit_own_slot (self, iter.key, iter.value, is_inventory);
      visit_own_slots (self, iter.value, keep_json_is_string (iter.key, "inventory"));
      g_string_truncate (self->pointer, length);
    }
}

static gboolean
may_hold_own_stacks (KeepJson record)
{
  return memmem (record.text, record.length, "item", strlen ("item")) != NULL ||
         memmem (record.text, record.length, "inventory", strlen ("inventory")) != NULL ||
         memchr (record.text, '\\', record.length) != NULL;
}

/**
 * keep_profile_foreach_stack: (skip)
 * @record: the text of a record of @kind
 *
 * Visits each stack of goods in it. In our own format that is any object with an `item`, at any
 * depth, the record itself included, and any other slot of an `inventory`.
 */
void
keep_profile_foreach_stack (
    KeepProfile *self, KeepKind kind, KeepJson record, KeepStackFunc func, gpointer user_data)
{
  g_autoptr (GString) pointer = g_string_new (NULL);
  guint n_inventories;
  const KeepInventory *inventories = keep_profile_get_inventories (self, kind, &n_inventories);

  for (guint i = 0; i < n_inventories; i++)
    {
      Search search = { &inventories[i], pointer, func, user_data };
      gboolean is_anywhere =
          !keep_profile_has_games_layout (self) && g_strcmp0 (inventories[i].item, "/item") == 0;

      g_string_assign (pointer, is_anywhere ? "" : inventories[i].at);
      if (!is_anywhere)
        visit_slots (&search, keep_json_lookup (record, pointer->str));
      else if (may_hold_own_stacks (record))
        {
          visit_own_slot (&search, KEEP_JSON_NONE, record, FALSE);
          visit_own_slots (&search, record, FALSE);
        }
    }
}
