/* Fresh ids for a build's records where the room has theirs already, and the references to them. */

#include "config.h"

#include "build/keep-build-private.h"
#include "json/keep-outline-private.h"

typedef struct
{
  GHashTable *taken;
  gint64 highest;
  GHashTable *new_ids;
  gboolean is_renewing;
} Census;

/* As JSON in one spelling, so that 7 and "7" differ. NULL if it can be no id. */
static char *
dup_id (KeepJson value)
{
  g_autofree char *text = keep_json_dup_string (value);

  if (keep_json_get_kind (value) == KEEP_JSON_NUMBER)
    return g_strndup (value.text, value.length);
  return text != NULL ? keep_json_quote (text) : NULL;
}

static void
visit_id (const KeepPart *part, gpointer user_data)
{
  Census *census = user_data;
  KeepJson value = keep_json_member (part->json, "id");
  g_autofree char *id = dup_id (value);
  gint64 number;

  if (id == NULL)
    return;
  if (keep_json_get_int (value, &number) && number < G_MAXINT64 / 2)
    census->highest = MAX (census->highest, number);
  if (census->new_ids == NULL)
    g_hash_table_add (census->taken, g_steal_pointer (&id));
  else if (census->is_renewing && g_hash_table_contains (census->taken, id))
    g_hash_table_insert (census->new_ids, g_strdup (id),
                         *id == '"' ? keep_make_id (part->profile, part->kind)
                                    : g_strdup_printf ("%" G_GINT64_FORMAT, ++census->highest));
}

static void
visit_ids (GPtrArray *records, KeepProfile *profile, Census *census)
{
  for (guint i = 0; i < records->len; i++)
    keep_record_foreach_part (records->pdata[i], profile, visit_id, census);
}

/* A table from each id that would collide to its successor. A number stays a number. */
GHashTable *
keep_build_renew_ids (const KeepBuild *self, KeepSnapshot *room, GError **error)
{
  g_autoptr (GHashTable) taken = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  Census census = { taken };

  for (KeepKind kind = 0; self->records->len > 0 && kind < KEEP_N_KINDS; kind++)
    {
      g_autoptr (GPtrArray) records = keep_snapshot_list_records (room, kind, error);

      if (records == NULL)
        return NULL;
      visit_ids (records, self->profile, &census);
    }
  /* The first pass only finds the build's highest number. */
  census.new_ids = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  visit_ids (self->records, self->profile, &census);
  census.is_renewing = TRUE;
  visit_ids (self->records, self->profile, &census);
  return census.new_ids;
}

/* A text that equals an id refers to it, unless its member is known to hold something else. A
 * number does only if its member says so. */
static gboolean
may_refer (const KeepNode *node)
{
  static const char *const words[] = { "type", "name", "item",  "sprite", "shape", "blueprint",
                                       "map",  "text", "state", "owner",  "allow", NULL };
  static const char *const links[] = { "id",   "ids",   "parent", "target", "targets",
                                       "link", "links", "ref",    NULL };
  static const char *const endings[] = { "Id", "Ids", "ID", "_id", "_ids" };
  g_autofree char *name =
      keep_json_dup_string (node->key.text != NULL ? node->key : (node - node->up)->key);
  gboolean is_link = name != NULL && g_strv_contains (links, name);

  if (keep_node_get_type (node) == KEEP_JSON_STRING)
    return name == NULL || !g_strv_contains (words, name);
  for (gsize i = 0; name != NULL && i < G_N_ELEMENTS (endings); i++)
    is_link |= g_str_has_suffix (name, endings[i]);
  return is_link;
}

char *
keep_dup_with_new_ids (KeepJson record, GHashTable *new_ids)
{
  GString *out = g_string_sized_new (record.length);
  const char *copied = record.text;
  KeepOutline outline = { 0 };

  if (g_hash_table_size (new_ids) > 0)
    keep_outline_read (&outline, record);
  for (guint i = 1; i < outline.n_nodes; i++)
    {
      const KeepNode *node = &outline.nodes[i];
      g_autofree char *id = dup_id (node->value);
      const char *new_id = id != NULL ? g_hash_table_lookup (new_ids, id) : NULL;

      if (new_id == NULL || !may_refer (node))
        continue;
      g_string_append (g_string_append_len (out, copied, node->value.text - copied), new_id);
      copied = keep_json_end (node->value);
    }
  keep_outline_clear (&outline);
  return g_string_free (g_string_append_len (out, copied, keep_json_end (record) - copied), FALSE);
}
