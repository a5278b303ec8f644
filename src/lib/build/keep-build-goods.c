/* A build without its goods, which can be placed again and again. */

#include "config.h"

#include "build/keep-build-private.h"
#include "json/keep-outline-private.h"

typedef struct
{
  GHashTable *goods;      /* the start of each value that is goods */
  GHashTable *containers; /* likewise, of those that hold nothing else */
} Findings;

static void
note_stack (const KeepStack *stack, gpointer user_data)
{
  g_hash_table_add (((Findings *) user_data)->goods, (gpointer) stack->slot.text);
}

/* In our own format, loot on the ground is nothing but its goods, and an inventory may have any
 * shape. */
static void
note_part (const KeepPart *part, gpointer user_data)
{
  Findings *findings = user_data;
  g_autofree char *type = part->kind == KEEP_KIND_ENTITIES ? keep_part_dup_type (part) : NULL;
  guint n_inventories;
  const KeepInventory *inventories =
      keep_profile_get_inventories (part->profile, part->kind, &n_inventories);

  if (type != NULL &&
      g_hash_table_contains (findings->goods, keep_json_member (part->json, type).text))
    g_hash_table_add (findings->goods, (gpointer) part->json.text);
  for (guint i = 0; i < n_inventories; i++)
    {
      KeepJson slots = keep_json_lookup (part->json, inventories[i].at);

      if (keep_json_get_kind (slots) == KEEP_JSON_OBJECT)
        g_hash_table_add (findings->containers, (gpointer) slots.text);
    }
}

/* A list with an empty slot has a fixed number of them. */
static gboolean
has_null (const KeepNode *parent)
{
  for (const KeepNode *node = keep_node_next (parent, NULL); node != NULL;
       node = keep_node_next (parent, node))
    if (keep_node_get_type (node) == KEEP_JSON_NULL)
      return TRUE;
  return FALSE;
}

static void
append_without_goods (GString *out, const KeepNode *node, const Findings *findings)
{
  gboolean is_list = keep_node_get_type (node) == KEEP_JSON_ARRAY;
  gboolean keeps_slots = is_list && has_null (node);
  gboolean holds_counts = g_hash_table_contains (findings->containers, node->value.text);
  gboolean is_first = TRUE;

  if (keep_node_get_type (node) < KEEP_JSON_ARRAY)
    {
      g_string_append_len (out, node->value.text, (gssize) node->value.length);
      return;
    }
  g_string_append_c (out, is_list ? '[' : '{');
  for (const KeepNode *child = keep_node_next (node, NULL); child != NULL;
       child = keep_node_next (node, child))
    {
      gboolean is_goods = g_hash_table_contains (findings->goods, child->value.text) ||
                          (holds_counts && keep_node_get_type (child) == KEEP_JSON_NUMBER);

      if (is_goods && !keeps_slots)
        continue;
      if (!is_first)
        g_string_append_c (out, ',');
      is_first = FALSE;
      if (!is_list)
        g_string_append_c (g_string_append_len (out, child->key.text, (gssize) child->key.length),
                           ':');
      if (is_goods)
        g_string_append (out, "null");
      else
        append_without_goods (out, child, findings);
    }
  g_string_append_c (out, is_list ? ']' : '}');
}

/* NULL if the record is nothing but goods. */
char *
keep_record_dup_without_goods (const KeepRecord *record, KeepProfile *profile)
{
  KeepJson json = keep_record_get_json (record);
  g_autoptr (GHashTable) goods = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) containers = g_hash_table_new (NULL, NULL);
  Findings findings = { goods, containers };
  g_auto (KeepOutline) outline = { 0 };
  GString *out;

  keep_profile_foreach_stack (profile, keep_record_get_kind (record), json, note_stack, &findings);
  if (!keep_profile_has_games_layout (profile))
    keep_record_foreach_part (record, profile, note_part, &findings);
  if (g_hash_table_contains (goods, json.text))
    return NULL;
  if (g_hash_table_size (goods) + g_hash_table_size (containers) == 0)
    return g_strndup (json.text, json.length);
  out = g_string_new (NULL);
  append_without_goods (out, keep_outline_read (&outline, json), &findings);
  return g_string_free (out, FALSE);
}

/**
 * keep_build_dup_without_goods:
 * @self: a build
 *
 * Empties its containers and drops its loose items, so that placing it creates no goods.
 *
 * Returns: (transfer full): the emptied copy
 *
 * Since: 0.2
 */
KeepBuild *
keep_build_dup_without_goods (const KeepBuild *self)
{
  KeepBuild *emptied;

  g_return_val_if_fail (self != NULL, NULL);

  emptied = keep_build_new_like (self, TRUE);
  for (guint i = 0; i < self->records->len; i++)
    keep_build_take_record (emptied, keep_record_get_kind (self->records->pdata[i]),
                            keep_record_dup_without_goods (self->records->pdata[i], self->profile));
  return emptied;
}
