#include "config.h"

#include "base/keep-error-private.h"
#include "profile/keep-layout-compiler-private.h"
#include "profile/keep-layout-kinds-private.h"
#include "json/keep-json-private.h"

static const char *const role_names[KEEP_N_ROLES] = { "id", "name", "type",     "owner",
                                                      "x",  "y",    "position", "stats" };

static void
clear_inventory (gpointer data)
{
  g_free (((KeepInventory *) data)->at);
  g_free (((KeepInventory *) data)->item);
  g_free (((KeepInventory *) data)->count);
}

void
keep_kind_layout_free (gpointer data)
{
  KeepKindLayout *self = data;

  for (KeepRole role = 0; role < KEEP_N_ROLES; role++)
    g_free (self->pointers[role]);
  g_array_unref (self->inventories);
  g_clear_pointer (&self->figure, keep_figure_layout_free);
  g_clear_pointer (&self->conditions, g_array_unref);
  g_free (self->name);
  g_free (self->title);
  g_free (self->list);
  g_strfreev (self->members);
  g_free (self);
}

KeepKindLayout *
keep_layout_add_kind (KeepLayout *layout)
{
  KeepKindLayout *kind = g_new0 (KeepKindLayout, 1);

  kind->kind = layout->kinds->len;
  kind->inventories = g_array_new (FALSE, FALSE, sizeof (KeepInventory));
  g_array_set_clear_func (kind->inventories, clear_inventory);
  g_ptr_array_add (layout->kinds, kind);
  return kind;
}

static void
set_pointer (KeepKindLayout *kind, KeepRole role, char *taken)
{
  g_free (kind->pointers[role]);
  kind->pointers[role] = taken;
}

/* A list in our own format, whose records have their x and y in the object at @position. */
void
keep_layout_make_own_kind (KeepLayout *layout, KeepKindLayout *kind, const char *position)
{
  KeepInventory inventory = { g_strdup ("/inventory"), g_strdup ("/item"), g_strdup ("/count") };
  KeepStep *step;

  kind->list = keep_json_pointer_append ("", kind->name);
  kind->step = step = keep_step_follow_names (layout->root, kind->list);
  step->own = KEEP_OWN_RECORDS;
  step->own_kind = kind->kind;
  for (KeepRole role = KEEP_ROLE_ID; role <= KEEP_ROLE_Y; role++)
    set_pointer (kind, role,
                 keep_json_pointer_append (role >= KEEP_ROLE_X ? position : "", role_names[role]));
  set_pointer (kind, KEEP_ROLE_STATS, g_strdup ("/survival"));
  g_array_append_val (kind->inventories, inventory);
}

static void
read_inventory (KeepLayoutCompiler *self, KeepKindLayout *kind, KeepJson json)
{
  KeepInventory inventory = { keep_compiler_dup_pointer (self, json, "at"),
                              keep_compiler_dup_pointer (self, json, "item"),
                              keep_compiler_dup_pointer (self, json, "count") };

  g_array_append_val (kind->inventories, inventory);
  if (inventory.at == NULL)
    keep_compiler_reject (self, json, _ ("This needs a path in “at”"));
}

static void
read_fields (KeepLayoutCompiler *self, KeepKindLayout *kind, KeepJson json)
{
  KeepJson inventory = keep_json_member (json, "inventory");

  for (KeepRole role = 0; role < KEEP_N_ROLES; role++)
    if (keep_json_member (json, role_names[role]).text != NULL)
      set_pointer (kind, role, keep_compiler_dup_pointer (self, json, role_names[role]));
  keep_compiler_read_units (self, json, kind->units);
  if (keep_json_member (json, "figure").text != NULL)
    kind->figure = keep_compiler_read_figure (self, keep_json_member (json, "figure"));
  if (inventory.text != NULL)
    g_array_set_size (kind->inventories, 0);
  if (keep_json_get_kind (inventory) == KEEP_JSON_OBJECT)
    read_inventory (self, kind, inventory);
  else
    for (KeepJsonIter iter = keep_json_iter (inventory); keep_json_iter_next (&iter);)
      read_inventory (self, kind, iter.value);
}

static void
place_loose_kind (KeepLayoutCompiler *self, KeepKindLayout *kind, KeepStep *step, KeepJson members)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new_null_terminated (8, g_free, TRUE);

  for (KeepJsonIter iter = keep_json_iter (members); keep_json_iter_next (&iter);)
    {
      g_autofree char *name = keep_json_dup_string (iter.value);

      if (name != NULL && !g_ptr_array_find_with_equal_func (names, name, g_str_equal, NULL))
        g_ptr_array_add (names, g_steal_pointer (&name));
    }
  if (names->len == 0 || step->is_in_bulk || step->loose_kind != NULL)
    {
      keep_compiler_reject (
          self, members,
          _ ("“members” needs names, and a path to one object that no other kind has members of"));
      return;
    }
  kind->members = g_strdupv ((GStrv) names->pdata);
  kind->step = step;
  kind->list = keep_step_dup_pointer (step);
  step->loose_kind = kind;
}

