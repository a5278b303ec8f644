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

  if (name == NULL || keep_json_get_kind (slot) == KEEP_JSON_NULL)
    return;
  if (stack.count_pointer == NULL && keep_json_get_kind (slot) == KEEP_JSON_NUMBER)
    stack.count_pointer = "";
  if (stack.count_pointer != NULL)
    keep_json_get_double (keep_json_lookup (slot, stack.count_pointer), &stack.count);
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

/**
 * keep_profile_foreach_stack: (skip)
 * @record: the text of a record of @kind
 *
 * Visits each stack of goods in it. In our own format that is any object with an `item`, at any
 * depth, the record itself included.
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
      if (is_anywhere && memmem (record.text, record.length, "item", 4) == NULL &&
          memchr (record.text, '\\', record.length) == NULL)
        continue;
      if (is_anywhere)
        visit_slot (&search, KEEP_JSON_NONE, record);
      visit_slots (&search, keep_json_lookup (record, pointer->str));
    }
}
