#include "config.h"

#include "base/keep-error-private.h"
#include "base/keep-secrets.h"
#include "host/keep-masking-private.h"
#include "profile/keep-profile-private.h"
#include "json/keep-json-private.h"

/* The text of a JSON string. One with escapes, which must not hide a secret, is decoded into
 * @buffer. */
static KeepJson
unquote (KeepJson string, char **buffer)
{
  if (keep_json_get_kind (string) != KEEP_JSON_STRING)
    return keep_json_wrap ("");
  if (memchr (string.text, '\\', string.length) == NULL)
    return (KeepJson){ string.text + 1, string.length - 2 };
  *buffer = keep_json_dup_string (string);
  return keep_json_wrap (*buffer);
}

static gboolean
is_secret_field (const KeepNode *node)
{
  g_autofree char *buffer = NULL;
  KeepJson name = unquote (node->key, &buffer);

  return keep_is_secret_field (name.text, name.length, node->value.text, node->value.length);
}

static gboolean
holds_secret (KeepJson string)
{
  g_autofree char *buffer = NULL;
  KeepJson text = unquote (string, &buffer);

  return keep_text_holds_secret (text.text, text.length);
}

/* Whether the profile's `allowSecrets` names @node. Those pointers start at the room, so the record
 * counts as the first of its list. */
static gboolean
is_allowed (KeepProfile *profile, int kind, const KeepNode *node)
{
  const KeepKindLayout *layout =
      kind != KEEP_IN_HEADER ? profile->layout->kinds->pdata[kind] : NULL;
  g_autofree char *field = keep_node_dup_pointer (node);
  g_autofree char *pointer = layout == NULL         ? g_strdup (field)
                             : layout->list != NULL ? g_strconcat (layout->list, "/0", field, NULL)
                                                    : g_strconcat ("/*/0", field, NULL);

  return keep_profile_allows_secret (profile, pointer);
}

/* The pointer to @node, with a star for each place in a list, since an item may move within its
 * list. */
static char *
dup_pattern (const KeepNode *node)
{
  g_autofree char *pointer = keep_node_dup_pointer (node);
  GString *pattern = g_string_new (NULL);

  for (const char *rest = pointer; *rest != '\0';)
    {
      g_autofree char *step = keep_json_pointer_next (&rest);

      keep_json_append (pattern, "/%s", step[strspn (step, "0123456789-")] == '\0' ? "*" : step);
    }
  return g_string_free (pattern, FALSE);
}

/* The first secret field from @node on, within @root; NULL if there is none. */
static const KeepNode *
find_secret_field (const KeepNode *root, const KeepNode *node)
{
  for (; node < root + root->size; node++)
    if (is_secret_field (node))
      return node;
  return NULL;
}

gboolean
keep_json_has_secret_field (KeepJson json, KeepOutline *outline)
{
  const KeepNode *root = json.text != NULL ? keep_outline_read (outline, json) : NULL;

  return root != NULL && find_secret_field (root, root) != NULL;
}

static GHashTable *
list_patterns (KeepJson stored)
{
  GHashTable *patterns = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_auto (KeepOutline) outline = { 0 };
  const KeepNode *root = stored.text != NULL ? keep_outline_read (&outline, stored) : NULL;

  if (root == NULL)
    return patterns;
  for (const KeepNode *node = find_secret_field (root, root); node != NULL;
       node = find_secret_field (root, node + node->size))
    g_hash_table_add (patterns, dup_pattern (node));
  return patterns;
}

/* Whether @root has no secret field but those that @stored, which may be absent, has already. */
gboolean
keep_require_no_secret_fields (
    KeepProfile *profile, int kind, const KeepNode *root, KeepJson stored, GError **error)
{
  g_autoptr (GHashTable) known = NULL;

  for (const KeepNode *node = find_secret_field (root, root); node != NULL;
       node = find_secret_field (root, node + node->size))
    {
      g_autofree char *pattern = dup_pattern (node);
      g_autofree char *pointer = NULL;
      g_autofree char *masked = NULL;

      if (known == NULL)
        known = list_patterns (stored);
      if (g_hash_table_contains (known, pattern) || is_allowed (profile, kind, node))
        continue;
      pointer = keep_node_dup_pointer (node);
      masked = keep_text_dup_masked (pointer, -1);
      return keep_fail (error, KEEP_ERROR_INVALID,
                        _ ("%s: This field holds a password, token or key, so nothing was stored"),
                        masked);
    }
  return TRUE;
}

static gboolean
is_identifier (KeepProfile *profile, int kind, const KeepNode *root, const KeepNode *node)
{
  const char *pointers[] = {
    kind != KEEP_IN_HEADER ? keep_profile_get_pointer (profile, kind, KEEP_ROLE_ID) : NULL,
    kind != KEEP_IN_HEADER ? keep_profile_get_pointer (profile, kind, KEEP_ROLE_OWNER) : NULL,
    "/" KEEP_KEY_MEMBER,
  };

  for (gsize i = 0; i < G_N_ELEMENTS (pointers); i++)
    if (pointers[i] != NULL && keep_node_lookup (root, pointers[i]) == node)
      return TRUE;
  return FALSE;
}

/* Appends the text from @copied up to @string, and then that string masked. */
static void
append_masked (GString *out, const char **copied, KeepJson string, gboolean is_name)
{
  g_autofree char *text = keep_json_dup_string (string);
  g_autofree char *masked = is_name ? keep_name_dup_redacted (text) : keep_text_dup_redacted (text);

  g_string_append_len (out, *copied, string.text - *copied);
  keep_json_append (out, "%s", masked);
  *copied = keep_json_end (string);
}

/* The pointers to the nodes at @indexes, as a JSON list. */
static char *
list_pointers (const KeepNode *root, const GArray *indexes)
{
  GString *list = g_string_new ("[");

  for (guint i = 0; i < indexes->len; i++)
    {
      g_autofree char *pointer = keep_node_dup_pointer (root + g_array_index (indexes, guint, i));

      keep_json_append (list, "~%s", pointer);
    }
  return g_string_free (g_string_append_c (list, ']'), FALSE);
}

/* Returns the text of @outline with its secrets masked, or NULL if it has none. @outline then
 * describes the new text, and @where gets the pointers to the secrets, as a JSON list. */
char *
keep_outline_dup_masked (KeepOutline *outline, KeepProfile *profile, int kind, char **where)
{
  const KeepNode *root = outline->nodes;
  const char *copied = root->value.text;
  g_autoptr (GArray) indexes = NULL;
  GString *out = NULL;

  for (guint i = 0; i < root->size; i++)
    {
      const KeepNode *node = root + i;
      gboolean in_key = holds_secret (node->key);
      gboolean in_value = holds_secret (node->value) && !is_secret_field (node);

      if (!(in_key || in_value) || is_allowed (profile, kind, node))
        continue;
      if (out == NULL)
        {
          out = g_string_sized_new (root->value.length);
          indexes = g_array_new (FALSE, FALSE, sizeof (guint));
        }
      if (in_key)
        append_masked (out, &copied, node->key, TRUE);
      if (in_value)
        append_masked (out, &copied, node->value, is_identifier (profile, kind, root, node));
      g_array_append_val (indexes, i);
    }
  if (out == NULL)
    return NULL;
  g_string_append_len (out, copied, keep_json_end (root->value) - copied);
  *where = list_pointers (keep_outline_read (outline, keep_json_wrap (out->str)), indexes);
  return g_string_free (out, FALSE);
}