static gboolean
shares_members (const KeepKindLayout *kind)
{
  for (guint i = 0; i < kind->step->children->len; i++)
    {
      const KeepStep *child = kind->step->children->pdata[i];

      if (child->type == KEEP_STEP_ANY ||
          g_strv_contains ((const char *const *) kind->members, child->text))
        return TRUE;
    }
  for (const KeepStep *step = kind->step; step != NULL; step = step->parent)
    if (step->kinds->len > 0)
      return TRUE;
  return FALSE;
}

/* What another path leads into cannot be a loose record's too: two writers would change it. */
void
keep_compiler_require_own_members (KeepLayoutCompiler *self, KeepJson json)
{
  for (guint i = 0; i < self->layout->kinds->len; i++)
    {
      const KeepKindLayout *kind = self->layout->kinds->pdata[i];

      if (kind->members != NULL && shares_members (kind))
        keep_compiler_reject (self, json, _ ("Another path leads into one of the “members”"));
    }
}

static void
place_games_kind (KeepLayoutCompiler *self, KeepKindLayout *kind, KeepJson json)
{
  g_autofree char *path = keep_json_dup_string (keep_json_member (json, "at"));
  KeepStep *step = keep_compiler_follow_path (self, NULL, json, FALSE);
  KeepJson members = keep_json_member (json, "members");

  kind->conditions = keep_compiler_read_conditions (self, json);
  if (step == NULL)
    return;
  if (members.text != NULL)
    {
      place_loose_kind (self, kind, step, members);
      return;
    }
  if (step->parent == NULL)
    {
      keep_compiler_reject (self, json,
                            _ ("The whole file cannot be one record; name its “members”"));
      return;
    }
  kind->step = step;
  g_ptr_array_add (step->kinds, kind);
  kind->list = !step->parent->is_in_bulk ? keep_step_dup_pointer (step->parent) : NULL;
  if (g_str_has_suffix (path, "/{id}"))
    set_pointer (kind, KEEP_ROLE_ID, g_strdup ("/" KEEP_KEY_MEMBER));
}

static gboolean
is_name_free (const KeepLayout *layout, const char *name)
{
  for (guint i = 0; i < layout->kinds->len; i++)
    if (g_strcmp0 (((KeepKindLayout *) layout->kinds->pdata[i])->name, name) == 0)
      return FALSE;
  return layout->origin != KEEP_LAYOUT_BUILT_IN ||
         !(g_str_equal (name, "terrain") || g_str_equal (name, "layers"));
}

/* A guess writes a kind's name in lower case, so its words are told apart by the spelling in @path.
 */
static char *
dup_kind_title (const char *name, const char *path)
{
  const char *spelled = path != NULL ? strcasestr (path, name) : NULL;
  g_autofree char *initial = g_utf8_strup (name, g_utf8_next_char (name) - name);
  GString *title = g_string_new (initial);

  for (gsize i = g_utf8_next_char (name) - name; name[i] != '\0'; i++)
    if (spelled != NULL && g_ascii_isupper (spelled[i]) && g_ascii_islower (spelled[i - 1]))
      g_string_append_printf (title, " %c", spelled[i]);
    else
      g_string_append_c (title, name[i] == '_' ? ' ' : name[i]);
  return g_string_free (title, FALSE);
}

void
keep_compiler_read_kind (KeepLayoutCompiler *self, KeepJson json)
{
  KeepLayout *layout = self->layout;
  g_autofree char *name = keep_json_dup_string (keep_json_member (json, "kind"));
  g_autofree char *path = keep_json_dup_string (keep_json_member (json, "at"));
  KeepKindLayout *kind;

  if (name == NULL || *name == '\0' || !is_name_free (layout, name))
    keep_compiler_reject (self, json, _ ("Each kind of record needs a name of its own, in “kind”"));
  if (layout->kinds->len == KEEP_MAX_KINDS)
    keep_compiler_reject (self, json, _ ("There are more kinds of record than the limit of 249"));
  if (name == NULL || self->error != NULL)
    return;

  kind = g_str_equal (name, "players") ? layout->kinds->pdata[KEEP_KIND_PLAYERS]
                                       : keep_layout_add_kind (layout);
  kind->title = dup_kind_title (name, path);
  kind->name = g_steal_pointer (&name);
  if (layout->origin == KEEP_LAYOUT_BUILT_IN)
    keep_layout_make_own_kind (layout, kind, "/pos");
  else
    place_games_kind (self, kind, json);
  read_fields (self, kind, json);
}
