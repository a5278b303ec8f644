/* The rules for single values, and for what a game's JSON.parse would make of the text. */

#include "config.h"

#include <math.h>

#include "base/keep-time.h"
#include "check/keep-check-secrets-private.h"
#include "check/keep-check-values-private.h"
#include "check/keep-checker-private.h"
#include "check/keep-report-private.h"
#include "storage/keep-flattened-private.h"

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

  /* Lua and PHP have one empty value for both lists and objects. */
  if (found > KEEP_JSON_NULL && found != type &&
      !(MIN (found, type) == KEEP_JSON_ARRAY && node->size == 1))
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
      if (keep_node_get_type (node) == KEEP_JSON_STRING &&
          !keep_profile_has_games_layout (self->profile))
        keep_finding_set_fix (
            keep_checker_add (self, "quoted-number", node,
                              _ ("This number is in quotes, so a game may take it for a text")),
            keep_json_dup_string (node->value));
      return TRUE;
    }
  name = dup_name (node);
  if (node->key.text == NULL)
    keep_checker_add (self, code, node, _ ("This is not a finite number"));
  else if (keep_node_get_type (node) == KEEP_JSON_NULL)
    keep_checker_add (self, code, node,
                      _ ("“%s” is null, as JavaScript writes NaN, and not a number"), name);
  else
    keep_checker_add (self, code, node, _ ("“%s” is not a finite number"), name);
  return FALSE;
}

/* Adds the value of @node, which may be absent, to @place in tiles. */
gboolean
keep_check_coordinate (KeepChecker *self, const KeepNode *node, double per_tile, double *place)
{
  double value;

  if (!keep_check_number (self, node, "bad-position", &value))
    return FALSE;
  *place += value / per_tile;
  if (fabs (floor (*place)) <= KEEP_MAX_COORDINATE || keep_profile_has_games_layout (self->profile))
    return TRUE;
  keep_checker_add (self, "bad-position", node,
                    _ ("Columns and rows must lie within the limit of ±1073741824 (2^30)"));
  return FALSE;
}

gboolean
keep_check_position_text (KeepChecker *self, const KeepNode *node, double place[2])
{
  if (keep_read_position_text (node->value, place))
    return TRUE;
  keep_checker_add (self, "bad-position", node, _ ("This is not a position such as “(3, 4)”"));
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
      node->key.text != NULL
          ? keep_checker_add (self, "negative-amount", node, _ ("“%s” is negative"), name)
          : keep_checker_add (self, "negative-amount", node, _ ("This amount is negative")),
      g_strdup ("0"));
}

/* A null time stands for something that has not happened, and is no fault. */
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

/* Counts one more use of @key, and returns its count. */
guint
keep_count_key (GHashTable *counts, KeepJson key)
{
  char *name = keep_json_dup_key (key);
  guint count = GPOINTER_TO_UINT (g_hash_table_lookup (counts, name)) + 1;

  g_hash_table_insert (counts, name, GUINT_TO_POINTER (count));
  return count;
}

/* Whether an earlier copy of a repeated member holds goods. Those may be the true ones, so no fix
 * removes them. */
static gboolean
hides_goods (KeepChecker *self, const KeepNode *member)
{
  g_autofree char *name = keep_json_dup_key (member->key);
  const KeepNode *object = member - member->up;
  const KeepNode *last = keep_node_member (object, name);

  for (const KeepNode *each = NULL; (each = keep_node_next (object, each)) != last;)
    if (keep_json_is_string (each->key, name) && !keep_json_same_text (each->value, last->value) &&
        (keep_profile_has_games_layout (self->profile) ||
         (self->record == NULL ? keep_json_count (each->value) > 0 && *each->value.text == '['
                               : keep_checker_holds_goods (self, each))))
      return TRUE;
  return FALSE;
}

void
keep_report_repeated_key (KeepChecker *self, const KeepNode *member)
{
  g_autofree char *name = dup_name (member);
  KeepFinding *finding = keep_checker_add (
      self, "repeated-key", member, _ ("“%s” is given more than once; only the last counts"), name);

  if ((self->record == NULL && keep_profile_has_games_layout (self->profile)) ||
      hides_goods (self, member))
    finding->fix_label = NULL;
  if (keep_profile_get_layout_origin (self->profile) == KEEP_LAYOUT_NONE)
    finding->severity = KEEP_SEVERITY_NOTE;
}

static void
check_object_keys (KeepChecker *self, const KeepNode *object)
{
  g_autoptr (GHashTable) counts = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (const KeepNode *member = NULL; (member = keep_node_next (object, member)) != NULL;)
    if (keep_count_key (counts, member->key) == 2 && !is_hidden (object))
      keep_report_repeated_key (self, member);
}

void
keep_check_keys (KeepChecker *self, const KeepNode *root)
{
  for (const KeepNode *node = root; node < root + root->size; node++)
    if (node->value.text[0] == '{' && may_repeat_a_key (node))
      check_object_keys (self, node);
}

/* A long run of digits is no overflow, but a big integer, such as a mask of bits. */
static gboolean
overflows (KeepJson value)
{
  double number;

  return keep_json_get_kind (value) == KEEP_JSON_NUMBER &&
         (memchr (value.text, 'e', value.length) != NULL ||
          memchr (value.text, 'E', value.length) != NULL) &&
         !keep_json_get_double (value, &number);
}

/* The same text may be what a player typed, so the whole room is weighed, once. */
static gboolean
is_flattened (KeepChecker *self, KeepJson value)
{
  if (!keep_json_looks_flattened (value))
    return FALSE;
  if (!self->has_sought_flattened)
    self->is_flattened = keep_snapshot_is_flattened (self->snapshot);
  self->has_sought_flattened = TRUE;
  return self->is_flattened;
}

/* Whether the current record, or the header, has an error on @node already. */
static gboolean
is_reported (KeepChecker *self, const KeepNode *node)
{
  GPtrArray *findings = self->report->findings;
  g_autofree char *pointer = keep_checker_dup_pointer (self, node);

  for (guint i = self->first_finding; i < findings->len && i < self->first_finding + 64; i++)
    {
      const KeepFinding *finding = findings->pdata[i];

      if (finding->severity == KEEP_SEVERITY_ERROR && g_str_equal (finding->pointer, pointer))
        return TRUE;
    }
  return FALSE;
}

void
keep_check_lost_values (KeepChecker *self, const KeepNode *root)
{
  for (const KeepNode *node = root; node < root + root->size; node++)
    if (is_flattened (self, node->value))
      keep_checker_add (self, "flattened-value", node,
                        _ ("PowerShell flattened this value into a text, since it lay deeper than "
                           "the -Depth of ConvertTo-Json. A backup may have it whole"));
    else if (overflows (node->value) && !is_reported (self, node))
      keep_checker_add (self, "bad-number", node, _ ("This is not a finite number"));
}

/* A save drops the byte-order mark and trailing commas, so they are reported only until the room is
 * edited. */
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

/* The rules that need no layout. */
void
keep_check_any_json (KeepChecker *self, const KeepNode *root)
{
  keep_check_keys (self, root);
  keep_check_secrets (self, root);
  keep_check_lost_values (self, root);
}
