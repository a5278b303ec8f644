#include "config.h"

#include "base/keep-text.h"
#include "query/keep-filter-private.h"
#include "json/keep-json-private.h"

typedef struct
{
  const char *item;
  double total;
  gboolean has_inventory;
} Tally;

static void
count_stack (const KeepStack *stack, gpointer user_data)
{
  Tally *tally = user_data;

  tally->has_inventory = TRUE;
  if (g_str_equal (stack->item, tally->item))
    tally->total += stack->count;
}

/* A record without an inventory has no total, so that a tree does not match `item:wood < 5`. */
static char *
dup_total (const char *item, const KeepRecord *record, KeepProfile *profile)
{
  KeepKind kind = keep_record_get_kind (record);
  KeepJson json = keep_record_get_json (record);
  guint n_inventories;
  const KeepInventory *inventories = keep_profile_get_inventories (profile, kind, &n_inventories);
  Tally tally = { item };

  keep_profile_foreach_stack (profile, kind, json, count_stack, &tally);
  for (guint i = 0; !tally.has_inventory && i < n_inventories; i++)
    tally.has_inventory =
        keep_json_get_kind (keep_json_lookup (json, inventories[i].at)) >= KEEP_JSON_ARRAY;
  return tally.has_inventory ? keep_text_dup_number (tally.total) : NULL;
}

/* Plain ASCII needs no decoding, so one pass can rule most records out. */
static gboolean
may_mention (KeepJson record, const char *folded_word)
{
  gsize length = strlen (folded_word);

  for (const char *at = record.text; at < keep_json_end (record); at++)
    if (*at == '\\' || (guchar) *at >= 0x80 ||
        ((*at | ' ') == (*folded_word | ' ') && (gsize) (keep_json_end (record) - at) >= length &&
         g_ascii_strncasecmp (at, folded_word, length) == 0))
      return TRUE;
  return length == 0;
}

static gboolean
mentions (KeepJson record, const char *folded_word)
{
  const char *at = record.text;

  if (!may_mention (record, folded_word))
    return FALSE;

  for (KeepToken token; keep_json_next_token (&at, keep_json_end (record), &token);)
    {
      gboolean is_text = token.span.text[0] == '"' || token.span.text[0] == '-' ||
                         g_ascii_isdigit (token.span.text[0]);
      g_autofree char *text = is_text ? keep_json_dup_text (token.span) : NULL;
      g_autofree char *folded = text != NULL ? g_utf8_casefold (text, -1) : NULL;

      if (folded != NULL && strstr (folded, folded_word) != NULL)
        return TRUE;
    }
  return FALSE;
}

/* What a comparison looks at, as JSON; NULL if the record lacks it. */
char *
keep_filter_dup_value (const KeepFilter *self, const KeepRecord *record, KeepProfile *profile)
{
  g_autofree char *type = NULL;

  if (self->test == KEEP_FILTER_ITEM)
    return dup_total (self->subject, record, profile);
  if (self->test == KEEP_FILTER_TYPE)
    type = keep_part_dup_type (&(KeepPart){ keep_record_get_json (record), "",
                                            keep_record_get_kind (record), .profile = profile });
  return type != NULL ? keep_json_quote (type)
                      : keep_record_dup_column (record, profile, self->subject);
}

KeepOrders
keep_filter_compare (const KeepFilter *self, KeepJson value)
{
  if (value.text == NULL)
    return 0;
  if (self->test == KEEP_FILTER_HAS)
    return KEEP_ORDER_EQUAL;
  /* A list has each of its values. */
  if (*value.text == '[')
    for (KeepJsonIter iter = keep_json_iter (value); keep_json_iter_next (&iter);)
      {
        KeepOrders order = *iter.value.text != '[' ? keep_filter_compare (self, iter.value) : 0;

        if ((order & (KEEP_ORDER_EQUAL | KEEP_ORDER_ALIKE)) != 0)
          return order;
      }
  if (self->is_strict && self->operand.is_quoted != (*value.text == '"'))
    return KEEP_ORDER_UNLIKE;
  return keep_operand_compare (&self->operand, value);
}

static gboolean
compares_as_asked (const KeepFilter *self, const KeepRecord *record, KeepProfile *profile)
{
  g_autofree char *value = keep_filter_dup_value (self, record, profile);

  return (keep_filter_compare (self, keep_json_wrap (value)) & self->accepted) != 0;
}

static gboolean
is_inside_as_asked (const KeepFilter *self, const KeepRecord *record, KeepProfile *profile)
{
  KeepPart part;

  return keep_record_find_part (record, profile, "", &part) && part.is_placed &&
         keep_rect_overlaps (keep_part_get_cells (&part), self->cells) ==
             (self->accepted == KEEP_ORDER_EQUAL);
}

/* Whether a record's kind alone decides it. */
gboolean
keep_filter_is_about_kinds (const KeepFilter *self)
{
  for (guint i = 0; i < self->children->len; i++)
    if (!keep_filter_is_about_kinds (self->children->pdata[i]))
      return FALSE;
  return self->test == KEEP_FILTER_KIND || self->children->len > 0;
}

gboolean
keep_filter_require_kinds (const KeepFilter *self, KeepProfile *profile, GError **error)
{
  KeepKind kind;

  for (guint i = 0; i < self->children->len; i++)
    if (!keep_filter_require_kinds (self->children->pdata[i], profile, error))
      return FALSE;
  return self->test != KEEP_FILTER_KIND ||
         keep_profile_parse_kind (profile, self->subject, &kind, error);
}

static gboolean
any_child_is (const KeepFilter *self,
              gboolean outcome,
              const KeepRecord *record,
              KeepProfile *profile)
{
  for (guint i = 0; i < self->children->len; i++)
    if (keep_filter_matches (self->children->pdata[i], record, profile) == outcome)
      return TRUE;
  return FALSE;
}

/**
 * keep_filter_matches:
 * @self: a filter
 * @record: a record
 * @profile: a profile
 *
 * Tests one record.
 *
 * Returns: whether it matches
 */
gboolean
keep_filter_matches (const KeepFilter *self, const KeepRecord *record, KeepProfile *profile)
{
  g_return_val_if_fail (self != NULL, FALSE);
  g_return_val_if_fail (record != NULL, FALSE);
  g_return_val_if_fail (profile != NULL, FALSE);

  KeepKind kind;

  switch (self->test)
    {
    case KEEP_FILTER_ALL:
      return !any_child_is (self, FALSE, record, profile);
    case KEEP_FILTER_ANY:
      return any_child_is (self, TRUE, record, profile);
    case KEEP_FILTER_NOT:
      return !any_child_is (self, TRUE, record, profile);
    case KEEP_FILTER_TEXT:
      return mentions (keep_record_get_json (record), self->subject);
    case KEEP_FILTER_KIND:
      return keep_profile_find_kind (profile, self->subject, &kind) &&
             keep_record_get_kind (record) == kind;
    case KEEP_FILTER_INSIDE:
      return is_inside_as_asked (self, record, profile);
    default:
      return compares_as_asked (self, record, profile);
    }
}
