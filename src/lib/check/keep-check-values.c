/* The rules for single values, and for what a game's JSON.parse would make of the text. */

#include "config.h"

#include "base/keep-time.h"
#include "check/keep-checker-private.h"

/* Up to this many members, comparing each pair is quicker than a table. */
#define FEW_MEMBERS 16

static char *
dup_name (const KeepNode *node)
{
  return keep_node_dup_word (&(KeepNode){ .value = node->key });
}

/* Whether @node is there and of @type. An absent or null one is no fault. */
gboolean
keep_check_type (KeepChecker *self, const KeepNode *node, KeepJsonType type)
{
  static const char *const complaints[] = {
    [KEEP_JSON_BOOLEAN] = N_ ("This must be true or false"),
    [KEEP_JSON_STRING] = N_ ("This must be a text, in double quotes"),
    [KEEP_JSON_ARRAY] = N_ ("This must be a list, in square brackets"),
    [KEEP_JSON_OBJECT] = N_ ("This must be an object, in braces"),
  };
  KeepJsonType found = keep_node_get_type (node);

  if (found > KEEP_JSON_NULL && found != type)
    keep_checker_add (self, "malformed-member", node, "%s", _ (complaints[type]));
  return found == type;
}

/* Whether @node is there and a number. One that is not breaks the rule @code. */
gboolean
keep_check_number (KeepChecker *self, const KeepNode *node, const char *code, double *number)
{
  g_autofree char *name = NULL;

  if (node == NULL)
    return FALSE;
  if (keep_json_get_double (node->value, number))
    {
      if (keep_node_get_type (node) == KEEP_JSON_STRING)
        keep_finding_set_fix (
            keep_checker_add (self, "quoted-number", node,
                              _ ("This number is in quotes, so a game may take it for a text")),
            keep_json_dup_string (node->value));
      return TRUE;
    }
  name = dup_name (node);
  if (keep_node_get_type (node) == KEEP_JSON_NULL)
    keep_checker_add (self, code, node,
                      _ ("“%s” is null, as JavaScript writes NaN, and not a number"), name);
  else
    keep_checker_add (self, code, node, _ ("“%s” is not a finite number"), name);
  return FALSE;
}

void
keep_check_amount (KeepChecker *self, const KeepNode *node)
{
  g_autofree char *name = NULL;
  double amount;

  if (!keep_check_number (self, node, "bad-number", &amount) || amount >= 0)
    return;
  name = dup_name (node);
  keep_finding_set_fix (
      keep_checker_add (self, "negative-amount", node, _ ("“%s” is negative"), name),
      g_strdup ("0"));
}

/* Null is a time that has not come. */
void
keep_check_time (KeepChecker *self, const KeepNode *node)
{
  g_autofree char *text = keep_json_dup_string (keep_node_get_json (node));
  g_autoptr (GDateTime) time = keep_time_parse (text);

  if (time == NULL && keep_node_get_type (node) > KEEP_JSON_NULL)
    keep_checker_add (self, "bad-time", node,
                      _ ("This is not a time such as 2026-12-01T18:30:00Z"));
}

static gboolean
may_repeat_a_key (const KeepNode *object)
{
  const KeepNode *end = object + object->size;

  for (const KeepNode *a = object + 1; a < end; a += a->size)
    {
      if (a->index >= FEW_MEMBERS || memchr (a->key.text, '\\', a->key.length) != NULL)
        return TRUE;
      for (const KeepNode *b = object + 1; b < a; b += b->size)
        if (a->key.length == b->key.length && memcmp (a->key.text, b->key.text, a->key.length) == 0)
          return TRUE;
    }
  return FALSE;
}

/* Whether a later member of the same name hides @node, or something that it lies in. */
static gboolean
is_hidden (const KeepNode *node)
{
  for (; node->up != 0; node -= node->up)
    {
      g_autofree char *name = keep_json_dup_key (node->key);

      if (name != NULL && keep_node_member (node - node->up, name) != node)
        return TRUE;
    }
  return FALSE;
}

static void
check_object_keys (KeepChecker *self, const KeepNode *object)
{
  g_autoptr (GHashTable) counts = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (const KeepNode *member = NULL; (member = keep_node_next (object, member)) != NULL;)
    {
      char *key = keep_json_dup_key (member->key);
      guint count = GPOINTER_TO_UINT (g_hash_table_lookup (counts, key)) + 1;
      g_autofree char *name = count == 2 ? dup_name (member) : NULL;

      if (count == 2 && !is_hidden (object))
        keep_checker_add (self, "repeated-key", member,
                          _ ("“%s” is given more than once; only the last counts"), name);
      g_hash_table_insert (counts, key, GUINT_TO_POINTER (count));
    }
}

void
keep_check_keys (KeepChecker *self, const KeepNode *root)
{
  for (const KeepNode *node = root; node < root + root->size; node++)
    if (node->value.text[0] == '{' && may_repeat_a_key (node))
      check_object_keys (self, node);
}

/* Saving drops a mark and trailing commas, so those count only while the room is still its file. */
void
keep_check_quirks (KeepChecker *self)
{
  static const char *const none[KEEP_N_QUIRKS] = { NULL };
  const char *const *places =
      self->file != NULL ? keep_snapshot_get_source_info (self->snapshot)->map.first_quirk : none;

  if (self->has_comments)
    keep_checker_add (self, "comments", NULL,
                      _ ("The file has comments, which a game’s JSON.parse rejects"))
        ->place = places[KEEP_QUIRK_COMMENT];
  if (places[KEEP_QUIRK_BYTE_ORDER_MARK] != NULL)
    keep_checker_add (
        self, "byte-order-mark", NULL,
        _ ("The file starts with a byte-order mark, which a game’s JSON.parse rejects"));
  if (places[KEEP_QUIRK_TRAILING_COMMA] != NULL)
    keep_checker_add (
        self, "trailing-comma", NULL,
        _ ("The file has a comma before a closing bracket, which a game’s JSON.parse rejects"))
        ->place = places[KEEP_QUIRK_TRAILING_COMMA];
}
