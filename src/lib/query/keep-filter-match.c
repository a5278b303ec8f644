#include "config.h"

#include "base/keep-text.h"
#include "query/keep-filter-private.h"
#include "json/keep-json-private.h"

static KeepOrders
to_order (int sign)
{
  if (sign == 0)
    return KEEP_ORDER_EQUAL;
  return sign < 0 ? KEEP_ORDER_LESS : KEEP_ORDER_GREATER;
}

static KeepOrders
compare (KeepJson value, const char *operand)
{
  g_autofree char *text = NULL;
  KeepJson literal = KEEP_JSON_NONE;
  gint64 whole[2];
  double real[2];

  keep_json_parse (operand, -1, &literal, NULL);
  /* Whole numbers first: 64-bit ids that differ may be the same double. */
  if (keep_json_get_int (value, &whole[0]) && keep_json_get_int (literal, &whole[1]))
    return to_order ((whole[0] > whole[1]) - (whole[0] < whole[1]));
  if (keep_json_get_double (literal, &real[1]))
    return keep_json_get_double (value, &real[0])
               ? to_order ((real[0] > real[1]) - (real[0] < real[1]))
               : KEEP_ORDER_UNLIKE;

  text = keep_json_dup_string (value);
  if (text != NULL)
    return to_order (strcmp (text, operand));
  return value.text != NULL && keep_json_same_text (value, literal) ? KEEP_ORDER_EQUAL
                                                                    : KEEP_ORDER_UNLIKE;
}

/* Every stack counts, in bags within bags too. */
static double
count_item (KeepJson value, const char *item)
{
  double total = 0;

  if (compare (keep_json_member (value, "item"), item) == KEEP_ORDER_EQUAL &&
      !keep_json_get_double (keep_json_member (value, "count"), &total))
    total = 1;
  for (KeepJsonIter iter = keep_json_iter (value); keep_json_iter_next (&iter);)
    if (keep_json_get_kind (iter.value) >= KEEP_JSON_ARRAY)
      total += count_item (iter.value, item);
  return total;
}

static gboolean
holds_item (const KeepFilter *self, KeepJson record)
{
  g_autofree char *total = keep_text_dup_number (count_item (record, self->subject));

  return (compare (keep_json_wrap (total), self->operand) & self->accepted) != 0;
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

static gboolean
has_type (const KeepRecord *record, const char *wanted)
{
  g_autofree char *type = keep_part_dup_type (
      &(KeepPart){ keep_record_get_json (record), .kind = keep_record_get_kind (record) });

  return g_strcmp0 (type, wanted) == 0;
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

gboolean
keep_filter_matches (const KeepFilter *self, const KeepRecord *record, KeepProfile *profile)
{
  KeepJson json = keep_record_get_json (record);
  KeepPart part;

  switch (self->test)
    {
    case KEEP_FILTER_ALL:
      return !any_child_is (self, FALSE, record, profile);
    case KEEP_FILTER_ANY:
      return any_child_is (self, TRUE, record, profile);
    case KEEP_FILTER_NOT:
      return !any_child_is (self, TRUE, record, profile);
    case KEEP_FILTER_TEXT:
      return mentions (json, self->subject);
    case KEEP_FILTER_KIND:
      return keep_record_get_kind (record) == self->kind;
    case KEEP_FILTER_TYPE:
      return has_type (record, self->subject);
    case KEEP_FILTER_HAS:
      return keep_json_find_column (json, self->subject).text != NULL;
    case KEEP_FILTER_ITEM:
      return holds_item (self, json);
    case KEEP_FILTER_INSIDE:
      return keep_record_find_part (record, profile, "", &part) &&
             keep_rect_overlaps (keep_part_get_cells (&part), self->cells);
    default:
      return (compare (keep_json_find_column (json, self->subject), self->operand) &
              self->accepted) != 0;
    }
}
