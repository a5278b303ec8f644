/* A record's inventories, as a row of controls for each stack. */

#include "config.h"

#include <glib/gi18n-lib.h>

#include "base/keep-text.h"
#include "edit/keep-form-private.h"
#include "profile/keep-profile-private.h"

#define MOST_STACKS 256

typedef struct
{
  KeepForm *form;
  const KeepInventory *inventory;
  int number; /* as a control has it */
  gboolean has_durability;
  guint n_stacks;
} Table;

static KeepControl *
add_cell (
    Table *self, KeepControlType type, const char *label, const KeepStack *stack, const char *field)
{
  g_autofree char *pointer = g_strconcat (stack->pointer, field, NULL);
  KeepControl *control = keep_form_add (self->form, type, label, pointer);

  control->column = control[-1].column + 1;
  if (type == KEEP_CONTROL_NUMBER)
    control->least = 0;
  else
    control->inventory = self->number;
  return control;
}

static void
add_stack (const KeepStack *stack, gpointer user_data)
{
  Table *self = user_data;
  KeepJson known = keep_profile_look_up (self->form->profile, KEEP_SECTION_ITEMS, stack->item);
  KeepControl *control;

  if (!keep_pointer_is_within (stack->pointer, self->inventory->at) || *stack->item == '\0' ||
      self->n_stacks++ >= MOST_STACKS)
    return;
  control = add_cell (self, KEEP_CONTROL_TEXT, _ ("Item"), stack, stack->item_pointer);
  control->suggestions = KEEP_SUGGEST_ITEMS;
  control->column = 1;
  control->is_name = stack->item_pointer == NULL;
  if (control->is_name)
    {
      g_free (control->text);
      control->text = keep_text_dup_printable (stack->item, -1);
    }
  if (stack->count_pointer != NULL)
    keep_json_get_double (
        keep_json_member (known, "stack"),
        &add_cell (self, KEEP_CONTROL_NUMBER, _ ("Count"), stack, stack->count_pointer)->most);
  if (self->has_durability)
    add_cell (self, KEEP_CONTROL_NUMBER, _ ("Durability"), stack, "/durability");
  add_cell (self, KEEP_CONTROL_REMOVE, _ ("Remove the Stack"), stack, "");
}

static void
add_table (Table *self, const char *heading)
{
  KeepForm *form = self->form;
  KeepControl *control;

  keep_form_add (form, KEEP_CONTROL_HEADING, heading, "")->column = 1;
  if (self->has_durability)
    keep_form_add (form, KEEP_CONTROL_HEADING, _ ("count, durability"), "")->column = 2;
  keep_profile_foreach_stack (form->profile, form->kind, form->root, add_stack, self);
  control = keep_form_add (form, KEEP_CONTROL_APPEND, _ ("Add an Item"), self->inventory->at);
  control->suggestions = KEEP_SUGGEST_ITEMS;
  control->inventory = self->number;
}

/* Our own kinds may get an inventory. A game's record shows only those that it has. */
void
keep_form_add_inventories (KeepForm *form)
{
  gboolean is_ours =
      !keep_profile_has_games_layout (form->profile) && form->kind < KEEP_N_OWN_KINDS;
  guint n_inventories;
  const KeepInventory *inventories =
      keep_profile_get_inventories (form->profile, form->kind, &n_inventories);

  for (guint i = 0; i < n_inventories; i++)
    {
      KeepJsonType type = keep_json_get_kind (keep_json_lookup (form->root, inventories[i].at));
      const char *name = strrchr (inventories[i].at, '/');

      if (type >= KEEP_JSON_ARRAY || (is_ours && type == KEEP_JSON_ABSENT))
        add_table (&(Table){ form, &inventories[i], (int) i + 1, is_ours },
                   n_inventories > 1 && name != NULL ? name + 1 : _ ("Inventory"));
    }
}
